"""Keep the refined tree good as photos come and go, while changing as little as possible."""

import numpy as np

from photogrove.index.arrays import Integers, positions_by_label
from photogrove.index.refined.partition import distances_to_groups
from photogrove.index.refined.plan import Plan
from photogrove.index.refined.recluster import recluster, recluster_all
from photogrove.index.representatives import shown_on
from photogrove.index.tree import LEAF, Group, Tree

WORN, WORN_OUT = 0.25, 0.5
"""The share of a node's entries that came or went since it was clustered. A worn node is
clustered again at its next sizeable change, and a worn-out one at its next change."""
SIZEABLE = 0.04
DISSOLUTIONS = 6


def grow(tree: Tree, faces: Integers) -> None:
    """Insert new entries, then mend the nodes that insertions and removals have spoilt."""
    plan = Plan(tree.settings)
    if len(faces):
        _route(tree, tree.root, faces, new=True)
    if not _mend_root(tree, plan):
        recluster_all(tree, plan)


def _mend_root(tree: Tree, plan: Plan) -> bool:
    """Make the tree sound by local repairs, or say that it has to be clustered afresh."""
    root = tree.root
    if root.level == LEAF:
        return len(root) <= plan.leaf_size
    if root.entries <= plan.leaf_size // 2 or _stale(tree, root):
        return False
    _mend(tree, plan, root)
    # A first screen that overflows makes room, as long as the tree is not due for another level.
    for _ in range(DISSOLUTIONS):
        if len(root) <= plan.branching or plan.height(root.entries) > root.level:
            break
        _dissolve(tree, root, [min(root.children, key=lambda child: child.entries)])
        _mend(tree, plan, root)
    return plan.fewest_children(root.entries, root.level, root=True) <= len(root) <= plan.branching


def _route(tree: Tree, node: Group, faces: Integers, *, new: bool) -> None:
    """Send each entry down to the child with its closest representative, as a visitor would go."""
    if node.level == LEAF:
        tree.put(node, faces, new=new)
        return
    vectors = tree.photos.vectors
    shown = vectors[shown_on(node)]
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
    _dissolve(tree, node, thin)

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


def _dissolve(tree: Tree, node: Group, children: list[Group]) -> None:
    """Hand the entries of some children to the others."""
    for child in children:
        tree.detach(child)
    for child in children:
        for gone in child.descendants(LEAF):
            tree.discard(gone)
        _route(tree, node, child.faces(), new=False)
