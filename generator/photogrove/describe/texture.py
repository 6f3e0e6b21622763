"""A photo's fine structure: spots, corners and edges, and the directions of its lines."""

import numpy as np

from photogrove.describe.bins import Floats, root_shares, soft_bins

_RING = ((0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 1), (2, 0), (1, 0))
_BITS = (1 << np.arange(8, dtype=np.uint8))[:, None]
_CONTRASTS = np.array([4, 12], np.int16)[:, None, None]
_DIRECTIONS = 8


def _pattern_kinds() -> Floats:
    """(256, 10): a ring's kind is the length of its one arc of set bits, or 9 if it has several."""
    rings = np.arange(256, dtype=np.uint8)
    changes = np.bitwise_count(rings ^ (rings >> 1 | rings << 7))
    return np.eye(10, dtype=np.float32)[np.where(changes <= 2, np.bitwise_count(rings), 9)]


_KINDS = _pattern_kinds()


def describe_patterns(grey: Floats) -> Floats:
    """(20,): local binary patterns (Ojala et al. 2002) of lighter, then of darker neighbours."""
    levels = grey.astype(np.int16)
    side = len(levels) - 2
    ring = np.array([levels[y : y + side, x : x + side] for y, x in _RING])
    steps = (ring - levels[1:-1, 1:-1]).reshape(8, -1)
    shares = []
    for stands_out in (steps > _CONTRASTS, steps < -_CONTRASTS):
        rings = (stands_out.view(np.uint8) * _BITS).sum(axis=1, dtype=np.uint8).ravel()
        shares.append(np.bincount(rings, minlength=256) @ _KINDS / len(rings))
    return root_shares(np.concatenate(shares, dtype=np.float32))


def describe_lines(grey: Floats) -> Floats:
    """(8,): how much of the photo lies on lines of each direction. Tangles count for nothing."""
    across, down = grey[:, 2:] - grey[:, :-2], grey[2:] - grey[:-2]
    across = across[:-2] + 3 * across[1:-1] + across[2:]
    down = down[:, :-2] + 3 * down[:, 1:-1] + down[:, 2:]
    energy = across**2 + down**2
    # With its angle doubled, a slope adds to its opposite and cancels one that crosses it.
    slopes = np.array([across**2 - down**2, 2 * across * down, energy]) / (np.sqrt(energy) + 1)
    slopes = slopes[:, :-2] + slopes[:, 1:-1] + slopes[:, 2:]
    slopes = slopes[:, :, :-2] + slopes[:, :, 1:-1] + slopes[:, :, 2:]
    cosine, sine, strength = slopes.reshape(3, -1) / 9
    agreement = (cosine**2 + sine**2) / (strength + 15) ** 2
    turn = np.arctan2(sine, cosine) / (2 * np.pi) + 0.5
    shares = soft_bins(turn, _DIRECTIONS, circular=True) @ agreement**2 / len(turn)
    return np.asarray(np.sqrt(shares), np.float32)
