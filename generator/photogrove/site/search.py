"""What the search scans: the roll in segments, as compact columns of plain text.

An inverted index would refer to photos by position, so that one new photo would rewrite most of
it. And as the browser alone folds case and accents, a query and the text cannot disagree on that.
"""

from collections.abc import Hashable, Iterable
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from photogrove.photo import Photo
from photogrove.site.graphs import Homes
from photogrove.site.roll import Roll
from photogrove.site.store import Store
from photogrove.site.table import Table, cut, write_table

_SEGMENTS_PER_FILE = 256

_Value = TypeVar("_Value", bound=Hashable)


def write_search(store: Store, roll: Roll, homes: Homes, colours: NDArray[np.intp]) -> Table:
    rows = [
        (
            store.add_data(
                _segment(roll.photos[start:end], roll.dates[start:end], colours[start:end])
            ),
            # Apart, as only the map needs them, and a split of one leaf changes many.
            store.add_data(list(zip(*map(homes.__getitem__, roll.ids[start:end]), strict=True))),
        )
        for start, end in cut(roll.ids, _segment_size(len(roll.ids)))
    ]
    return write_table(store, rows, cut([text for text, _ in rows], _SEGMENTS_PER_FILE))


def _segment_size(photos: int) -> int:
    """Makes 32 to 64 segments: few to load, yet each a small share to rewrite."""
    return min(max(1 << (photos // 64).bit_length(), 64), 4096)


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
        "contextOf": context_of,
        "days": days,
        "dayOf": day_of,
        "ratings": ratings,
        "colours": colours.tolist(),
    }


def _distinct(values: list[_Value]) -> tuple[list[_Value], list[int]]:
    """Each value once, and where each of `values` is among those."""
    positions: dict[_Value, int] = {}
    references = [positions.setdefault(value, len(positions)) for value in values]
    return list(positions), references


def _lines(texts: Iterable[str]) -> str:
    return "\n".join([text.replace("\n", " ") for text in texts])
