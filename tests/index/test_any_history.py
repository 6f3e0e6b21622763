"""Seeded histories of additions and removals, with duplicates and far from the origin."""

import numpy as np
import pytest

from photogrove.index.feature import add_features, feature_of
from photogrove.index.index import Index
from tests.index.promises import assert_sound, links_by_leaf, names


def history(rng):
    """Yields (ids, vectors) to add, or (ids, None) to remove."""
    dimensions, dtype = rng.choice([1, 2, 5, 30]), rng.choice(["f4", "f8"])
    offset, on_lattice = rng.choice([0, 1e6]), rng.random() < 0.3
    present, seen = [], np.empty((0, dimensions), dtype)
    for step in range(8):
        if present and rng.random() < 0.4:
            count = max(1, int(len(present) * rng.choice([0, 0.1, 0.5, 0.9, 1])))
            present = rng.permutation(present).tolist()
            yield present[:count], None
            present = present[count:]
            continue
        vectors = 2 * rng.normal(size=(rng.choice([1, 2, 10, 60, 150]), dimensions))
        vectors = vectors.round() if on_lattice else vectors
        vectors = (vectors + offset * (rng.random() < 0.8)).astype(dtype)
        seen = np.concatenate([seen, vectors])
        copies = rng.random(len(vectors)) < rng.choice([0, 0.4])
        vectors[copies] = seen[rng.integers(min(5, len(seen)), size=copies.sum())]
        ids = names(len(vectors), f"p{step}-")
        present += ids
        yield ids, vectors


@pytest.mark.parametrize("tree", ["refined", "paper"])
@pytest.mark.parametrize("seed", range(16))
def test_the_tree_stays_sound_and_storing_it_changes_nothing(tree, seed):
    rng = np.random.default_rng(seed)
    settings = (
        rng.choice([2, 3, 9, 16, 50]),
        rng.choice([2, 3, 8, 20]),
        rng.choice([0, 0, 0.3, 1, 3]),
    )
    index, stored, held = Index(*settings, tree), Index(*settings, tree), {}
    retired, graphs = set(), set()
    for ids, vectors in history(rng):
        if vectors is None:
            index.remove(ids)
            stored.remove(ids)
            held = {photo: held[photo] for photo in held.keys() - ids}
        else:
            index.add(ids, vectors)
            stored.add(ids, vectors)
            held.update(zip(ids, vectors, strict=True))
        assert_sound(index, held)

        stored = Index.from_arrays(stored.to_arrays(), stored.vectors(stored.ids))
        export = index.export()
        assert stored.export() == export
        assert links_by_leaf(stored) == links_by_leaf(index)

        retired |= graphs - export["graphs"].keys()
        graphs = set(export["graphs"])
        assert not retired & graphs


@pytest.mark.parametrize("offset", [0, 1e9])
def test_cluster_features_add_up(offset):
    points = np.random.default_rng(0).normal(size=(30, 4)) + offset
    parts = [feature_of(part) for part in np.split(points, [1, 8])]
    (total,) = add_features(*(np.array([column]) for column in zip(*parts, strict=True)))
    assert total.photos == 30
    assert total.mean - offset == pytest.approx((points - offset).mean(0), abs=1e-6)
    assert total.radius == pytest.approx(np.sqrt((points - offset).var(0).sum()))
