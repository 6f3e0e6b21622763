"""Keep the refined tree good as photos come and go, while changing as little as possible."""

import numpy as np

from photogrove.index.arrays import Integers, positions_by_label
from photogrove.index.partition import distances_to_groups
from photogrove.index.plan import Plan
from photogrove.index.recluster import recluster, recluster_all
from photogrove.index.representatives import REPRESENTATIVES
from photogrove.index.tree import LEAF, Group, Tree

WORN, WORN_OUT = 0.25, 0.5
"""The share of a node's entries that came or went since it was clustered. A worn node is
clustered again at its next sizeable change, and a worn-out one at its next change."""
SIZEABLE = 0.04


def grow(tree: Tree, faces: Integers) -> None:
    """Insert new entries, then mend the nodes that insertions and removals have spoilt."""
    plan, root = Plan(tree.settings), tree.root
    if len(faces):
        _route(tree, root, faces, new=True)
    if root.level == LEAF:
        sound = len(root) <= plan.leaf_size
    elif sound := root.entries > plan.capacity(LEAF) // 2 and not _stale(tree, root):
        _mend(tree, plan, root)
        sound = (
            plan.fewest_children(root.entries, root.level, root=True) <= len(root) <= plan.branching
        )
    if not sound:
        recluster_all(tree, plan)


def _route(tree: Tree, node: Group, faces: Integers, *, new: bool) -> None:
    """Send each entry down to the child with its closest representative, as a visitor would go."""
    if node.level == LEAF:
        tree.put(node, faces, new=new)
        return
    vectors = tree.photos.vectors
    shown = vectors[
        [(child.representatives * REPRESENTATIVES)[:REPRESENTATIVES] for child in node.children]
    ]
    origin = shown[0, 0]
    distances = distances_to_groups(vectors, faces, (shown - origin).astype(np.float32), origin)
    parts = positions_by_label(distances.argmin(1), len(node))
    for child, at in zip(node.children, parts, strict=True):
        if len(at):
            _route(tree, child, faces[at], new=new)


def _stale(tree: Tree, node: Group) -> bool:
    sizeable = tree.changed.get(node, 0) > SIZEABLE * node.entries
    return node.level > LEAF and node.churn > (WORN if sizeable else WORN_OUT) * node.entries


def _mend(tree: Tree, plan: Plan, node: Group) -> None:
    """Put right all that is under an internal node. It may be left with too many children."""
    level = node.level - 1
    least, most = plan.least(level), tree.settings.most_entries(level)
    largest = max(node.children, key=lambda child: child.entries)
    thin = [child for child in node.children if child.entries < least and child is not largest]
    for child in thin:
        tree.detach(child)
    for child in thin:
        faces = child.faces()
        for gone in child.descendants(LEAF):
            tree.discard(gone)
        _route(tree, node, faces, new=False)

    for child in [child for child in node.children if child in tree.changed]:
        stale = _stale(tree, child)
        if level > LEAF and not stale:
            _mend(tree, plan, child)
        if stale or len(child) > most:
            recluster(tree, plan, child, 1 if stale else 2)

    while len(node) < plan.fewest_children(node.entries, node.level, root=node is tree.root):
        largest = max(node.children, key=lambda child: child.entries)
        if largest.entries < 2 * least:
            break
        recluster(tree, plan, largest, 2)
