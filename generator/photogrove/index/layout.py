"""Place the nodes of graphs in a 16:10 frame, as squares that do not overlap."""

from collections.abc import Sequence

import numpy as np

from photogrove.index.arrays import Floats, Integers

UNIT = 1000


def lay_out(edges: Sequence[Integers], counts: Integers, before: Floats) -> Integers:
    size = counts.shape[1]
    columns = int(np.ceil(np.sqrt(1.6 * size)))
    row, column = np.divmod(np.arange(size), columns)
    places = np.stack([column + 0.5, row + 0.5, np.full(size, 0.8)], 1) * 1.6 * UNIT / columns
    return np.tile(places.astype(np.int16), (len(counts), 1, 1))
