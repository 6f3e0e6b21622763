"""The entry page, with its scripts and its stylesheet."""

import re
from collections.abc import Iterable
from functools import partial
from pathlib import Path
from traceback import walk_tb

import jinja2
from jinja2.loaders import split_template_path

from photogrove.errors import UsageError
from photogrove.installation import STATIC, TEMPLATES
from photogrove.site.content import Appearance
from photogrove.site.store import Store
from photogrove.text_file import read_text
from photogrove.version import __version__

# JSDoc, whole-line comments and indentation: a third of our scripts, and of no use to a visitor.
# Our scripts have no string that spans lines or holds `/**`.
_FOR_READERS = re.compile(r"/\*\*(?s:.*?)\*/|^ *//.*\n|^ +", re.MULTILINE)


def render_page(store: Store, appearance: Appearance, **context: object) -> bytes:
    """Store the assets, and fill in index.html, which also receives `context`."""
    folders = [folder for folder in (appearance.templates, TEMPLATES) if folder]
    environment = jinja2.Environment(
        loader=jinja2.FunctionLoader(partial(_template, folders)),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    context |= {
        "appearance": appearance,
        "version": __version__,
        "stylesheet": store.add_asset("style", ".css", _stylesheet(appearance)),
        "scripts": [
            store.add_asset("vendor", ".js", _join(_find("vendor/**/*.js"), "\n;\n")),
            store.add_asset("viewer", ".js", _viewer()),
        ],
        "licences": store.add_asset("licences", ".txt", _licences()),
    }
    try:
        return environment.get_template("index.html").render(context).encode()
    except Exception as error:  # A template is code, so it can raise anything.
        if appearance.templates is None or isinstance(error, UsageError):
            raise
        raise UsageError(_blame(error, appearance.templates)) from error


def _template(folders: list[Path], name: str) -> tuple[str, str, None]:
    for file in (folder.joinpath(*split_template_path(name)) for folder in folders):
        if file.is_file():
            return read_text(file), str(file), None
    raise jinja2.TemplateNotFound(name, f"{name!r} not found")


def _blame(error: Exception, folder: Path) -> str:
    """Jinja puts the lines of templates into the traceback."""
    place = f"a template in {folder}"
    for frame, line in walk_tb(error.__traceback__):
        if Path(frame.f_code.co_filename).is_relative_to(folder):
            place = f"{frame.f_code.co_filename}, line {line}"
    return f"Cannot use {place}: {' '.join(str(error).split())}"


def _viewer() -> str:
    main = STATIC / "js" / "main.js"
    scripts = sorted(_find("js/**/*.js"), key=lambda path: path == main)
    code = _FOR_READERS.sub("", _join(scripts))
    return f'(() => {{\n"use strict";\n{code}}})();\n'


def _stylesheet(appearance: Appearance) -> str:
    ours = _join([*_find("vendor/**/*.css"), *_find("css/*.css")])
    accent = f":root{{--accent:{appearance.accent}}}" if appearance.accent else ""
    return f"{ours}\n{accent}\n{appearance.extra_css}"


def _licences() -> str:
    paths = _find("vendor/**/LICEN[CS]E*")
    return "\n".join(f"== {path.parent.name} ==\n\n{path.read_text('utf-8')}" for path in paths)


def _find(pattern: str) -> list[Path]:
    """In the same order on every system."""
    return sorted(STATIC.glob(pattern), key=lambda path: path.parts)


def _join(paths: Iterable[Path], separator: str = "\n") -> str:
    return separator.join(path.read_text("utf-8") for path in paths)
