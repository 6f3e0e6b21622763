"""Finds the runs of photos whose clock says nothing of when they were taken."""

import re
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from photogrove.albums.outings import TRIP_GAP
from photogrove.albums.runs import HOUR, Features, Floats, Rows, starts_where
from photogrove.albums.timeline import TIME, Timeline

_FEWEST = 16
"""A shorter run makes one album either way."""
_HASTY_PACE = 6.0
_STEADY_PACE = 20.0
_SAMPLES = 16
_SAME_SCENE = 0.1
"""The Hellinger distance between the colours of two frames of one burst is under this."""
_DIGITS = re.compile("[0-9]+")


def false_clock_runs(timeline: Timeline, histograms: Features) -> list[Rows]:
    """The runs that were stamped by a download, a stopped clock, or one that was reset."""
    rows = np.flatnonzero(timeline.precision == TIME)
    if not len(rows):
        return []
    instants = timeline.instants[rows]
    gaps = np.diff(instants)
    runs: list[Rows] = []
    kept = np.ones(len(rows), bool)
    for span in _long_runs(gaps > TRIP_GAP):
        if _starts_a_year(timeline.clock[rows[span.start]]):
            run = rows[span.start : span.stop].tolist()
            if _is_regular(np.diff(instants[span])) or _starts_again(run, timeline):
                runs.append(run)
                kept[span] = False
    for span in _long_runs(gaps > HOUR):
        if kept[span.start] and _is_mechanical(gaps[span.start : span.stop - 1]):
            run = rows[span.start : span.stop].tolist()
            stamps = instants[span.start : span.stop]
            # Only a camera writes fractions of a second, and none takes so many in one second.
            if not (stamps % 1).any() and (
                stamps[0] == stamps[-1] or not _is_one_scene(run, histograms)
            ):
                runs.append(run)
    return runs


def _starts_a_year(clock: float) -> bool:
    """Whether a time is in the first hour of 1 January, where a reset clock begins."""
    moment = np.datetime64(int(clock), "s")
    return bool(moment - moment.astype("datetime64[Y]") < np.timedelta64(1, "h"))


def _long_runs(differs: NDArray[np.bool_]) -> list[range]:
    bounds = np.array([*starts_where(differs), len(differs) + 1])
    return [range(*bounds[run : run + 2]) for run in np.flatnonzero(np.diff(bounds) >= _FEWEST)]


def _is_mechanical(gaps: Floats) -> bool:
    """Whether photos follow one another faster, or more evenly, than a person keeps up."""
    # A download may stall, or stop for a second card.
    gaps = np.sort(gaps)[: len(gaps) - 1 - len(gaps) // 50]
    # The length of the gap that a random instant falls in: the pauses between bursts count.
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
    """Whether one camera's clock goes back to the same first hour as its file numbers go on."""
    series: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for row in timeline.by_name(rows):
        pattern = _DIGITS.sub("", timeline.paths[row])
        series[timeline.photos[row].details.camera, pattern].append(timeline.instants[row])
    reset = timeline.instants[rows[0]] + HOUR
    return any(
        ((np.diff(times) < -HOUR) & (np.array(times[1:]) < reset)).any()
        for times in series.values()
    )
