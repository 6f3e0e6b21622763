"""Photos in the order taken, and their times as arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cache

import numpy as np
from numpy.typing import NDArray

from photogrove.albums.file_names import folder_of, natural_order
from photogrove.albums.folder_names import folder_names
from photogrove.albums.runs import DAY, HOUR, Floats, Rows, spans, starts_where
from photogrove.photo import Photo

TIME, DATE, MONTH, YEAR, UNDATED = range(5)
_PRECISIONS = {"time": TIME, "day": DATE, "month": MONTH, "year": YEAR}
_EPOCH = datetime(1970, 1, 1)
_UTC_EPOCH = _EPOCH.replace(tzinfo=UTC)
_DAWN = 4 * HOUR
_SHORTEST_FLIGHT = 4 * HOUR


@dataclass(frozen=True)
class Timeline:
    """Every field has an item for each photo, in the order taken. Undated photos come last."""

    photos: list[Photo]
    paths: list[str]
    """Of a photo's paths, the one that says most about it."""
    folders: NDArray[np.intp]
    """A number for the folder of that path."""
    precision: NDArray[np.int8]
    clock: Floats
    """The local wall clock, in seconds since 1970; infinite if undated."""
    instants: Floats
    """The same on one clock for all zones. It never decreases."""

    def by_name(self, rows: Rows) -> list[int]:
        return _by_name(rows, self.paths, self.photos)

    def without_dates(self, rows: Rows) -> "Timeline":
        """The same order, with no wall clock for `rows`."""
        clock = self.clock.copy()
        clock[rows] = np.inf
        return replace(self, clock=clock)

    def by_folder(self, rows: Rows) -> list[list[int]]:
        """Each folder's share of `rows`, in their order."""
        shares: dict[int, list[int]] = {}
        for row, folder in zip(rows, self.folders[rows].tolist(), strict=True):
            shares.setdefault(folder, []).append(row)
        return list(shares.values())


def make_timeline(photos: Sequence[Photo]) -> Timeline:
    paths = [photo.paths[0] if len(photo.paths) == 1 else _best(photo.paths) for photo in photos]
    precision, clock, offsets = _read_clocks(photos)
    placed = _place_dates(clock, precision)
    instants = placed - _borrow_offsets(placed, offsets)

    order = np.lexsort((-precision, instants))
    same = (instants[order[1:]] == instants[order[:-1]]) & (np.diff(precision[order]) == 0)
    tied = order[np.append(same, False) | np.append(False, same)]
    name_rank = np.zeros(len(photos), np.intp)
    name_rank[_by_name(tied.tolist(), paths, photos)] = np.arange(len(tied))
    order = np.lexsort((name_rank, -precision, instants))

    numbers: dict[str, int] = {}
    folders = np.array([numbers.setdefault(folder_of(path), len(numbers)) for path in paths])
    rows = order.tolist()
    return Timeline(
        photos=[photos[row] for row in rows],
        paths=[paths[row] for row in rows],
        folders=folders[order],
        precision=precision[order],
        clock=clock[order],
        instants=instants[order],
    )


def _best(paths: tuple[str, ...]) -> str:
    return min(
        paths, key=lambda path: (not folder_names(folder_of(path), dates=False), path), default=""
    )


def _read_clocks(photos: Sequence[Photo]) -> tuple[NDArray[np.int8], Floats, Floats]:
    """Each photo's precision, wall clock and offset (NaN where it is not known)."""
    precision = [UNDATED] * len(photos)
    clock = [np.inf] * len(photos)
    offsets = [np.nan] * len(photos)
    for row, photo in enumerate(photos):
        if taken := photo.details.taken:
            precision[row] = _PRECISIONS[taken.precision]
            offset = taken.moment.utcoffset()
            if offset is None:
                clock[row] = (taken.moment - _EPOCH).total_seconds()
            else:
                clock[row] = (taken.moment - _UTC_EPOCH + offset).total_seconds()
                offsets[row] = offset.total_seconds()
    return np.array(precision, np.int8), np.array(clock), np.array(offsets)


def _place_dates(clock: Floats, precision: NDArray[np.int8]) -> Floats:
    """Put a photo that has a date but no time with the first of that day's photos, or at noon."""
    dates = np.flatnonzero(precision == DATE)
    if not len(dates):
        return clock
    timed = np.append(np.sort(clock[precision == TIME]), np.inf)
    first = timed[np.searchsorted(timed, clock[dates] + _DAWN)]
    placed = clock.copy()
    placed[dates] = np.where(first < clock[dates] + DAY, first, clock[dates] + DAY / 2)
    return placed


def _borrow_offsets(clock: Floats, offsets: Floats) -> Floats:
    """Give a photo with no offset that of the nearest one which has one.

    A camera with no zone is then in step with the phone beside it. A whole run of photos borrows
    together, or a change of zone half a year away could shuffle an afternoon.
    """
    known = np.flatnonzero(~np.isnan(offsets))
    unknown = np.flatnonzero(np.isnan(offsets) & np.isfinite(clock))
    filled: Floats = np.nan_to_num(offsets)
    if not len(known) or not len(unknown):
        return filled
    known = known[np.lexsort((offsets[known], clock[known]))]
    unknown = unknown[np.argsort(clock[unknown])]
    lenders, times = clock[known], clock[unknown]
    nearest = np.searchsorted((lenders[1:] + lenders[:-1]) / 2, times)
    distance = np.abs(lenders[nearest] - times)
    for run in spans(starts_where(np.diff(times) > _SHORTEST_FLIGHT), len(times)):
        closest = run.start + distance[run.start : run.stop].argmin()
        filled[unknown[run.start : run.stop]] = offsets[known[nearest[closest]]]
    return filled


def _by_name(rows: Rows, paths: Sequence[str], photos: Sequence[Photo]) -> list[int]:
    """Sort by folder, then by natural name order."""

    @cache
    def folder_key(folder: str) -> str:
        return natural_order(folder).replace("/", "\1") + "\0" + folder

    def key(row: int) -> str:
        folder, _, name = paths[row].rpartition("/")
        return f"{folder_key(folder)}\0{natural_order(name)}\0{name}\0{photos[row].id}"

    return sorted(rows, key=key)
