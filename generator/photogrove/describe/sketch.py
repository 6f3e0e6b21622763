"""Where a photo is light and dark, whatever its exposure and contrast.

Unrelated sketches are all about equally far apart. So this part hardly changes which photos are
nearest, but it parts different photos whose statistics agree, such as two nights or two pages.
"""

import numpy as np

from photogrove.describe.bins import Floats
from photogrove.describe.cosines import cosine_basis

_FREQUENCIES = np.hypot(*np.indices((6, 6)))
_KEPT = (_FREQUENCIES > 0) & (_FREQUENCIES < 5.5)

# All in grey levels.
_BLANK = 6.0  # a sketch this faint shrinks, or a blank frame would have one of its noise
_NOISE_TO_MARKS = 2.5, 5.0
_PAGE_TO_PICTURE = 15.0, 25.0


def describe_sketch(grey: Floats) -> Floats:
    """(29,): the broad shapes in a square, and its small marks if it has little else."""
    return np.asarray(_shapes(grey) + describe_marks(grey), np.float32)


def _shapes(grey: Floats) -> Floats:
    """The lowest frequencies, at a length just under 1."""
    basis = cosine_basis(len(_FREQUENCIES), len(grey))
    # In photos, amplitude falls as 1 / frequency: undo that, so that all have an equal say.
    shapes = (basis @ grey @ basis.T * _FREQUENCIES)[_KEPT] / len(grey)
    return np.asarray(shapes / np.sqrt(shapes @ shapes + _BLANK**2), np.float32)


def describe_marks(grey: Floats) -> Floats:
    """(29,): higher frequencies from inside the margins, which alone tell one page from the next.

    A slight shift changes them, and would part a burst, so they fade out as contrast rises.
    """
    margin = len(grey) // 8
    middle = grey[margin:-margin, margin:-margin]
    basis = cosine_basis(16, len(middle))[4::2]
    marks = (basis @ middle @ basis.T)[_KEPT]
    length = max(np.linalg.norm(marks), 1)
    above_noise = np.interp(length / np.sqrt(len(marks)), _NOISE_TO_MARKS, (0, 1))
    like_a_page = np.interp(middle.std(), _PAGE_TO_PICTURE, (1, 0))
    return np.asarray(marks / length * above_noise * like_a_page, np.float32)
