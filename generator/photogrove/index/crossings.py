"""Links from the photos of a leaf to similar photos in other leaves.

They are worked out on demand, and kept until the leaf changes or a linked photo goes, so that a
small change leaves nearly all of them alone.
"""

from collections import defaultdict

import numpy as np

from photogrove.index.arrays import Floats, Integers, squared_distances, squared_norms
from photogrove.index.representatives import REPRESENTATIVES, shown_on
from photogrove.index.tree import LEAF, Group, Tree

LINKS = 3
NEARBY_LEAVES = 50, 14, 6
"""The leaves searched in a tree of two levels, of three, and of more."""
NEARBY_NODES = 6
"""The nodes of each level above the leaves whose children are looked at."""


class Crossings:
    """Holds what leaves share; valid until the tree changes."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.centres: dict[Group, Floats] = {}
        self.nearby: dict[Group, list[Group]] = {}
        self.bridges: dict[Group, dict[int, list[int]]] = {}

    def links(self, leaf: Group) -> list[list[int]]:
        """For each of the leaf's entries, photos in other leaves, the most similar first."""
        faces = leaf.faces()
        if leaf.parent is None:
            return [[] for _ in faces]
        if not len(self.tree.kept_links(leaf)):
            leaf.links = self._closest(leaf, faces).ravel()
        links = dict(zip(faces.tolist(), leaf.links.reshape(len(faces), -1).tolist(), strict=True))
        for node in leaf.parent.path():
            bridges = self._bridges(node)
            for face in bridges.keys() & links.keys():
                links[face] = list(dict.fromkeys(links[face] + bridges[face]))
        return list(links.values())

    def _closest(self, leaf: Group, faces: Integers) -> Integers:
        """(entries, links): for each of the leaf's entries, the closest in nearby leaves."""
        others = np.concatenate([other.faces() for other in self._nearby(leaf)[1:]])
        points, targets = (self.tree.photos.vectors.take(rows, 0) for rows in (faces, others))
        targets -= points[0]
        scores = (points - points[0]) @ targets.T
        scores -= squared_norms(targets) / 2
        closest = np.empty((len(points), min(LINKS, len(others))), np.intp)
        for turn in range(closest.shape[1]):
            closest[:, turn] = scores.argmax(1)
            scores[np.arange(len(points)), closest[:, turn]] = -np.inf
        return others[closest]

    def _centres(self, node: Group) -> Floats:
        if node not in self.centres:
            self.centres[node] = self.tree.photos.vectors[shown_on(node)].mean(1)
        return self.centres[node]

    def _nearby(self, node: Group) -> list[Group]:
        """The node, then the closest others of its level, among the children of nearby parents."""
        parent = node.parent
        if parent is None:
            return [node]
        if node not in self.nearby:
            parents = self._nearby(parent)
            cousins = [child for other in parents for child in other.children]
            centres = np.concatenate([self._centres(other) for other in parents])
            centres -= centres[0].copy()
            distances = squared_distances(centres[: len(parent)], centres)
            np.fill_diagonal(distances, -np.inf)
            leaves = NEARBY_LEAVES[: self.tree.root.level - LEAF][-1]
            count = 1 + leaves if node.level == LEAF else NEARBY_NODES
            closest = np.argsort(distances, kind="stable")[:, :count].tolist()
            for child, positions in zip(parent.children, closest, strict=True):
                self.nearby[child] = [cousins[at] for at in positions]
        return self.nearby[node]

    def _bridges(self, node: Group) -> dict[int, list[int]]:
        """Join the closest representatives across each edge of a node's graph, both ways.

        That graph is connected, so a walk can leave even a subject that is like no other.
        """
        if node not in self.bridges:
            ends = shown_on(node)[node.drawing.edges]
            points = self.tree.photos.vectors[ends]
            points = points - points[:, :1, :1]
            distances = squared_distances(points[:, 0], points[:, 1])
            closest = distances.reshape(len(ends), REPRESENTATIVES**2).argmin(1).tolist()
            bridges = self.bridges[node] = defaultdict(list)
            for (left, right), pair in zip(ends.tolist(), closest, strict=True):
                first = self.tree.face(left[pair // REPRESENTATIVES])
                second = self.tree.face(right[pair % REPRESENTATIVES])
                bridges[first].append(second)
                bridges[second].append(first)
        return self.bridges[node]
