"""MPEG-7's Colour Layout with all 3 x 64 coefficients, as Rayar et al. use it.

We follow the standard's quantisation curves but do not round, so that a re-saved copy cannot jump
a step. Coefficients stay in row order: distances do not depend on the zigzag.
"""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from photogrove.describe.cosines import cosine_basis

_BASIS = cosine_basis(8, 8)

# The corners of each curve: inputs, then outputs.
_LUMA_MEAN = (0, 64, 96, 160, 192, 256), (0, 8, 16, 48, 56, 64)
_CHROMA_MEAN = (64, 96, 112, 144, 160, 192), (0, 8, 16, 48, 56, 64)
_DETAIL = (-256, -128, -64, 64, 128, 256), (0, 4, 8, 24, 28, 32)


def describe_colour_layout(sample: Image.Image) -> NDArray[np.float32]:
    """(192,): the DCT of an 8 x 8 grid of mean colours, for Y, then Cb, then Cr."""
    planes = np.array([np.asarray(plane) for plane in sample.convert("YCbCr").split()], np.float32)
    grids = _eighths(sample.height) @ planes @ _eighths(sample.width).T
    spectra = (_BASIS @ grids @ _BASIS.T).reshape(3, 64)
    means = spectra[:, 0] / 8
    spectra[0] /= 2  # the standard halves luma's detail
    vector = np.interp(spectra, *_DETAIL)
    vector[0, 0] = np.interp(means[0], *_LUMA_MEAN)
    vector[1:, 0] = np.interp(means[1:], *_CHROMA_MEAN)
    return np.asarray(vector, np.float32).ravel()


def _eighths(length: int) -> NDArray[np.float32]:
    """(8, length): each pixel's share in the mean of each eighth, which may end inside one."""
    borders = np.linspace(0, length, 9)[:, None]
    covered = np.clip(borders - np.arange(length), 0, 1)
    return np.asarray(np.diff(covered, axis=0) * 8 / length, np.float32)
