"""The index of Rayar, Barrat, Bouali and Venturini: a CF-tree with a graph in every node.

docs/map.md says how it works, and where it departs from the paper.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Self, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from photogrove.collector import collector_paused
from photogrove.errors import UsageError
from photogrove.index import paper
from photogrove.index.arrays import Floats, Integers
from photogrove.index.checks import checked_vectors, distinct_ids, listed_ids
from photogrove.index.crossings import Crossings
from photogrove.index.graph import Graph, Label
from photogrove.index.refined import upkeep
from photogrove.index.refresh import refresh, refresh_features
from photogrove.index.screens import graph_id, graph_of, node_link_data
from photogrove.index.settings import checked_settings
from photogrove.index.stacks.stacks import remove_photos, stack_photos
from photogrove.index.storage import Arrays, tree_from_arrays, tree_to_arrays
from photogrove.index.table import NOWHERE, PhotoTable
from photogrove.index.tree import LEAF, STACK, Tree


class Index:
    """A tree of photos by likeness. Each change leaves all its graphs and layouts current.

    `branching` and `leaf_size` bound the entries of internal nodes and of leaves. A photo within
    `threshold` of a leaf entry's centroid joins that entry. `tree` is `refined`, or `paper` for
    one pass of BIRCH. A bad argument raises `UsageError`, and changes nothing.
    """

    def __init__(
        self,
        branching: int = 50,
        leaf_size: int = 50,
        threshold: float = 0.0,
        tree: str = "refined",
    ) -> None:
        settings = checked_settings(branching, leaf_size, threshold, tree)
        self._tree = Tree(settings, PhotoTable([], np.empty((0, 0), np.float32)))

    def __len__(self) -> int:
        return self._tree.root.feature.photos

    def __contains__(self, photo: object) -> bool:
        return photo in self._tree.photos.row_of

    @property
    def ids(self) -> list[str]:
        """The photos, in order of arrival."""
        return list(self._tree.photos.row_of)

    @property
    def root(self) -> str:
        """The id of the first screen's graph."""
        return graph_id(self._tree.root)

    @property
    def settings(self) -> dict[str, Any]:
        return self._tree.settings._asdict()

    def vectors(self, ids: Iterable[str]) -> Floats:
        """A copy of some photos' vectors: float32, unless any were added in double precision."""
        photos = self._tree.photos
        return photos.vectors.take(photos.rows(listed_ids(ids)), 0)

    def add(self, ids: Iterable[str], vectors: ArrayLike) -> None:
        """Add photos, given their ids and an (n, d) array."""
        listed, points, photos = distinct_ids(ids), checked_vectors(vectors), self._tree.photos
        if len(listed) != len(points):
            raise UsageError(f"there are {len(listed)} ids, but {len(points)} vectors")
        if not listed:
            return
        if len(self) and points.shape[1] != photos.vectors.shape[1]:
            given, held = points.shape[1], photos.vectors.shape[1]
            raise UsageError(f"the vectors have {given} dimensions, but the index has {held}")
        if (known := next(filter(photos.row_of.__contains__, listed), None)) is not None:
            raise UsageError(f"the id {known!r} is already in the index")
        self._settle(photos.append(listed, points))

    def remove(self, ids: Iterable[str]) -> None:
        listed, photos = distinct_ids(ids), self._tree.photos
        if not listed:
            return
        evicted = remove_photos(self._tree, photos.rows(listed))
        for photo in listed:
            del photos.row_of[photo]
        self._settle(evicted)
        if len(self) < len(photos.ids) / 2:  # give back the memory of the holes
            self._tree = tree_from_arrays(self.to_arrays(), self.vectors(self.ids))

    def graphs(self) -> Iterator[Graph[str]]:
        """Every screen of the map, children before parents."""
        ids = self._tree.photos.ids
        return (graph_of(group, ids, ids) for group in self._tree.root.descendants())

    def linked_graphs(
        self, labels: Mapping[str, Label]
    ) -> Iterator[tuple[Graph[Label], list[list[Label]]]]:
        """The same with a label for each photo, and for each node of a leaf, its like elsewhere.

        With the graphs' edges, these links lead from any photo to any other.
        """
        ids, crossings = self._tree.photos.ids, Crossings(self._tree)
        by_row = cast("list[Label]", list(map(labels.get, ids)))  # no graph refers to a hole
        for group in self._tree.root.descendants():
            links = crossings.links(group) if group.level == LEAF else []
            yield graph_of(group, ids, by_row), [[*map(by_row.__getitem__, rows)] for rows in links]

    def export(self) -> dict[str, Any]:
        """The settings, the root's id, and each graph in networkx's node-link form."""
        return {
            "settings": self.settings,
            "root": self.root,
            "graphs": node_link_data(self.graphs()),
        }

    def to_arrays(self) -> dict[str, NDArray[Any]]:
        """All of the index but its vectors, as arrays that need no pickle."""
        return tree_to_arrays(self._tree)

    @classmethod
    def from_arrays(cls, arrays: Arrays, vectors: Floats) -> Self:
        """Undo `to_arrays`. The vectors, in the order of `arrays["ids"]`, are not copied.

        Any further rows are room for photos that are added later.
        """
        index = cls()
        index._tree = tree_from_arrays(arrays, np.asarray(vectors))
        return index

    @collector_paused()
    def _settle(self, rows: Integers) -> None:
        """Find places for the photos that have none, and bring all that changed up to date."""
        tree = self._tree
        if len(rows):
            refresh_features(tree, [group for group in tree.changed if group.level == STACK])
            stack_photos(tree, rows)
        stacks = [group for group in tree.changed if group.level == STACK]
        refresh(tree, stacks)
        new_stacks = [stack.representatives[0] for stack in stacks if stack.parent is None]
        lone = rows[tree.photos.home[rows] == NOWHERE]
        faces = np.sort(np.concatenate([lone, np.array(new_stacks, np.intp)]))
        (paper if tree.settings.tree == "paper" else upkeep).grow(tree, faces)
        refresh(tree, list(tree.changed))
        tree.changed.clear()
