"""Decide which leaf entries become one.

One rule serves photos and stacks: an entry joins a larger one when each of its photos is within T
of that one's centroid. It implies BIRCH's test on the radius, which on its own would let a stack
of n absorb a stranger T x sqrt(n) away.
"""

import numpy as np

from photogrove.index.arrays import (
    Floats,
    Integers,
    blocks,
    positions_by_label,
    squared_norms,
)
from photogrove.index.feature import feature_of
from photogrove.index.stacks.nearby import NearbySearch
from photogrove.index.tree import Group

LARGEST_STACK = 5000
"""A stack is one screen, and its graph takes quadratic time, so a longer run starts another."""
FULL_SEARCHES = 4
"""A merge moves a centroid, which may bring more entries into reach: how often to look again."""


class Merger:
    """Works on entries numbered from 0: first the stacks, then the lone photos."""

    def __init__(self, vectors: Floats, stacks: list[Group], lone: Integers, reach: float) -> None:
        self.vectors, self.reach = vectors, reach
        self.first_rows = np.concatenate([np.zeros(len(stacks), np.intp), lone])
        self.rows = {entry: stack.rows for entry, stack in enumerate(stacks)}
        self.counts = np.ones(len(self.first_rows), np.int64)
        self.counts[: len(stacks)] = [len(stack.rows) for stack in stacks]
        means = [stack.feature.mean for stack in stacks]
        self.means = np.reshape(means, (len(stacks), vectors.shape[1]))
        self.mean_of = np.arange(len(self.first_rows))
        """For an entry of several photos, its row of `means`."""

    def merge(self, newcomers: int) -> list[Integers]:
        """Settle the last `newcomers` entries, and return the rows of each entry that grew."""
        numbers: Integers = np.arange(len(self.counts))
        # Scrambled, so that a slowly changing sequence does not wait in one long queue.
        scrambled = numbers * 2654435761 % (1 << 32)
        seeks, before = numbers >= len(numbers) - newcomers, self.counts.copy()
        for _ in range(FULL_SEARCHES):
            scope, grew = numbers, np.zeros(len(numbers), bool)
            # Those whose host was itself moving try again, among the entries that were involved.
            while seeks.any():
                scope = scope[(self.counts[scope] > 0) & (self.counts[scope] < LARGEST_STACK)]
                ranks = self.counts << 32 | scrambled
                hosts = NearbySearch(self._centroids, ranks, seeks, self.reach).run(scope)
                guests = self._fitting(np.flatnonzero(hosts != numbers), hosts)
                waits = np.isin(hosts[guests], guests)
                joined = self._join(guests[~waits], hosts[guests[~waits]])
                grew[joined] = True
                scope, seeks = np.union1d(guests, hosts[guests]), np.zeros(len(numbers), bool)
                seeks[guests[waits]] = len(joined) > 0
            seeks = grew
        return [self.rows[entry] for entry in np.flatnonzero(self.counts > before).tolist()]

    def _centroids(self, entries: Integers, dtype: type | None = None) -> Floats:
        points = self.vectors.take(self.first_rows[entries], 0)
        points = points.astype(dtype or points.dtype, copy=False)
        several = self.counts[entries] > 1
        points[several] = self.means[self.mean_of[entries[several]]]
        return points

    def _rows(self, entry: int) -> Integers:
        return self.rows[entry] if self.counts[entry] > 1 else self.first_rows[entry : entry + 1]

    def _fitting(self, guests: Integers, hosts: Integers) -> Integers:
        """The guests whose every photo is in reach of the host's centroid."""
        rows = np.concatenate([guests[:0], *map(self._rows, guests.tolist())])
        owners = np.repeat(guests, self.counts[guests])
        too_far = np.zeros(len(rows), bool)
        for block in blocks(len(rows), self.vectors.shape[1]):
            gaps = self._centroids(hosts[owners[block]], float) - self.vectors[rows[block]]
            too_far[block] = np.sqrt(squared_norms(gaps)) > self.reach
        return np.setdiff1d(guests, owners[too_far])

    def _join(self, guests: Integers, hosts: Integers) -> list[int]:
        """Merge guests into their hosts, and return the entries that grew."""
        distinct, labels = np.unique(hosts, return_inverse=True)
        parties: list[list[int]] = []
        for host, at in zip(distinct, positions_by_label(labels, len(distinct)), strict=True):
            parties.append([int(host)])
            size = self.counts[host]
            for guest in guests[at].tolist():
                if size + self.counts[guest] > LARGEST_STACK:
                    parties.append([])
                    size = 0
                parties[-1].append(guest)
                size += self.counts[guest]
        grown, means = [], []
        for party in parties:
            if len(party) > 1:
                rows = self.rows[party[0]] = np.concatenate([self._rows(entry) for entry in party])
                self.counts[party] = 0
                self.counts[party[0]] = len(rows)
                grown.append(party[0])
                means.append(feature_of(self.vectors[rows]).mean)
        if grown:
            self.mean_of[grown] = len(self.means) + np.arange(len(grown))
            self.means = np.concatenate([self.means, means])
        return grown
