"""Find entries within a distance of each other, wherever they lie in the tree.

A small job compares every pair. A large one is cut into cells, one around each of some
directions, and an entry near a border goes into the cells on both sides.
"""

from collections.abc import Callable

import numpy as np

from photogrove.index.arrays import (
    Flags,
    Floats,
    Integers,
    blocks,
    positions_by_label,
    squared_distances,
    squared_norms,
)

ALL_PAIRS = 25_000_000
"""A job of up to this many pairs is searched in full."""
CELL = 384
"""A cell with no more seekers than this is not cut further."""
MOST_PIVOTS = 128
MOST_CELLS = 3
"""The cells that one entry may be put in, at each cut."""
ROUNDING = 2e-5
"""The error of a squared distance in single precision, as a share of the squared norms."""


class NearbySearch:
    """For each entry, finds the one of highest rank within `reach`, which may be itself.

    Only pairs with at least one seeker are looked at. Ranks are distinct.
    """

    def __init__(
        self, centroids: Callable[[Integers], Floats], ranks: Integers, seeks: Flags, reach: float
    ) -> None:
        self.centroids, self.ranks, self.seeks = centroids, ranks, seeks
        self.reach = min(reach, 1e18)  # beyond any distance, and its square is finite
        self.best = np.arange(len(ranks))
        self.dimensions = centroids(self.best[:1]).shape[1]

    def run(self, entries: Integers) -> Integers:
        if self.seeks[entries].sum() > CELL:
            entries = self._with_company(entries)
        self._search(entries, max(CELL, ALL_PAIRS // (1 + len(entries))))
        return self.best

    def _with_company(self, entries: Integers) -> Integers:
        """The entries that have a neighbour in reach along one line: few, if the reach is tiny."""
        line = np.random.default_rng(0).standard_normal(self.dimensions)
        line /= np.linalg.norm(line)
        pieces = blocks(len(entries), self.dimensions)
        along = np.concatenate([self.centroids(entries[block]) @ line for block in pieces])
        order = np.argsort(along)
        near = np.diff(along[order]) <= self.reach + 1e-11 * np.abs(along).max()
        accompanied = np.zeros(len(entries), bool)
        accompanied[order] = np.append(near, False) | np.append(False, near)
        return entries[accompanied]

    def _search(self, entries: Integers, most_seekers: int) -> None:
        seekers = entries[self.seeks[entries]]
        if len(seekers) <= most_seekers:
            for start in range(0, len(seekers), CELL):
                self._compare(seekers[start : start + CELL], entries)
            return
        for cell in self._cells(entries, seekers):
            if len(cell) <= 0.8 * len(entries):
                self._search(cell, CELL)
            else:
                self._search_crowd(cell)

    def _search_crowd(self, entries: Integers) -> None:
        """Pivots cannot part copies of one point: match those first, then search the others."""
        seekers = entries[self.seeks[entries]]
        leaders = seekers[np.argsort(-self.ranks[seekers])[:CELL]]
        self._compare(leaders, entries)
        rest = np.setdiff1d(entries[self.best[entries] == entries], leaders)
        self._search(rest, CELL)

    def _pivots(self, seekers: Integers) -> tuple[Floats, Floats]:
        """The directions of some seekers from their mean, and that mean.

        By distance, in many dimensions, the most central pivot would take nearly everything.
        """
        count = min(len(seekers), MOST_PIVOTS, 16 + 2 * MOST_CELLS * len(seekers) // CELL)
        drawn = np.random.default_rng(len(seekers)).choice(seekers, count, replace=False)
        points = self.centroids(drawn)
        origin = points.mean(0)
        offsets = (points - origin).astype(float)
        pivots = offsets / (np.sqrt(squared_norms(offsets))[:, None] + 1e-300)
        twins = squared_distances(pivots, pivots) <= ROUNDING  # rounding would choose between them
        return pivots[~np.tril(twins, -1).any(1)].astype(np.float32), origin

    def _cells(self, entries: Integers, seekers: Integers) -> list[Integers]:
        pivots, origin = self._pivots(seekers)
        count = len(pivots)
        # The border of cells a and b is x.(a - b) / |a - b| from x, and one of a close pair is
        # within half the reach of any border between them.
        margins = self.reach / 2 * np.sqrt(np.abs(squared_distances(pivots, pivots)))
        members, cells = [], []
        for block in blocks(len(entries), self.dimensions + count):
            chosen = entries[block]
            scores = (self.centroids(chosen) - origin).astype(np.float32, copy=False) @ pivots.T
            own = cell = scores.argmax(1)
            limits = scores[np.arange(len(chosen)), own]
            limits -= ROUNDING * np.abs(limits)
            for _ in range(min(MOST_CELLS, count)):
                near = scores[np.arange(len(chosen)), cell] >= limits - margins[own, cell]
                if not near.all():
                    chosen, scores, own = chosen[near], scores[near], own[near]
                    limits, cell = limits[near], cell[near]
                members.append(chosen)
                cells.append(cell)
                scores[np.arange(len(chosen)), cell] = -np.inf
                cell = scores.argmax(1)
        placed = np.concatenate(members)
        return [placed[at] for at in positions_by_label(np.concatenate(cells), count)]

    def _compare(self, seekers: Integers, entries: Integers) -> None:
        points = self.centroids(seekers)
        origin = points[0]
        left = self._extended(points, origin, -2)
        left[:, -2] -= self.reach**2
        left[:, [-2, -1]] = left[:, [-1, -2]]  # each side's norm meets the other's 1
        for block in blocks(len(entries), max(len(seekers), self.dimensions)):
            others = entries[block]
            other_points = self.centroids(others)
            close = left @ self._extended(other_points, origin, 1).T <= 0
            # Nearly always, an entry is close to itself alone.
            if np.count_nonzero(close) <= 4 * len(seekers):
                row, column = np.divmod(np.flatnonzero(close), len(others))
                if (seekers[row] == others[column]).all():
                    continue
            self._match(close, seekers, points, others, other_points)
            self._match(close.T, others, other_points, seekers, points)

    @staticmethod
    def _extended(points: Floats, origin: Floats, factor: int) -> Floats:
        """(factor x, |x|^2, 1), so that one product gives a lower bound on squared distances."""
        extended = np.ones((len(points), points.shape[1] + 2), np.float32)
        offsets = np.subtract(points, origin, out=extended[:, :-2])
        extended[:, -2] = squared_norms(offsets) * (1 - ROUNDING)
        if factor != 1:
            offsets *= factor
        return extended

    def _match(
        self, close: Flags, entries: Integers, points: Floats, others: Integers, targets: Floats
    ) -> None:
        """Try each entry's candidates from the highest rank down, until one is truly in reach."""
        columns = np.flatnonzero(close.any(0))
        columns = columns[np.argsort(-self.ranks[others[columns]])]
        rows = np.flatnonzero(close.any(1))
        better = self.ranks[others[columns]] > self.ranks[self.best[entries[rows]], None]
        untried = close[rows][:, columns] & better
        while (left := untried.any(1)).any():
            rows, untried = rows[left], untried[left]
            first = untried.argmax(1)
            gaps = points[rows].astype(float) - targets[columns[first]]
            within = np.sqrt(squared_norms(gaps)) <= self.reach
            self.best[entries[rows[within]]] = others[columns[first[within]]]
            untried[np.arange(len(rows)), first] = False
            untried[within] = False
