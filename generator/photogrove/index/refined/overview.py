"""The groups of one screen while they are being worked out."""

import numpy as np

from photogrove.index.arrays import (
    Floats,
    Integers,
    positions_by_label,
    squared_distances,
    squared_norms,
)
from photogrove.index.refined.kmeans import bisected
from photogrove.index.refined.plan import Quota
from photogrove.index.representatives import REPRESENTATIVES, covering_medoids

CANDIDATES = 40, 128
"""The fewest and most entries of a large group among which its representatives are chosen."""
ROUNDS = 6
COMPANY = 0.4
"""The say that a point's nearest neighbours have in which group is closest to it."""


def to_closest(points: Floats, shown: Floats) -> Floats:
    """(n, k): from each point to the closest of each group's (k, r, d) representatives.

    These are squared distances less the point's own squared norm, which no comparison needs.
    """
    groups, each, _ = shown.shape
    flat = shown.swapaxes(0, 1).reshape(groups * each, -1)
    scores = (-2 * flat) @ points.T
    scores += squared_norms(flat)[:, None]
    closest: Floats = scores.reshape(each, groups, -1).min(0).T
    return closest


class Overview:
    """Groups of shuffled, centred points, defined by their representatives alone.

    The first `pinned` points are always chosen. `neighbours` is (n, k), where it is known.
    """

    def __init__(
        self, points: Floats, labels: Integers, pinned: int, neighbours: Integers | None
    ) -> None:
        self.points, self.pinned, self.neighbours = points, pinned, neighbours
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
            halves += [members[side] for side in bisected(self.points[members], rng)]
        self._replace(groups.tolist(), halves)

    def _replace(self, dropped: list[int], added: list[Integers]) -> None:
        kept = [group for group in range(len(self.chosen)) if group not in dropped]
        self.chosen, self.distances = self.chosen[kept], self.distances[:, kept]
        if added := [members[: self.candidates] for members in added if len(members)]:
            chosen = self._represent(added)
            self.chosen = np.concatenate([self.chosen, chosen])
            distances = to_closest(self.points, self.points[chosen])
            if self.neighbours is not None:
                pull = COMPANY * (distances[self.neighbours].mean(1) - distances)
                pull[self.chosen] = 0  # a representative stays with its group
                distances += pull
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
