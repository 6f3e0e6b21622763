"""Array types, and the few operations on them that several algorithms share."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Integers = NDArray[np.signedinteger[Any]]
Flags = NDArray[np.bool_]

BLOCK = 1 << 18
"""Numbers in one block of work: enough to hide Python's overhead, few enough for the cache."""


def blocks(length: int, width: int) -> Iterator[slice]:
    """Cut `length` rows of `width` numbers into blocks."""
    step = max(1, BLOCK // max(1, width))
    return (slice(start, start + step) for start in range(0, length, step))


def squared_norms(points: Floats) -> Floats:
    norms: Floats = np.vecdot(points, points)
    return norms


def squared_distances(first: Floats, second: Floats) -> Floats:
    """(..., m, d) and (..., n, d) to (..., m, n). Centre the points first: this cancels."""
    distances: Floats = (-2 * first) @ second.swapaxes(-1, -2)
    distances += squared_norms(first)[..., :, None]
    distances += squared_norms(second)[..., None, :]
    return distances


def positions_by_label(labels: Integers, count: int) -> list[Integers]:
    """For each label below `count`, the positions that hold it, in order."""
    order = np.argsort(labels.astype(np.min_scalar_type(count)), kind="stable")
    return split(order, np.bincount(labels, minlength=count))


def split(values: NDArray[Any], lengths: Integers) -> list[NDArray[Any]]:
    """Cut `values` into consecutive pieces; several times as fast as `np.split`."""
    ends = np.cumsum(lengths).tolist()
    return [values[start:end] for start, end in zip([0, *ends], ends, strict=False)]
