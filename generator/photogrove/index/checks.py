"""Checks on what callers pass in."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from photogrove.errors import UsageError
from photogrove.index.arrays import Floats

LARGEST_VALUE = 1e15
"""Sums of squares of such values still fit in single precision."""


def checked_vectors(vectors: ArrayLike) -> Floats:
    """An (n, d) array, in single precision unless it needs double."""
    try:
        array = np.asarray(vectors)
    except ValueError:
        raise UsageError("the vectors differ in length") from None
    if array.dtype.kind not in "biuf":
        raise UsageError(f"vectors must hold real numbers, not {array.dtype}")
    if array.shape in ((0,), (0, 0)):
        return np.empty((0, 1), np.float32)
    if array.ndim != 2 or not array.shape[1]:
        raise UsageError(f"vectors must have the shape (photos, dimensions), not {array.shape}")
    points = array.astype(np.float32 if np.can_cast(array.dtype, np.float32) else float, copy=False)
    if len(points) and not -LARGEST_VALUE <= points.min() <= points.max() <= LARGEST_VALUE:
        row = (np.abs(points) <= LARGEST_VALUE).all(1).argmin()
        raise UsageError(f"vector {row} has a value that is not finite, or is beyond ±1e15")
    return points


def listed_ids(ids: Iterable[str]) -> list[str]:
    if isinstance(ids, str) or not isinstance(ids, Iterable):
        raise UsageError(f"ids must be a list of strings, not {ids!r}")
    listed: list[str] = ids.tolist() if isinstance(ids, np.ndarray) else list(ids)
    for photo in listed:
        if not isinstance(photo, str):
            raise UsageError(f"ids must be strings, not {photo!r}")
    return listed


def distinct_ids(ids: Iterable[str]) -> list[str]:
    listed = listed_ids(ids)
    if len(set(listed)) < len(listed):
        raise UsageError(f"the id {Counter(listed).most_common(1)[0][0]!r} is given more than once")
    return listed
