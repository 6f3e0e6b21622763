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
    return (1 - distances).clip(min=0)


def root_shares(shares: Floats) -> Floats:
    """Square roots, so that no large bin rules a distance. The floor calms nearly empty ones."""
    return np.sqrt(shares + np.float32(0.001))
