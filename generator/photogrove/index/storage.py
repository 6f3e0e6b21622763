"""The tree as plain arrays. Later releases must open them; docs/map.md describes them."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from photogrove.errors import UsageError
from photogrove.index.arrays import Floats, split
from photogrove.index.feature import ClusterFeature
from photogrove.index.settings import TreeSettings, checked_settings
from photogrove.index.table import NOWHERE, PhotoTable
from photogrove.index.tree import STACK, Drawing, Group, Tree

Arrays = Mapping[str, NDArray[Any]]


def tree_to_arrays(tree: Tree) -> dict[str, NDArray[Any]]:
    groups = list(tree.root.descendants())
    present = tree.photos.home[: len(tree.photos.ids)] != NOWHERE
    rows_before = np.concatenate([[0], np.cumsum(present)]).astype(np.int32)  # closes the holes
    shown = [row for group in groups for row in group.representatives]
    links = list(map(tree.kept_links, groups))
    return {
        **{name: np.array(value) for name, value in tree.settings._asdict().items()},
        "next_number": np.array(tree.next_number),
        "ids": np.array(list(tree.photos.row_of), str),
        "groups": np.array(
            [
                (
                    group.number,
                    group.level,
                    group.feature.photos,
                    group.churn,
                    len(group.children),
                    len(group.rows),
                    len(group.representatives),
                    len(group.drawing.edges),
                    len(linked),
                )
                for group, linked in zip(groups, links, strict=True)
            ],
            np.int64,
        ),
        "means": np.array([group.feature.mean for group in groups]),
        "scatters": np.array([group.feature.scatter for group in groups]),
        "rows": rows_before[np.concatenate([group.rows for group in groups])],
        "representatives": rows_before[shown],
        "places": np.concatenate([group.drawing.places for group in groups]),
        "edges": np.concatenate([group.drawing.edges for group in groups]),
        "links": rows_before[np.concatenate(links)],
    }


def tree_from_arrays(arrays: Arrays, vectors: Floats) -> Tree:
    try:
        return _restore(arrays, vectors)
    except (KeyError, IndexError, TypeError, ValueError) as error:
        raise UsageError(f"the arrays do not describe an index: {error}") from error


def _restore(arrays: Arrays, vectors: Floats) -> Tree:
    settings = checked_settings(*(arrays[name].item() for name in TreeSettings._fields))
    photos = PhotoTable(arrays["ids"].tolist(), vectors)
    numbers, levels, counts, churns, children, loose, shown, edges, links = arrays["groups"].T
    rows, means = arrays["rows"].astype(np.intp), arrays["means"]
    if len(vectors) < len(photos.ids) or (len(photos.ids) and vectors.shape[1:] != means.shape[1:]):
        raise ValueError("the vectors are of another shape")
    photos.home[rows] = np.repeat(numbers, loose)
    photos.stacked[rows] = np.repeat(levels == STACK, loose)
    if len(rows) != len(photos.ids) or NOWHERE in photos.home[: len(rows)]:
        raise ValueError("the tree does not hold each photo once")

    lengths = {"representatives": shown, "places": children + loose, "edges": edges, "links": links}
    if short := [name for name, each in lengths.items() if len(arrays[name]) != each.sum()]:
        raise ValueError(f"{short[0]} has the wrong length")

    tree, orphans = Tree(settings, photos), list[Group]()
    for number, level, churn, linked, width, own, chosen, feature, places, graph in zip(
        numbers.tolist(),
        levels.tolist(),
        churns.tolist(),
        split(arrays["links"], links),
        children.tolist(),
        split(rows, loose),
        split(arrays["representatives"], shown),
        map(ClusterFeature, counts.tolist(), means, arrays["scatters"].tolist()),
        split(arrays["places"], children + loose),
        split(arrays["edges"], edges),
        strict=True,
    ):
        members = [orphans.pop() for _ in range(width)][::-1]
        group = tree.groups[number] = Group(
            number, level, None, members, own, feature, chosen.tolist()
        )
        group.drawing = Drawing(group.keys(), places, graph)
        group.churn, group.links = churn, linked
        group.entries = 0 if level == STACK else len(own)
        for child in members:
            child.parent = group
            group.entries += child.entries or 1
        orphans.append(group)
    (tree.root,) = orphans
    tree.next_number = int(arrays["next_number"])
    return tree
