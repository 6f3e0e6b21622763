"""Trees as a visitor meets them, from our index or from scikit-learn's BIRCH."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.cluster import Birch
from sklearn.metrics import pairwise_distances_argmin

from photogrove.index.arrays import Floats
from photogrove.index.index import Index
from photogrove.index.representatives import REPRESENTATIVES


@dataclass
class Screen:
    """A tree node; a leaf has no children. Photos are row numbers."""

    photos: list[int]
    representatives: list[int]
    children: "list[Screen]"

    def leaves(self) -> "Iterator[Screen]":
        if not self.children:
            yield self
        for child in self.children:
            yield from child.leaves()


def screens_of(index: Index) -> Screen:
    """The index's ids are row numbers, as text."""
    screens: dict[str, Screen] = {}
    for graph in index.graphs():
        screen = screens[graph.id] = Screen([], [], [])
        for node in graph.nodes:
            member = screens[node.child] if node.child else Screen([int(node.id)], [], [])
            member.representatives = list(map(int, node.representatives))
            screen.photos += member.photos
            if graph.kind == "internal":
                screen.children.append(member)
    return screens[index.root]


def birch_screens(vectors: Floats, order: list[int]) -> Screen:
    """One pass, with B = L = 50 and T near 0, given the paper's representatives."""
    points = vectors - vectors.mean(0, dtype=float)
    birch = Birch(threshold=1e-5 * points.std(), n_clusters=None, compute_labels=False)
    leaves, leaf = [], birch.fit(points[order]).dummy_leaf_
    while leaf := leaf.next_leaf_:
        leaves.append(leaf)
    owners = np.repeat(np.arange(len(leaves)), [len(leaf.centroids_) for leaf in leaves])
    entries = np.concatenate([leaf.centroids_ for leaf in leaves])
    leaf_of = owners[pairwise_distances_argmin(points, entries)]

    def convert(node: Any) -> Screen:
        if node.is_leaf:
            rows = np.flatnonzero(leaf_of == leaves.index(node))
            offsets = points[rows] - points[rows].mean(0)
            offsets -= offsets[np.linalg.norm(offsets, axis=1).argmin()].copy()
            ranked = rows[np.linalg.norm(offsets, axis=1).argsort()].tolist()
            return Screen(ranked, ranked[:REPRESENTATIVES], [])
        children = [convert(entry.child_) for entry in node.subclusters_]
        photos = [photo for child in children for photo in child.photos]
        # A child's next photo goes up when the child is furthest behind its share.
        claims = [
            (len(child.photos) / len(photos) * REPRESENTATIVES - taken, photo)
            for child in children
            for taken, photo in enumerate(child.representatives)
        ]
        return Screen(photos, [photo for _, photo in sorted(claims)[-REPRESENTATIVES:]], children)

    return convert(birch.root_)
