import numpy as np
import pytest

from photogrove.errors import UsageError
from photogrove.index import neighbourhood
from photogrove.index.neighbourhood import extend_graph, neighbourhood_graph, neighbourhood_graphs
from tests.index.promises import assert_relative_neighbours, exact_edges

KINDS = {
    "plain": lambda rng: rng.normal(size=(30, 5)),
    "single precision": lambda rng: rng.normal(size=(30, 12)).astype(np.float32),
    "far from the origin": lambda rng: rng.normal(size=(30, 3)) + 1e9,
    "two far clumps": lambda rng: rng.normal(size=(30, 3)) + 1e4 * rng.integers(2, size=(30, 1)),
    "duplicates": lambda rng: rng.normal(size=(6, 4))[rng.integers(6, size=30)] + 1e3,
    "a lattice": lambda rng: rng.integers(4, size=(30, 2)),
    "tiny": lambda rng: rng.normal(size=(30, 3)) * 1e-30,
}


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(3))
def test_every_way_to_the_graph_equals_the_definition(kind, seed, monkeypatch):
    points = KINDS[kind](np.random.default_rng(seed))
    expected = exact_edges(points)
    assert neighbourhood_graph(points).tolist() == expected
    extended = extend_graph(points.astype(float), neighbourhood_graph(points[:24]), 24)
    assert extended.tolist() == expected
    monkeypatch.setattr(neighbourhood, "LARGEST_TABLE", 10)
    assert neighbourhood_graph(points).tolist() == expected


def test_a_batch_equals_its_graphs_one_by_one():
    batch = np.random.default_rng(0).normal(size=(300, 40, 6))
    for points, edges in zip(batch, neighbourhood_graphs(batch), strict=True):
        assert edges.tolist() == neighbourhood_graph(points).tolist()


def test_a_graph_of_several_blocks():
    points = np.random.default_rng(0).normal(size=(600, 8))
    assert_relative_neighbours(points, neighbourhood_graph(points))


@pytest.mark.parametrize("points", [np.ones((200, 3)), np.eye(200)])
def test_points_that_all_tie_form_a_path(points):
    assert neighbourhood_graph(points).tolist() == [[row, row + 1] for row in range(199)]


@pytest.mark.parametrize(("count", "edges"), [(0, 0), (1, 0), (2, 1)])
def test_few_points(count, edges):
    assert neighbourhood_graph(np.zeros((count, 4))).shape == (edges, 2)


@pytest.mark.parametrize("vectors", [[1.0, 2.0], [[0.0], [np.nan]], [["a"]], [[1], [1, 2]]])
def test_bad_vectors_are_refused(vectors):
    with pytest.raises(UsageError):
        neighbourhood_graph(vectors)
