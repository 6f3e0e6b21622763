"""Ways to cut a sequence into contiguous runs."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Rows = Sequence[int]
"""Photos, as their places in the timeline."""
Story = list[Rows]
"""Albums that belong together: a trip, unless there is only one."""
Features = Callable[[Rows], Floats]
"""Gives a matrix with a row for each photo."""

HOUR = 3600.0
DAY = 24 * HOUR


def flatten(albums: Iterable[Rows]) -> list[int]:
    return list(chain.from_iterable(albums))


def spans(starts: Iterable[int], stop: int) -> list[range]:
    """The runs that begin at `starts`, the last of which ends at `stop`."""
    return [range(start, end) for start, end in pairwise([*starts, stop])]


def starts_where(differs: NDArray[np.bool_]) -> list[int]:
    """The first item of each run, given (n - 1,) flags that say where neighbours part."""
    return [0, *(np.flatnonzero(differs) + 1).tolist()]


def cut_at_peaks(
    strength: Floats,
    shortest: float,
    longest: float,
    *,
    positions: Sequence[float] | None = None,
    always: float | None = None,
) -> list[int]:
    """Cut at the strongest boundary, and again in each part, until no run exceeds `longest`.

    `strength[i]` is that of the boundary before item i. One that is stronger than `always` is cut
    in a shorter run too, if it leaves `shortest` on each side. Lengths are counts of items, or
    differences of `positions`. Returns the first item of each run.

    Whether a boundary is cut depends on stronger ones nearby, and never on a count from the start,
    so an insertion moves few cuts.
    """
    places = range(len(strength)) if positions is None else positions
    starts = []
    pending = [(0, len(strength))]
    while pending:
        start, stop = pending.pop()
        first, last = places[start], places[stop - 1]
        too_long = last - first >= longest
        if too_long or (always is not None and last - first >= 2 * shortest):
            low = bisect_left(places, first + shortest, start + 1, stop - 1)
            high = bisect_right(places, last - shortest, low, stop - 1)
            cut = low + int(strength[low : high + 1].argmax())
            if strength[middle := (low + high) // 2] == strength[cut]:
                cut = middle  # equals would otherwise be shaved off one end, in quadratic time
            if too_long or strength[cut] > always:
                pending += [(cut, stop), (start, cut)]
                continue
        starts.append(start)
    return starts
