"""Best-first merging of neighbouring colour models, on a priority queue (Platt 2000, section 3)."""

import heapq
from typing import Any

import numpy as np
from numpy.typing import NDArray

_BATCH = 256


def merge_models(histograms: NDArray[np.floating[Any]], clusters: int) -> list[int]:
    """Merge (n, bins) positive counts into `clusters` contiguous runs; return their first rows.

    Of two merges that lose the same likelihood, the earlier is made first.
    """
    count = len(histograms)
    likelihood, queue = _first_merges(histograms)
    # A cluster goes by its first row. Its `stop` is the next cluster, or -1 once it is absorbed.
    stop = list(range(1, count + 1))
    previous = list(range(-1, count))
    sums: dict[int, NDArray[np.floating[Any]]] = {}
    pairs = np.ones((2, histograms.shape[1]))

    def counts_of(cluster: int) -> NDArray[np.floating[Any]]:
        return sums[cluster] if cluster in sums else histograms[cluster]

    for _ in range(count - max(1, clusters)):
        while True:
            _, left, right, end, merged_likelihood = heapq.heappop(queue)
            if stop[left] == right and stop[right] == end:
                break
        merged = sums[left] = np.add(counts_of(left), counts_of(right), dtype=np.float64)
        sums.pop(right, None)
        likelihood[left] = merged_likelihood
        stop[left], stop[right], previous[end] = end, -1, left

        before = previous[left]
        if before >= 0:
            np.add(merged, counts_of(before), out=pairs[0])
        if end < count:
            np.add(merged, counts_of(end), out=pairs[1])
        with_before, with_after = _log_likelihood(pairs).tolist()
        if before >= 0:
            loss = likelihood[before] + merged_likelihood - with_before
            heapq.heappush(queue, (loss, before, left, end, with_before))
        if end < count:
            loss = merged_likelihood + likelihood[end] - with_after
            heapq.heappush(queue, (loss, left, end, stop[end], with_after))
    return [row for row in range(count) if stop[row] >= 0]


def _first_merges(
    histograms: NDArray[np.floating[Any]],
) -> tuple[list[float], list[tuple[float, int, int, int, float]]]:
    """Each photo's likelihood, and a heap of (loss, left, right, end, likelihood if merged)."""
    alone: list[float] = []
    paired: list[float] = []
    for start in range(0, len(histograms), _BATCH):
        batch = histograms[start : start + _BATCH + 1].astype(np.float64)
        alone += _log_likelihood(batch[:_BATCH]).tolist()
        paired += _log_likelihood(batch[:-1] + batch[1:]).tolist()
    queue = [
        (alone[row] + alone[row + 1] - together, row, row + 1, row + 2, together)
        for row, together in enumerate(paired)
    ]
    heapq.heapify(queue)
    return alone, queue


def _log_likelihood(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    """Equation 3, for each row: the sum of X_i log(X_i / the sum of X_j)."""
    shares = counts / np.add.reduce(counts, axis=1, keepdims=True)
    likelihood: NDArray[np.float64] = np.vecdot(counts, np.log(shares, out=shares))
    return likelihood
