"""Turn the tree's groups into the graphs that the index hands out."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import asdict

from photogrove.collector import collector_paused
from photogrove.index.graph import Graph, GraphKind, Label, Node
from photogrove.index.layout.layout import UNIT
from photogrove.index.tree import LEAF, STACK, Group

KINDS: dict[int, GraphKind] = {STACK: "cluster", LEAF: "leaf"}


def graph_id(group: Group) -> str:
    return f"g{group.number}"


def graph_of(group: Group, ids: list[str], labels: list[Label]) -> Graph[Label]:
    places = iter((group.drawing.places / UNIT).tolist())
    nodes = []
    for child in group.children:
        name, shown = graph_id(child), [labels[row] for row in child.representatives]
        nodes.append(Node(name, child.feature.photos, shown, name, *next(places)))
    for row, (x, y, size) in zip(group.rows.tolist(), places, strict=True):
        nodes.append(Node(ids[row], 1, [labels[row]], None, x, y, size))
    edges = list(zip(*group.drawing.edges.T.tolist(), strict=True))
    return Graph(graph_id(group), KINDS.get(group.level, "internal"), nodes, edges)


def node_link_data(graphs: Iterable[Graph[str]]) -> dict[str, Any]:
    """Each graph by its id, as plain dictionaries that `networkx.node_link_graph` reads."""
    with collector_paused():
        return {graph.id: _plain(graph) for graph in graphs}


def _plain(graph: Graph[str]) -> dict[str, Any]:
    names = [node.id for node in graph.nodes]
    return {
        "directed": False,
        "multigraph": False,
        "kind": graph.kind,
        "nodes": [asdict(node) for node in graph.nodes],
        "edges": [{"source": names[i], "target": names[j]} for i, j in graph.edges],
    }
