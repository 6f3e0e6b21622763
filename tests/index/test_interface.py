import gc
import io
import json
from pathlib import Path

import networkx as nx
import numpy as np
import pytest

from photogrove.errors import UsageError
from photogrove.index.index import Index
from tests.index.promises import assert_sound, clusters, indexed, links_by_leaf, names


@pytest.mark.parametrize("tree", ["refined", "paper"])
@pytest.mark.parametrize("count", [0, 1, 2])
def test_few_photos_make_one_leaf(tree, count):
    index, vectors = indexed(clusters(count), tree=tree)
    assert_sound(index, vectors)
    assert [(graph.kind, len(graph.nodes)) for graph in index.graphs()] == [("leaf", count)]
    assert links_by_leaf(index) == {index.root: {photo: [] for photo in vectors}}


def test_it_is_a_collection_of_ids():
    vectors = clusters(4)
    index, _ = indexed(vectors)
    index.remove(["p1"])
    assert (index.ids, "p1" in index, "p2" in index) == (["p0", "p2", "p3"], False, True)
    index.add(np.array(["p1"]), vectors[:1])
    assert index.vectors(["p3", "p1"]).dtype == np.float32
    assert (index.vectors(["p3", "p1"]) == vectors[[3, 0]]).all()


def test_it_keeps_its_own_copy_of_the_vectors():
    vectors = np.ones((1, 3), np.float32)
    index, _ = indexed(vectors)
    vectors[:] = 0
    assert index.vectors(["p0"]).tolist() == [[1, 1, 1]]


def test_an_emptied_index_takes_another_dimension():
    index, vectors = indexed(clusters(80))
    index.remove(vectors)
    index.add(["a"], [[1, 2]])
    assert_sound(index, {"a": [1, 2]})


@pytest.mark.parametrize("nothing", [[], np.empty((0, 0)), np.empty((0, 3))])
def test_an_empty_batch_changes_nothing(nothing):
    index, _ = indexed(clusters(5))
    before = index.export()
    index.add([], nothing)
    index.remove([])
    assert index.export() == before


def test_the_export_is_plain_and_reads_with_networkx():
    export = indexed(clusters(200), threshold=0.5)[0].export()
    assert gc.isenabled()
    assert json.loads(json.dumps(export)) == export
    assert export["settings"] == {
        "branching": 50,
        "leaf_size": 50,
        "threshold": 0.5,
        "tree": "refined",
    }
    for graph in export["graphs"].values():
        read = nx.node_link_graph(graph)
        assert len(read) == len(graph["nodes"])
        assert nx.is_connected(read)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda index: index.add(["a", "a"], np.ones((2, 16))), "'a' is given more than once"),
        (lambda index: index.add(["a", "p3"], np.ones((2, 16))), "'p3' is already in"),
        (lambda index: index.add(["a"], np.ones((2, 16))), "1 ids, but 2 vectors"),
        (lambda index: index.add(["a"], np.ones((1, 5))), "5 dimensions, but the index has 16"),
        (lambda index: index.add(["a"], np.ones(16)), "shape"),
        (lambda index: index.add(["a", "b"], [[0] * 16, [np.inf] * 16]), "vector 1 .* not finite"),
        (lambda index: index.add(["a"], np.full((1, 16), 1e30)), "beyond"),
        (lambda index: index.add([7], np.ones((1, 16))), "must be strings"),
        (lambda index: index.remove("p1"), "list of strings"),
        (lambda index: index.remove(["p1", "p1"]), "more than once"),
        (lambda index: index.remove(["p1", "a"]), "'a' is not in"),
        (lambda index: index.vectors(["a"]), "'a' is not in"),
    ],
)
def test_a_bad_call_is_named_and_changes_nothing(call, message):
    index, vectors = indexed(clusters(60))
    before = index.export()
    with pytest.raises(UsageError, match=message):
        call(index)
    assert (index.export(), index.ids) == (before, list(vectors))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("branching", 1),
        ("branching", 2.5),
        ("leaf_size", 10_001),
        ("threshold", -1),
        ("threshold", np.nan),
        ("threshold", "1"),
        ("tree", "oak"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(UsageError, match=name):
        Index(**{name: value})


def test_the_arrays_need_no_pickle_and_the_vectors_may_be_read_only():
    vectors = clusters(300)
    index, held = indexed(vectors, threshold=3)
    file = io.BytesIO()
    np.savez(file, allow_pickle=False, **index.to_arrays())
    vectors.flags.writeable = False
    opened = Index.from_arrays(np.load(io.BytesIO(file.getvalue())), vectors)
    assert opened.export() == index.export()
    opened.remove(names(5))
    opened.add(names(5), vectors[:5])
    assert_sound(opened, held)


def test_the_docs_describe_every_array():
    page = (Path(__file__).parents[2] / "docs" / "map.md").read_text("utf-8")
    assert [name for name in Index().to_arrays() if f"`{name}`" not in page] == []


@pytest.mark.parametrize("name", ["ids", "groups", "rows", "means", "places", "edges", "scatters"])
def test_arrays_that_do_not_fit_together_are_refused(name):
    vectors = clusters(100)
    arrays = indexed(vectors)[0].to_arrays()
    with pytest.raises(UsageError, match="do not describe an index"):
        Index.from_arrays({**arrays, name: arrays[name][:-1]}, vectors)
