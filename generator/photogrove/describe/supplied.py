"""The user's own descriptors, joined to the photos."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from photogrove.describe.vector_files import VectorRows, read_vector_rows
from photogrove.errors import UsageError
from photogrove.metadata.naming import PhotoFinder

_UNKNOWN, _AMBIGUOUS = -1, -2
_NAMED = 3
# Copies of one file may have been described in different batches, and so rounded differently.
_ROUNDING = 1e-3

Rows = NDArray[np.intp]


@dataclass(frozen=True)
class Supplied:
    vectors: NDArray[np.float32]
    """(photos, d), in the order of the photos."""
    warnings: list[str]


def read_vectors(file: Path, photos: Mapping[str, Sequence[str]]) -> Supplied:
    """One vector for each photo id, which `photos` maps to its relative paths; or UsageError."""
    rows = read_vector_rows(file)
    owners = _find_owners(rows.names, photos)
    used = np.flatnonzero(owners >= 0)
    chosen = np.full(len(photos), len(owners))
    np.minimum.at(chosen, owners[used], used)

    problems = [
        *_unreadable(rows, used),
        *_conflicting(rows, used, chosen[owners[used]]),
        *_missing(rows, owners, photos, np.flatnonzero(chosen == len(owners))),
    ]
    if problems:
        raise UsageError(f"{file}: {'; '.join(problems)}")
    extra = _name_some(np.flatnonzero(owners < 0), rows.label)
    warnings = [f"{file}: rows that name no one photo are left out: {extra}"] if extra else []
    return Supplied(rows.vectors[chosen], warnings)


def _find_owners(names: Sequence[str], photos: Mapping[str, Sequence[str]]) -> Rows:
    """For each row, the number of the photo that it names."""
    numbers = {path: number for number, paths in enumerate(photos.values()) for path in paths}
    finder = PhotoFinder(numbers)

    def owner(name: str) -> int:
        found = {numbers[path] for path in finder.find(name)}
        return _AMBIGUOUS if len(found) > 1 else max(found, default=_UNKNOWN)

    return np.fromiter(map(owner, names), np.intp, len(names))


def _unreadable(rows: VectorRows, used: Rows) -> Iterator[str]:
    def explain(row: int) -> str:
        return f"{rows.label(row)} {rows.faults.get(row, 'has a number that is not finite')}"

    if len(bad := np.intersect1d(used, np.flatnonzero(~np.isfinite(rows.vectors).all(axis=1)))):
        yield _name_some(bad, explain)


def _conflicting(rows: VectorRows, used: Rows, firsts: Rows) -> Iterator[str]:
    """`firsts` holds, for each used row, the first row that names the same photo."""
    repeats, firsts = used[used != firsts], firsts[used != firsts]
    first, again = rows.vectors[firsts], rows.vectors[repeats]
    with np.errstate(over="ignore", invalid="ignore"):
        differ = np.abs(again - first).max(axis=1) > _ROUNDING * np.abs(first).max(axis=1)
    if differ.any():
        pairs = _name_some(
            np.flatnonzero(differ),
            lambda at: f"{rows.label(firsts[at])} against {rows.label(repeats[at])}",
        )
        yield f"one photo has different vectors: {pairs}"


def _missing(
    rows: VectorRows, owners: Rows, photos: Mapping[str, Sequence[str]], missing: Rows
) -> Iterator[str]:
    if not len(missing):
        return
    paths = list(photos.values())
    yield f"no vector for {_name_some(missing, lambda number: repr(paths[number][0]))}"
    # The rows that were meant for those photos are probably among these.
    if ambiguous := _name_some(np.flatnonzero(owners == _AMBIGUOUS), rows.label):
        yield f"several photos are called {ambiguous}, so add their folders"
    elif unknown := _name_some(np.flatnonzero(owners == _UNKNOWN), rows.label):
        yield f"no photo is called {unknown}"


def _name_some(numbers: Rows, name: Callable[[int], str]) -> str:
    named = ", ".join(map(name, numbers[:_NAMED].tolist()))
    return f"{named} and {len(numbers) - _NAMED:,} more" if len(numbers) > _NAMED else named
