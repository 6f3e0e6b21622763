import numpy as np
import pytest

from benchmarks.findability import wrong_turns
from benchmarks.screens import birch_screens, screens_of
from photogrove.index.index import Index
from photogrove.index.refined import recluster
from photogrove.index.refined.balance import enforce_sizes
from tests.index.promises import assert_sound, clusters, indexed, names, photos_under


def assert_well_filled(index):
    sizes = np.array([len(graph.nodes) for graph in index.graphs()])
    assert 12 <= sizes[-1] <= 50
    assert 6 <= sizes.min() <= sizes.max() <= 50


def by_id(index):
    return {graph.id: graph for graph in index.graphs()}


@pytest.mark.parametrize("count", [1000, 1590, 1610, 2501, 9000])
def test_no_screen_is_nearly_empty_even_after_half_has_gone(count):
    vectors = clusters(count)
    index, _ = indexed(vectors)
    assert_well_filled(index)
    for rows in np.array_split(vectors[:, 0].argsort()[: count // 2], 10):
        index.remove([f"p{row}" for row in rows])
        assert_well_filled(index)


def test_a_division_worked_out_from_a_sample_is_sound(monkeypatch):
    monkeypatch.setattr(recluster, "LARGEST_CAREFUL_JOB", 0)
    index, vectors = indexed(clusters(4000))
    assert_sound(index, vectors)
    assert_well_filled(index)


@pytest.mark.parametrize(("builds", "share"), [(1, 1 / 4), (20, 1 / 2)])
def test_it_leads_to_a_photo_far_better_than_plain_birch(builds, share):
    vectors, index = clusters(2600, 32), Index()
    for rows in np.array_split(vectors[:, 0].argsort(), builds):
        index.add(map(str, rows), vectors[rows])
    plain = wrong_turns(birch_screens(vectors, list(range(2600))), vectors)
    assert wrong_turns(screens_of(index), vectors) < share * plain
    assert_well_filled(index)


def test_the_photos_that_show_a_group_are_seen_again_inside_it():
    graphs = by_id(indexed(clusters(2600))[0])
    for node in graphs["g0"].nodes:
        inside = {photo for each in graphs[node.child].nodes for photo in each.representatives}
        assert set(node.representatives) <= inside


def test_a_small_change_touches_only_its_own_paths():
    vectors = clusters(3010)
    index, _ = indexed(vectors[:3000])
    before, under = by_id(index), photos_under(index)
    index.add(names(10, "new"), vectors[3000:])
    index.remove(names(3))
    after, now_under = by_id(index), photos_under(index)
    untouched = [name for name in before if now_under.get(name) == under[name]]
    assert len(untouched) > 0.75 * len(after)
    assert all(after[name] == before[name] for name in untouched)


def test_years_of_small_additions_seldom_rearrange_the_map():
    """This passes the size at which the first screen is full and the tree gains a level."""
    vectors = clusters(1900)
    index, _ = indexed(vectors[:1200])
    upheavals = 0
    for start in range(1200, 1900, 10):
        before = by_id(index)
        index.add(names(10, f"{start}-"), vectors[start : start + 10])
        upheavals += np.mean([before.get(graph.id) == graph for graph in index.graphs()]) < 0.4
    assert upheavals == 1
    assert_well_filled(index)


def test_a_new_subject_reaches_the_first_screen_and_old_groups_keep_their_ids():
    index, _ = indexed(clusters(700))
    before = photos_under(index)
    index.add(names(400, "new"), clusters(400, seed=1) + 10)
    after, first_screen = photos_under(index), by_id(index)["g0"].nodes
    assert sum(node.representatives[0].startswith("new") for node in first_screen) >= 8
    kept = [node.id for node in first_screen if node.id in before]
    assert len(kept) >= 15
    assert all(len({*before[name]} & {*after[name]}) > len(before[name]) / 3 for name in kept)


def test_sizes_are_enforced_by_moving_the_points_that_mind_least():
    distances = np.array([[0, 1, 9], [0, 8, 9], [0, 9, 2], [0, 7, 7], [9, 0, 9]], float)
    assert enforce_sizes(distances, 1, 2).tolist() == [1, 0, 2, 0, 1]
