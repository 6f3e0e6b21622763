"""The exact relative neighbourhood graph (Toussaint 1980).

Points i and j are joined unless a witness k is closer to both than they are to each other. The
definition joins every pair of identical points, so here a tie goes to the pair whose row numbers
are closer: identical points form a path. The graph still holds a minimum spanning tree.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from photogrove.index.arrays import BLOCK, Floats, Integers, blocks, split, squared_norms
from photogrove.index.checks import checked_vectors

TIE_BITS = 24
"""The low bits of a squared distance that give way to the tie-break; 28 bits of precision stay."""
ROUNDING = 1e-14
"""The error of a squared distance from a matrix product, as a share of the squared norms."""
LARGEST_TABLE = 6000
"""Up to this many points, all distances are kept; beyond it they are worked out as needed."""
FEWEST_ROWS = 32
"""A product of fewer rows than this waits for memory."""
NEVER = np.iinfo(np.int64).max

Lengths = Callable[[Integers], Integers]
"""From some points' numbers to a row of ordered lengths for each."""


def neighbourhood_graph(vectors: ArrayLike) -> Integers:
    """The relative neighbours among (n, d) vectors, as sorted (edges, 2) row numbers, i < j."""
    points = checked_vectors(vectors).astype(float)
    return neighbourhood_graphs(points[None])[0].astype(np.intp)


def neighbourhood_graphs(points: Floats) -> list[Integers]:
    """The edges of each of b graphs of m points: (b, m, d), in double precision."""
    graphs, size, _ = points.shape
    if size < 3:
        return [np.array([[0, 1]], np.int32)[: max(size - 1, 0)]] * graphs
    measure = _Ruler(points)
    if size > LARGEST_TABLE:
        return [extend_graph(one, np.empty((0, 2), np.int32), 0) for one in points]
    table = np.empty((graphs, size, size), np.int64)
    for rows in blocks(size, graphs * size):
        table[:, rows] = measure(rows)
    flat = table.reshape(-1, size)
    edges = _edges_to_earlier(np.arange(len(flat)), size, lambda rows: flat.take(rows, 0))
    lengths = np.bincount(edges[:, 0] // size, minlength=graphs)
    return split((edges % size).astype(np.int32), lengths)


def extend_graph(points: Floats, edges: Integers, known: int) -> Integers:
    """Update `edges`, the graph of the first `known` of (m, d) points, to the graph of all.

    New points only ever remove old edges, by being their witnesses, and add edges of their own.
    """
    measure, size = _Ruler(points[None]), len(points)
    first, second = edges.T
    lengths = _rounded(squared_norms(points[first] - points[second])) | (second - first)
    newcomers, kept = np.arange(known, size), np.ones(len(edges), bool)
    for block in blocks(len(newcomers) if len(edges) else 0, len(edges)):
        witnesses = measure(newcomers[block])[0]
        kept &= (np.maximum(witnesses[:, first], witnesses[:, second]) >= lengths).all(0)
    added = _edges_to_earlier(newcomers, size, lambda rows: measure(rows)[0])
    return _sorted(np.concatenate([edges[kept], added])).astype(np.int32)


def _edges_to_earlier(points: Integers, size: int, lengths: Lengths) -> Integers:
    """The edges from `points` to earlier points of their graphs; graph g starts at g * size.

    Each round tests a point's closest remaining candidate against every witness, then uses that
    candidate as a witness against the others. It rules out half or more, so rounds are few.
    """
    found = [np.empty((0, 2), np.intp)]
    for block in blocks(len(points), min(4 * size, BLOCK // FEWEST_ROWS)):
        ends = points[block]
        own = lengths(ends)
        candidates = np.where(np.arange(size) < (ends % size)[:, None], own, NEVER)
        while True:
            closest = candidates.argmin(1)
            length = candidates[np.arange(len(ends)), closest]
            left = np.flatnonzero(length < NEVER)
            if not len(left):
                break
            if len(left) < len(ends):
                ends, closest, length = ends[left], closest[left], length[left]
                own, candidates = own.take(left, 0), candidates.take(left, 0)
            others = ends - ends % size + closest
            theirs = lengths(others)
            joined = ~(np.maximum(own, theirs) < length[:, None]).any(1)
            found.append(np.stack([others[joined], ends[joined]], 1))
            beaten = np.maximum(theirs, length[:, None], out=theirs) < own
            candidates |= np.multiply(beaten, NEVER, out=theirs)
            candidates[np.arange(len(ends)), closest] = NEVER
    return _sorted(np.concatenate(found))


def _sorted(edges: Integers) -> Integers:
    return edges[np.argsort((edges[:, 0].astype(np.int64) << 32) | edges[:, 1])]


def _rounded(squared: Floats) -> Integers:
    """Turn squared distances, in place, into integers of the same order with the low bits free."""
    bits = squared.view(np.int64)  # positive floats sort as their bits do
    bits += 1 << (TIE_BITS - 1)
    bits &= -1 << TIE_BITS
    return bits


class _Ruler:
    """Measures from chosen rows of (b, m, d) points to all points of the same graph.

    A pair must get the same length whichever way it is measured, or ties could cut the graph.
    So where the fast product leaves the rounding in doubt, the difference is taken directly.
    """

    def __init__(self, points: Floats) -> None:
        self.points = points
        self.centred = points - points[:, :1]
        self.norms = squared_norms(self.centred)

    def __call__(self, rows: slice | Integers) -> Integers:
        numbers = np.arange(self.points.shape[1])
        chosen = numbers[rows]
        scale = self.norms[:, rows, None] + self.norms[:, None, :]
        squared = (-2 * self.centred[:, rows]) @ self.centred.swapaxes(1, 2)
        squared += scale
        scale *= ROUNDING
        lengths = _rounded(squared + scale)
        doubtful = lengths != _rounded(np.subtract(squared, scale, out=squared))
        doubtful[:, np.arange(len(chosen)), chosen] = False
        graph, row, column = np.unravel_index(np.flatnonzero(doubtful), doubtful.shape)
        for block in blocks(len(graph), self.points.shape[2]):
            g, i, j = graph[block], row[block], column[block]
            gaps = self.points[g, chosen[i]] - self.points[g, j]
            lengths[g, i, j] = _rounded(squared_norms(gaps))
        lengths[:, np.arange(len(chosen)), chosen] = 0
        lengths |= np.abs(chosen[:, None] - numbers)
        return lengths
