"""The default method: time where it can be trusted, order and content where it cannot."""

from collections.abc import Iterator
from itertools import groupby

import numpy as np

from photogrove.albums.clocks import false_clock_runs
from photogrove.albums.folder_names import folder_names
from photogrove.albums.novelty import novelty
from photogrove.albums.outings import group_outings
from photogrove.albums.runs import Features, Rows, Story
from photogrove.albums.sequences import albums_by_content
from photogrove.albums.timeline import DATE, Timeline, folder_of

_NAMED_ALBUM = 48
_NAMED_TRIP = 1000
"""Without times, a folder that its owner named is one album or one trip, up to these sizes."""


def auto_stories(
    timeline: Timeline, histograms: Features, vectors: Features, gap: float, size: int
) -> list[Story]:
    """All albums, gathered into trips, in the order shown."""
    false_runs = false_clock_runs(timeline, histograms)
    trusted = timeline.precision <= DATE
    for run in false_runs:
        trusted[run] = False

    # Each list stays whole, and takes its place by its earliest photo.
    sections = [
        (story[0][0], [story])
        for story in _timed(np.flatnonzero(trusted).tolist(), timeline, vectors, gap)
    ]
    untimed = [*map(timeline.by_name, false_runs), *_periods(timeline)]
    sections += [(min(run), list(_untimed(run, timeline, vectors, size))) for run in untimed]
    sections.sort(key=lambda section: section[0])
    return [story for _, stories in sections for story in stories]


def _periods(timeline: Timeline) -> Iterator[Rows]:
    """The photos that share a month or a year and no more, then those with no date."""
    rows = np.flatnonzero(timeline.precision > DATE)
    rows = rows[np.lexsort((timeline.clock[rows], timeline.precision[rows]))]
    keys = zip(timeline.precision[rows].tolist(), timeline.clock[rows].tolist(), strict=True)
    for _, run in groupby(zip(keys, rows.tolist(), strict=True), lambda pair: pair[0]):
        yield [row for _, row in run]


def _timed(rows: list[int], timeline: Timeline, vectors: Features, gap: float) -> Iterator[Story]:
    if not rows:
        return
    for group in group_outings(
        timeline.instants[rows],
        timeline.clock[rows],
        lambda day: novelty(rows[day.start : day.stop], vectors),
        gap,
    ):
        yield [rows[album.start : album.stop] for album in group]


def _untimed(run: Rows, timeline: Timeline, vectors: Features, size: int) -> Iterator[Story]:
    for folder, members in groupby(run, lambda row: folder_of(timeline.paths[row])):
        rows = list(members)
        named = bool(folder_names(folder))
        if named and len(rows) <= _NAMED_ALBUM:
            yield [rows]
        elif named and len(rows) <= _NAMED_TRIP:
            yield [album for story in albums_by_content(rows, vectors, size) for album in story]
        else:
            yield from albums_by_content(rows, vectors, size)
