"""Plain clustering of centred points: k-means with greedy k-means++ seeds, and bisection."""

import numpy as np

from photogrove.index.arrays import Floats, Integers, squared_norms

ITERATIONS = 6
TRIALS = 3
"""Candidates drawn for each seed; the one that helps most is taken."""


def kmeans(points: Floats, count: int, seeds: Floats, rng: np.random.Generator) -> Integers:
    """Label (n, d) points with up to `count` clusters, starting from any given seeds."""
    centres = _seeded(points, count, seeds, rng)
    labels = nearest_centres(points, centres)
    for _ in range(ITERATIONS):
        before, labels = labels, nearest_centres(points, centroids(points, labels))
        if (before == labels).all():
            break
    return labels


def nearest_centres(points: Floats, centres: Floats) -> Integers:
    scores = points @ centres.T
    scores -= squared_norms(centres) / 2
    labels: Integers = scores.argmax(1)
    return labels


def centroids(points: Floats, labels: Integers) -> Floats:
    """The mean of each label that is in use."""
    sizes = np.bincount(labels)
    weights = np.zeros((len(sizes), len(points)), points.dtype)
    weights[labels, np.arange(len(points))] = 1 / sizes[labels]
    return (weights @ points)[sizes > 0]


def _seeded(points: Floats, count: int, seeds: Floats, rng: np.random.Generator) -> Floats:
    norms, doubled = squared_norms(points), np.ascontiguousarray(-2 * points.T)
    if not len(seeds):
        seeds = points[rng.integers(len(points), size=1)]
    closest = (seeds @ doubled + squared_norms(seeds)[:, None]).min(0) + norms
    chosen = []
    for draws in rng.random((count - len(seeds), TRIALS), np.float32):
        cumulative = np.abs(closest).cumsum()
        trials = cumulative[:-1].searchsorted(draws * cumulative[-1])
        distances = points[trials] @ doubled
        distances += norms
        distances += norms[trials, None]
        np.minimum(distances, closest, out=distances)
        best = distances.sum(1).argmin()
        chosen.append(trials[best])
        closest = distances[best]
    return np.concatenate([seeds, points[chosen]])


def bisected(points: Floats, rng: np.random.Generator) -> tuple[Integers, Integers]:
    """Cut across the main axis where that parts the points best, within the middle half."""
    points = points - points.mean(0)
    along = rng.standard_normal(len(points), np.float32)
    for _ in range(4):
        axis = along @ points
        along = points @ (axis / (np.abs(axis).max() or 1))
        along /= np.abs(along).max() or 1
    order = np.argsort(along, kind="stable")
    cuts = np.arange(max(1, len(points) // 4), len(points) - max(1, len(points) // 4) + 1)
    # The variance between the two sides, as the values sum to zero.
    cut = cuts[(along[order].cumsum()[cuts - 1] ** 2 / (cuts * (len(points) - cuts))).argmax()]
    return np.sort(order[:cut]), np.sort(order[cut:])
