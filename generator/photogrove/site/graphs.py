"""The map: a file for each graph, and a table that finds it."""

import numpy as np
from numpy.typing import NDArray

from photogrove.index.graph import Graph
from photogrove.index.index import Index
from photogrove.site.roll import Roll, Tile
from photogrove.site.store import Store
from photogrove.site.table import Table, write_by_id

_GRAPHS_PER_FILE = 64
_PARENTS_PER_FILE = 2048
_MOST_NODES = 2**32
"""Packs a graph's number and a node's position into one integer, which is lighter than a pair."""

Homes = NDArray[np.int64]
"""(2, photos), in the order of the roll: the number of a photo's graph, and its node's position."""


def write_map(store: Store, index: Index, roll: Roll) -> tuple[dict[str, Table], Homes]:
    files: dict[str, tuple[str, str | None]] = {}
    parents: dict[str, str] = {}
    homes: dict[str, int] = {}
    for graph, elsewhere in index.linked_graphs(roll.tile_of):
        first = int(graph.id[1:]) * _MOST_NODES
        for position, node in enumerate(graph.nodes):
            if node.child is None:
                homes[node.representatives[0].id] = first + position
            else:
                parents[node.child] = graph.id
        # The links are apart from their leaf, as they change with other leaves too.
        files[graph.id] = (
            store.add_data(_drawing(graph)),
            store.add_data(elsewhere) if graph.kind == "leaf" else None,
        )
    rows = ((graph_id, parents.get(graph_id), *names) for graph_id, names in files.items())
    tables = {
        "graphs": write_by_id(store, rows, _GRAPHS_PER_FILE),
        # Counting a search's matches needs the whole shape of the tree, in few files.
        "parents": write_by_id(store, parents.items(), _PARENTS_PER_FILE),
    }
    packed = np.fromiter(map(homes.__getitem__, roll.ids), np.int64, len(roll.ids))
    return tables, np.stack(np.divmod(packed, _MOST_NODES))


def _drawing(graph: Graph[Tile]) -> object:
    nodes = [
        (node.child, node.count, node.x, node.y, node.size, node.representatives)
        for node in graph.nodes
    ]
    return graph.id, graph.kind, nodes, graph.edges
