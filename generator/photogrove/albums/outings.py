"""Albums and trips from a clock that can be trusted."""

from collections.abc import Callable, Iterator
from itertools import groupby

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from photogrove.albums.runs import DAY, HOUR, Floats, cut_at_peaks, spans, starts_where

Novelty = Callable[[range], Floats]

TRIP_GAP = 3 * DAY
"""A journey has a rest day or two; weekends at home lie further apart."""
_NIGHT = 9 * HOUR
_LONGEST_TRIP = 42 * DAY
_LEG = (7 * DAY, 31 * DAY)
_SMALLEST_TRIP = 6
_PART = (20, 150)
"""The fewest and most photos in a part of a crowded day."""
_INTERVAL = HOUR / 4
"""On a crowded day, such a pause ends a part."""
_QUIET_DAY = 2
"""Photos a day, at most, in a stretch of life that is no journey."""
_BUSY = 3
"""A busy day has this many times the photos of the usual day around it."""
_USUAL_REACH = 45
_FIRST_MONDAY = 4 * DAY


def group_outings(instants: Floats, clock: Floats, novelty: Novelty) -> Iterator[list[range]]:
    """Yield each trip's albums, and each other album alone, for (n,) sorted times in seconds.

    `clock` is the same times by the local clock. `novelty` says how much the content changes
    before each photo of a run.
    """
    pauses = np.diff(instants, prepend=-np.inf)
    days = [day for run in _split(pauses, _NIGHT) for day in _within_a_day(run, instants, pauses)]
    for chain in _split(pauses[[day.start for day in days]], TRIP_GAP):
        outings = days[chain.start : chain.stop]
        endless = instants[outings[-1][-1]] - instants[outings[0][0]] > _LONGEST_TRIP
        for group in _divide(outings, instants, clock, pauses) if endless else [outings]:
            albums = [part for day in group for part in _parts(day, pauses, novelty)]
            if group[-1].stop - group[0].start >= _SMALLEST_TRIP:
                yield albums
            else:
                yield from ([album] for album in albums)


def _split(pauses: Floats, longer_than: float) -> list[range]:
    return spans(starts_where(pauses[1:] > longer_than), len(pauses))


def _cut_at_pauses(instants: Floats, pauses: Floats, shortest: float, longest: float) -> list[int]:
    # Equal pauses are told apart by their times, so that the choice outlasts additions.
    strength = pauses + np.sin(instants) / 1000
    return cut_at_peaks(strength, shortest, longest, positions=instants.tolist())


def _within_a_day(run: range, instants: Floats, pauses: Floats) -> list[range]:
    """Short nights, or two people's cameras, can hide every night: cut at the longest pauses."""
    if instants[run[-1]] - instants[run[0]] < DAY:
        return [run]
    rows = slice(run.start, run.stop)
    starts = _cut_at_pauses(instants[rows], pauses[rows], 0, DAY)
    return spans((run[start] for start in starts), run.stop)


def _parts(day: range, pauses: Floats, novelty: Novelty) -> list[range]:
    """Split a crowded day at its longest pauses. Where pauses are alike, content decides."""
    if len(day) <= _PART[1]:
        return [day]
    change = novelty(day)
    weight = 1 + change / (4 * change.max()) if change.any() else 1
    strength = (pauses[day.start : day.stop] + 1) * weight
    starts = cut_at_peaks(strength, *_PART, always=_INTERVAL)
    return spans((day[start] for start in starts), day.stop)


def _divide(
    days: list[range], instants: Floats, clock: Floats, pauses: Floats
) -> Iterator[list[range]]:
    """Months with no break are a journey, which has legs, or daily life, which has weeks."""
    kinds = _kinds_of_day(np.array([len(day) for day in days]))
    for kind, pairs in groupby(zip(kinds, days, strict=True), lambda pair: pair[0]):
        stretch = [day for _, day in pairs]
        if kind == "quiet":
            for _, week in groupby(stretch, lambda d: (clock[d[0]] - _FIRST_MONDAY) // (7 * DAY)):
                outings = list(week)
                yield [range(outings[0].start, outings[-1].stop)]
        else:
            firsts = [day.start for day in stretch]
            starts = _cut_at_pauses(instants[firsts], pauses[firsts], *_LEG)
            yield from (stretch[leg.start : leg.stop] for leg in spans(starts, len(stretch)))


def _kinds_of_day(counts: NDArray[np.intp]) -> list[str]:
    """Whether each day is "busy", "quiet" or "usual", from the photos of the days around it."""
    around = sliding_window_view(np.pad(counts, _USUAL_REACH, "reflect"), 2 * _USUAL_REACH + 1)
    usual = np.median(around, axis=1)
    quiet = usual <= _QUIET_DAY
    busy = counts >= np.maximum(_BUSY * usual, _SMALLEST_TRIP)
    busy[1:-1] |= busy[:-2] & busy[2:]  # a rest day belongs to its holiday
    # On a journey one fine day is no event apart: it takes three in a row.
    middles = np.convolve(busy, np.ones(3), "same") == 3
    busy &= quiet | (np.convolve(middles, np.ones(3), "same") > 0)
    kinds: list[str] = np.select([busy, quiet], ["busy", "quiet"], "usual").tolist()
    return kinds
