"""The paper's tree: one pass of BIRCH, an entry at a time, in the order given."""

import numpy as np

from photogrove.index.arrays import Flags, Floats, Integers, squared_distances, squared_norms
from photogrove.index.tree import LEAF, Group, Tree


def grow(tree: Tree, faces: Integers) -> None:
    """Drop the nodes that removals have emptied, then insert new entries."""
    for node in list(tree.changed):
        if node.level >= LEAF and not node.entries and node is not tree.root:
            tree.detach(node)
    for node in list(tree.changed):
        if node.level >= LEAF and not node.entries and node is not tree.root:
            tree.discard(node)
    root = tree.root
    while root.level > LEAF and len(root) < 2:
        only = root.children[0] if root.children else tree.create(LEAF)
        tree.clear(root)
        root.level = only.level
        _move_members(tree, only, root, np.ones(len(only), bool))
        tree.discard(only)
    insertion = _Pass(tree)
    for face in faces.tolist():
        insertion.insert(face)
    for leaf in list(insertion.waiting):
        insertion.deliver(leaf)


def _move_members(tree: Tree, source: Group, target: Group, chosen: Flags) -> None:
    if source.level == LEAF:
        faces = source.faces()
        tree.clear(source)
        tree.put(source, faces[~chosen])
        tree.put(target, faces[chosen])
    else:
        for child, moves in zip(list(source.children), chosen, strict=True):
            if moves:
                tree.detach(child)
                tree.attach(target, child)


class _Pass:
    """Keeps the counts and centroids of each visited node's members current as entries arrive."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.features: dict[Group, tuple[list[int], Floats]] = {}
        self.waiting: dict[Group, list[int]] = {}
        """Entries that have reached a leaf; it takes them all at once."""

    def insert(self, face: int) -> None:
        tree, count, point = self.tree, 1, self.tree.photos.vectors[face]
        if tree.photos.stacked[face]:
            count, point, _ = tree.holder(face).feature
        node, point = tree.root, point.astype(float)
        while node.level > LEAF:
            counts, centroids = self.features.get(node) or self._members(node)
            gaps = centroids - point
            closest = squared_norms(gaps).argmin()
            counts[closest] += count
            centroids[closest] -= gaps[closest] * (count / counts[closest])
            node = node.children[closest]
        waiting = self.waiting.setdefault(node, [])
        waiting.append(face)
        if len(node) + len(waiting) > tree.settings.leaf_size:
            self.deliver(node)
            self._split(node)

    def deliver(self, leaf: Group) -> None:
        self.tree.put(leaf, np.array(self.waiting.pop(leaf)), new=True)

    def _members(self, node: Group) -> tuple[list[int], Floats]:
        if node not in self.features:
            counts, means, _ = self.tree.members([node])
            if node.level == LEAF:
                return counts[0].tolist(), means[0]
            self.features[node] = counts[0].tolist(), means[0]
        return self.features[node]

    def _split(self, node: Group) -> None:
        """Part the members around the farthest pair, and pass any overflow up."""
        tree = self.tree
        counts, centroids = self._members(node)
        self.features.pop(node, None)
        if node.parent is None:  # the root keeps its number, and its members move down
            root, node = node, tree.create(node.level)
            _move_members(tree, root, node, np.ones(len(root), bool))
            root.level += 1
            tree.attach(root, node)
            self.features[root] = [0], centroids[:1].copy()
        parent, weights = node.parent, np.array(counts)
        assert parent is not None
        distances = squared_distances(centroids - centroids[0], centroids - centroids[0])
        first, second = divmod(int(distances.argmax()), len(centroids))
        moves = squared_norms(centroids - centroids[second]) < squared_norms(
            centroids - centroids[first]
        )
        if not moves.any():  # identical centroids
            moves[len(moves) // 2 :] = True
        sibling = tree.create(node.level)
        tree.attach(parent, sibling)
        _move_members(tree, node, sibling, moves)

        totals, means = self.features[parent]
        totals.append(0)
        means = np.concatenate([means, means[:1]])
        for part, side in ((node, ~moves), (sibling, moves)):
            at = parent.children.index(part)
            totals[at] = int(weights[side].sum())
            means[at] = weights[side] @ centroids[side] / totals[at]
            if part.level > LEAF:
                self.features[part] = weights[side].tolist(), centroids[side]
        self.features[parent] = totals, means
        if len(parent) > tree.settings.branching:
            self._split(parent)
