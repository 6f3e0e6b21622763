import numpy as np
import pytest

from benchmarks.findability import layout_figures
from photogrove.index.layout.layout import UNIT, lay_out
from photogrove.index.neighbourhood import neighbourhood_graph
from tests.index.promises import assert_apart, clusters, indexed

SHAPES = {
    "path": lambda size: np.stack([np.arange(size - 1), np.arange(1, size)], 1),
    "star": lambda size: np.stack([np.zeros(size - 1, int), np.arange(1, size)], 1),
    "tangle": lambda size: neighbourhood_graph(clusters(size, 50)),
}


def places_of(edges, counts, before=None):
    before = np.zeros((len(counts), 3), int) if before is None else before
    return lay_out([edges], np.array([counts]), before[None])[0]


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("size", [1, 2, 3, 7, 50, 128, 129, 1000])
def test_squares_lie_apart_inside_the_frame(shape, size):
    counts = np.random.default_rng(size).choice([1, 30, 5000], size)
    places = places_of(SHAPES[shape](size), counts)
    assert_apart(places)
    assert (places[:, :2] - places[:, 2:] / 2 >= -0.02 * UNIT).all()
    assert (places[:, :2] + places[:, 2:] / 2 <= (1.62 * UNIT, 1.02 * UNIT)).all()


def test_squares_that_start_on_one_spot_come_apart():
    assert_apart(places_of(SHAPES["star"](20), [1] * 20, np.ones((20, 3), int)))


def test_thumbnails_are_large_and_edges_short():
    graphs = indexed(clusters(1500, 32))[0].graphs()
    covered, ratio = np.median([layout_figures(g) for g in graphs if len(g.nodes) >= 10], 0)
    assert covered > 0.4
    assert ratio < 0.5


def test_a_larger_group_gets_a_moderately_larger_square():
    sides = places_of(SHAPES["path"](20), [10, 1000] * 10)[:, 2]
    assert 1.2 < sides[1::2].mean() / sides[::2].mean() < 1.7


@pytest.mark.parametrize("size", [30, 400])
def test_a_newcomer_leaves_the_others_about_where_they_were(size):
    points = clusters(size + 1)
    old = places_of(neighbourhood_graph(points[:size]), [1] * size)
    old[:, 0] = 1.6 * UNIT - old[:, 0]  # mirrored, so that a fresh start could not come close
    new = places_of(neighbourhood_graph(points), [1] * (size + 1), np.vstack([old, [0, 0, 0]]))
    assert_apart(new)
    assert np.median(np.hypot(*(new[:size] - old)[:, :2].T)) < 0.75 * np.median(old[:, 2])


def test_a_time_lapse_reads_in_sequence():
    edges = np.random.default_rng(0).permutation(500)[SHAPES["path"](500)]
    places = places_of(edges, [1] * 500)
    steps = np.hypot(*(places[edges[:, 0]] - places[edges[:, 1]])[:, :2].T)
    assert steps.max() < 1.5 * places[0, 2]
