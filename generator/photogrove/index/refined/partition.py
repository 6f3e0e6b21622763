"""Divide entries into the groups of one screen: BIRCH's global clustering and redistribution.

k-means proposes groups, each group chooses its representatives, and then every entry goes to the
group with its closest representative. So what a screen shows predicts where a photo is.
"""

from typing import NamedTuple

import numpy as np

from photogrove.index.arrays import Floats, Integers, blocks, positions_by_label, squared_norms
from photogrove.index.refined.balance import enforce_sizes
from photogrove.index.refined.kmeans import kmeans
from photogrove.index.refined.overview import Overview, to_closest
from photogrove.index.refined.plan import Quota

SAMPLE = 160
"""Entries per group from which a large division is worked out."""
NEIGHBOURS = 8
"""The size of an entry's neighbourhood, itself included."""
LARGEST_CAREFUL = 5000
"""Finding neighbourhoods takes quadratic time, so a larger division does without."""


class Part(NamedTuple):
    members: Integers
    representatives: Integers


def partition(
    vectors: Floats, rows: Integers, pinned: int, seeds: Floats, quota: Quota, *, careful: bool
) -> list[Part]:
    """Divide `rows` within a quota; the parts hold positions in `rows`.

    The first `pinned` rows represent the level above, and stay representatives. Groups start
    from `seeds` where there are any. A `careful` division judges each entry with its nearest
    neighbours, which evens out chance likenesses and makes groups purer.
    """
    rng = np.random.default_rng(len(rows))
    careful = careful and NEIGHBOURS * quota.groups < len(rows) <= LARGEST_CAREFUL
    drawn = len(rows) if careful else min(len(rows), SAMPLE * quota.groups)
    shuffled = pinned + rng.choice(len(rows) - pinned, drawn - pinned, replace=False)
    sample = np.concatenate([np.arange(pinned), shuffled])
    points = vectors.take(rows[sample], 0)
    origin = points.mean(0)
    points = (points - origin).astype(np.float32, copy=False)

    neighbours = _neighbourhoods(points) if careful else None
    smoothed = points if neighbours is None else points[neighbours].mean(1)
    labels = kmeans(smoothed, quota.groups, (seeds - origin).astype(np.float32), rng)
    overview = Overview(points, labels, pinned, neighbours)
    overview.even_out(quota, drawn / len(rows), rng)

    if drawn == len(rows):
        distances = np.empty_like(overview.distances)
        distances[sample] = overview.distances
    else:
        distances = distances_to_groups(vectors, rows, points[overview.chosen], origin)
    labels = enforce_sizes(distances, quota.smallest, quota.largest)
    members = positions_by_label(labels, len(overview.chosen))
    return list(map(Part, members, sample[overview.chosen]))


def distances_to_groups(vectors: Floats, rows: Integers, shown: Floats, origin: Floats) -> Floats:
    """`to_closest` for any number of rows; `shown` is measured from `origin`."""
    distances = np.empty((len(rows), len(shown)), np.float32)
    for block in blocks(len(rows), shown.shape[2] + len(shown)):
        points = (vectors.take(rows[block], 0) - origin).astype(np.float32, copy=False)
        distances[block] = to_closest(points, shown)
    return distances


def _neighbourhoods(points: Floats) -> Integers:
    halves, nearest = squared_norms(points) / 2, np.empty((len(points), NEIGHBOURS), np.intp)
    for block in blocks(len(points), len(points) // 4):
        scores = halves - points[block] @ points.T
        nearest[block] = np.argpartition(scores, NEIGHBOURS - 1)[:, :NEIGHBOURS]
    return nearest
