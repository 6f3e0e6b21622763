"""The default method: time where it can be trusted, order and content where it cannot."""

from collections.abc import Iterator

import numpy as np

from photogrove.albums.clocks import false_clock_runs
from photogrove.albums.folder_names import folder_names
from photogrove.albums.novelty import novelty
from photogrove.albums.outings import group_outings
from photogrove.albums.runs import Features, Rows, Story, spans, starts_where
from photogrove.albums.sequences import ALBUM_REACH, smoother_order, stories_by_content
from photogrove.albums.timeline import DATE, Timeline, folder_of

_NAMED_ALBUM = 48
_NAMED_TRIP = 1000
"""Without times, a folder that its owner named is one album or one trip, up to these sizes."""


def auto_stories(
    timeline: Timeline, histograms: Features, vectors: Features, size: int
) -> list[Story]:
    """All albums, gathered into trips, in the order shown."""
    false_runs = false_clock_runs(timeline, histograms)
    trusted = timeline.precision <= DATE
    for run in false_runs:
        trusted[run] = False

    # Each list stays whole, and takes its place by its earliest photo.
    sections = [
        (story[0][0], [story])
        for story in _timed(np.flatnonzero(trusted).tolist(), timeline, vectors)
    ]
    # A download usually stamps photos in order, and a clock that was reset twice does not.
    untimed = [smoother_order(run, timeline.by_name(run), vectors) for run in false_runs]
    untimed += _periods(timeline)
    sections += [(min(run), list(_untimed(run, timeline, vectors, size))) for run in untimed]
    sections.sort(key=lambda section: section[0])
    return [story for _, stories in sections for story in stories]


def _periods(timeline: Timeline) -> Iterator[Rows]:
    """The photos that share a month or a year and no more, then those with no date."""
    rows = np.flatnonzero(timeline.precision > DATE)
    rows = rows[np.lexsort((timeline.clock[rows], timeline.precision[rows]))]
    clock, precision = timeline.clock[rows], timeline.precision[rows]
    starts = starts_where((clock[1:] != clock[:-1]) | (precision[1:] != precision[:-1]))
    return (rows[run.start : run.stop].tolist() for run in spans(starts, len(rows)) if run)


def _timed(rows: list[int], timeline: Timeline, vectors: Features) -> Iterator[Story]:
    if not rows:
        return
    for group in group_outings(
        timeline.instants[rows],
        timeline.clock[rows],
        lambda day: novelty(rows[day.start : day.stop], vectors, ALBUM_REACH)[0],
    ):
        yield [rows[album.start : album.stop] for album in group]


def _untimed(run: Rows, timeline: Timeline, vectors: Features, size: int) -> Iterator[Story]:
    for rows in timeline.by_folder(run):
        named = bool(folder_names(folder_of(timeline.paths[rows[0]])))
        if named and len(rows) <= _NAMED_ALBUM:
            yield [rows]
        elif named and len(rows) <= _NAMED_TRIP:
            yield [album for story in stories_by_content(rows, vectors, size) for album in story]
        else:
            yield from stories_by_content(rows, vectors, size)
