"""The file that says that a folder is a photogrove site, and what the site publishes."""

from pathlib import Path

import msgspec

from photogrove.errors import PhotogroveError
from photogrove.photos.recipe import Recipe

MARKER = "photogrove-site.json"
PARTIAL = ".photogrove-partial"
"""A folder that exists only from a build's first write to its last."""


class Fit(msgspec.Struct, frozen=True):
    """What `--max-size` chose. It lives in the site, so that it outlasts the state."""

    limit: int
    best: Recipe
    chosen: Recipe


class Marker(msgspec.Struct, frozen=True):
    format: int = 1
    photos: int = 0
    published: list[str] = []
    """The kinds of metadata that the site holds."""
    fit: Fit | None = None

    def encode(self) -> bytes:
        return msgspec.json.format(msgspec.json.encode(self)) + b"\n"


def read_marker(site: Path) -> Marker:
    """The marker of a finished site."""
    marker = stored_marker(site)
    if marker is None:
        raise PhotogroveError(
            f"{site} is not a photogrove site: "
            "run `photogrove build` first, or go to the folder where you ran it."
        )
    if (site / PARTIAL).exists():
        raise PhotogroveError(f"The last build of {site} did not finish: run it again.")
    return marker


def stored_marker(site: Path) -> Marker | None:
    try:
        return msgspec.json.decode((site / MARKER).read_bytes(), type=Marker)
    except (FileNotFoundError, NotADirectoryError, msgspec.DecodeError):
        return None
