"""Bring changed groups up to date: features, representatives, graphs and layouts.

Groups of one size are worked on together, which is what makes numpy fast on small graphs.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import numpy as np

from photogrove.index.arrays import Floats, Integers, blocks
from photogrove.index.feature import add_features
from photogrove.index.layout import lay_out
from photogrove.index.neighbourhood import extend_graph, neighbourhood_graphs
from photogrove.index.representatives import update_representatives
from photogrove.index.tree import BLANK, NO_FEATURE, STACK, Drawing, Group, Tree

FEW = 32
"""A stack's graph is extended, not worked out again, if under one photo in this many is new."""


def refresh_features(tree: Tree, groups: Iterable[Group]) -> None:
    """Make only the cluster features current."""
    for _ in _summed(tree, groups):
        pass


def refresh(tree: Tree, groups: Iterable[Group]) -> None:
    by_size = defaultdict(list)
    for batch, counts, means in _summed(tree, groups):
        graphs = _graphs(batch, means)
        for group, weights, points, edges in zip(batch, counts, means, graphs, strict=True):
            update_representatives(tree, group, weights, points)
            by_size[len(group)].append((group, weights, edges))
    for size, jobs in by_size.items():
        for block in blocks(len(jobs), 2 * size * size):
            drawn, all_counts, all_edges = zip(*jobs[block], strict=True)
            keys = [group.keys() for group in drawn]
            before = np.full((len(drawn), size, 2), np.nan, np.float32)
            for index, group in enumerate(drawn):
                _recall(group.drawing, keys[index], before[index])
            places = lay_out(all_edges, np.array(all_counts), before)
            for group, *drawing in zip(drawn, keys, places, all_edges, strict=True):
                group.drawing, group.horizon = Drawing(*drawing), len(tree.photos.ids)
                del tree.changed[group]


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


def _recall(drawing: Drawing, keys: Integers, positions: Floats) -> None:
    """Fill in the positions of the members that were drawn before."""
    if len(drawing.keys):
        order = np.argsort(drawing.keys)
        old = order[drawing.keys[order[:-1]].searchsorted(keys)]
        found = drawing.keys[old] == keys
        positions[found] = drawing.places[old[found], :2]
