"""The index between builds: stored, loaded, and brought up to date with the photos."""

import io
from collections.abc import Sequence
from itertools import chain, repeat
from zipfile import BadZipFile

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from photogrove.index.index import Index
from photogrove.settings.options import TreeMethod
from photogrove.state.catalogue import Catalogue, DamagedStateError

SUPPLIED = "supplied"
"""The kind of the user's own vectors."""


class TreeSettings(Struct, frozen=True):
    """A stored tree is used again only where all of these are the same."""

    branching: int
    leaf_size: int
    threshold: float
    tree: TreeMethod
    descriptor: str
    kind: str
    """The descriptor with its version."""


def load_vectors(catalogue: Catalogue, kind: str, photos: Sequence[str]) -> NDArray[np.float32]:
    """(photos, dimensions)."""
    if not len(photos):
        return np.empty((0, 0), np.float32)
    rows = catalogue.vectors(kind, photos)
    try:
        first = next(rows)
        table = np.fromiter(chain([first], rows), f"V{len(first)}", len(photos))
    except (StopIteration, ValueError) as error:
        raise DamagedStateError from error
    return table.view("<f4").reshape(len(photos), -1)


def load_index(catalogue: Catalogue, kind: str) -> Index:
    try:
        with np.load(io.BytesIO(catalogue.blob("tree") or b"")) as stored:
            arrays = dict(stored)
    except (BadZipFile, EOFError, ValueError) as error:
        raise DamagedStateError from error
    return Index.from_arrays(arrays, load_vectors(catalogue, kind, arrays["ids"].tolist()))


def update_index(
    catalogue: Catalogue,
    settings: TreeSettings,
    photos: Sequence[str],
    supplied: NDArray[np.float32] | None,
) -> Index:
    """The stored tree, with just these photos. `supplied` has a row for each, in their order."""
    index = None
    if catalogue.result("settings", TreeSettings) == settings:
        index = load_index(catalogue, settings.kind)
        current = set(photos) if supplied is None else _unaltered(index, photos, supplied)
        gone = [photo for photo in index.ids if photo not in current]
        if len(gone) == len(index):
            index = None
        else:
            index.remove(gone)
    if index is None:
        index = Index(settings.branching, settings.leaf_size, settings.threshold, settings.tree)

    rows = [row for row, photo in enumerate(photos) if photo not in index]
    if added := [photos[row] for row in rows]:
        kind = settings.kind
        index.add(
            added, load_vectors(catalogue, kind, added) if supplied is None else supplied[rows]
        )
    return index


def store_index(catalogue: Catalogue, settings: TreeSettings, index: Index) -> None:
    stored = io.BytesIO()
    np.savez(stored, allow_pickle=False, **index.to_arrays())
    catalogue.store_blob("tree", stored.getvalue())
    catalogue.store_result("settings", settings)
    if settings.kind == SUPPLIED:  # ingest stores the other kinds
        vectors = map(np.ndarray.tobytes, index.vectors(index.ids).astype("<f4", copy=False))
        catalogue.store_vectors(zip(repeat(SUPPLIED), index.ids, vectors))


def _unaltered(index: Index, photos: Sequence[str], supplied: NDArray[np.float32]) -> set[str]:
    """The photos that the index holds with the very vector that is now supplied."""
    rows = [row for row, photo in enumerate(photos) if photo in index]
    stored = index.vectors([photos[row] for row in rows])
    if not rows or stored.shape[1] != supplied.shape[1]:
        return set()
    same = (stored == supplied[rows]).all(axis=1)
    return {photos[row] for row, equal in zip(rows, same, strict=True) if equal}
