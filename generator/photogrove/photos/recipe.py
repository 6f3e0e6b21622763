"""How the site's images are made, and so what they are called."""

from functools import cache, cached_property
from typing import Literal

from msgspec import Struct

ImageFormat = Literal["jpeg", "webp", "avif"]

RENDERING_VERSION = 1
"""Raise it when the same recipe would give other pixels."""

_SUFFIXES = {"jpeg": "jpg", "webp": "webp", "avif": "avif"}


class Rendition(Struct, frozen=True, dict=True):
    size: int
    """The long side in pixels. An image lands near it, and is never enlarged."""
    format: ImageFormat = "jpeg"
    quality: int = 82

    @cached_property
    def ending(self) -> str:
        """What follows the photo's id in the file's name."""
        return f"-{self.size}q{self.quality}v{RENDERING_VERSION}.{_SUFFIXES[self.format]}"


class Recipe(Struct, frozen=True):
    preview: Rendition = Rendition(1600)
    thumbnail: Rendition = Rendition(400)

    def preview_of(self, width: int, height: int) -> Rendition:
        """A photo that fits in a thumbnail needs no second image."""
        return self.thumbnail if max(width, height) <= self.thumbnail.size else self.preview


def image_name(photo_id: str, rendition: Rendition) -> str:
    """The image's path in the site."""
    return image_path(photo_id, rendition.ending)


def image_path(photo_id: str, ending: str) -> str:
    return f"{image_folder(photo_id[:3])}/{photo_id}{ending}"


@cache
def image_folder(id_start: str) -> str:
    """From an id's first three digits. 1,024 folders hold a million photos at 2,000 files each."""
    return f"images/{int(id_start, 16) >> 2:03x}"
