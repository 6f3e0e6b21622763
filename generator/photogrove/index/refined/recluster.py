"""Cluster the entries of a subtree afresh, from the top down."""

import numpy as np

from photogrove.index.arrays import Floats, Integers
from photogrove.index.refined.partition import partition
from photogrove.index.refined.plan import Plan, Quota
from photogrove.index.tree import LEAF, Group, Tree

LARGEST_CAREFUL_JOB = 50_000
"""Careful division doubles the time of clustering, so a larger job goes without."""


def recluster_all(tree: Tree, plan: Plan) -> None:
    root = tree.root
    job = _Reclustering(tree, plan, root)
    tree.clear(root)
    root.level, root.churn = plan.height(len(job.faces)), 0
    job.fill(root, np.arange(len(job.faces)), [])
    job.finish()


def recluster(tree: Tree, plan: Plan, node: Group, fewest: int) -> None:
    """Replace a node with at least `fewest` of its level."""
    parent = node.parent
    assert parent is not None
    quota = plan.siblings(node.entries, node.level, fewest, parent.entries / len(parent))
    pinned = [tree.face(row) for row in tree.held(node, parent.representatives)]
    job = _Reclustering(tree, plan, node)
    tree.detach(node)
    job.divide(parent, np.arange(len(job.faces)), pinned, quota)
    job.finish()


class _Reclustering:
    """An old node lives on, with its id and layout, in the group that gets most of its entries."""

    def __init__(self, tree: Tree, plan: Plan, top: Group) -> None:
        self.tree, self.plan, self.faces = tree, plan, top.faces()
        old = list(top.descendants(LEAF))
        self.former: dict[int, tuple[list[Group], Integers]] = {}
        """For each level, the old nodes, and which of them held each entry."""
        for level in range(LEAF, top.level + (top is not tree.root)):
            nodes = [node for node in old if node.level == level]
            sizes = [node.entries for node in nodes]
            self.former[level] = nodes, np.repeat(np.arange(len(nodes)), sizes)
        self.unclaimed = {node: node.entries for node in old if node is not tree.root}

    def fill(self, node: Group, members: Integers, pinned: list[int]) -> None:
        if node.level == LEAF:
            self.tree.put(node, np.sort(self.faces[members]))
        else:
            quota = self.plan.children(len(members), node.level, root=node is self.tree.root)
            self.divide(node, members, pinned, quota)

    def divide(self, parent: Group, members: Integers, pinned: list[int], quota: Quota) -> None:
        level, vectors, faces = parent.level - 1, self.tree.photos.vectors, self.faces[members]
        first = [at for row in dict.fromkeys(pinned) for at in np.flatnonzero(faces == row)]
        members = np.concatenate([members[first], np.delete(members, first)])
        faces = self.faces[members]
        seeds = self._seeds(members, level, quota).reshape(-1, vectors.shape[1])
        careful = len(self.faces) <= LARGEST_CAREFUL_JOB
        for part in partition(vectors, faces, len(first), seeds, quota, careful=careful):
            child = self._node_for(members[part.members], level)
            child.representatives = list(dict.fromkeys(faces[part.representatives].tolist()))
            self.fill(child, members[part.members], child.representatives)
            self.tree.attach(parent, child)

    def finish(self) -> None:
        for node in self.unclaimed:
            self.tree.discard(node)

    def _heirs(self, members: Integers, level: int) -> list[Group]:
        """The old nodes that have most of their entries among `members`, largest first."""
        if level not in self.former:
            return []
        nodes, holders = self.former[level]
        numbers, shares = np.unique(holders[members], return_counts=True)
        ranked = sorted(zip((-shares).tolist(), numbers.tolist(), strict=True))
        return [
            nodes[at] for share, at in ranked if -2 * share > self.unclaimed.get(nodes[at], np.inf)
        ]

    def _seeds(self, members: Integers, level: int, quota: Quota) -> Floats:
        """Start from old centroids, but leave some groups free for what is new."""
        heirs = self._heirs(members, level)[: quota.groups * 3 // 4]
        return np.array([node.feature.mean for node in heirs if node.feature.photos])

    def _node_for(self, members: Integers, level: int) -> Group:
        heirs = self._heirs(members, level)
        if not heirs:
            return self.tree.create(level)
        node = heirs[0]
        del self.unclaimed[node]
        node.parent, node.churn = None, 0
        self.tree.clear(node)
        return node
