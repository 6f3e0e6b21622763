"""A photo's histogram of CIE 1976 u'v' colours (Platt 2000, section 3.1)."""

import math
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    from PIL.Image import Image

SIDE = 16
BINS = SIDE * SIDE
PRIOR = 10 / BINS

_PIXELS = 80 * 64
_LOW = np.array([[0.1612], [0.4361]])
_HIGH = np.array([[0.2883], [0.5361]])

_LEVELS = np.arange(256) / 255
# Black has no chromaticity. A trace of white light gives it that of grey.
_LINEAR = (
    np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4) + 1e-12
).astype(np.float32)
_SRGB_TO_XYZ = np.array(
    [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]]
)
# u' = 4X / (X + 15Y + 3Z) and v' = 9Y / (X + 15Y + 3Z)
_UV_TERMS = (np.array([[4, 0, 0], [0, 9, 0], [1, 15, 3]]) @ _SRGB_TO_XYZ).astype(np.float32)
_BIN_WIDTH = ((_HIGH - _LOW) / SIDE).astype(np.float32)
_FIRST_CENTRE = (_LOW + _BIN_WIDTH / 2).astype(np.float32)


def chromaticity_histogram(sample: "Image") -> NDArray[np.float32]:
    """The (256,) counts of an sRGB image, prior included. Bin 16 i + j is the ith u', jth v'."""
    scale = max(1, round(math.sqrt(sample.width * sample.height / _PIXELS)))
    pixels = np.asarray(sample.reduce(scale)).reshape(-1, 3)
    terms = _UV_TERMS @ _LINEAR.take(pixels).T
    position = np.clip((terms[:2] / terms[2] - _FIRST_CENTRE) / _BIN_WIDTH, 0, SIDE - 1)

    # The tent kernel shares each pixel among the four bin centres around it.
    corner = np.minimum(np.floor(position), SIDE - 2)
    above = position - corner
    below = 1 - above
    bins = (corner[0] * SIDE + corner[1]).astype(np.intp)
    counts = np.full(BINS, PRIOR)
    for u_step, u_share in ((0, below[0]), (SIDE, above[0])):
        for v_step, v_share in ((0, below[1]), (1, above[1])):
            step = u_step + v_step
            counts[step:] += np.bincount(bins, u_share * v_share, BINS - step)
    return counts.astype(np.float32)
