"""Where a photo is light and dark, whatever its exposure and contrast.

Unrelated sketches are all about equally far apart. So this part hardly changes which photos are
nearest, but it parts different photos whose statistics agree, such as two pages or two nights.
"""

import numpy as np

from photogrove.describe.bins import Floats
from photogrove.describe.cosines import cosine_basis

_FREQUENCIES = np.hypot(*np.indices((6, 6)))
_KEPT = (_FREQUENCIES > 0) & (_FREQUENCIES < 5.5)
_FAINT = 2.0  # grey levels: the sketch of a blank frame shrinks, or it would be one of noise


def describe_sketch(grey: Floats) -> Floats:
    """(29,), of length just under 1: the lowest frequencies of a square."""
    basis = cosine_basis(len(_FREQUENCIES), len(grey))
    # In photos, amplitude falls as 1 / frequency: undo that, so that all have an equal say.
    sketch = (basis @ grey @ basis.T * _FREQUENCIES)[_KEPT] / len(grey)
    return np.asarray(sketch / np.sqrt(sketch @ sketch + _FAINT**2), np.float32)
