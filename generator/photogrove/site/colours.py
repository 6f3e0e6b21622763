"""The everyday name of a colour, for the search's filter."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from PIL import Image

COLOUR_NAMES = (
    *("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink"),
    *("brown", "black", "grey", "white"),
)
_HUE_ENDS = (15, 42, 68, 165, 195, 255, 310, 345)
"""In degrees, for the first eight names. After the last, the wheel is red again."""


def name_colours(colours: Sequence[int]) -> NDArray[np.intp]:
    """For each 0xRRGGBB, a position in COLOUR_NAMES."""
    pixels = np.array(colours, "<u4").tobytes()
    image = Image.frombytes("RGB", (len(colours), 1), pixels, "raw", "BGRX")
    hue, saturation, value = np.asarray(image.convert("HSV"))[0].T / np.float32(255)
    by_hue = np.searchsorted(_HUE_ENDS, hue * 360, side="right") % len(_HUE_ENDS)
    neutral = saturation * value < 0.08
    red, orange = by_hue == 0, by_hue == 1
    exceptions = {
        "black": (value < 0.13) | (neutral & (value < 0.25)),
        "white": neutral & (value > 0.82),
        "grey": neutral,
        "brown": (orange & ((value < 0.72) | (saturation < 0.4)))
        | (red & (saturation < 0.55) & (value < 0.7)),
        "pink": red & (saturation < 0.45),
        "green": (by_hue == 2) & (hue * 360 > 55) & (value < 0.6),
    }
    names = [COLOUR_NAMES.index(name) for name in exceptions]
    return np.select(list(exceptions.values()), names, by_hue)
