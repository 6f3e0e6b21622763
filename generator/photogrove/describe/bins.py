"""Histogram bins without edges, so that a small change to a pixel is a small change to a count."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def soft_bins(values: Floats, count: int, *, circular: bool = False) -> Floats:
    """(count, n): each of n values, from 0 to 1, shared between its two nearest bins."""
    positions = values * (count if circular else count - 1)
    distances = np.abs(positions - np.arange(count, dtype=np.float32)[:, None])
    if circular:
        distances = np.minimum(distances, count - distances)
    return np.asarray(np.maximum(1 - distances, 0), np.float32)


def root_shares(shares: Floats) -> Floats:
    """Square roots, so that no large bin rules a distance. The floor calms nearly empty ones."""
    return np.asarray(np.sqrt(shares + 0.001), np.float32)
