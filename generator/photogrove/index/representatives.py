"""The photos that stand for a group."""

import numpy as np

from photogrove.index.arrays import Floats, Integers, squared_distances, squared_norms
from photogrove.index.tree import STACK, Group, Tree

REPRESENTATIVES = 7


def update_representatives(tree: Tree, group: Group, counts: Integers, means: Floats) -> None:
    """Bring a group's representatives up to date, given its members' counts and centroids."""
    if group.level == STACK:
        group.representatives = group.rows[_by_typicality(group, means)[:REPRESENTATIVES]].tolist()
    elif tree.settings.tree == "paper":
        group.representatives = _pulled_up(group, counts, means)
    elif group is not tree.root:  # which stands in no graph
        group.representatives = _topped_up(tree, group)


def shown_on(node: Group) -> Integers:
    """(k, 7): the representatives of a node's children, repeated where there are fewer."""
    repeated = (child.representatives * REPRESENTATIVES for child in node.children)
    return np.array([rows[:REPRESENTATIVES] for rows in repeated])


def covering_medoids(distances: Floats, sizes: Integers, kept: Integers) -> Integers:
    """In each of k sets, choose the points that leave the others closest to a chosen one.

    `distances` is (k, s, s), squared. Set i has `sizes[i]` real points, and the first `kept[i]`
    must be chosen. The choice is greedy, so the most typical point comes first. A set of fewer
    than seven repeats its first point.
    """
    sets, real = np.arange(len(sizes)), np.arange(distances.shape[1]) < sizes[:, None]
    closest = np.where(real, np.inf, 0).astype(distances.dtype)
    barred, ones = np.where(real, 0, np.inf), np.ones(distances.shape[1], distances.dtype)
    chosen = np.empty((len(sizes), REPRESENTATIVES), np.intp)
    for turn in range(REPRESENTATIVES):
        costs = np.minimum(distances, closest[:, None, :]) @ ones + barred
        pick = chosen[:, turn] = np.where(turn < kept, turn, costs.argmin(1))
        closest = np.minimum(closest, distances[sets, pick])
        barred[sets, pick] = np.inf
    return chosen


def _by_typicality(group: Group, means: Floats) -> Integers:
    """The members: the prototype, which is nearest the centroid, then by distance from it."""
    prototype = means[squared_norms(means - group.feature.mean).argmin()]
    return np.argsort(squared_norms(means - prototype), kind="stable")


def _offers(group: Group) -> list[list[int]]:
    loose = [[row] for row in group.rows.tolist()]
    return [child.representatives for child in group.children] + loose


def _pulled_up(group: Group, counts: Integers, means: Floats) -> list[int]:
    """The paper's rule: members give in proportion to their counts. Typical ones win ties."""
    order = _by_typicality(group, means)
    order = order[np.argsort(-counts[order], kind="stable")]
    wanted = min(REPRESENTATIVES, group.feature.photos)
    quotas, remainders = np.divmod(counts[order] * wanted, group.feature.photos)
    quotas[np.argsort(-remainders, kind="stable")[: wanted - quotas.sum()]] += 1
    offers = _offers(group)
    pairs = zip(order.tolist(), quotas.tolist(), strict=True)
    return [row for member, quota in pairs for row in offers[member][:quota]]


def _topped_up(tree: Tree, group: Group) -> list[int]:
    """Photos were routed by the present representatives, so replace only those that have left."""
    kept = tree.held(group, group.representatives)
    if len(kept) == min(REPRESENTATIVES, group.feature.photos):
        return kept
    offered = [row for offer in _offers(group) for row in offer]
    rows = np.array(list(dict.fromkeys(kept + offered)))
    points = tree.photos.vectors[rows] - group.feature.mean
    distances = squared_distances(points, points)[None]
    chosen = covering_medoids(distances, np.array([len(rows)]), np.array([len(kept)]))[0]
    topped_up: list[int] = rows[chosen[: len(rows)]].tolist()
    return topped_up
