"""Each photo's details, and the tables that lead from an id to them."""

from collections.abc import Mapping
from itertools import chain, repeat

from msgspec import Struct

from photogrove.photo import Photo
from photogrove.site.graphs import Homes
from photogrove.site.roll import Roll, Tile
from photogrove.site.store import Store
from photogrove.site.table import Table, cut, write_by_id, write_table

_PHOTOS_PER_PAGE = 32
_IDS_PER_FILE = 48
_STARTS_PER_FILE = 256


class Record(Struct, array_like=True, omit_defaults=True, gc=False):
    """The commonest fields come first, as empty ones at the end are left out."""

    tile: Tile
    paths: tuple[str, ...] = ()
    taken: str = ""
    camera: str = ""
    exposure: str = ""
    lens: str = ""
    rating: int | None = None
    caption: str = ""
    title: str = ""
    credit: str = ""
    keywords: tuple[str, ...] = ()
    fields: tuple[tuple[str, str], ...] = ()


def write_photos(
    store: Store, roll: Roll, homes: Homes, aliases: Mapping[str, str]
) -> dict[str, Table]:
    """An id leads to a page, named after its first photo, and only that leads to a position.

    So a photo added early in the roll moves the pages' starts, and not every id's row.
    """
    pages = cut(roll.ids, _PHOTOS_PER_PAGE)
    records = map(_record, roll.photos, roll.tiles, roll.dates)
    page_names = chain.from_iterable(repeat(roll.ids[start], end - start) for start, end in pages)
    places = zip(roll.ids, page_names, homes[0].tolist(), strict=True)
    starts = [(roll.ids[start], start) for start, _ in pages]
    shown = roll.tile_of
    living = [(old, new) for old, new in aliases.items() if new in shown and old not in shown]
    return {
        "photos": write_table(store, records, pages),
        "places": write_by_id(store, places, _IDS_PER_FILE),
        "starts": write_by_id(store, starts, _STARTS_PER_FILE),
        "aliases": write_by_id(store, living, _IDS_PER_FILE),
    }


def _record(photo: Photo, tile: Tile, date: str) -> Record:
    details = photo.details
    return Record(
        tile,
        photo.paths,
        date,
        details.camera,
        details.exposure,
        details.lens,
        details.rating,
        details.caption,
        details.title,
        details.credit,
        details.keywords,
        details.fields,
    )
