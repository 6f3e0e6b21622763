"""What goes with what in a photo: a green lower half, a busy centre, edges that change colour.

This is the region covariance of Tuzel, Porikli and Meer (2006), over the whole photo. Its matrix
logarithm makes Euclidean distance a fair measure between covariances.
"""

from functools import cache

import numpy as np
from PIL import Image

from photogrove.describe.bins import Floats

_FEATURES = 11
_NOISE = 0.5 * np.eye(_FEATURES)  # keeps the logarithm finite for a grey or flat photo

# The last three entries relate position to position, and say nothing of the photo.
_ROWS, _COLUMNS = (each[:-3] for each in np.triu_indices(_FEATURES))
_MIRRORED = np.where(_ROWS == _COLUMNS, 1, np.sqrt(2))


def describe_covariance(grey: Floats, colour: Image.Image) -> Floats:
    """(63,): from the colour, slopes, curvatures and position of every pixel of a square."""
    _, *chroma = colour.convert("YCbCr").split()
    enlarged = [each.resize((len(grey), len(grey)), Image.Resampling.BILINEAR) for each in chroma]
    planes = np.array([grey, *map(np.asarray, enlarged)], np.float32)
    centre = planes[:, 1:-1, 1:-1]
    left, right = planes[:, 1:-1, :-2], planes[:, 1:-1, 2:]
    above, below = planes[:, :-2, 1:-1], planes[:, 2:, 1:-1]
    across, down = right - left, below - above
    features = np.array(
        [
            *centre,
            np.abs(across[0]),
            np.abs(down[0]),
            np.abs(left[0] + right[0] - 2 * centre[0]),
            np.abs(above[0] + below[0] - 2 * centre[0]),
            *np.sqrt(across[1:] ** 2 + down[1:] ** 2),
            *_positions(len(grey) - 2),
        ],
        np.float64,
    ).reshape(_FEATURES, -1)
    features -= features.mean(axis=1, keepdims=True)
    variances, axes = np.linalg.eigh(features @ features.T / features.shape[1] + _NOISE)
    logarithm = (axes * np.log(variances)) @ axes.T
    return np.asarray(logarithm[_ROWS, _COLUMNS] * _MIRRORED, np.float32)


@cache
def _positions(side: int) -> Floats:
    """Height, and distance from the centre, spread like grey levels. Left and right are alike."""
    rows, columns = np.indices((side, side)) / (side - 1) - 0.5
    return np.array([rows * 60, np.hypot(rows, columns) * 120], np.float32)
