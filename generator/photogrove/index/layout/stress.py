"""Untangle graphs by stress majorisation (Gansner, Koren and North 2004).

Arrays hold b graphs of m nodes: positions are (b, m, 2) and pairs are (b, m, m).
"""

import numpy as np

from photogrove.index.arrays import Floats

ROUNDS = 10


def path_lengths(linked: Floats) -> Floats:
    """Shortest paths by Floyd and Warshall. An edge at a hub is longer, to leave it room."""
    degrees = linked.sum(2)
    lengths = 3 * np.sqrt(degrees[:, :, None] + degrees[:, None, :])
    # With the graphs on the last axis, and in 16 bits, each step is one long vector operation.
    paths = np.where(linked > 0, lengths, 10_000).transpose(1, 2, 0).astype(np.int16, order="C")
    nodes = np.arange(len(paths))
    paths[nodes, nodes] = 0
    for via in nodes:
        np.minimum(paths, paths[:, via, None] + paths[via], out=paths)
    return paths.transpose(2, 0, 1).astype(np.float32, order="C")


def scaled_classically(paths: Floats) -> Floats:
    """A first guess: the two main axes of the path lengths, by power iteration."""
    squared = paths * paths
    axes: Floats = np.random.default_rng(0).standard_normal((paths.shape[1], 2), np.float32)
    axes -= axes.mean(0)
    for _ in range(6):
        axes = squared @ axes
        axes = axes.mean(1, keepdims=True) - axes
        x, y = axes[..., 0], axes[..., 1]
        x /= np.sqrt(np.vecdot(x, x))[:, None] + 1e-9
        y -= x * np.vecdot(x, y)[:, None]
        y /= np.sqrt(np.vecdot(y, y))[:, None] + 1e-9
    return axes


def majorised(positions: Floats, paths: Floats) -> Floats:
    """Move nodes so that their distances follow the path lengths, the short ones above all."""
    nodes = np.arange(paths.shape[1])
    # The jitter parts twins, such as two leaves of one hub.
    jitter = np.random.default_rng(1).standard_normal((len(nodes), 2), np.float32)
    positions = np.array(positions - positions.mean(1, keepdims=True), np.float32)
    positions *= (paths.mean((1, 2)) / (positions.std((1, 2)) + 1e-9) / 2)[:, None, None]
    positions += jitter
    inverse = 1 / np.maximum(paths, 1)
    inverse[:, nodes, nodes] = 0
    weights = inverse * inverse
    steps = 1.5 / weights.sum(2, keepdims=True)  # over-relaxed, for half the rounds
    for _ in range(ROUNDS):
        forces = np.divide(inverse, distances(positions))
        forces -= weights
        positions += steps * pushes(forces, positions)
    return positions


def distances(positions: Floats) -> Floats:
    """Between all pairs; never quite zero."""
    left = np.ones((*positions.shape[:2], 4), np.float32)
    right = np.ones((len(positions), 4, positions.shape[1]), np.float32)
    x, y = positions[..., 0], positions[..., 1]
    left[..., 0], left[..., 1], right[:, 0], right[:, 1] = x, y, -2 * x, -2 * y
    left[..., 2] = right[:, 3] = (x * x + y * y) * 1.00001 + 1e-6
    squared: Floats = left @ right
    return np.sqrt(squared, out=squared)


def pushes(forces: Floats, positions: Floats) -> Floats:
    """For each node i, the sum over j of forces[i, j] x (position i - position j)."""
    padded = np.ones((*positions.shape[:2], 4), np.float32)
    padded[..., :2] = positions
    sums = forces @ padded
    total: Floats = positions * sums[..., 2:] - sums[..., :2]
    return total
