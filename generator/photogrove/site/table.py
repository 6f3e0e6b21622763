"""Lists of any length, stored as trees of small files. static/js/data/table.js reads them.

A list is cut where its rows say so, not at fixed counts, and a branch holds counts rather than
positions. So a new row rewrites one file at each level, and moves nothing else.
"""

from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
from msgspec import Struct
from numpy.lib.stride_tricks import sliding_window_view
from xxhash import xxh32_intdigest

from photogrove.site.store import Store

_BRANCHES_PER_FILE = 256

Span = tuple[int, int]


class Branch(Struct, array_like=True, gc=False):
    file: str
    rows: int
    weight: int
    """The sum of its rows' weights, such as the photos of so many albums."""
    last_key: str


class Table(NamedTuple):
    top: Branch
    height: int
    """How many files of branches lie on the way to a row."""


def cut(names: Sequence[str], size: int) -> list[Span]:
    """Spans of about `size` rows, which distinct `names` identify.

    A span starts at each row whose name has the least hash within `size / 2` rows on either side.
    That depends on those rows alone, and gives spans of more even length than a threshold would.
    """
    count, reach = len(names), size // 2
    if count <= 2 * reach:
        return [(0, count)] if count else []
    hashes = np.fromiter(map(xxh32_intdigest, map(str.encode, names)), np.uint32, count)
    # Only the least of a block can be the least of a window that covers the block.
    blocks = hashes[: count - count % reach].reshape(-1, reach)
    least = blocks.argmin(axis=1) + reach * np.arange(len(blocks))
    least = least[(least >= reach) & (least < count - reach)]
    windows = sliding_window_view(hashes, 2 * reach + 1)[least - reach]
    return list(pairwise([0, *least[windows.argmin(axis=1) == reach].tolist(), count]))


def key_order(key: str) -> bytes:
    """Sorts keys as JavaScript compares them. ASCII keys need no help."""
    return key.encode("utf-16-be")


def write_table(
    store: Store,
    rows: Iterable[object],
    spans: Iterable[Span],
    *,
    keys: Sequence[str] = (),
    weights: Sequence[int] = (),
) -> Table:
    """Write `rows`, one file a span.

    To be found by key, rows start with their `keys`, which are sorted. To be found by weight, they
    have their `weights` in second place.
    """
    remaining = iter(rows)
    level = [
        Branch(
            store.add_data(list(islice(remaining, end - start))),
            end - start,
            sum(weights[start:end]),
            keys[end - 1] if keys else "",
        )
        for start, end in spans
    ]
    height = 0
    while len(level) > 1:
        spans = cut([branch.file for branch in level], _BRANCHES_PER_FILE)
        level = [_join(store, level[start:end]) for start, end in spans]
        height += 1
    return Table(level[0] if level else Branch("", 0, 0, ""), height)


def write_by_id(store: Store, rows: Iterable[tuple[Any, ...]], size: int) -> Table:
    """Write rows that start with distinct ASCII ids, about `size` to a file."""
    ordered = sorted(rows, key=itemgetter(0))
    ids = [row[0] for row in ordered]
    return write_table(store, ordered, cut(ids, size), keys=ids)


def _join(store: Store, branches: list[Branch]) -> Branch:
    return Branch(
        store.add_data(branches),
        sum(branch.rows for branch in branches),
        sum(branch.weight for branch in branches),
        branches[-1].last_key,
    )
