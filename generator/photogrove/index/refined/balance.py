"""Assign points to groups whose sizes are bounded."""

import numpy as np

from photogrove.index.arrays import Floats, Integers


def enforce_sizes(distances: Floats, smallest: int, largest: int) -> Integers:
    """Give each of n points the closest of k groups, then move those that mind least.

    `distances` is (n, k), and k x smallest <= n <= k x largest.
    """
    labels: Integers = distances.argmin(1)
    sizes = np.bincount(labels, minlength=distances.shape[1])

    def move(points: Integers, targets: Integers, enough: int) -> None:
        regrets = distances[points, targets] - distances[points, labels[points]]
        for at in np.argsort(regrets, kind="stable"):
            source, target = labels[points[at]], targets[at]
            if sizes[source] > smallest and sizes[target] < largest:
                labels[points[at]] = target
                sizes[source] -= 1
                sizes[target] += 1
                if not (enough := enough - 1):
                    return

    while sizes.max() > largest:
        members, roomy = np.flatnonzero(labels == sizes.argmax()), np.flatnonzero(sizes < largest)
        move(members, roomy[distances[members][:, roomy].argmin(1)], len(members) - largest)
    for group in np.flatnonzero(sizes < smallest):
        others = np.flatnonzero(labels != group)
        move(others, np.full(len(others), group), smallest - sizes[group])
    return labels
