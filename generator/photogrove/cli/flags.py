"""Command-line flags made from the settings, and their help in sections."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, TypeVar

import click

from photogrove.settings.loading import SETTINGS_FILE, load_settings
from photogrove.settings.options import OPTIONS, Settings, spelt

F = TypeVar("F", bound=Callable[..., Any])

_SHORT = {"output": ["-o"], "jobs": ["-j"]}
_REPEATABLE = {"GLOB", "WORDS", "FIELDS", "HEADINGS"}
_PATHS = {"SITE", "FILE", "DIR"}

BUILD_FLAGS = [name for name in OPTIONS if name not in ("photos", "album")]


def setting_flags(names: Iterable[str]) -> Callable[[F], F]:
    """A flag for each of these settings, and `--config`. The values are checked with the file's."""

    def decorate(command: F) -> F:
        command = click.option(
            "--config",
            type=click.Path(path_type=Path),
            metavar="FILE",
            help=f"The settings file. Default: {SETTINGS_FILE}, if there is one.",
        )(command)
        for name in reversed(list(names)):
            command = _flag(name)(command)
        return command

    return decorate


def _flag(name: str) -> Callable[[F], F]:
    option, flag = OPTIONS[name], spelt(name)
    if not option.metavar:
        return click.option(f"--{flag}/--no-{flag}", default=None, help=option.help)
    choices = option.metavar.split("|") if "|" in option.metavar else []
    return click.option(
        *_SHORT.get(name, []),
        f"--{flag}",
        metavar=option.metavar,
        help=option.help,
        multiple=option.metavar in _REPEATABLE,
        type=click.Path(readable=False) if option.metavar in _PATHS else str,
        shell_complete=(lambda _, __, start: [c for c in choices if c.startswith(start)])
        if choices
        else None,
    )


def settings_from(flags: dict[str, Any]) -> Settings:
    given = {name: value for name, value in flags.items() if value != ()}
    file = given.pop("config")
    return load_settings(given, file)


class SectionedCommand(click.Command):
    """Lists its options under the settings' headings, the everyday ones first."""

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, click.Option) and (record := parameter.get_help_record(ctx)):
                option = OPTIONS.get(parameter.name or "")
                row = (record[0].partition(" / ")[0], record[1])
                sections.setdefault(option.section if option else "Running", []).append(row)
        for heading, rows in sections.items():
            with formatter.section(heading):
                formatter.write_dl(rows, col_max=24)
