"""Which colours a photo has, and how much of each."""

import numpy as np
from PIL import Image

from photogrove.describe.bins import Floats, root_shares, soft_bins

_HUES, _SHADES, _GREYS = 9, 3, 6


def describe_palette(colour: Image.Image) -> Floats:
    """(33,): hues in three shades, then greys. A pixel is split between the two by saturation."""
    pixels = np.asarray(colour.convert("HSV")).reshape(-1, 3)
    hue, saturation, value = pixels.T.astype(np.float32, order="C") / 255
    # A faint tint, or any hue near black, is mostly noise from the sensor or from JPEG.
    vividness = np.maximum((saturation * value - 0.01) / (value + 0.1), 0) ** 0.6
    hues = (soft_bins(value, _SHADES) * vividness) @ soft_bins(hue, _HUES, circular=True).T
    greys = soft_bins(value, _GREYS) @ (1 - vividness)
    return root_shares(np.concatenate([hues.ravel(), greys]) / len(pixels))
