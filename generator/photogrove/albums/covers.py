"""Covers that are typical of their photos, sharp and well exposed."""

from collections.abc import Iterator, Sequence

import numpy as np

from photogrove.albums.runs import Features, Floats, Rows, flatten

_BATCH = 1024
_TYPICALITY = 0.5
"""What lying twice as far from the centre as the average photo costs, in units of quality."""


def choose_covers(groups: Sequence[Rows], merit: Floats, vectors: Features) -> list[int]:
    """For each group, the photo that best joins `merit` (0 to 1) with nearness to its centre."""
    covers = [0] * len(groups)
    for numbers, members in _batches(groups, merit):
        matrix = vectors(flatten(members)).reshape(*np.shape(members), -1)
        offsets = matrix - matrix.mean(axis=1, keepdims=True)
        distance = np.sqrt(np.vecdot(offsets, offsets), dtype=np.float64)
        distance /= np.maximum(distance.mean(axis=1, keepdims=True), np.finfo(float).tiny)
        # Rounded, so that the last bit of a sum never chooses between equals.
        best = (merit[np.array(members)] - _TYPICALITY * distance).round(4).argmax(axis=1)
        for number, rows, place in zip(numbers, members, best.tolist(), strict=True):
            covers[number] = rows[place]
    return covers


def _batches(groups: Sequence[Rows], merit: Floats) -> Iterator[tuple[list[int], list[Rows]]]:
    """Groups of one length together, with their numbers. A huge group sends its best photos."""
    by_length: dict[int, list[int]] = {}
    for number, rows in enumerate(groups):
        if len(rows) > _BATCH:
            best = np.argsort(-merit[rows], kind="stable")[:_BATCH]
            yield [number], [[rows[place] for place in best.tolist()]]
        else:
            by_length.setdefault(len(rows), []).append(number)
    for length, numbers in by_length.items():
        step = _BATCH // length
        for start in range(0, len(numbers), step):
            batch = numbers[start : start + step]
            yield batch, [groups[number] for number in batch]
