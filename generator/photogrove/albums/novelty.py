"""How sharply the content changes between neighbouring photos."""

import numpy as np

from photogrove.albums.runs import Features, Floats, Rows

_BATCH = 512
_REACH = 6


def novelty(rows: Rows, vectors: Features) -> Floats:
    """For the boundary before each photo, a figure from 0 (no change) to 1 (nothing in common)."""
    strength = np.zeros(len(rows))
    for start in range(0, len(rows), _BATCH):
        margin = min(start, _REACH)
        batch = vectors(rows[start - margin : start + _BATCH + _REACH])
        strength[start : start + _BATCH] = contrast(batch, _REACH)[margin : margin + _BATCH]
    return strength


def contrast(vectors: Floats, reach: int) -> Floats:
    count = len(vectors)
    across = np.zeros((2, count))
    for lag in range(1, min(reach + 1, count)):
        step = vectors[lag:] - vectors[:-lag]
        distance = np.sqrt(np.vecdot(step, step))
        for shift in range(1, lag + 1):
            across[0, shift : shift + count - lag] += distance
            across[1, shift : shift + count - lag] += 1
    strength: Floats = across[0] / np.maximum(across[1], 1)
    return strength
