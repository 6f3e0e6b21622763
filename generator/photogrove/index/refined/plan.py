"""The shape of a refined tree: how tall, and how many entries a screen.

Everything is a share of B and L. At 50, the first screen has at least 12 entries and any other at
least 6, and a leaf starts with about 25, which leaves room to grow.
"""

import math
from typing import NamedTuple

from photogrove.index.settings import TreeSettings
from photogrove.index.tree import LEAF


class Quota(NamedTuple):
    """How to divide some leaf entries. Any number of groups in range can have sizes in range."""

    groups: int
    fewest: int
    most: int
    smallest: int
    largest: int


class Plan:
    def __init__(self, settings: TreeSettings) -> None:
        self.branching, self.leaf_size = settings.branching, settings.leaf_size
        self.leaf_fill = max(2, self.leaf_size / 2)
        self.widest = max(2, self.branching - self.branching // 16)
        """The most children that a new node is given."""

    def fewest_children(self, entries: int, level: int, *, root: bool) -> int:
        """The children that a node should have, as far as its leaf entries allow."""
        wanted = max(2, self.branching // (4 if root else 8))
        if root and level == LEAF + 1:
            return max(2, min(wanted, entries // self.least(LEAF)))
        return wanted

    def least(self, level: int) -> int:
        """The leaf entries without which some screen under a node must be nearly empty."""
        return int(max(1, self.leaf_size // 8) * max(1, self.branching // 8) ** (level - LEAF))

    def capacity(self, level: int) -> int:
        """The leaf entries that a new node can take, with slack for its children to differ."""
        if level == LEAF:
            return self.leaf_size
        leaf, node = max(2, self.leaf_size * 7 // 10), max(2, self.branching * 4 // 5)
        return int(leaf * node ** (level - LEAF))

    def height(self, entries: int) -> int:
        """The root's level. It is as low as may be, so that the first screen shows more."""
        if entries <= self.leaf_size:
            return LEAF
        level = LEAF + 1
        while entries > self.widest * max(2, 0.68 * self.capacity(level - 1)):
            level += 1
        return level

    def children(self, entries: int, level: int, *, root: bool) -> Quota:
        """How to divide a new node's entries among its children."""
        fewest = self.fewest_children(entries, level, root=root)
        groups = round((entries / self.leaf_fill) ** (1 / (level - LEAF)))
        if root:  # as broad an overview as leaves its children well filled
            groups = max(groups, min(self.branching // 2, entries // self._ample(level - 1)))
        return self._quota(entries, level - 1, groups, fewest, self.widest)

    def siblings(self, entries: int, level: int, fewest: int, usual: float) -> Quota:
        """How to divide entries among nodes of a level, beside others of a `usual` size."""
        groups = round(entries / (self.leaf_fill if level == LEAF else usual))
        return self._quota(entries, level, groups, fewest, entries)

    def _ample(self, level: int) -> int:
        """The leaf entries that fill a node comfortably."""
        return int(self.leaf_fill * max(2, self.branching // 6) ** (level - LEAF))

    def _quota(self, entries: int, level: int, groups: int, fewest: int, most: int) -> Quota:
        largest, least = self.capacity(level), self.least(level)
        needed = math.ceil(entries / largest)
        most = max(needed, min(most, entries // least))
        fewest = min(max(fewest, needed), most)
        groups = min(max(groups, fewest, math.ceil(entries / largest / 0.8)), most)
        # Well above the least, so that the next few removals dissolve nothing, and so that a small
        # internal node does not have to spread its entries thinly over its children.
        mean = entries // groups
        roomy = min(mean, self._ample(level)) // 3
        if level > LEAF:
            roomy = min(mean * 2 // 3, self._ample(level) // 2)
        smallest = max(min(least, mean), roomy)
        most = min(most, entries // smallest)
        return Quota(groups, fewest, most, smallest, min(largest, 3 * math.ceil(entries / fewest)))
