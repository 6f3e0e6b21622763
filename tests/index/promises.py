"""What an index promises, checked in slow and obvious ways."""

from collections import Counter
from fractions import Fraction
from itertools import combinations

import networkx as nx
import numpy as np

from photogrove.index.index import Index


def indexed(vectors, **settings):
    """An index of photos named by their rows, and their vectors by name."""
    index, ids = Index(**settings), names(len(vectors))
    index.add(ids, vectors)
    return index, dict(zip(ids, vectors, strict=True))


def names(count, prefix="p"):
    return [f"{prefix}{number}" for number in range(count)]


def clusters(count, dimensions=16, seed=0):
    """Vectors in ten overlapping clusters."""
    rng = np.random.default_rng(seed)
    centres = 1.5 * rng.normal(size=(10, dimensions))
    noise = rng.normal(size=(count, dimensions))
    return (centres[rng.integers(10, size=count)] + noise).astype(np.float32)


def exact_edges(points):
    """The definition in exact arithmetic, with ties going to the pair of closer rows."""
    rows = [[Fraction(value) for value in point] for point in np.asarray(points).tolist()]
    length = [
        [
            (sum((a - b) ** 2 for a, b in zip(p, q, strict=True)), abs(i - j))
            for j, q in enumerate(rows)
        ]
        for i, p in enumerate(rows)
    ]
    return [
        [i, j]
        for i, j in combinations(range(len(rows)), 2)
        if not any(max(length[i][k], length[j][k]) < length[i][j] for k in range(len(rows)))
    ]


def assert_relative_neighbours(points, edges):
    """The definition in floating point, where a pair that is all but tied may go either way."""
    points = np.asarray(points, float)
    lengths = np.linalg.norm(points[:, None] - points, axis=2)
    others = lengths + np.diag([np.inf] * len(points))
    witness = np.array([np.maximum(row, others).min(1) for row in others])
    slack = 1e-8 * lengths + 1e-14 * np.abs(points).max()
    graph = nx.empty_graph(len(points))
    graph.add_edges_from(np.asarray(edges).tolist())
    joined = nx.to_numpy_array(graph, dtype=bool)
    assert graph.number_of_edges() == len(edges)
    assert (witness >= lengths - slack)[joined].all()
    assert (witness <= others + slack)[~joined].all()
    assert nx.is_connected(graph)


def assert_apart(places):
    places = np.asarray(places, float)
    centres, sides = places[:, :2], places[:, 2]
    gaps = np.abs(centres[:, None] - centres).max(2) - (sides[:, None] + sides) / 2
    assert (sides > 0).all()
    assert (gaps[np.triu_indices(len(places), 1)] > -1e-9).all()


def photos_under(index):
    """For each graph's id, and each photo's, the photos that it stands for."""
    under = {photo: [photo] for photo in index.ids}
    for graph in index.graphs():
        under[graph.id] = [photo for node in graph.nodes for photo in under[node.id]]
    return under


def stacks_of(index):
    return [
        {node.id for node in graph.nodes} for graph in index.graphs() if graph.kind == "cluster"
    ]


def assert_sound(index, vectors):
    """`vectors` holds what the index should hold, by id."""
    under, settings, heights = photos_under(index), index.settings, {}
    assert Counter(under[index.root]) == Counter(index.ids) == Counter(list(vectors))
    assert len(index) == len(vectors)
    for graph in index.graphs() if vectors else []:
        below = {heights.get(node.child, 0) for node in graph.nodes}
        assert len(below) == 1, "the tree is not balanced"
        heights[graph.id] = below.pop() + (graph.kind != "cluster")
        assert graph.kind == ["cluster", "leaf", "internal"][min(heights[graph.id], 2)]
        for node in graph.nodes:
            assert node.count == len(under[node.id])
            assert len(node.representatives) == min(7, node.count)
            assert len(set(node.representatives) & set(under[node.id])) == min(7, node.count)
        centroids = np.array(
            [
                np.mean([vectors[photo] for photo in under[node.id]], 0, float)
                for node in graph.nodes
            ]
        )
        if graph.kind == "cluster":
            assert [node.child for node in graph.nodes] == [None] * max(2, len(graph.nodes))
            assert np.sqrt((centroids - centroids[0]).var(0).sum()) <= settings["threshold"] + 1e-8
        else:
            assert (
                len(graph.nodes) <= settings["leaf_size" if graph.kind == "leaf" else "branching"]
            )
        assert_relative_neighbours(centroids, graph.edges)
        assert_apart([(node.x, node.y, node.size) for node in graph.nodes])


def links_by_leaf(index):
    """For each leaf, from the photo that each node shows to similar ones elsewhere."""
    return {
        graph.id: dict(zip((node.representatives[0] for node in graph.nodes), links, strict=True))
        for graph, links in index.linked_graphs({photo: photo for photo in index.ids})
        if graph.kind == "leaf"
    }
