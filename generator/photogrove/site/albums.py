"""Albums and trips, as stretches of the roll, and the timeline of their months."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise

from msgspec import Struct

from photogrove.albums.album import Album, Trip
from photogrove.site.roll import Roll, Tile, date_range
from photogrove.site.store import Store
from photogrove.site.table import Table, cut, write_table

_ALBUMS_PER_FILE = 32


class Heading(Struct, array_like=True, gc=False):
    id: str
    photos: int
    title: str
    cover: Tile
    first_date: str
    last_date: str


class InTrip(Struct, array_like=True, gc=False):
    """An album's trip, and the album's place in it."""

    trip: Heading
    albums: int
    albums_before: int
    photos_before: int


class AlbumRow(Heading, array_like=True, gc=False):
    description: str = ""
    in_trip: InTrip | None = None


class Period(Struct, array_like=True, gc=False):
    month: str
    """`1958-07`, or `1958`, or empty."""
    albums: int
    photos: int
    trips: list[tuple[int, int]]
    """For each, the albums of the period that come before it, and its own."""


def write_albums(
    store: Store, albums: Sequence[Album], trips: Sequence[Trip], roll: Roll
) -> tuple[Table, str]:
    """Returns the table of albums, and the timeline's file."""
    rows = list(_rows(albums, roll))
    row_of = {row.id: row for row in rows}
    for trip in trips:
        _gather(trip, [row_of[album_id] for album_id in trip.albums], roll)
    spans = cut([row.id for row in rows], _ALBUMS_PER_FILE)
    table = write_table(store, rows, spans, weights=[row.photos for row in rows])
    return table, store.add_data(list(_timeline(rows)))


def _rows(albums: Sequence[Album], roll: Roll) -> Iterator[AlbumRow]:
    bounds = accumulate((len(album.photos) for album in albums), initial=0)
    for album, (start, end) in zip(albums, pairwise(bounds), strict=True):
        first, last = date_range(roll.dates[start:end] if album.dated else [])
        cover = roll.tile_of[album.cover]
        yield AlbumRow(album.id, end - start, album.title, cover, first, last, album.description)


def _gather(trip: Trip, rows: list[AlbumRow], roll: Roll) -> None:
    *before, photos = accumulate((row.photos for row in rows), initial=0)
    first, last = date_range([date for row in rows for date in (row.first_date, row.last_date)])
    heading = Heading(trip.id, photos, trip.title, roll.tile_of[trip.cover], first, last)
    for position, row in enumerate(rows):
        row.in_trip = InTrip(heading, len(rows), position, before[position])


def _timeline(rows: list[AlbumRow]) -> Iterator[Period]:
    for month, members in groupby(rows, _month):
        period = Period(month, 0, 0, [])
        for row in members:
            if row.in_trip and row.in_trip.albums_before == 0:
                period.trips.append((period.albums, row.in_trip.albums))
            period.albums += 1
            period.photos += row.photos
        yield period


def _month(row: AlbumRow) -> str:
    return (row.in_trip.trip if row.in_trip else row).first_date[: len("1958-07")]
