"""One screen of the map, as the index hands it out."""

from typing import Generic, Literal, TypeVar

from msgspec import Struct

GraphKind = Literal["internal", "leaf", "cluster"]
Label = TypeVar("Label")
"""What stands for a photo: its id, or whatever a caller has for it."""


class Node(Struct, Generic[Label], gc=False):
    id: str
    """The child graph's id, or the photo's where there is no child."""
    count: int
    representatives: list[Label]
    """min(7, count) distinct photos; the first is drawn."""
    child: str | None
    x: float
    y: float
    size: float
    """Centre and side of the square that holds the thumbnail."""


class Graph(Struct, Generic[Label], gc=False):
    id: str
    """`g` and a number. It stays with its tree node, and is never used for another."""
    kind: GraphKind
    """A tree node, `internal` or `leaf`; or `cluster`, the photos of one leaf entry."""
    nodes: list[Node[Label]]
    edges: list[tuple[int, int]]
    """The relative neighbourhood graph, as positions in `nodes`."""
