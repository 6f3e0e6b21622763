import numpy as np
import pytest

from photogrove.index.index import Index
from tests.index.promises import clusters, indexed, names, photos_under


def naive_birch(points, most):
    """A node is a list of rows, or of nodes. Every centroid is worked out from its photos."""

    def rows(entry):
        return [entry] if isinstance(entry, int) else [row for part in entry for row in rows(part)]

    def distance(first, second):
        return np.linalg.norm(points[rows(first)].mean(0) - points[rows(second)].mean(0))

    def insert(node, row):
        """Returns the node, or its two halves."""
        if not node or isinstance(node[0], int):
            node = [*node, row]
        else:
            closest = min(node, key=lambda child: distance(child, row))
            node = [child for child in node if child is not closest] + insert(closest, row)
        if len(node) <= most:
            return [node]
        a, b = max(((a, b) for a in node for b in node), key=lambda pair: distance(*pair))
        with_a = [entry for entry in node if distance(entry, a) <= distance(entry, b)]
        return [with_a, [entry for entry in node if entry not in with_a]]

    def contents(node):
        yield sorted(f"p{row}" for row in rows(node))
        for child in node:
            yield from [] if isinstance(child, int) else contents(child)

    root = []
    for row in range(len(points)):
        halves = insert(root, row)
        root = halves if len(halves) > 1 else halves[0]
    return sorted(contents(root))


@pytest.mark.parametrize("batches", [1, 7, 150])
def test_it_is_one_pass_of_birch_whatever_the_batches(batches):
    points, index = clusters(150).astype(float), Index(5, 5, tree="paper")
    for rows in np.array_split(np.arange(150), batches):
        index.add([f"p{row}" for row in rows], points[rows])
    under = photos_under(index)
    assert sorted(sorted(under[graph.id]) for graph in index.graphs()) == naive_birch(points, 5)


def test_representatives_are_pulled_up_in_proportion_to_counts():
    index, _ = indexed(clusters(400), branching=5, leaf_size=12, tree="paper")
    index.remove(names(50))
    graphs = {graph.id: graph for graph in index.graphs()}
    for node in (node for graph in graphs.values() for node in graph.nodes if node.count >= 7):
        for member in graphs[node.child].nodes:
            given = [photo for photo in node.representatives if photo in member.representatives]
            assert given == member.representatives[: len(given)]
            assert abs(len(given) - 7 * member.count / node.count) < 1
