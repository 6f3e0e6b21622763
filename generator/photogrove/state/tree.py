"""The index between builds: stored, loaded, and brought up to date with the photos."""

import io
from collections.abc import Sequence
from itertools import chain, compress, repeat
from zipfile import BadZipFile

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from photogrove.index.index import Index
from photogrove.settings.options import TreeMethod
from photogrove.state.catalogue import Catalogue, DamagedStateError

SUPPLIED = "supplied"
"""The kind of the user's own vectors."""


class TreeRecipe(Struct, frozen=True):
    """A stored tree is used again only where all of these are the same."""

    branching: int
    leaf_size: int
    threshold: float
    tree: TreeMethod
    descriptor: str
    kind: str
    """The descriptor with its version."""


def load_vectors(
    catalogue: Catalogue, kind: str, photos: Sequence[str], spare: int = 0
) -> NDArray[np.float32]:
    """(photos + spare, dimensions). The spare rows take no memory until they are written."""
    if not len(photos):
        return np.empty((0, 0), np.float32)
    rows, count = catalogue.vectors(kind, photos), 0
    try:
        first = next(rows)
        size = len(first[1])
        table = np.empty((len(photos) + spare, size // 4), "<f4")
        target = table.data.cast("B")
        for row, vector in chain([first], rows):
            target[row * size : (row + 1) * size] = vector
            count += 1
    except (StopIteration, ValueError) as error:
        raise DamagedStateError from error
    if count < len(photos):
        raise DamagedStateError
    return table


def load_index(catalogue: Catalogue, kind: str, spare: int = 0) -> Index:
    try:
        with np.load(io.BytesIO(catalogue.blob("tree") or b"")) as stored:
            arrays = dict(stored)
    except (BadZipFile, EOFError, ValueError) as error:
        raise DamagedStateError from error
    return Index.from_arrays(arrays, load_vectors(catalogue, kind, arrays["ids"].tolist(), spare))


def update_index(
    catalogue: Catalogue,
    settings: TreeRecipe,
    photos: Sequence[str],
    supplied: NDArray[np.float32] | None,
) -> Index:
    """The stored tree, with just these photos. `supplied` has a row for each, in their order."""
    fresh = Index(settings.branching, settings.leaf_size, settings.threshold, settings.tree)
    stored = catalogue.result("settings", TreeRecipe) == settings
    index = load_index(catalogue, settings.kind, spare=len(photos) // 4) if stored else fresh
    if supplied is None:
        rows = [row for row, photo in enumerate(photos) if photo not in index]
    else:
        rows = _new_or_altered(index, photos, supplied)
    if len(rows) == len(photos):
        index = fresh
    elif len(photos) - len(rows) < len(index):
        staying = set(photos).difference(photos[row] for row in rows)
        index.remove([photo for photo in index.ids if photo not in staying])

    # By id, so that the tree depends neither on names nor on which files were read first.
    rows.sort(key=photos.__getitem__)
    if added := [photos[row] for row in rows]:
        kind = settings.kind
        index.add(
            added, load_vectors(catalogue, kind, added) if supplied is None else supplied[rows]
        )
    return index


def store_index(catalogue: Catalogue, settings: TreeRecipe, index: Index) -> None:
    stored = io.BytesIO()
    np.savez(stored, allow_pickle=False, **index.to_arrays())
    catalogue.store_blob("tree", stored.getvalue())
    catalogue.store_result("settings", settings)
    if settings.kind == SUPPLIED:  # ingest stores the other kinds
        vectors = map(np.ndarray.tobytes, index.vectors(index.ids).astype("<f4", copy=False))
        catalogue.store_vectors(zip(repeat(SUPPLIED), index.ids, vectors))


def _new_or_altered(
    index: Index, photos: Sequence[str], supplied: NDArray[np.float32]
) -> list[int]:
    """The rows of the photos that the index lacks, or holds with another vector."""
    same = np.array([photo in index for photo in photos], bool)
    stored = index.vectors(compress(photos, same))
    comparable = stored.shape[1] == supplied.shape[1]
    same[same] = (stored == supplied[same]).all(axis=1) if comparable else False
    return np.flatnonzero(~same).tolist()
