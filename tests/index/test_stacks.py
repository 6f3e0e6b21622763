import numpy as np
import pytest

from photogrove.index import refresh
from photogrove.index.index import Index
from photogrove.index.stacks import merging, nearby
from photogrove.index.stacks.nearby import NearbySearch
from tests.index.promises import assert_apart, assert_sound, clusters, indexed, names, stacks_of


def nudged(vectors, distance, seed=1):
    steps = np.random.default_rng(seed).normal(size=vectors.shape)
    return vectors + distance * steps / np.linalg.norm(steps, axis=1, keepdims=True)


@pytest.mark.parametrize("tree", ["refined", "paper"])
@pytest.mark.parametrize("together", [True, False])
def test_every_copy_joins_its_original_wherever_routing_would_send_it(tree, together):
    originals = clusters(600, 32)
    vectors = np.concatenate([originals, nudged(originals, 1.5)])
    index = Index(threshold=1.6, tree=tree)
    for rows in np.split(np.arange(1200), 1 if together else 4):
        index.add([f"p{row}" for row in rows], vectors[rows])
    expected = [[f"p{row}", f"p{row + 600}"] for row in range(600)]
    assert sorted(map(sorted, stacks_of(index))) == sorted(map(sorted, expected))


def test_the_threshold_is_a_plain_distance():
    index, _ = indexed(np.array([[0], [0.99], [10], [11.01]]), threshold=1)
    assert stacks_of(index) == [{"p0", "p1"}]


def test_without_a_threshold_only_identical_vectors_stack_even_far_from_the_origin():
    vectors = clusters(500) + np.float32(1e4)
    almost = vectors[:50].copy()
    almost[:, 0] = np.nextafter(almost[:, 0], np.float32(0))
    index, _ = indexed(np.concatenate([vectors, almost, vectors[:2]]))
    assert sorted(map(sorted, stacks_of(index))) == [["p0", "p550"], ["p1", "p551"]]


def test_look_alike_frames_form_one_readable_stack_that_takes_no_outsider():
    frames, outsiders = nudged(np.zeros((2000, 24)), 0.6), nudged(np.zeros((100, 24)), 1.5, seed=2)
    index, _ = indexed(np.concatenate([frames, outsiders[:50]]), threshold=1)
    index.add(names(50, "late"), outsiders[50:])
    assert stacks_of(index) == [set(names(2000))]
    stack = next(graph for graph in index.graphs() if graph.kind == "cluster")
    assert_apart([(node.x, node.y, node.size) for node in stack.nodes])
    assert sum(node.size**2 for node in stack.nodes) > 0.5 * 1.6


def test_a_stack_is_shown_by_its_prototype_and_those_nearest_it():
    index, _ = indexed(
        np.array([[0], [1], [2.1], [4], [5], [5.5], [6.2], [8.5], [12]]), threshold=20
    )
    (node,) = list(index.graphs())[-1].nodes
    assert node.representatives == ["p4", "p5", "p3", "p6", "p2", "p7", "p1"]


def test_a_removal_that_widens_a_stack_splits_it():
    index, vectors = indexed(np.zeros((5, 1)), threshold=1)
    for step, value in enumerate([-0.9, 0.8, 0.9, 1.0, 1.1, 1.2]):
        index.add([f"q{step}"], [[value]])
        vectors[f"q{step}"] = [value]
    assert stacks_of(index) == [set(vectors)]
    index.remove(vectors.keys() - {"q0", "q5"})
    assert stacks_of(index) == []
    assert_sound(index, {"q0": [-0.9], "q5": [1.2]})


def test_a_large_stack_has_its_graph_extended(monkeypatch):
    frames = clusters(203, 8)
    index, _ = indexed(frames[:200], threshold=100)
    sizes, whole = [], refresh.neighbourhood_graphs
    monkeypatch.setattr(
        refresh,
        "neighbourhood_graphs",
        lambda points: sizes.append(points.shape[1]) or whole(points),
    )
    index.add(names(203)[200:], frames[200:])
    assert sizes == [1]  # the leaf's
    assert_sound(index, dict(zip(names(203), frames, strict=True)))


@pytest.mark.parametrize("tree", ["refined", "paper"])
def test_a_run_longer_than_a_stack_starts_another(tree, monkeypatch):
    monkeypatch.setattr(merging, "LARGEST_STACK", 40)
    index, vectors = indexed(np.ones((1010, 3)), branching=4, leaf_size=4, tree=tree)
    assert_sound(index, vectors)
    assert sorted(map(len, stacks_of(index))) == [10] + [40] * 25


@pytest.mark.parametrize(("reach", "missed"), [(0, 0), (0.01, 0), (1.5, 0.005)])
def test_a_search_by_cells_agrees_with_trying_every_pair(reach, missed, monkeypatch):
    monkeypatch.setattr(nearby, "ALL_PAIRS", 0)
    monkeypatch.setattr(nearby, "CELL", 32)
    originals = clusters(900).astype(float)
    crowd = np.repeat(originals[:1], 200, 0)
    points = np.concatenate([originals, nudged(originals, 0.9 * reach), crowd])
    ranks, everyone = np.random.default_rng(0).permutation(2000), np.arange(2000)
    found = NearbySearch(points.__getitem__, ranks, everyone >= 0, reach).run(everyone)
    within = np.array([np.linalg.norm(points - point, axis=1) <= reach for point in points])
    assert within[everyone, found].all()
    assert (found != np.where(within, ranks, -1).argmax(1)).mean() <= missed


def test_many_copies_added_to_a_large_index_are_found_in_few_steps(monkeypatch):
    monkeypatch.setattr(nearby, "ALL_PAIRS", 0)
    monkeypatch.setattr(nearby, "CELL", 2)  # a step for each 2 old entries would overflow the stack
    points = np.concatenate([clusters(3000), np.ones((50, 16))])
    everyone = np.arange(3050)
    found = NearbySearch(points.__getitem__, -everyone, everyone >= 3000, 0.5).run(everyone)
    assert found.tolist() == [*range(3000), *[3000] * 50]
