"""Gather near-duplicates into stacks, and take photos out again."""

import numpy as np

from photogrove.index.arrays import Integers, positions_by_label, squared_norms
from photogrove.index.feature import feature_of
from photogrove.index.stacks.merging import Merger
from photogrove.index.table import NOWHERE
from photogrove.index.tree import NO_ROWS, STACK, Group, Tree


def stack_photos(tree: Tree, rows: Integers) -> None:
    """Stack new photos with each other and with old entries. Wholly new stacks have no leaf yet."""
    photos = tree.photos
    stacks = [tree.groups[number] for number in np.unique(photos.home[photos.stacked]).tolist()]
    lone = np.concatenate([np.flatnonzero((photos.home != NOWHERE) & ~photos.stacked), rows])
    for merged in Merger(photos.vectors, stacks, lone, tree.settings.threshold).merge(len(rows)):
        _form_stack(tree, merged)


def remove_photos(tree: Tree, rows: Integers) -> Integers:
    """Take photos out of the tree. Returns any others that no longer fit in their stacks."""
    evicted = [NO_ROWS]
    for group, leaving in _by_holder(tree, rows):
        tree.release(group, leaving)
        if group.level == STACK:
            evicted.append(_tighten(tree, group))
            if len(group) < 2:
                _dissolve(tree, group)
    return np.sort(np.concatenate(evicted))


def _by_holder(tree: Tree, rows: Integers) -> list[tuple[Group, Integers]]:
    numbers, labels = np.unique(tree.photos.home[rows], return_inverse=True)
    parts = zip(numbers.tolist(), positions_by_label(labels, len(numbers)), strict=True)
    return [(tree.groups[number], rows[at]) for number, at in parts]


def _form_stack(tree: Tree, rows: Integers) -> None:
    """Make one stack of whole entries, where the first old one of them was."""
    placed = rows[tree.photos.home[rows] != NOWHERE]
    first = tree.holder(placed[0]) if len(placed) else None
    if first is not None and first.level == STACK:
        stack = first
    else:
        stack = tree.create(STACK)
        stack.rows = placed[:1]
        if first is not None:
            first.rows = first.rows[first.rows != placed[0]]
            first.children.append(stack)
            stack.parent = first
    tree.photos.home[stack.rows] = stack.number
    if len(placed) > len(stack):
        for group, leaving in _by_holder(tree, placed[len(stack) :]):
            tree.release(group, leaving)
            if group.level == STACK:
                _dissolve(tree, group)
    stack.rows = np.concatenate([stack.rows, rows[tree.photos.home[rows] == NOWHERE]])
    tree.photos.home[rows] = stack.number
    tree.photos.stacked[rows] = True
    tree.touch(stack)


def _tighten(tree: Tree, stack: Group) -> Integers:
    """A removal can push the radius past T: evict the outermost photos until it is back."""
    before = stack.rows
    while len(stack) > 1:
        points = tree.photos.vectors[stack.rows]
        feature = feature_of(points)
        if feature.radius <= tree.settings.threshold:
            break
        outermost = np.argsort(-squared_norms(points - feature.mean))[: 1 + len(stack) // 32]
        tree.release(stack, stack.rows[outermost])
    return np.setdiff1d(before, stack.rows)


def _dissolve(tree: Tree, stack: Group) -> None:
    """Drop a stack of one photo or none."""
    leaf = stack.parent
    assert leaf is not None
    leaf.children.remove(stack)
    tree.discard(stack)
    tree.photos.stacked[stack.rows] = False
    tree.touch(leaf, -1, 1 - len(stack))
    tree.put(leaf, stack.rows)
