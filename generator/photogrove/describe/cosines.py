"""The discrete cosine transform, as a matrix."""

from functools import cache

import numpy as np
from numpy.typing import NDArray


@cache
def cosine_basis(frequencies: int, length: int) -> NDArray[np.float64]:
    """The first rows of the orthonormal DCT-II: `basis @ square @ basis.T` transforms a square."""
    basis = np.cos(np.pi / length * np.outer(np.arange(frequencies), np.arange(length) + 0.5))
    basis[0] /= np.sqrt(2)
    return np.asarray(basis * np.sqrt(2 / length))
