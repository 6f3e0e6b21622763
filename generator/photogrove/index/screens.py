"""Turn the tree's groups into the graphs that the index hands out."""

from typing import Any

from msgspec import to_builtins

from photogrove.index.graph import Graph, GraphKind, Node
from photogrove.index.layout import UNIT
from photogrove.index.tree import LEAF, STACK, Group

KINDS: dict[int, GraphKind] = {STACK: "cluster", LEAF: "leaf"}


def graph_id(group: Group) -> str:
    return f"g{group.number}"


def graph_of(group: Group, ids: list[str]) -> Graph:
    places = iter((group.drawing.places / UNIT).tolist())
    nodes = []
    for child in group.children:
        name, shown = graph_id(child), [ids[row] for row in child.representatives]
        nodes.append(Node(name, child.feature.photos, shown, name, *next(places)))
    for row, (x, y, size) in zip(group.rows.tolist(), places, strict=True):
        nodes.append(Node(ids[row], 1, [ids[row]], None, x, y, size))
    edges = list(zip(*group.drawing.edges.T.tolist(), strict=True))
    return Graph(graph_id(group), KINDS.get(group.level, "internal"), nodes, edges)


def node_link_data(graph: Graph) -> dict[str, Any]:
    names = [node.id for node in graph.nodes]
    return {
        "directed": False,
        "multigraph": False,
        "kind": graph.kind,
        "nodes": to_builtins(graph.nodes),
        "edges": [{"source": names[i], "target": names[j]} for i, j in graph.edges],
    }
