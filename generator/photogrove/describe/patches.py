"""A photo as the semantic model sees it: a grid of small square patches."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

PATCH = 14

GRIDS = (7, 9), (9, 7)
"""Rows and columns, for a wide photo and a tall one. The model's time grows with their product."""

# Not 1: rounding would send a square photo to one grid, and its resized copy to the other.
_TALL = 1.1


def fit_to_grid(sample: Image.Image) -> Image.Image:
    """The whole photo, stretched a little: a crop could cut off its subject."""
    rows, columns = GRIDS[sample.height > _TALL * sample.width]
    return sample.resize((columns * PATCH, rows * PATCH), Image.Resampling.BILINEAR)


def cut_patches(sample: Image.Image) -> dict[str, NDArray[Any]]:
    """The model's inputs: `patches`, one row of RGB bytes each, and `grid`, an index of GRIDS."""
    pixels = np.asarray(fit_to_grid(sample))
    rows, columns = len(pixels) // PATCH, pixels.shape[1] // PATCH
    patches = pixels.reshape(rows, PATCH, columns, -1).swapaxes(1, 2).reshape(1, rows * columns, -1)
    return {"patches": patches, "grid": np.array([GRIDS.index((rows, columns))], np.int64)}
