"""Albums and trips, and the user's edits to them."""

from typing import Literal

from msgspec import Struct

AlbumMethod = Literal["auto", "combined", "time", "content", "folders"]


class Album(Struct, frozen=True, gc=False):
    id: str
    """`a` and the id of one of its photos, so an old link can follow that photo to a new album."""
    title: str
    cover: str
    photos: list[str]
    """In the order taken."""
    description: str = ""
    dated: bool = True
    """False when its photos have no dates, or none that may be shown for the album or its trip."""


class Trip(Struct, frozen=True, gc=False):
    id: str
    """`t` and the id of one of its photos."""
    title: str
    cover: str
    albums: list[str]
    """Ids of albums that follow one another."""


class AlbumEdit(Struct, frozen=True, forbid_unknown_fields=True):
    """One `[[album]]` table of photogrove.toml."""

    photo: str
    """Names the album by one of its photos: a path, a file name or an id."""
    title: str | None = None
    description: str | None = None
    cover: str | None = None
    """A photo of this album, named in the same way."""
    split: bool = False
    """Start a new album at `photo`."""
    join: str | None = None
    """Make one album of this one, the album of the photo named here, and any between them."""
