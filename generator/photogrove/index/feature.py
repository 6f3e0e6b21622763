"""BIRCH's cluster feature (Zhang, Ramakrishnan and Livny 1996), in BETULA's form.

(count, mean, scatter) says the same as the paper's (n, LS, SS), and adds up as well, but does not
cancel when points lie far from the origin.
"""

from typing import NamedTuple

import numpy as np

from photogrove.index.arrays import Floats, Integers, squared_norms


class ClusterFeature(NamedTuple):
    photos: int
    mean: Floats
    scatter: float
    """The sum of squared distances to the mean."""

    @property
    def radius(self) -> float:
        return float(np.sqrt(self.scatter / self.photos))


def add_features(counts: Integers, means: Floats, scatters: Floats) -> list[ClusterFeature]:
    """Add up each of b sets of m features: shapes (b, m), (b, m, d) and (b, m)."""
    totals = counts.sum(1)
    # Measured from a member, the mean of identical points is exact.
    offsets = means - means[:, :1]
    shifts = (counts[:, None, :].astype(float) @ offsets)[:, 0] / totals[:, None]
    # Huygens: scatter about the mean = scatter about any point - n |mean - point|^2.
    about_first = (scatters + counts * squared_norms(offsets)).sum(1)
    about_mean = np.maximum(about_first - totals * squared_norms(shifts), 0)
    return list(map(ClusterFeature, totals.tolist(), means[:, 0] + shifts, about_mean.tolist()))


def feature_of(points: Floats) -> ClusterFeature:
    ones = np.ones((1, len(points)), int)
    return add_features(ones, points[None].astype(float), np.zeros(ones.shape))[0]
