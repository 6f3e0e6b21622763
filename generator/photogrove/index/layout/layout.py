"""Place the nodes of graphs in a 16:10 frame, as squares that do not overlap.

A graph is untangled, spread over the frame, and then left to settle. A graph that was drawn
before starts from its old positions, and skips the steps that it does not need.
"""

from collections.abc import Sequence

import numpy as np

from photogrove.index.arrays import Floats, Integers
from photogrove.index.layout.packing import FRAME, relaxed, sides, spread
from photogrove.index.layout.rows import in_rows
from photogrove.index.layout.stress import majorised, path_lengths, scaled_classically

UNIT = 1000
"""Places are whole numbers of this fraction of the frame's height."""
LARGEST_FREE = 128
"""A larger graph is set in rows."""
FAMILIAR = 0.8
"""If this share of the nodes was drawn before, the others just make room for themselves."""
UNFAMILIAR = 0.3
"""Below this share, the old positions are no guide."""


def lay_out(edges: Sequence[Integers], counts: Integers, before: Integers) -> Integers:
    """Places for b graphs of m nodes, (b, m, 3): x, y and side.

    `counts` is (b, m). `before` holds the old places, with a side of 0 where a node is new.
    """
    old = before[..., :2].astype(np.float32) / UNIT - FRAME / 2
    old[before[..., 2] == 0] = np.nan
    shares = 1 - np.isnan(old[..., 0]).mean(1)
    if 1 < counts.shape[1] <= LARGEST_FREE:
        positions, sizes = _free(edges, counts, old, shares)
    else:
        positions, sizes = np.zeros_like(old), np.full(counts.shape, (counts.shape[1] == 1) / 2)
    # Rows also serve the rare free layout in which two squares got stuck on each other.
    for graph in np.flatnonzero(sizes.min(1) <= sizes.max(1) / 3).tolist():
        familiar = shares[graph] >= FAMILIAR
        positions[graph], sizes[graph] = in_rows(edges[graph], old[graph], familiar=familiar)
    places = np.empty((*counts.shape, 3), np.int16)
    places[..., :2] = np.rint((positions + FRAME / 2) * UNIT)
    places[..., 2] = sizes * UNIT
    return places


def _free(
    edges: Sequence[Integers], counts: Integers, old: Floats, shares: Floats
) -> tuple[Floats, Floats]:
    linked = np.zeros((*counts.shape, counts.shape[1]), np.float32)
    graph = np.repeat(np.arange(len(edges)), [len(pairs) for pairs in edges])
    first, second = np.concatenate(edges).T
    linked[graph, first, second] = linked[graph, second, first] = 1
    logs = np.log(counts, dtype=np.float32)
    weights = np.exp(np.clip(0.2 * (logs - logs.mean(1, keepdims=True)), -0.18, 0.27))

    positions = _beside_neighbours(old, linked) if shares.any() else old
    if (afresh := shares < FAMILIAR).any():
        paths = path_lengths(linked[afresh])
        unguided = (shares[afresh] < UNFAMILIAR)[:, None, None]
        start = majorised(np.where(unguided, scaled_classically(paths), positions[afresh]), paths)
        positions[afresh] = spread(np.where(unguided, _levelled(start), start))
    positions = relaxed(positions, weights, linked)
    return positions, sides(positions, weights)


def _beside_neighbours(old: Floats, linked: Floats) -> Floats:
    new, positions = np.isnan(old), np.nan_to_num(old)
    for _ in range(3):
        positions = np.where(new, linked @ positions / linked.sum(2, keepdims=True), old)
    jitter = np.random.default_rng(0).standard_normal(old.shape[1:], np.float32)
    return positions + new * jitter * 0.03


def _levelled(positions: Floats) -> Floats:
    """Turn each layout so that its long axis lies across the frame."""
    points = positions.view(np.complex64)
    points = points - points.mean(1, keepdims=True)
    turned: Floats = points * np.exp(-0.5j * np.angle((points * points).sum(1, keepdims=True)))
    return turned.astype(np.complex64).view(np.float32)
