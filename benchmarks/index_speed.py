"""Time the index beside scikit-learn's BIRCH, and at the sizes of the paper's Table 1."""

import argparse
import multiprocessing
import statistics
import sys
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from benchmarks.timing import median_seconds, print_table
from photogrove.index.arrays import Floats, blocks
from photogrove.index.index import Index

PAPER_SECONDS = {(1000, 192): 3, (25_000, 192): 100, (1_000_000, 80): 33_782}


def clustered_vectors(count: int, dimensions: int) -> Floats:
    """Overlapping Gaussian clusters of about 500, in random order."""
    rng = np.random.default_rng(0)
    centres = 2 * rng.standard_normal((max(10, count // 500), dimensions), np.float32)
    vectors = rng.standard_normal((count, dimensions), np.float32)
    for block in blocks(count, dimensions):
        vectors[block] += centres[rng.integers(len(centres), size=len(vectors[block]))]
    return vectors


def ids_for(vectors: Floats) -> list[str]:
    return [f"{row:016x}" for row in range(len(vectors))]


def race(count: int, repeats: int) -> Iterator[list[object]]:
    from sklearn.cluster import Birch

    vectors = clustered_vectors(count, 80)
    ids = ids_for(vectors)

    def ours(tree: str) -> object:
        index = Index(tree=tree)
        index.add(ids, vectors)
        return index.export()

    birch = Birch(threshold=1e-5, branching_factor=50, n_clusters=None, compute_labels=False)
    peer = "scikit-learn's Birch, the bare tree"
    contenders = {
        peer: lambda: birch.fit(vectors),
        "`add` and `export()`": lambda: ours("refined"),
        'the same with `tree="paper"`': lambda: ours("paper"),
    }
    seconds = median_seconds(contenders, repeats)
    for name, taken in seconds.items():
        yield [name, f"{taken:.2f}", f"{seconds[peer] / taken:.1f}"]


def time_add(shape: tuple[int, int], real: Path | None) -> tuple[float, int]:
    """Seconds, and the peak bytes of this process, the caller's vectors included."""
    import resource  # not on Windows, where the tests import this module

    vectors = np.load(real)["vectors"] if real else clustered_vectors(*shape)
    ids, start = ids_for(vectors), time.perf_counter()
    Index().add(ids, vectors)
    seconds, peak = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return seconds, peak if sys.platform == "darwin" else 1024 * peak


def scaling(largest: int, repeats: int, wang: Path | None) -> Iterator[list[object]]:
    shapes = [(1000, 192), (25_000, 192), (largest // 10, 80), (largest, 80)]
    medians = {}
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        for shape in shapes:
            real = wang if shape == shapes[0] else None
            times, peaks = zip(
                *pool.map(time_add, [shape] * repeats, [real] * repeats), strict=True
            )
            medians[shape] = statistics.median(times)
            growth = f"{medians[shape] / medians[shapes[2]]:.1f}" if shape == shapes[3] else ""
            yield [
                f"{shape[0]:,} x {shape[1]}, {'Wang' if real else 'synthetic'}",
                f"{medians[shape]:.2f}",
                growth,
                f"{max(peaks) / 1e6:,.0f}",
                f"{PAPER_SECONDS[shape]:,}" if shape in PAPER_SECONDS else "",
            ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--race", type=int, default=200_000, help="vectors in the race")
    parser.add_argument("--largest", type=int, default=1_000_000, help="vectors in the last row")
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--wang", type=Path, help="an .npz with Wang's 1,000 x 192 `vectors`")
    options = parser.parse_args()
    # Linux counts a parent's peak in its children's, so this goes first.
    headings = ["vectors", "`add`, s", "times the row above", "peak MB", "the paper, s"]
    print_table(headings, scaling(options.largest, options.repeats, options.wang))
    headings = [f"{options.race:,} x 80, synthetic", "s", "times as fast"]
    print_table(headings, race(options.race, options.repeats))


if __name__ == "__main__":
    main()
