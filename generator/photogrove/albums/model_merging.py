"""Best-first merging of neighbouring colour models, on a priority queue (Platt 2000, section 3)."""

import heapq
import math
from array import array
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from photogrove.albums.runs import Floats

_BATCH = 256
_FEWEST_QUEUED = 16
_QUEUED_SHARE = 32
"""The heap holds only the cheapest of every so many merges: a million would not fit the cache."""


def merge_models(histograms: Floats, clusters: int) -> list[int]:
    """Merge (n, bins) positive counts into `clusters` contiguous runs; return their first rows.

    A cluster goes by its first row, which is overwritten with its sum. Of two merges that lose the
    same, the earlier is made first.
    """
    count = len(histograms)
    likelihood, queue = _first_merges(histograms)
    following = array("q", range(1, count + 1))
    previous = array("q", range(-1, count))
    absorbed = np.zeros(count, bool)
    pairs = np.ones((2, histograms.shape[1]))

    for _, (loss, left) in zip(range(count - max(1, clusters)), queue, strict=False):
        right = following[left]
        before, after = previous[left], following[right]
        merged = histograms[left]
        merged += histograms[right]
        likelihood[left] += likelihood[right] - loss
        following[left], previous[after], absorbed[right] = after, left, True
        queue.set(right, math.inf)

        if before >= 0:
            pairs[0] = merged + histograms[before]
        if after < count:
            pairs[1] = merged + histograms[after]
        with_before, with_after = _log_likelihood(pairs).tolist()
        if before >= 0:
            queue.set(before, likelihood[before] + likelihood[left] - with_before)
        if after < count:
            queue.set(left, likelihood[left] + likelihood[after] - with_after)
        else:
            queue.set(left, math.inf)
    starts: list[int] = np.flatnonzero(~absorbed).tolist()
    return starts


class _MergeQueue:
    """For each cluster, the likelihood that is lost by merging it with the next (equation 2)."""

    def __init__(self, losses: "array[float]") -> None:
        self._losses = losses
        self._heap: list[tuple[float, int]] = []
        self._ceiling = -math.inf

    def set(self, cluster: int, loss: float) -> None:
        self._losses[cluster] = loss
        if loss <= self._ceiling:
            heapq.heappush(self._heap, (loss, cluster))

    def __iter__(self) -> Iterator[tuple[float, int]]:
        """The cheapest (loss, cluster) each time. Every loss up to the ceiling is in the heap."""
        losses = np.frombuffer(self._losses)
        while len(possible := losses[np.isfinite(losses)]):
            rank = min(len(possible) - 1, _FEWEST_QUEUED + len(possible) // _QUEUED_SHARE)
            self._ceiling = float(np.partition(possible, rank)[rank])
            cheapest = np.flatnonzero(losses <= self._ceiling)
            self._heap = sorted(zip(losses[cheapest].tolist(), cheapest.tolist(), strict=True))
            while self._heap:
                loss, cluster = heapq.heappop(self._heap)
                if self._losses[cluster] == loss:
                    yield loss, cluster


def _first_merges(histograms: Floats) -> tuple["array[float]", _MergeQueue]:
    """Each photo's likelihood, and the queue of merges between single photos."""
    likelihood, losses = array("d"), array("d")
    for start in range(0, len(histograms), _BATCH):
        batch = histograms[start : start + _BATCH + 1]
        alone = _log_likelihood(batch.astype(np.float64))
        together = _log_likelihood((batch[:-1] + batch[1:]).astype(np.float64))
        likelihood.extend(alone[:_BATCH].tolist())
        losses.extend((alone[:-1] + alone[1:] - together).tolist())
    losses.append(math.inf)
    return likelihood, _MergeQueue(losses)


def _log_likelihood(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """Equation 3, for each row: the sum of X_i log(X_i / the sum of X_j)."""
    shares = counts / np.add.reduce(counts, axis=1, keepdims=True)
    likelihood: NDArray[np.float64] = np.vecdot(counts, np.log(shares, out=shares))
    return likelihood
