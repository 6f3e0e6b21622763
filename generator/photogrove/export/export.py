"""Reads the state, and writes it in one format."""

from pathlib import Path

from photogrove.errors import PhotogroveError
from photogrove.export.formats import WRITERS, Exported
from photogrove.state.catalogue import open_catalogue
from photogrove.state.collection import load_collection, load_photos
from photogrove.state.folder import DATABASE, state_folder
from photogrove.state.tree import TreeRecipe, load_index


def export(site: Path, state: Path | None, format_name: str, file: Path) -> None:
    exported = _load(site, state_folder(site, state))
    with file.open("wb") as stream:
        WRITERS[format_name](exported, stream)


def _load(site: Path, state: Path) -> Exported:
    if (state / DATABASE).exists():
        with open_catalogue(state) as catalogue:
            collection = load_collection(catalogue)
            settings = catalogue.result("settings", TreeRecipe)
            if collection and settings:
                index = load_index(catalogue, settings.kind)
                return Exported(collection, load_photos(catalogue), index, settings)
    raise PhotogroveError(f"{site} has no state: build it first, or name its --state.")
