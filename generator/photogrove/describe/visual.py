"""How a photo looks: its colours, textures and layout. Nothing in it is learnt from data."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from photogrove.describe.covariance import describe_covariance
from photogrove.describe.palette import describe_palette
from photogrove.describe.sketch import describe_sketch
from photogrove.describe.texture import describe_lines, describe_patterns

DIMENSIONS = 153

# Finer detail finds no better neighbours, and tells a photo from its own smaller copy.
_SIDE = 64


def describe_visual(sample: Image.Image) -> NDArray[np.float32]:
    """Five parts, in round weights that let none of them rule a distance."""
    square = square_of(sample)
    grey = np.asarray(square.convert("L"), np.float32)
    colour = square.reduce(2)  # JPEG keeps colour at half the resolution
    parts = (
        describe_palette(colour),
        describe_covariance(grey, colour) / 4,
        describe_patterns(grey),
        describe_lines(grey) * 2,
        describe_sketch(grey) / 3,
    )
    return np.concatenate(parts, dtype=np.float32)


def square_of(sample: Image.Image) -> Image.Image:
    return sample.resize((_SIDE, _SIDE), Image.Resampling.BILINEAR)
