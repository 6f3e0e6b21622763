"""The CF-tree's parameters."""

import math
from numbers import Integral, Real
from typing import NamedTuple

from photogrove.errors import UsageError

LARGEST_NODE = 10_000
"""More squares than this would not stay apart in a layout's whole numbers."""


class TreeSettings(NamedTuple):
    branching: int
    """B, the most entries of an internal node."""
    leaf_size: int
    """L, the most entries of a leaf."""
    threshold: float
    """T: a photo joins a leaf entry when it is this close to the entry's centroid."""
    tree: str
    """`refined` or `paper`."""

    def most_entries(self, level: int) -> int:
        return self.leaf_size if level == 1 else self.branching


def checked_settings(
    branching: object, leaf_size: object, threshold: object, tree: object
) -> TreeSettings:
    if not isinstance(threshold, Real) or not 0 <= float(threshold) < math.inf:
        raise UsageError(f"threshold must be a number, 0 or more, not {threshold!r}")
    if tree not in ("refined", "paper"):
        raise UsageError(f"tree must be 'refined' or 'paper', not {tree!r}")
    sizes = _checked_size("branching", branching), _checked_size("leaf_size", leaf_size)
    return TreeSettings(*sizes, float(threshold), str(tree))


def _checked_size(name: str, value: object) -> int:
    if not isinstance(value, Integral) or not 2 <= int(value) <= LARGEST_NODE:
        raise UsageError(f"{name} must be a whole number from 2 to {LARGEST_NODE}, not {value!r}")
    return int(value)
