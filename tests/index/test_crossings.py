import networkx as nx
import numpy as np
import pytest

from tests.index.promises import clusters, indexed, links_by_leaf, names, photos_under


@pytest.mark.parametrize("tree", ["refined", "paper"])
def test_a_walk_leads_from_any_photo_to_any_other_even_between_islands(tree):
    rng = np.random.default_rng(0)
    vectors = rng.normal(size=(2000, 8)) + 1000 * np.eye(8)[rng.integers(8, size=2000)]
    index, _ = indexed(vectors, threshold=1, tree=tree)
    under, links, walks = photos_under(index), links_by_leaf(index), nx.DiGraph()
    for graph in index.graphs():
        drawn = [node.representatives[0] for node in graph.nodes]
        if graph.kind != "internal":
            walks.add_edges_from((drawn[i], drawn[j]) for i, j in graph.edges)
            walks.add_edges_from((drawn[j], drawn[i]) for i, j in graph.edges)
        if graph.kind == "leaf":
            for photo, others in links[graph.id].items():
                assert len(set(others) - set(under[graph.id])) == len(others) >= 3
                walks.add_edges_from((photo, other) for other in others)
    assert len(walks) == 2000
    assert nx.is_strongly_connected(walks)


def test_the_first_link_is_mostly_the_most_similar_photo_in_another_leaf():
    vectors = clusters(2600, 6)
    hits = []
    for links in links_by_leaf(indexed(vectors)[0]).values():
        rows = [int(photo[1:]) for photo in links]
        distances = np.linalg.norm(vectors[rows, None] - vectors, axis=2)
        distances[:, rows] = np.inf
        firsts = [others[0] for others in links.values()]
        hits += [first == f"p{row}" for first, row in zip(firsts, distances.argmin(1), strict=True)]
    assert np.mean(hits) > 0.8


def test_a_small_addition_leaves_most_links_alone_and_a_removed_photo_leaves_none():
    vectors = clusters(3010)
    index, _ = indexed(vectors[:3000])
    before = links_by_leaf(index)
    index.add(names(10, "new"), vectors[3000:])
    after = links_by_leaf(index)
    assert np.mean([before.get(leaf) == links for leaf, links in after.items()]) > 0.8
    index.remove(names(20))
    linked = {p for links in links_by_leaf(index).values() for some in links.values() for p in some}
    assert linked <= set(index.ids)
