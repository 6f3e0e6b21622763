"""Set a large graph in rows, in time that grows little faster than its size."""

import numpy as np

from photogrove.index.arrays import Floats, Integers, positions_by_label
from photogrove.index.layout.packing import FRAME, SIDE

SMOOTHING = np.geomspace(200, 2, 20).astype(int)
"""How often nodes move towards their neighbours before each deal: long folds come out first."""


def in_rows(edges: Integers, old: Floats, *, familiar: bool) -> tuple[Floats, float]:
    """(m, 2) positions and the squares' side. A `familiar` graph keeps near its `old` positions."""
    rows = _Rows(len(old))
    ends, others = np.concatenate([edges, edges[:, ::-1]]).T
    degrees = np.bincount(ends)

    def among_neighbours(positions: Floats) -> Floats:
        sums = [np.bincount(ends, axis[others]) for axis in positions.T]
        return np.stack(sums, 1) / degrees[:, None]

    def edge_length(positions: Floats) -> float:
        return float(np.hypot(*(positions[ends] - positions[others]).T).sum())

    if familiar:
        start = np.where(np.isnan(old), among_neighbours(np.nan_to_num(old)), old)
        return rows.dealt(start), rows.side
    neighbours = [others[at].tolist() for at in positions_by_label(ends, len(old))]
    best = positions = rows.winding(_depth_first(neighbours, int(degrees.argmin())))
    for steps in SMOOTHING:
        for _ in range(steps):
            positions = (positions + among_neighbours(positions)) / 2
        positions = rows.dealt(positions)
        best = min(best, positions, key=edge_length)
    return best, rows.side


def _depth_first(neighbours: list[list[int]], start: int) -> list[int]:
    """An order in which most nodes follow a neighbour; a time-lapse comes out in sequence."""
    visited: dict[int, None] = {}
    waiting = [start]
    while waiting:
        if (node := waiting.pop()) not in visited:
            visited[node] = None
            waiting += neighbours[node]
    return list(visited)


class _Rows:
    def __init__(self, size: int) -> None:
        count = max(1, round(np.sqrt(size * FRAME[1] / FRAME[0])))
        self.row = np.arange(size) * count // size
        lengths = np.bincount(self.row)
        column = np.arange(size) - (np.cumsum(lengths) - lengths / 2)[self.row] + 0.5
        pitch = min(FRAME[0] / lengths.max(), FRAME[1] / count)
        self.slots: Floats = np.stack([column, self.row + 0.5 - count / 2], 1) * pitch
        self.side = float(SIDE * pitch)

    def winding(self, order: list[int]) -> Floats:
        positions = np.empty_like(self.slots)
        positions[order] = self.slots
        positions[order, 0] *= 1 - self.row % 2 * 2
        return positions

    def dealt(self, positions: Floats) -> Floats:
        """Give each node a slot, keeping their order down and across."""
        downwards = np.argsort(positions[:, 1], kind="stable")
        dealt = np.empty_like(self.slots)
        dealt[downwards[np.lexsort((positions[downwards, 0], self.row))]] = self.slots
        return dealt
