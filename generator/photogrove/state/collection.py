"""What the last finished build published, hidden fields included. Exports are made from it."""

from msgspec import Struct

from photogrove.albums.album import Album, Trip
from photogrove.photo import Photo
from photogrove.photos.recipe import Recipe
from photogrove.report import Skipped
from photogrove.state.catalogue import Catalogue


class Collection(Struct):
    recipe: Recipe
    photos: list[Photo]
    albums: list[Album]
    trips: list[Trip]
    skipped: list[Skipped]


class _Identified(Struct, gc=False):
    id: str


class _Ids(Struct):
    photos: list[_Identified] = []
    albums: list[_Identified] = []
    trips: list[_Identified] = []


def store_collection(catalogue: Catalogue, collection: Collection) -> None:
    catalogue.store_result("collection", collection)


def load_collection(catalogue: Catalogue) -> Collection | None:
    return catalogue.result("collection", Collection)


def previous_ids(catalogue: Catalogue) -> tuple[set[str], set[str]]:
    """Of the photos; and of the albums and trips."""
    last = catalogue.result("collection", _Ids) or _Ids()
    return {each.id for each in last.photos}, {each.id for each in last.albums + last.trips}
