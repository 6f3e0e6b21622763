"""How much the content changes at each boundary between neighbouring photos."""

import numpy as np

from photogrove.albums.runs import Features, Floats, Rows

_BATCH = 2048
_BLOCK = 64


def novelty(rows: Rows, vectors: Features, *reaches: int) -> Floats:
    """A (reaches, photos) array of strengths, for the boundary before each photo.

    The `reach` photos on each side of a boundary look across it for their best match, up to twice
    `reach` places away. The strength is the mean distance to those matches. So one odd photo makes
    no boundary, nor does a return to an earlier subject.
    """
    strength = np.zeros((len(reaches), len(rows)))
    margin = 2 * max(reaches)
    for start in range(0, len(rows), _BATCH):
        before = min(start, margin)
        ahead = _distances_ahead(vectors(rows[start - before : start + _BATCH + margin]), margin)
        for number, reach in enumerate(reaches):
            found = _best_matches(ahead[: 2 * reach], reach)
            strength[number, start : start + _BATCH] = found[before : before + _BATCH]
    return strength


def _distances_ahead(vectors: Floats, lags: int) -> Floats:
    """At [k, i], the squared distance from photo i to photo i + k + 1; infinite past the end."""
    count = len(vectors)
    ahead = np.empty((lags, count), np.float32)
    squares = np.empty((_BLOCK + 1, _BLOCK + lags), np.float32)
    # With rows one longer, a matrix's diagonals become columns.
    diagonals = squares.ravel()[: _BLOCK * (_BLOCK + lags + 1)].reshape(_BLOCK, -1)[:, 1 : lags + 1]
    for start in range(0, count, _BLOCK):
        # Measured from a near point, or vectors far from the origin would cancel badly.
        near = vectors[start : start + _BLOCK + lags] - vectors[start]
        norms = np.vecdot(near, near)
        block = near[:_BLOCK]
        squares.fill(np.inf)
        squares[: len(block), : len(near)] = norms[:_BLOCK, None] + norms - 2 * (block @ near.T)
        ahead[:, start : start + _BLOCK] = diagonals[: len(block)].T
    return np.maximum(ahead, 0, out=ahead)


def _best_matches(ahead: Floats, reach: int) -> Floats:
    count = ahead.shape[1]
    forwards, backwards = np.full((2, count), np.inf, np.float32)
    total = np.zeros(count)
    for lag in range(min(len(ahead), count - 1), 0, -1):
        # Each photo's best match at `lag` places or more: across the boundary `lag` steps away.
        np.minimum(forwards, ahead[lag - 1], out=forwards)
        np.minimum(backwards[lag:], ahead[lag - 1, :-lag], out=backwards[lag:])
        if lag <= reach:
            total[lag:] += np.sqrt(forwards[:-lag])
            total[1 : count - lag + 1] += np.sqrt(backwards[lag:])
    places = np.arange(count)
    strength: Floats = total / (np.minimum(places, reach) + np.minimum(count - places, reach))
    return strength
