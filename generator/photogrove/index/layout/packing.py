"""Spread squares evenly over the frame, and make them as large as they can be.

Arrays hold b graphs of m nodes: positions are (b, m, 2), measured from the frame's centre.
"""

import numpy as np

from photogrove.index.arrays import Floats
from photogrove.index.layout.stress import pushes

FRAME = np.array([1.6, 1.0], np.float32)
FILL = 0.56, 0.74
"""The share of the frame that 10 squares, and 50, try to take with the gaps around them. A few
squares are large anyway, and more air lets their graph show its shape."""
SIDE = 0.88
"""A square's side, as a share of the room that it has. The rest shows the edges."""
PULL = 0.2
ROUNDS = 18


def spread(positions: Floats) -> Floats:
    """Stretch layouts over the frame."""
    centred: Floats = positions - positions.mean(1, keepdims=True)
    centred *= 0.3 * FRAME / (centred.std(1, keepdims=True) + 1e-9)
    return centred


def relaxed(positions: Floats, weights: Floats, linked: Floats) -> Floats:
    """Let squares push each other apart inside the frame, while edges pull less and less."""
    area = float(np.interp(weights.shape[1], (10, 50), FILL) * FRAME.prod())
    room = weights * np.sqrt(area / np.vecdot(weights, weights))[:, None]
    wanted = (room[:, :, None] + room[:, None, :]) / 2
    limits = np.maximum(FRAME - room[..., None], 0.01) / 2
    springs = linked * (PULL / np.sqrt(linked.sum(2, keepdims=True)))
    for turn in range(ROUNDS):
        across, up = offsets(positions)
        across *= across
        up *= up
        # Between the round and the square norm: squares slide past each other, yet clear corners.
        gaps = np.maximum(across, up)
        gaps += 0.15 * np.minimum(across, up, out=up)
        gaps += 1e-7
        forces = np.divide(wanted, np.sqrt(gaps, out=gaps), out=gaps)
        forces -= 1
        np.maximum(forces, 0, out=forces)
        np.einsum("bii->bi", forces)[:] = 0
        if turn < ROUNDS * 2 // 3:
            forces -= springs
            springs *= 0.85
        positions = positions + 0.45 * pushes(forces, positions)
        positions = np.maximum(np.minimum(positions, limits), -limits)
    return positions


def sides(positions: Floats, weights: Floats) -> Floats:
    """Sides in proportion to the weights, but smaller for the few squares that are hemmed in."""
    across, up = offsets(positions)
    scales = np.maximum(np.abs(across), np.abs(up)) / (weights[:, :, None] + weights[:, None, :])
    np.einsum("bii->bi", scales)[:] = np.inf
    own = 2 * scales.min(2)
    usual = np.sort(own)[:, own.shape[1] // 2, None]
    sizes: Floats = weights * np.minimum(SIDE * usual, (1 + SIDE) / 2 * own)
    return sizes


def offsets(positions: Floats) -> tuple[Floats, Floats]:
    """x and y from each node to each other. A matrix product is the fastest way to subtract."""
    left = np.ones((2, *positions.shape[:2], 2), np.float32)
    right = np.ones((2, len(positions), 2, positions.shape[1]), np.float32)
    left[..., 0] = positions.transpose(2, 0, 1)
    right[:, :, 1] = -left[..., 0]
    across, up = left @ right
    return across, up
