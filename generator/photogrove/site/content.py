"""Everything that a site shows. Hidden fields are gone before it is put together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from photogrove.albums.album import Album, Trip
from photogrove.index.index import Index
from photogrove.photo import Photo
from photogrove.photos.recipe import Recipe


@dataclass(frozen=True)
class Appearance:
    title: str
    description: str = ""
    author: str = ""
    licence: str = ""
    accent: str | None = None
    """As `#rrggbb`."""
    start: Literal["map", "albums"] = "map"
    indexable: bool = False
    """Whether search engines may list the site."""
    url: str | None = None
    """Where the site will be published: link previews need an absolute address."""
    extra_css: str = ""
    templates: Path | None = None
    """A folder of Jinja templates that override ours."""


@dataclass(frozen=True)
class SiteContent:
    appearance: Appearance
    recipe: Recipe
    photos: Mapping[str, Photo]
    index: Index
    albums: Sequence[Album]
    """In the order shown. Each photo is in exactly one."""
    trips: Sequence[Trip]
    aliases: Mapping[str, str] = field(default_factory=dict)
    """The id that an edited photo once had, to the id that it has now."""
