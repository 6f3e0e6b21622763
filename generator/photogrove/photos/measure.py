"""A photo's dominant colour and technical quality, from a small sRGB image of it."""

import numpy as np
from PIL import Image

_HUES = 24
_GREYS = 4
_LEAST_CHROMA = 24
# Which families vote together: a hue with its two neighbours, so that no edge splits a colour.
_KINSHIP = np.eye(_HUES + _GREYS)
_KINSHIP[:_HUES, :_HUES] += 0.9 * sum(np.roll(np.eye(_HUES), way, axis=0) for way in (-1, 1))


def dominant_colour(sample: Image.Image) -> int:
    """The mean of the largest family of hues, or of greys, as 0xRRGGBB.

    Vivid pixels count for more, as they do for a person: a red rose on a grey wall is red.
    """
    dots = sample.resize((24, 24), Image.Resampling.NEAREST)
    colours = np.asarray(dots).reshape(-1, 3)
    hue, saturation, value = np.asarray(dots.convert("HSV"), dtype=np.intp).reshape(-1, 3).T
    chroma = saturation * value // 255
    family = np.where(chroma < _LEAST_CHROMA, _HUES + value * _GREYS // 256, hue * _HUES // 256)
    weights = 1 + chroma / 48
    votes = _KINSHIP @ np.bincount(family, weights, _HUES + _GREYS)
    weights *= _KINSHIP[votes.argmax(), family]
    red, green, blue = (round(channel) for channel in weights @ colours / weights.sum())
    return int.from_bytes((red, green, blue))


def quality(sample: Image.Image) -> float:
    """From 0 to 1: sharpness times exposure."""
    grey = sample.convert("L")
    return round(_sharpness(grey) * _exposure(grey), 3)


def _sharpness(grey: Image.Image) -> float:
    """How much of the change over three pixels happens within one, in the worse direction.

    Across an edge that is w pixels wide, the squared steps sum to 1/w at a distance of one pixel,
    and at a distance of three to 3 if it is sharp, or 9/w if not: a ratio from 1/3 down to 1/9.
    """
    levels = np.asarray(grey, dtype=np.float32)
    ratios = []
    for lines in (levels[::3], levels[:, ::3].T):
        near, far = lines[:, 1:] - lines[:, :-1], lines[:, 3:] - lines[:, :-3]
        ratios.append(float(np.square(near).sum() / (np.square(far).sum() + lines.size)))
    return min(1.0, max(0.0, (min(ratios) - 1 / 9) / (1 / 3 - 1 / 9)))


def _exposure(grey: Image.Image) -> float:
    """High when the tones spread widely, and few are lost in black or white."""
    below = np.cumsum(grey.histogram()) / (grey.width * grey.height)
    darkest, brightest = np.searchsorted(below, (0.02, 0.98))
    return float(min(1, (brightest - darkest) / 180) * (below[249] - below[8]))
