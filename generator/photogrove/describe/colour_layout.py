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
    grid = sample.resize((8, 8), Image.Resampling.BOX).convert("YCbCr")
    planes = np.asarray(grid).transpose(2, 0, 1)
    spectra = (_BASIS @ planes @ _BASIS.T).reshape(3, 64)
    means = spectra[:, 0] / 8
    spectra[0] /= 2  # the standard halves luma's detail
    vector = np.interp(spectra, *_DETAIL)
    vector[0, 0] = np.interp(means[0], *_LUMA_MEAN)
    vector[1:, 0] = np.interp(means[1:], *_CHROMA_MEAN)
    return np.asarray(vector, np.float32).ravel()
