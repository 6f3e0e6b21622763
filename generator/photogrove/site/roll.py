"""The photos in the order of the albums, each with what it takes to draw it."""

from msgspec import Struct

from photogrove.photo import Photo
from photogrove.site.content import SiteContent

_LONGEST_LABEL = 80


class Tile(Struct, array_like=True, gc=False):
    """Repeated wherever a photo is listed, so that drawing a list takes no look-ups."""

    id: str
    width: int
    height: int
    colour: int
    label: str


class Roll:
    """Every photo once. A photo's position is its place in these lists."""

    def __init__(self, content: SiteContent) -> None:
        self.ids = [photo_id for album in content.albums for photo_id in album.photos]
        self.photos = [content.photos[photo_id] for photo_id in self.ids]
        self.tiles = [_tile(photo) for photo in self.photos]
        self.dates = [
            each.details.taken.local() if each.details.taken else "" for each in self.photos
        ]
        self.tile_of = dict(zip(self.ids, self.tiles, strict=True))


def date_range(dates: list[str]) -> tuple[str, str]:
    """The first and the last of those that are known."""
    return min(filter(None, dates), default=""), max(dates, default="")


def _tile(photo: Photo) -> Tile:
    picture, details = photo.picture, photo.details
    label = details.title or details.caption
    if not label and photo.paths:
        label = photo.paths[0].rpartition("/")[2]
    if len(label) > _LONGEST_LABEL:
        label = label[: _LONGEST_LABEL - 1] + "…"
    return Tile(photo.id, picture.width, picture.height, picture.colour, label)
