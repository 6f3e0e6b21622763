"""From photos to titled albums and trips."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import accumulate, pairwise

import numpy as np

from photogrove.albums import autoalbum
from photogrove.albums.album import Album, AlbumEdit, AlbumMethod, Trip
from photogrove.albums.auto import auto_stories
from photogrove.albums.covers import choose_covers
from photogrove.albums.edits import Editor
from photogrove.albums.runs import Features, Floats, Rows, flatten
from photogrove.albums.timeline import Timeline, make_timeline
from photogrove.albums.titles import Titles
from photogrove.collector import collector_paused
from photogrove.photo import Photo

_PUBLISHED_METHODS = ("time", "content", "combined")
_MERIT_OF_A_STAR = 0.15


@dataclass(frozen=True)
class Arrangement:
    albums: list[Album]
    trips: list[Trip]
    warnings: list[str]


@collector_paused()
def arrange(
    photos: Sequence[Photo],
    *,
    method: AlbumMethod,
    gap: timedelta,
    size: int,
    histograms: Callable[[Sequence[str]], Floats],
    vectors: Callable[[Sequence[str]], Floats],
    edits: Sequence[AlbumEdit] = (),
    previous_ids: Collection[str] = (),
    hidden: Collection[str] = (),
) -> Arrangement:
    """Put each photo in one album. The order of `photos` changes nothing.

    `histograms` and `vectors` give a row for each photo id. An album or trip that holds the photo
    of one of `previous_ids` keeps that id. `hidden` "names" and "dates" reach no title.
    """
    if not photos:
        return Arrangement([], [], [])
    timeline = make_timeline(photos)
    ids = [photo.id for photo in timeline.photos]

    def by_row(features: Callable[[Sequence[str]], Floats]) -> Features:
        return lambda rows: features([ids[row] for row in rows])

    row_histograms, row_vectors = by_row(histograms), by_row(vectors)
    if method == "auto":
        stories, misdated = auto_stories(timeline, row_histograms, row_vectors, size)
        timeline = timeline.without_dates(misdated)
    else:
        stories = [[rows] for rows in _plain_albums(timeline, method, gap, size, row_histograms)]
    editor = Editor(timeline.photos, edits)
    stories = editor.regroup(stories)
    groups = [rows for story in stories for rows in story]
    labels = editor.label(groups)

    merit = np.array([_merit(photo) for photo in timeline.photos])
    if method in _PUBLISHED_METHODS:
        covers = [rows[len(rows) // 2] for rows in groups]
    else:
        covers = choose_covers(groups, merit, row_vectors)
    covers = [labels.covers.get(number, cover) for number, cover in enumerate(covers)]
    titles = Titles(timeline, hidden)
    album_id = _identifier("a", ids, previous_ids)
    albums = [
        Album(
            id=album_id(rows),
            title=labels.titles.get(number, title),
            cover=ids[covers[number]],
            photos=[ids[row] for row in rows],
            description=labels.descriptions.get(number, ""),
            dated=any(timeline.clock[row] < np.inf for row in rows),
        )
        for number, (rows, title) in enumerate(zip(groups, titles.of(groups), strict=True))
    ]
    if method != "auto":
        return Arrangement(albums, [], editor.warnings)

    bounds = pairwise(accumulate(map(len, stories), initial=0))
    shares = [slice(start, stop) for start, stop in bounds if stop - start > 1]
    members = [flatten(groups[share]) for share in shares]
    trip_covers = choose_covers([covers[share] for share in shares], merit, row_vectors)
    trip_id = _identifier("t", ids, previous_ids)
    trips = [
        Trip(trip_id(rows), title, ids[cover], [album.id for album in albums[share]])
        for share, rows, title, cover in zip(
            shares, members, titles.of(members), trip_covers, strict=True
        )
    ]
    return Arrangement(albums, trips, editor.warnings)


def _plain_albums(
    timeline: Timeline, method: AlbumMethod, gap: timedelta, size: int, histograms: Features
) -> Sequence[Rows]:
    everything = range(len(timeline.photos))
    if method == "folders":
        return timeline.by_folder(everything)
    if method == "content":
        return autoalbum.by_content(everything, histograms, size)
    albums = autoalbum.by_time(timeline.instants, timeline.folders, gap.total_seconds())
    return albums if method == "time" else autoalbum.combined(albums, histograms, size)


def _merit(photo: Photo) -> float:
    return photo.picture.quality + _MERIT_OF_A_STAR * (photo.details.rating or 0)


def _identifier(
    prefix: str, ids: Sequence[str], previous_ids: Collection[str]
) -> Callable[[Rows], str]:
    """Names a group after the first of its photos that named one before, or else its first."""
    anchors = {old[1:] for old in previous_ids if old.startswith(prefix)}
    return lambda rows: prefix + next((ids[r] for r in rows if ids[r] in anchors), ids[rows[0]])
