"""The commands. Each imports its work when it runs, so that `--help` is quick."""

import sys
from pathlib import Path
from typing import Any

import click

from photogrove.cli.flags import BUILD_FLAGS, SectionedCommand, setting_flags, settings_from
from photogrove.errors import PhotogroveError, UsageError
from photogrove.report import one_line, readable_size
from photogrove.settings.loading import SETTINGS_FILE
from photogrove.version import __version__

_EXPORT_FORMATS = ["json", "npz", "csv", "graphml"]

_photos_argument = click.argument("photos", nargs=-1, type=click.Path(readable=False))
_site_argument = click.argument("output", metavar="[SITE]", required=False, type=click.Path())


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="photogrove %(version)s")
def photogrove() -> None:
    """Turn a folder of photos into a static site: a map of likeness, and albums.

    \b
    Examples:
      photogrove build ~/Pictures --open   make ./site, and open it
      photogrove init ~/Pictures           keep the settings in photogrove.toml
      photogrove build                     bring the site up to date
      photogrove publish                   put it on GitHub Pages
    """


@photogrove.command(cls=SectionedCommand)
@_photos_argument
@setting_flags(BUILD_FLAGS)
def build(**flags: Any) -> None:
    """Make or update a site.

    A flag lasts for one build. Each is also a key in photogrove.toml, and wins over the file.
    To turn a switch off, use --no-open and the like.

    \b
    Examples:
      photogrove build ~/Pictures --open
      photogrove build 2023 2024 -o best --min-rating 4 --hide names
      photogrove build ~/Pictures --descriptor semantic --max-size 1GB
    """
    from photogrove.pipeline import announce, run_build

    settings = settings_from(flags)
    announce(run_build(settings), settings, summary=True)


@photogrove.command()
@_photos_argument
@click.option("--github", is_flag=True, help="Also write a workflow that publishes on each push.")
def init(photos: tuple[str, ...], github: bool) -> None:
    """Write a commented photogrove.toml.

    \b
    Examples:
      photogrove init ~/Pictures
      photogrove init photos --github
    """
    from photogrove.cli.project import start_project

    for line in start_project([Path(folder) for folder in photos], github=github):
        click.echo(line)


@photogrove.command()
@_site_argument
@click.option("--watch", is_flag=True, help="Rebuild when photos or settings change.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8000, metavar="N", help="Default: 8000."
)
@setting_flags(["open", "state"])
def serve(watch: bool, port: int, **flags: Any) -> None:
    """Preview a site on 127.0.0.1.

    --watch builds with the settings in photogrove.toml, and refreshes the open page.

    \b
    Examples:
      photogrove serve --open
      photogrove serve --watch
    """
    from photogrove.cli.watch import Rebuilder
    from photogrove.pipeline import open_in_browser
    from photogrove.serve import serve

    settings = settings_from(flags)
    if watch and not settings.photos:
        raise UsageError(f"--watch needs a {SETTINGS_FILE}: run `photogrove init PHOTOS` first.")
    served = {"output": settings.output}  # the server cannot follow a change of folder
    rebuild = Rebuilder(lambda: settings_from(flags | served)) if watch else None

    def on_ready(url: str) -> None:
        click.echo(f"Serving {settings.output} at {url} (Ctrl-C stops)")
        if settings.open:
            open_in_browser(url)

    serve(settings.output, port=port, rebuild=rebuild, on_ready=on_ready)


@photogrove.command()
@_site_argument
@click.option("--remote", default="origin", help="A git remote, or a URL. Default: origin.")
@click.option("--branch", default="gh-pages", help="Default: gh-pages.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before the first publish.")
@click.option("--dry-run", is_flag=True, help="Show what would change, and send nothing.")
@click.option("--force", is_flag=True, help="Replace a branch that photogrove did not make.")
@setting_flags(["state"])
def publish(remote: str, branch: str, yes: bool, dry_run: bool, force: bool, **flags: Any) -> None:
    """Push a site to a repository's GitHub Pages branch.

    \b
    Examples:
      photogrove publish --dry-run
      photogrove publish --remote git@github.com:you/photos.git
    """
    from photogrove.publish.publish import publish
    from photogrove.state.folder import state_folder

    def confirm(notice: str) -> bool:
        click.echo(notice, err=True)
        try:
            return yes or click.confirm("Publish?", err=True)
        except click.Abort:
            if sys.stdin.isatty():
                raise
            raise PhotogroveError("Nothing was published: answer with --yes.") from None

    settings = settings_from(flags)
    click.echo(
        publish(
            settings.output,
            state_folder(settings.output, settings.state),
            remote=remote,
            branch=branch,
            force=force,
            dry_run=dry_run,
            confirm=confirm,
        )
    )


@photogrove.command()
@_site_argument
@click.option(
    "-o",
    "--output",
    "file",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FILE",
    help="The file to write.",
)
@click.option(
    "--format",
    "format_name",
    type=click.Choice(_EXPORT_FORMATS),
    help="Default: by FILE's ending.",
)
@setting_flags(["state"])
def export(file: Path, format_name: str | None, **flags: Any) -> None:
    """Write a site's photos, graphs and albums to a file.

    An export is for the owner: it has the fields that --hide keeps out of the site.

    \b
    Examples:
      photogrove export -o photos.csv
      photogrove export site --format npz -o vectors.npz
    """
    from photogrove.export.export import export

    settings, ending = settings_from(flags), file.suffix[1:].lower()
    if not format_name and ending not in _EXPORT_FORMATS:
        raise UsageError(f"End the name in .{', .'.join(_EXPORT_FORMATS)}, or give --format.")
    export(settings.output, settings.state, format_name or ending, file)
    click.echo(one_line(f"Wrote {file}."), err=True)


@photogrove.command()
@_site_argument
@click.option("--dry-run", is_flag=True, help="List the state, and remove nothing.")
@setting_flags(["state"])
def clean(dry_run: bool, **flags: Any) -> None:
    """List and remove a site's private state.

    The site stays. The next build reads every photo again, and lays the map out anew.

    \b
    Examples:
      photogrove clean --dry-run
      photogrove clean old-site
    """
    from photogrove.state.folder import locked, remove_state, state_files, state_folder

    settings = settings_from(flags)
    state = state_folder(settings.output, settings.state)
    with locked(settings.output):
        files = state_files(state)
        for file in files:
            click.echo(one_line(f"{readable_size(file.stat().st_size):>9}  {file}"))
        if not files:
            click.echo(f"{settings.output} has no state.")
        elif not dry_run:
            remove_state(state)
            click.echo("Removed.")
