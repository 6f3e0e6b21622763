"""Titles from folder names and dates.

Each album has a list of titles, from the shortest to the most exact, and takes the first that no
other album shares. No title counts albums from the start, so a new album renames few others.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

import numpy as np

from photogrove.albums.folder_names import folder_names
from photogrove.albums.periods import hours, period, time_of_day
from photogrove.albums.runs import Rows
from photogrove.albums.timeline import Timeline, folder_of
from photogrove.photo import Taken

_FILE_NUMBER = re.compile(r"(?<![0-9A-Fa-f]{6})(?<![0-9])([0-9]{1,7})\.[^./]*$")
_MOST_PARTS = 12
"""Numbering more would rename too many when one is added."""


class Titles:
    def __init__(self, timeline: Timeline, hidden: Collection[str]) -> None:
        self._timeline = timeline
        self._names = "names" not in hidden
        self._dates = "dates" not in hidden
        self._clock: list[float] = timeline.clock.tolist()
        self._folders: list[int] = timeline.folders.tolist()
        numbers, rows = np.unique(timeline.folders, return_index=True)
        self._folder_names = {
            number: folder_names(folder_of(timeline.paths[row]), dates=self._dates)
            for number, row in zip(numbers.tolist(), rows.tolist(), strict=True)
        }

    def of(self, groups: Sequence[Rows]) -> list[str]:
        """A title for each album, or for each trip."""
        choices = [self._choices(rows) for rows in groups]
        titles = [next(choice) for choice in choices]
        unsettled: Sequence[int] = range(len(groups))
        while unsettled:
            uses = Counter(titles)
            longer = {n: next(choices[n], None) for n in unsettled if uses[titles[n]] > 1}
            unsettled = [number for number, title in longer.items() if title]
            for number in unsettled:
                titles[number] = longer[number] or titles[number]
        if not self._names and not self._dates:
            return titles
        return list(_numbered(titles))

    def _choices(self, rows: Rows) -> Iterator[str]:
        name = self._name(rows)
        if name:
            yield name
        title = name
        if self._dates and (ends := self._ends(rows)):
            first, last = ends
            title = ", ".join(filter(None, [name, period(first, last)]))
            yield title
            seconds = (
                last.moment.replace(tzinfo=None) - first.moment.replace(tzinfo=None)
            ).total_seconds()
            if first.precision == last.precision == "time" and len(rows) <= 1 + seconds:
                if first.moment.date() == last.moment.date():
                    if (part := time_of_day(first.moment)) == time_of_day(last.moment):
                        yield f"{title}, {part}"
                yield f"{title}, {hours(first.moment, last.moment)}"
                return
        if not title:
            title = "Undated photos" if self._dates else "Photos"
            if self._names or self._dates:
                yield title
            else:
                yield "1 photo" if len(rows) == 1 else f"{len(rows):,} photos"
        if self._names and (numbers := self._file_numbers(rows)):
            yield f"{title}, {numbers}" if name or (self._dates and ends) else f"{title} {numbers}"

    def _name(self, rows: Rows) -> str:
        """The innermost folder name that two thirds of the photos share."""
        if not self._names:
            return ""
        folders = [self._folders[row] for row in rows]
        if folders.count(folders[0]) == len(folders):
            return next(reversed(self._folder_names[folders[0]]), "")
        votes: Counter[tuple[str, ...]] = Counter()
        for folder, count in Counter(folders).items():
            names = self._folder_names[folder]
            for depth in range(len(names)):
                votes[names[: depth + 1]] += count
        shared = [names for names, count in votes.items() if 3 * count >= 2 * len(rows)]
        return max(shared, key=len)[-1] if shared else ""

    def _ends(self, rows: Rows) -> tuple[Taken, Taken] | None:
        """The earliest and latest dates, by the local clock."""
        clock, photos = self._clock, self._timeline.photos
        dated = [row for row in rows if clock[row] < np.inf]
        if not dated:
            return None
        first = photos[min(dated, key=clock.__getitem__)].details.taken
        last = photos[max(dated, key=clock.__getitem__)].details.taken
        return (first, last) if first and last else None

    def _file_numbers(self, rows: Rows) -> str:
        """`13–24`, for IMG_0013.jpg to IMG_0024.jpg."""
        first, last = (_FILE_NUMBER.search(self._timeline.paths[rows[end]]) for end in (0, -1))
        if not first or not last or int(first[1]) + len(rows) - 1 > int(last[1]):
            return ""
        return f"{int(first[1])}–{int(last[1])}" if len(rows) > 1 else str(int(first[1]))


def _numbered(titles: list[str]) -> Iterator[str]:
    uses = Counter(titles)
    seen: Counter[str] = Counter()
    for title in titles:
        if 1 < uses[title] <= _MOST_PARTS:
            seen[title] += 1
            yield f"{title}, part {seen[title]}"
        else:
            yield title
