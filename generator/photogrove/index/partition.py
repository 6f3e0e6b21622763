"""Divide entries into the groups of one screen: BIRCH's global clustering and redistribution.

k-means proposes groups, each group chooses its representatives, and then every entry goes to the
group with its closest representative. So what a screen shows predicts where a photo is.
"""

from typing import NamedTuple

import numpy as np

from photogrove.index.arrays import (
    Floats,
    Integers,
    blocks,
    positions_by_label,
    squared_distances,
    squared_norms,
)
from photogrove.index.balance import enforce_sizes
from photogrove.index.kmeans import kmeans
from photogrove.index.plan import Quota
from photogrove.index.representatives import REPRESENTATIVES, covering_medoids

SAMPLE = 160
"""Entries per group from which a large division is worked out."""
CANDIDATES = 40, 128
"""The fewest and most entries of a large group among which its representatives are chosen."""
ROUNDS = 6


class Part(NamedTuple):
    members: Integers
    representatives: Integers


def partition(
    vectors: Floats, rows: Integers, pinned: int, seeds: Floats, quota: Quota
) -> list[Part]:
    """Divide `rows` within a quota; the parts hold positions in `rows`.

    The first `pinned` rows represent the level above, and stay representatives. Groups start
    from `seeds` where there are any.
    """
    rng = np.random.default_rng(len(rows))
    drawn = min(len(rows), SAMPLE * quota.groups) - pinned
    shuffled = pinned + rng.choice(len(rows) - pinned, drawn, replace=False)
    sample = np.concatenate([np.arange(pinned), shuffled])
    points = vectors.take(rows[sample], 0)
    origin = points.mean(0)
    points = (points - origin).astype(np.float32, copy=False)
    labels = kmeans(points, quota.groups, (seeds - origin).astype(np.float32), rng)
    screen = _Screen(points, pinned, labels)
    screen.even_out(quota, len(sample) / len(rows), rng)

    if len(sample) == len(rows):
        distances = np.empty_like(screen.distances)
        distances[sample] = screen.distances
    else:
        shown = points[screen.chosen]
        distances = distances_to_groups(vectors, rows, shown, origin)
    labels = enforce_sizes(distances, quota.smallest, quota.largest)
    parts = zip(positions_by_label(labels, len(screen.chosen)), sample[screen.chosen], strict=True)
    return [Part(members, chosen) for members, chosen in parts]


def distances_to_groups(vectors: Floats, rows: Integers, shown: Floats, origin: Floats) -> Floats:
    """(n, k): from each row to the closest of each group's (k, r, d) representatives."""
    distances = np.empty((len(rows), len(shown)), np.float32)
    for block in blocks(len(rows), shown.shape[2] + len(shown)):
        points = (vectors.take(rows[block], 0) - origin).astype(np.float32, copy=False)
        distances[block] = _to_closest(points, shown)
    return distances


def _to_closest(points: Floats, shown: Floats) -> Floats:
    """Squared distances, less each point's own squared norm, which no comparison needs."""
    groups, each, _ = shown.shape
    flat = shown.swapaxes(0, 1).reshape(groups * each, -1)
    scores = (-2 * flat) @ points.T
    scores += squared_norms(flat)[:, None]
    closest: Floats = scores.reshape(each, groups, -1).min(0).T
    return closest


class _Screen:
    """Groups of shuffled points, defined by their representatives alone."""

    def __init__(self, points: Floats, pinned: int, labels: Integers) -> None:
        self.points, self.pinned = points, pinned
        self.candidates = int(np.clip(len(points) // (labels.max() + 1), *CANDIDATES))
        self.chosen = np.empty((0, REPRESENTATIVES), np.intp)
        self.distances = np.empty((len(points), 0), np.float32)
        self._replace([], positions_by_label(labels, labels.max() + 1))

    def even_out(self, quota: Quota, sampled: float, rng: np.random.Generator) -> None:
        """Split large groups and drop small ones, which keeps each point with its closest."""
        margin = 1 if sampled == 1 else 1.15  # a sample only estimates the sizes
        smallest, largest = quota.smallest * sampled * margin, quota.largest * sampled / margin
        for _ in range(ROUNDS):
            labels, sizes = self._assign()
            small = np.argsort(sizes, kind="stable")[
                : min((sizes < smallest).sum(), len(sizes) - 1)
            ]
            if len(small):
                self._replace(small.tolist(), [])
                labels, sizes = self._assign()
            wanted = max((sizes > largest).sum(), quota.fewest - len(sizes))
            large = np.argsort(-sizes, kind="stable")[: min(wanted, quota.most - len(sizes))]
            large = large[sizes[large] > 1]
            if not len(large):
                break
            self._halve(large, labels, rng)
        while len(self.chosen) < quota.fewest:
            labels, sizes = self._assign()
            self._halve(np.array([sizes.argmax()]), labels, rng)

    def _assign(self) -> tuple[Integers, Integers]:
        labels = self.distances.argmin(1)
        return labels, np.bincount(labels, minlength=len(self.chosen))

    def _halve(self, groups: Integers, labels: Integers, rng: np.random.Generator) -> None:
        halves = []
        for group in groups:
            members = np.flatnonzero(labels == group)
            halves += [members[side] for side in _bisected(self.points[members], rng)]
        self._replace(groups.tolist(), halves)

    def _replace(self, dropped: list[int], added: list[Integers]) -> None:
        kept = [group for group in range(len(self.chosen)) if group not in dropped]
        self.chosen, self.distances = self.chosen[kept], self.distances[:, kept]
        if added := [members[: self.candidates] for members in added if len(members)]:
            chosen = self._represent(added)
            self.chosen = np.concatenate([self.chosen, chosen])
            distances = _to_closest(self.points, self.points[chosen])
            self.distances = np.concatenate([self.distances, distances], 1)

    def _represent(self, groups: list[Integers]) -> Integers:
        sizes = np.array([len(members) for members in groups])
        real = np.arange(sizes.max()) < sizes[:, None]
        padded = np.zeros(real.shape, np.intp)
        padded[real] = np.concatenate(groups)
        points = self.points[padded]
        distances = np.maximum(squared_distances(points, points), 0)
        chosen = covering_medoids(distances, sizes, (real & (padded < self.pinned)).sum(1))
        return np.take_along_axis(padded, chosen, 1)


def _bisected(points: Floats, rng: np.random.Generator) -> tuple[Integers, Integers]:
    """Cut across the main axis where that parts the points best, within the middle half."""
    points = points - points.mean(0)
    along = rng.standard_normal(len(points), np.float32)
    for _ in range(4):
        axis = along @ points
        along = points @ (axis / (np.abs(axis).max() or 1))
        along /= np.abs(along).max() or 1
    order = np.argsort(along, kind="stable")
    cuts = np.arange(max(1, len(points) // 4), len(points) - max(1, len(points) // 4) + 1)
    # The variance between the two sides, as the values sum to zero.
    cut = cuts[(along[order].cumsum()[cuts - 1] ** 2 / (cuts * (len(points) - cuts))).argmax()]
    return np.sort(order[:cut]), np.sort(order[cut:])
