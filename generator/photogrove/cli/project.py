"""`photogrove init`: the files that start a project in the current folder."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from photogrove.errors import PhotogroveError, UsageError
from photogrove.settings.loading import SETTINGS_FILE, load_settings
from photogrove.settings.starter import starter_settings

_IGNORE_FILE = Path(".gitignore")


def start_project(photos: Sequence[Path], *, github: bool) -> Iterator[str]:
    """Gives the lines to print. It overwrites nothing."""
    file = Path(SETTINGS_FILE)
    if file.exists() and (photos or not github):
        advice = "run `photogrove init --github` alone" if github else "edit it, or delete it first"
        raise PhotogroveError(f"{file} is already here: {advice}.")
    folders = load_settings({}).photos if file.exists() else photos or [Path("photos")]
    for folder in photos:
        if not folder.expanduser().is_dir():
            raise UsageError(f"The photo folder {folder} does not exist.")
    if github:
        folders = [_within_repository(folder) for folder in folders]

    if not file.exists():
        file.write_text(starter_settings(folders), encoding="utf-8")
        yield f"Wrote {file}."
        yield from _keep_out_of_git()
    if github:
        from photogrove.publish.workflow import workflow_advice, write_workflow

        yield f"Wrote {write_workflow(Path())}."
        yield workflow_advice()
        yield f"Next: check `photos` in {file}, then commit and push."
    else:
        yield "Next: photogrove build --open" if photos else f"Next: check `photos` in {file}."


def _keep_out_of_git() -> Iterator[str]:
    """In a repository's history, a removed photo would live on."""
    with _IGNORE_FILE.open("a+b") as rules:
        rules.seek(0)
        if b"/site/" not in (present := rules.read()).splitlines():
            rules.write(b"\n" * bool(present) + b"/site/\n")
            yield f"Put /site/ in {_IGNORE_FILE}."


def _within_repository(folder: Path) -> Path:
    whole, here = folder.expanduser().resolve(), Path.cwd().resolve()
    if not whole.is_relative_to(here):
        raise UsageError(f"A workflow sees only this repository: move {folder} into it.")
    return whole.relative_to(here)
