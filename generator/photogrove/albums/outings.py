"""Albums and trips from a clock that can be trusted."""

from collections.abc import Callable, Iterator
from itertools import groupby

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from photogrove.albums.runs import DAY, HOUR, Floats, cut_at_peaks, spans, starts_where

NIGHT = 9 * HOUR
TRIP_GAP = 3 * DAY
"""A journey has a rest day or two; weekends at home lie further apart."""
_LONGEST_TRIP = 42 * DAY
_LEG = (7 * DAY, 31 * DAY)
_PART = (20, 150)
"""The fewest and most photos in a part of a busy day."""
_SMALLEST_TRIP = 6
_QUIET_DAY = 2
_BUSY = 3
"""A busy day has this many times the photos of the usual day around it."""
_USUAL_REACH = 45
_MONDAY = 4 * DAY


def group_outings(
    instants: Floats, clock: Floats, novelty: Callable[[range], Floats], gap: float
) -> Iterator[list[range]]:
    """Yield each trip's albums, and each other album alone, for (n,) sorted times in seconds.

    `novelty` says how much the content changes before each photo of a run. A busy day is always
    split at pauses of more than `gap`.
    """
    pauses = np.diff(instants, prepend=-np.inf)
    days = [day for run in _split(pauses, NIGHT) for day in _within_a_day(run, instants, pauses)]
    for chain in _split(pauses[[day.start for day in days]], TRIP_GAP):
        outings = days[chain.start : chain.stop]
        endless = instants[outings[-1][-1]] - instants[outings[0][0]] > _LONGEST_TRIP
        for group in _divide(outings, instants, clock, pauses) if endless else [outings]:
            albums = [part for day in group for part in _parts(day, pauses, novelty, gap)]
            if group[-1].stop - group[0].start >= _SMALLEST_TRIP:
                yield albums
            else:
                yield from ([album] for album in albums)


def _split(pauses: Floats, longer_than: float) -> list[range]:
    return spans(starts_where(pauses[1:] > longer_than), len(pauses))


def _within_a_day(run: range, instants: Floats, pauses: Floats) -> list[range]:
    """Short nights, or two people's cameras, can hide every night: cut at the longest pauses."""
    if instants[run[-1]] - instants[run[0]] < DAY:
        return [run]
    starts = cut_at_peaks(pauses[run], 2 * HOUR, DAY, instants[run].tolist())
    return spans((run[start] for start in starts), run.stop)


def _parts(
    day: range, pauses: Floats, novelty: Callable[[range], Floats], gap: float
) -> list[range]:
    """Split a busy day at its longest pauses. Where pauses are alike, content decides."""
    shortest, longest = _PART
    if len(day) <= longest:
        return [day]
    strength = np.log1p(pauses[day.start : day.stop]) + novelty(day)
    starts = [
        day[sitting[start]]
        for sitting in _split(pauses[day.start : day.stop], gap)
        for start in cut_at_peaks(strength[sitting.start : sitting.stop], shortest, longest)
    ]
    return spans(starts, day.stop)


def _divide(
    days: list[range], instants: Floats, clock: Floats, pauses: Floats
) -> Iterator[list[range]]:
    """Months with no break are a long journey, or daily life with its holidays."""
    counts = np.array([len(day) for day in days])
    around = sliding_window_view(np.pad(counts, _USUAL_REACH, "reflect"), 2 * _USUAL_REACH + 1)
    usual = np.median(around, axis=1)
    busy = counts >= np.maximum(_BUSY * usual, _SMALLEST_TRIP)
    busy[1:-1] |= busy[:-2] & busy[2:]  # a rest day belongs to its holiday
    # On a journey, one fine day is no event apart.
    busy &= (usual <= _QUIET_DAY) | (np.convolve(_threes(busy), np.ones(3), "same") > 0)
    quiet = ~busy & (usual <= _QUIET_DAY)

    for span in spans(starts_where(np.diff(busy) | np.diff(quiet)), len(days)):
        stretch = days[span.start : span.stop]
        if quiet[span.start]:
            for _, week in groupby(stretch, lambda day: (clock[day.start] - _MONDAY) // (7 * DAY)):
                first, *rest = week
                yield [range(first.start, (rest[-1] if rest else first).stop)]
        else:
            firsts = [day.start for day in stretch]
            starts = cut_at_peaks(pauses[firsts], *_LEG, instants[firsts].tolist())
            yield from (stretch[leg.start : leg.stop] for leg in spans(starts, len(stretch)))


def _threes(flags: np.typing.NDArray[np.bool_]) -> np.typing.NDArray[np.bool_]:
    """The middles of three set flags in a row."""
    return np.convolve(flags, np.ones(3), "same") == 3
