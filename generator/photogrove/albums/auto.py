"""The default method: time where it can be trusted, order and content where it cannot."""

from collections.abc import Iterator

import numpy as np

from photogrove.albums.clocks import false_clock_runs
from photogrove.albums.file_names import folder_of
from photogrove.albums.folder_names import folder_names
from photogrove.albums.novelty import novelty
from photogrove.albums.outings import group_outings
from photogrove.albums.runs import Features, Rows, Story, flatten, spans, starts_where
from photogrove.albums.seams import mend_trips
from photogrove.albums.sequences import ALBUM_REACH, smoother_order, stories_by_content
from photogrove.albums.timeline import DATE, TIME, UNDATED, Timeline

_NAMED_ALBUM = 48
_NAMED_TRIP = 1000
"""Without times, a folder that its owner named is one album or one trip, up to these sizes."""


def auto_stories(
    timeline: Timeline, histograms: Features, vectors: Features, size: int
) -> tuple[list[Story], list[int]]:
    """All albums, gathered into trips, in the order shown.

    Also returns the photos that were put in a trip in spite of their dates.
    """
    false_runs = false_clock_runs(timeline, histograms)
    trusted = timeline.precision <= DATE
    trusted[flatten(false_runs)] = False
    timed = list(_timed(np.flatnonzero(trusted).tolist(), timeline, vectors))

    # A download usually stamps photos in order, and a clock that was reset twice does not.
    runs = [smoother_order(run, timeline.by_name(run), vectors) for run in false_runs]
    runs += _periods(timeline)
    # The stories of each run and folder stay together, and go by their earliest photo.
    untimed = {
        min(rows): _untimed(rows, timeline, vectors, size)
        for run in runs
        for rows in timeline.by_folder(run)
    }
    sections = {story[0][0]: [story] for story in timed} | untimed
    clockless = [run for row, run in untimed.items() if timeline.precision[row] in (TIME, UNDATED)]
    moved = mend_trips(timed, clockless, timeline, vectors)
    return [story for first in sorted(sections) for story in sections[first]], moved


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


def _untimed(rows: Rows, timeline: Timeline, vectors: Features, size: int) -> list[Story]:
    named = bool(folder_names(folder_of(timeline.paths[rows[0]])))
    if named and len(rows) <= _NAMED_ALBUM:
        return [[rows]]
    stories = list(stories_by_content(rows, vectors, size))
    if named and len(rows) <= _NAMED_TRIP:
        return [[album for story in stories for album in story]]
    return stories
