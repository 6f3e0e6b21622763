"""Coordinates that say whether two photos are the same picture, and nothing more.

They are random Fourier features (Rahimi and Recht 2007) of the visual descriptor. The distance
between two signatures rises with the visual one, and levels off at √2 once that is past twice
`_REACH`. So they push all different photos equally far apart, and leave copies together.
"""

import numpy as np
from PIL import Image

from photogrove.describe.bins import Floats
from photogrove.describe.sketch import describe_marks
from photogrove.describe.visual import DIMENSIONS, describe_visual, square_of

_WAVES = 64
_REACH = 0.2

# Of numpy's generators, only this one promises the same numbers in every release.
_DIRECTIONS = np.random.RandomState(0).standard_normal((_WAVES, DIMENSIONS)) / _REACH


def describe_signature(sample: Image.Image) -> Floats:
    """(128,), of length 1 for all but pages and other photos of low contrast."""
    square = square_of(sample)
    phases = _DIRECTIONS @ describe_visual(square)
    signature = np.concatenate([np.cos(phases), np.sin(phases)]) / np.sqrt(_WAVES)
    # Two pages are within reach of each other, and all but equal to the model.
    marks = describe_marks(np.asarray(square.convert("L"), np.float32))
    signature[: len(marks)] += 1.5 * marks
    return np.asarray(signature, np.float32)
