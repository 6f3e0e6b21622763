"""Bring changed groups up to date: features, representatives, graphs and layouts.

Groups of one size are worked on together, which is what makes numpy fast on small graphs.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from photogrove.index.arrays import Floats, Integers, blocks
from photogrove.index.feature import add_features
from photogrove.index.layout.layout import lay_out
from photogrove.index.neighbourhood import extend_graph, neighbourhood_graphs
from photogrove.index.representatives import update_representatives
from photogrove.index.tree import BLANK, NO_FEATURE, NO_ROWS, STACK, Drawing, Group, Tree

FEW = 32
"""A stack's graph is extended, not worked out again, if under one photo in this many is new."""


def refresh_features(tree: Tree, groups: Iterable[Group]) -> None:
    """Make only the cluster features current."""
    for _ in _summed(tree, groups):
        pass


def refresh(tree: Tree, groups: Iterable[Group]) -> None:
    to_lay_out = defaultdict(list)
    for batch, counts, means in _summed(tree, groups):
        graphs = _graphs(batch, means)
        for group, weights, points, edges in zip(batch, counts, means, graphs, strict=True):
            update_representatives(tree, group, weights, points)
            old, keys = group.drawing, group.keys()
            group.drawing = Drawing(keys, _recalled(old, keys), edges)
            group.links = NO_ROWS
            del tree.changed[group]
            # A graph of the same members stays as it is.
            if len(keys) != len(old.keys) or not group.drawing.places[:, 2].all():
                to_lay_out[len(keys)].append((group.drawing, weights))
    for size, jobs in to_lay_out.items():
        for block in blocks(len(jobs), 2 * size * size):
            drawings, all_counts = zip(*jobs[block], strict=True)
            before = np.array([drawing.places for drawing in drawings])
            laid_out = lay_out([each.edges for each in drawings], np.array(all_counts), before)
            for drawing, places in zip(drawings, laid_out, strict=True):
                drawing.places = places


def _summed(tree: Tree, groups: Iterable[Group]) -> Iterator[tuple[list[Group], Integers, Floats]]:
    """Sum features from the bottom up, and yield each batch with its members' counts and means."""
    alike = defaultdict(list)
    for group in groups:
        if len(group):
            alike[group.level, len(group)].append(group)
        else:  # the root of an empty tree
            group.feature, group.representatives, group.drawing = NO_FEATURE, [], BLANK
    for (_, size), same in sorted(alike.items()):
        for block in blocks(len(same), 2 * size * max(size, tree.photos.vectors.shape[1])):
            batch = same[block]
            counts, means, scatters = tree.members(batch)
            for group, feature in zip(batch, add_features(counts, means, scatters), strict=True):
                group.feature = feature
            yield batch, counts, means


def _graphs(batch: list[Group], means: Floats) -> list[Integers]:
    group, known = batch[0], len(batch[0].drawing.keys)
    few_are_new = group.level == STACK and 0 < (len(group) - known) * FEW < len(group)
    if len(batch) == 1 and few_are_new and np.array_equal(group.drawing.keys, group.rows[:known]):
        return [extend_graph(means[0], group.drawing.edges, known)]
    return neighbourhood_graphs(means)


def _recalled(drawing: Drawing, keys: Integers) -> Integers:
    """The places that members had in an earlier drawing; zeros for those that are new."""
    if not len(drawing.keys):
        return np.zeros((len(keys), 3), np.int16)
    order = np.argsort(drawing.keys)
    old = order[drawing.keys[order[:-1]].searchsorted(keys)]
    places: Integers = drawing.places[old] * (drawing.keys[old] == keys)[:, None]
    return places
