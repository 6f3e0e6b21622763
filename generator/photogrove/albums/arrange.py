"""From photos to titled albums and trips."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from itertools import accumulate, chain

import numpy as np

from photogrove.albums import autoalbum
from photogrove.albums.album import Album, AlbumEdit, AlbumMethod, Trip
from photogrove.albums.auto import auto_stories
from photogrove.albums.covers import choose_covers
from photogrove.albums.edits import Editor
from photogrove.albums.runs import Features, Floats, Rows, Story, spans
from photogrove.albums.timeline import Timeline, make_timeline
from photogrove.albums.titles import Titles
from photogrove.photo import Photo

_PUBLISHED_METHODS = ("time", "content", "combined")
_MERIT_OF_A_STAR = 0.15


@dataclass(frozen=True)
class Arrangement:
    albums: list[Album]
    trips: list[Trip]
    warnings: list[str]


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

    stories = _group(
        timeline, method, gap.total_seconds(), size, by_row(histograms), by_row(vectors)
    )
    editor = Editor(timeline.photos, edits)
    stories = editor.regroup(stories)
    groups = [rows for story in stories for rows in story]
    labels = editor.label(groups)

    merit = np.array([_merit(photo) for photo in timeline.photos])
    if method in _PUBLISHED_METHODS:
        covers = [rows[len(rows) // 2] for rows in groups]
    else:
        covers = choose_covers(groups, merit, by_row(vectors))
    covers = [labels.covers.get(number, cover) for number, cover in enumerate(covers)]
    titles = Titles(timeline, hidden)
    identify = _identifier("a", ids, previous_ids)
    albums = [
        Album(
            id=identify(rows),
            title=labels.titles.get(number, title),
            cover=ids[cover],
            photos=[ids[row] for row in rows],
            description=labels.descriptions.get(number, ""),
        )
        for number, (rows, title, cover) in enumerate(
            zip(groups, titles.of(groups), covers, strict=True)
        )
    ]

    firsts = accumulate((len(story) for story in stories[:-1]), initial=0)
    trips = [trip for trip in spans(firsts, len(albums)) if len(trip) > 1 and method == "auto"]
    members = [list(chain.from_iterable(groups[trip.start : trip.stop])) for trip in trips]
    trip_covers = choose_covers([covers[t.start : t.stop] for t in trips], merit, by_row(vectors))
    identify = _identifier("t", ids, previous_ids)
    return Arrangement(
        albums,
        [
            Trip(identify(rows), title, ids[cover], [albums[number].id for number in trip])
            for trip, rows, title, cover in zip(
                trips, members, titles.of(members), trip_covers, strict=True
            )
        ],
        editor.warnings,
    )


def _group(
    timeline: Timeline,
    method: AlbumMethod,
    gap: float,
    size: int,
    histograms: Features,
    vectors: Features,
) -> list[Story]:
    if method == "auto":
        return auto_stories(timeline, histograms, vectors, size)
    if method == "folders":
        return [[rows] for rows in timeline.by_folder(range(len(timeline.photos)))]
    if method == "content":
        albums = autoalbum.by_content(range(len(timeline.photos)), histograms, size)
    else:
        albums = autoalbum.by_time(timeline.instants, timeline.folders, gap)
        if method == "combined":
            albums = autoalbum.combined(albums, histograms, size)
    return [[rows] for rows in albums]


def _merit(photo: Photo) -> float:
    return photo.picture.quality + _MERIT_OF_A_STAR * (photo.details.rating or 0)


def _identifier(
    prefix: str, ids: Sequence[str], previous_ids: Collection[str]
) -> Callable[[Rows], str]:
    """Names a group after the first of its photos that named one before, or else its first."""
    anchors = {old[1:] for old in previous_ids if old.startswith(prefix)}
    return lambda rows: prefix + next((ids[r] for r in rows if ids[r] in anchors), ids[rows[0]])
