"""What the search scans: the roll in segments, as compact columns of plain text.

An inverted index would refer to photos by position, so that one new photo would rewrite most of
it. And as the browser alone folds case and accents, a query and the text cannot disagree on that.
"""

from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from photogrove.photo import Photo
from photogrove.site.graphs import Homes
from photogrove.site.roll import Roll
from photogrove.site.store import Store
from photogrove.site.table import Table, cut, write_table

_HOMES_PER_FILE = 16_384
_NAMES_PER_FILE = 256

_Value = TypeVar("_Value", bound=Hashable)


def write_search(
    store: Store, roll: Roll, homes: Homes, colours: NDArray[np.intp]
) -> dict[str, Table]:
    """Returns tables of the names of files."""
    text = (
        _segment(roll.photos[start:end], roll.dates[start:end], colours[start:end])
        for start, end in cut(roll.ids, _segment_size(len(roll.ids)))
    )
    # Apart from the text, as only the map needs them, and a split of one leaf changes many.
    places = (homes[:, start:end].tolist() for start, end in cut(roll.ids, _HOMES_PER_FILE))
    return {"search": _write_files(store, text), "homes": _write_files(store, places)}


def _write_files(store: Store, contents: Iterable[object]) -> Table:
    files = [store.add_data(content) for content in contents]
    return write_table(store, files, cut(files, _NAMES_PER_FILE))


def _segment_size(photos: int) -> int:
    """Makes 16 to 32 segments: few to load, yet each a small share to rewrite."""
    return min(max(1 << (photos // 32).bit_length(), 64), 8192)


def _segment(photos: list[Photo], dates: list[str], colours: NDArray[np.intp]) -> object:
    own, shared, ratings = [], [], []
    for photo in photos:
        details = photo.details
        if len(photo.paths) == 1:
            folder, _, text = photo.paths[0].rpartition("/")
        else:
            folder, text = "", " ".join(photo.paths)
        if details.title or details.caption or details.fields:
            text = " ".join([text, details.title, details.caption, *(v for _, v in details.fields)])
        own.append(text)
        shared.append((folder, details.camera, details.lens, details.credit, details.keywords))
        ratings.append(max(details.rating or 0, 0))
    contexts, context_of = _distinct(shared)
    days, day_of = _distinct([date[: len("1958-07-21")] for date in dates])
    return {
        "own": _lines(own),
        "contexts": _lines(" ".join([*texts, *keywords]) for *texts, keywords in contexts),
        "contextOf": _column(context_of),
        "days": days,
        "dayOf": _column(day_of),
        "ratings": _column(ratings),
        "colours": _column(colours),
    }


def _distinct(values: list[_Value]) -> tuple[list[_Value], list[int]]:
    """Each value once, and where each of `values` is among those."""
    positions: dict[_Value, int] = {}
    references = [positions.setdefault(value, len(positions)) for value in values]
    return list(positions), references


def _column(numbers: ArrayLike) -> str:
    """A character for each, from `0` up: browsers read that much faster than an array."""
    return str(np.add(numbers, ord("0")).astype("<u2").tobytes(), "utf-16-le")


def _lines(texts: Iterable[str]) -> str:
    return "\n".join([text.replace("\n", " ") for text in texts])
