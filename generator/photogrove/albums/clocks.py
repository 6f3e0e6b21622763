"""Finds the runs of photos whose clock says nothing of when they were taken."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from photogrove.albums.file_names import file_number
from photogrove.albums.outings import TRIP_GAP
from photogrove.albums.runs import DAY, HOUR, Features, Floats, Rows, starts_where
from photogrove.albums.timeline import TIME, Timeline

_FEWEST = 16
"""A shorter run makes one album either way."""
_HASTY_PACE = 6.0
_STEADY_PACE = 20.0
"""Seconds a photo that nobody keeps up without a pause, and that nobody keeps up evenly."""
_SAMPLES = 16
_SAME_SCENE = 0.1
"""The Hellinger distance between the colours of two frames of one burst is under this."""
_NEAR_NUMBER = 100


def false_clock_runs(timeline: Timeline, histograms: Features) -> list[Rows]:
    """The runs that were stamped by a download, a stopped clock, or one that was reset.

    A clock that was reset once and then ran on has true pauses, and is left alone.
    """
    rows = np.flatnonzero(timeline.precision == TIME)
    gaps = np.diff(timeline.instants[rows])
    runs: list[Rows] = []
    found = np.zeros(len(rows), bool)
    for start, stop in _long_runs(gaps > TRIP_GAP):
        if _opens_a_year(timeline.clock[rows[start]]):
            run, inner = rows[start:stop].tolist(), gaps[start : stop - 1]
            if (_is_regular(inner) and inner.mean() <= 2 * HOUR) or _starts_again(run, timeline):
                runs.append(run)
                found[start:stop] = True
    for start, stop in _long_runs(gaps > HOUR):
        inner = gaps[start : stop - 1]
        # Only a camera writes fractions of a second, and none takes so many photos in one second.
        if not found[start] and not (inner % 1).any() and _is_mechanical(inner):
            run = rows[start:stop].tolist()
            if not inner.any() or not _is_one_scene(run, histograms):
                runs.append(run)
    return runs


def _long_runs(differs: NDArray[np.bool_]) -> list[tuple[int, int]]:
    bounds = pairwise([*starts_where(differs), len(differs) + 1])
    return [(start, stop) for start, stop in bounds if stop - start >= _FEWEST]


def _opens_a_year(clock: float) -> bool:
    """A reset clock begins on 1 January. That day's dates may have been dropped as false."""
    moment = np.datetime64(int(clock), "s")
    return bool(moment - moment.astype("datetime64[Y]") < np.timedelta64(2, "D"))


def _is_mechanical(gaps: Floats) -> bool:
    """Whether photos follow one another faster, or more evenly, than a person keeps up."""
    # A download may stall, or stop for a second card.
    gaps = np.sort(gaps)[: len(gaps) - 1 - len(gaps) // 50]
    # The length of the gap that a random instant falls in, so that pauses between bursts count.
    pace = float(gaps @ gaps) / max(float(gaps.sum()), 1.0)
    return pace <= _HASTY_PACE or (pace <= _STEADY_PACE and _is_regular(gaps))


def _is_regular(gaps: Floats) -> bool:
    return bool(gaps.std() <= gaps.mean() / 4 + 1)


def _is_one_scene(rows: Rows, histograms: Features) -> bool:
    """Whether this is a burst or a time-lapse, whose haste is real."""
    places = np.linspace(0, len(rows) - 2, _SAMPLES).astype(int)
    counts = histograms([rows[place + step] for place in places for step in (0, 1)])
    roots = np.sqrt(counts / counts.sum(axis=1, keepdims=True))
    distances = np.linalg.norm(roots[::2] - roots[1::2], axis=1) / np.sqrt(2)
    return bool(np.median(distances) < _SAME_SCENE)


def _starts_again(rows: Rows, timeline: Timeline) -> bool:
    """Whether a camera's clock falls back to the first day while its file numbers go on."""
    # Only a series, and so a folder, that has a photo of the first day can fall back to it.
    folders, times = timeline.folders[rows], timeline.instants[rows]
    relevant = np.isin(folders, folders[times < times[0] + DAY])
    rows, instants = np.compress(relevant, rows).tolist(), times[relevant].tolist()
    shots = sorted(
        ((timeline.photos[row].details.camera, numbered[0]), numbered[1], instant)
        for row, instant in zip(rows, instants, strict=True)
        if (numbered := file_number(timeline.paths[row]))
    )
    return any(
        next_instant < instants[0] + DAY
        and next_instant < instant - 2 * HOUR
        and series == next_series
        and next_number - number <= _NEAR_NUMBER
        for (series, number, instant), (next_series, next_number, next_instant) in pairwise(shots)
    )
