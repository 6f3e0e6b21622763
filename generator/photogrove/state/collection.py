"""What the last finished build published, hidden fields included. Exports are made from it."""

from operator import attrgetter

from msgspec import Struct

from photogrove.albums.album import Album, Trip
from photogrove.photo import Photo
from photogrove.photos.recipe import Recipe
from photogrove.report import Skipped
from photogrove.state.catalogue import Catalogue


class Collection(Struct):
    """The photos are stored apart: they are most of the bytes, and a rebuild does not read them."""

    recipe: Recipe
    albums: list[Album]
    trips: list[Trip]
    skipped: list[Skipped]


def store_collection(catalogue: Catalogue, collection: Collection, photos: list[Photo]) -> None:
    catalogue.store_result("collection", collection)
    catalogue.store_result("photos", photos)


def load_collection(catalogue: Catalogue) -> Collection | None:
    return catalogue.result("collection", Collection)


def load_photos(catalogue: Catalogue) -> dict[str, Photo]:
    """In the order of their ids."""
    photos = catalogue.result("photos", list[Photo]) or []
    return {photo.id: photo for photo in sorted(photos, key=attrgetter("id"))}


def previous_ids(catalogue: Catalogue) -> tuple[set[str], set[str]]:
    """Of the photos; and of the albums and trips."""
    if not (last := load_collection(catalogue)):
        return set(), set()
    photos = {photo for album in last.albums for photo in album.photos}
    return photos, {album.id for album in last.albums} | {trip.id for trip in last.trips}
