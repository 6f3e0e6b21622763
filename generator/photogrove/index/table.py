"""The photos of an index, one row each."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photogrove.errors import UsageError
from photogrove.index.arrays import Flags, Floats, Integers

NOWHERE = -1


class PhotoTable:
    """Rows are in order of arrival. A removed photo leaves a hole, and the arrays have spare rows.

    Storing closes the holes, so no result may depend on row numbers, only on their order.
    """

    def __init__(self, ids: list[str], vectors: Floats) -> None:
        self.ids = ids
        self.vectors = vectors
        self.home: Integers = np.full(len(vectors), NOWHERE, np.int32)
        """The number of the leaf or stack that holds each photo."""
        self.stacked: Flags = np.zeros(len(vectors), bool)

    @cached_property
    def row_of(self) -> dict[str, int]:
        return dict(zip(self.ids, range(len(self.ids)), strict=True))

    def rows(self, ids: list[str]) -> Integers:
        try:
            return np.fromiter(map(self.row_of.__getitem__, ids), np.intp, len(ids))
        except KeyError as error:
            raise UsageError(f"the id {error.args[0]!r} is not in the index") from None

    def append(self, ids: list[str], vectors: Floats) -> Integers:
        start, end = len(self.ids), len(self.ids) + len(ids)
        dtype = np.result_type(self.vectors, vectors)
        if end > len(self.vectors) or dtype != self.vectors.dtype:
            spare = end + end // 4  # pages that are never written take no memory
            self.vectors = _grown(self.vectors[:start], np.empty((spare, vectors.shape[1]), dtype))
            self.home = _grown(self.home[:start], np.full(spare, NOWHERE, np.int32))
            self.stacked = _grown(self.stacked[:start], np.zeros(spare, bool))
        self.vectors[start:end] = vectors
        self.row_of.update(zip(ids, range(start, end), strict=True))
        self.ids += ids
        return np.arange(start, end)


def _grown(old: NDArray[Any], new: NDArray[Any]) -> NDArray[Any]:
    if len(old):
        new[: len(old)] = old
    return new
