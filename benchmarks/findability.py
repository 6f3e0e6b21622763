"""Measure how well the map leads to a photo, how pure its leaves are, and how it is laid out.

A collection is a folder with a subfolder for each class, or an .npz with `vectors` and either
`paths` or, as in an export, `ids`.
"""

import argparse
import json
import statistics
import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from math import dist
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import numpy as np

from benchmarks.index_speed import clustered_vectors, ids_for
from benchmarks.screens import Screen, birch_screens, screens_of
from benchmarks.timing import JOBS, build_with_photogrove, print_table, run_command
from photogrove.index.arrays import Floats, Integers, squared_norms
from photogrove.index.graph import Graph
from photogrove.index.index import Index

BUILDS = 20
SEARCHES = 500
ADDED = 10
FILL_COUNTS = 1000, 2501, 20_000, 125_001


class Collection(NamedTuple):
    name: str
    classes: list[str]
    vectors: Floats
    threshold: float


def load(source: Path, descriptor: str) -> Collection:
    if source.is_file():
        with np.load(source) as arrays:
            paths, vectors = arrays["paths" if "paths" in arrays else "ids"], arrays["vectors"]
        return Collection(source.stem, _folders(paths), vectors, 0)
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        build_with_photogrove(source, work, JOBS, "--descriptor", descriptor)
        for kind in ("json", "npz"):
            places = work / "site", "--state", work / "state", "-o", work / f"export.{kind}"
            run_command("photogrove", "export", *places, "--format", kind)
        export = json.loads((work / "export.json").read_bytes())
        with np.load(work / "export.npz") as arrays:
            ids, vectors = arrays["ids"].tolist(), arrays["vectors"]
    path_of = {photo["id"]: photo["paths"][0] for photo in export["photos"]}
    classes = _folders(map(path_of.__getitem__, ids))
    threshold = export["settings"]["threshold"]
    return Collection(f"{source.name}, `{descriptor}`", classes, vectors, threshold)


def _folders(paths: Iterable[str]) -> list[str]:
    return [PurePosixPath(path).parent.name for path in paths]


def wrong_turns(root: Screen, vectors: Floats) -> float:
    """The screens that a visitor opens in vain, on average, before the leaf with a given photo.

    Of all the groups seen so far, the visitor opens the one with the most similar representative.
    """
    wasted, targets = 0, np.random.default_rng(0).permutation(len(vectors))[:SEARCHES].tolist()
    for target in targets:
        distances = squared_norms(vectors - vectors[target])
        screen, unopened = root, list[tuple[float, Screen]]()
        while screen.children or target not in screen.photos:
            unopened += [(distances[c.representatives].min(), c) for c in screen.children]
            unopened.sort(key=lambda pair: -pair[0])
            screen = unopened.pop()[1]
            wasted += target not in screen.photos
    return wasted / len(targets)


def tree_figures(root: Screen, collection: Collection) -> list[float]:
    leaves = [Counter(collection.classes[row] for row in leaf.photos) for leaf in root.leaves()]
    purity = sum(max(leaf.values()) for leaf in leaves) / len(root.photos)
    return [wrong_turns(root, collection.vectors), purity, len(leaves), len(root.children)]


def layout_figures(graph: Graph[str]) -> tuple[float, float]:
    """The share of a 16:10 window that squares cover, and the edge length ratio."""
    centres = [(node.x, node.y) for node in graph.nodes]
    halves = np.array([[node.size / 2] for node in graph.nodes])
    extent = (centres + halves).max(0) - (centres - halves).min(0)
    window = 16 * 10 * (extent / (16, 10)).max() ** 2
    edges = statistics.mean(dist(centres[i], centres[j]) for i, j in graph.edges)
    pairs = statistics.mean(dist(*pair) for pair in combinations(centres, 2))
    return sum(node.size**2 for node in graph.nodes) / window, edges / pairs


def indexed(collection: Collection, batches: Iterable[Integers], tree: str = "refined") -> Index:
    index = Index(threshold=collection.threshold, tree=tree)
    for rows in batches:
        index.add(map(str, rows), collection.vectors[rows])
    return index


def shuffles(collection: Collection, count: int) -> list[Integers]:
    return [
        np.random.default_rng(seed).permutation(len(collection.vectors)) for seed in range(count)
    ]


def tree_rows(collection: Collection, orders: int) -> Iterator[list[object]]:
    def grown(order: Integers) -> Index:
        by_class = order[np.argsort(np.array(collection.classes)[order], kind="stable")]
        return indexed(collection, np.array_split(by_class, BUILDS))

    methods = {
        "`refined`": lambda order: screens_of(indexed(collection, [order])),
        f"`refined`, in {BUILDS} builds": lambda order: screens_of(grown(order)),
        "`paper`": lambda order: screens_of(indexed(collection, [order], "paper")),
        "scikit-learn": lambda order: birch_screens(collection.vectors, order.tolist()),
    }
    for name, method in methods.items():
        runs = [tree_figures(method(order), collection) for order in shuffles(collection, orders)]
        turns, purity, leaves, first = np.median(runs, 0)
        purity = f"{purity:.3f}" if len(set(collection.classes)) > 1 else ""
        yield [collection.name, name, f"{turns:.2f}", purity, f"{leaves:.0f}", f"{first:.0f}"]


def layout_row(collection: Collection, orders: int) -> list[object]:
    layouts, unchanged = [], []
    for order in shuffles(collection, orders):
        index = indexed(collection, [order[ADDED:]])
        before = {graph.id: graph for graph in index.graphs()}
        layouts += [layout_figures(g) for g in before.values() if 10 <= len(g.nodes) <= 50]
        index.add(map(str, order[:ADDED]), collection.vectors[order[:ADDED]])
        unchanged.append(statistics.mean(before.get(g.id) == g for g in index.graphs()))
    covered, ratio = np.median(layouts, 0)
    return [collection.name, f"{covered:.2f}", f"{ratio:.2f}", f"{np.median(unchanged):.0%}"]


def fill_rows(counts: Iterable[int]) -> Iterator[list[object]]:
    for count in counts:
        vectors, index = clustered_vectors(count, 80), Index()
        ids = ids_for(vectors)
        index.add(ids, vectors)
        row: list[object] = [f"{count:,}"]
        for leaving in ([], ids[::2]):
            index.remove(leaving)
            sizes = np.array([len(graph.nodes) for graph in index.graphs()])
            row += [sizes[-1], f"{(sizes >= 6).mean():.0%}"]
        yield row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("collections", nargs="+", type=Path)
    parser.add_argument("--descriptors", nargs="+", default=["visual"], help="for folders")
    parser.add_argument("--orders", type=int, default=5, help="shuffles to take the median of")
    options = parser.parse_args()
    collections = [
        load(source, descriptor)
        for source in options.collections
        for descriptor in options.descriptors[: 1 if source.is_file() else None]
    ]
    headings = ["photos", "tree", "wrong turns", "purity", "leaves", "first screen"]
    print_table(headings, (row for each in collections for row in tree_rows(each, options.orders)))
    headings = ["photos", "frame covered", "edge length ratio", f"graphs unchanged by {ADDED} more"]
    print_table(headings, (layout_row(each, options.orders) for each in collections))
    headings = ["first screen", "nodes of 6 or more"]
    headings = ["synthetic vectors", *headings, *(f"{each}, half removed" for each in headings)]
    print_table(headings, fill_rows(FILL_COUNTS))


if __name__ == "__main__":
    main()
