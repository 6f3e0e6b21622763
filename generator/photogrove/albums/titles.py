"""Titles from folder names and dates.

Each album has a series of titles, from the shortest to the most exact, and takes the first that no
other album shares. No title counts albums from the start, so a new album renames few others.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from photogrove.albums.file_names import file_number, folder_of
from photogrove.albums.folder_names import folder_names
from photogrove.albums.periods import hours, period, time_of_day
from photogrove.albums.runs import Rows
from photogrove.albums.timeline import Timeline
from photogrove.photo import Taken
from photogrove.report import counted

_UNDATED = "Undated photos"
_MOST_PARTS = 12
"""Numbering more would rename too many when one is added."""
_LEAST_PACE = 10
"""Seconds a photo. The hours of anything faster, such as a download, tell albums apart badly."""


class Titles:
    def __init__(self, timeline: Timeline, hidden: Collection[str]) -> None:
        self._timeline = timeline
        self._show_names = "names" not in hidden
        self._show_dates = "dates" not in hidden
        self._clock: list[float] = timeline.clock.tolist()
        self._folders: list[int] = timeline.folders.tolist()

    def of(self, groups: Sequence[Rows]) -> list[str]:
        """A title for each album, or for each trip."""
        series = [self._series(rows) for rows in groups]
        titles = [next(choices, "") for choices in series]
        renamed = True
        while renamed:
            uses, renamed = Counter(titles), False
            for number, title in enumerate(titles):
                if uses[title] > 1 and (longer := next(series[number], None)):
                    titles[number], renamed = longer, True

        parts: Counter[str] = Counter()
        for number, (title, rows) in enumerate(zip(titles, groups, strict=True)):
            if not title:
                titles[number] = counted(len(rows), "photo")
            elif 1 < uses[title] <= _MOST_PARTS:
                parts[title] += 1
                titles[number] = f"{title}, part {parts[title]}"
        return titles

    def _series(self, rows: Rows) -> Iterator[str]:
        ends = self._ends(rows)
        # A date in a folder's name is worth showing only if the photos have none.
        title = self._name(rows, dates=self._show_dates and not ends) if self._show_names else ""
        if title:
            yield title
        if not self._show_dates:
            return  # a file's number may be a date too
        if ends:
            title = f"{title}, {period(*ends)}" if title else period(*ends)
            yield title
            if times := _times(*ends, len(rows)):
                yield from (f"{title}, {time}" for time in times)
                return
        elif not title:
            title = _UNDATED
            yield title
        if self._show_names and (numbers := self._file_numbers(rows)):
            yield f"{title} {numbers}" if title == _UNDATED else f"{title}, photos {numbers}"

    def _name(self, rows: Rows, dates: bool) -> str:
        """The innermost folder name that two thirds of the photos share."""
        folders = [self._folders[row] for row in rows]
        if folders.count(folders[0]) == len(folders):
            return next(reversed(self._names(rows[0], dates)), "")
        example = dict(zip(folders, rows, strict=True))
        votes: Counter[tuple[str, ...]] = Counter()
        for folder, count in Counter(folders).items():
            names = self._names(example[folder], dates)
            for depth in range(len(names)):
                votes[names[: depth + 1]] += count
        shared = [names for names, count in votes.items() if 3 * count >= 2 * len(rows)]
        return max(shared, key=len)[-1] if shared else ""

    def _names(self, row: int, dates: bool) -> tuple[str, ...]:
        return folder_names(folder_of(self._timeline.paths[row]), dates=dates)

    def _ends(self, rows: Rows) -> tuple[Taken, Taken] | None:
        """The earliest and latest dates, by the local clock."""
        clock, photos = self._clock, self._timeline.photos
        dated = sorted([row for row in rows if clock[row] < math.inf], key=clock.__getitem__)
        if not dated:
            return None
        first, last = photos[dated[0]].details.taken, photos[dated[-1]].details.taken
        return (first, last) if first and last else None

    def _file_numbers(self, rows: Rows) -> str:
        """`13–24`, for IMG_0013.jpg to IMG_0024.jpg."""
        first, last = (file_number(self._timeline.paths[rows[end]]) for end in (0, -1))
        if first and last and first[0] == last[0] and first[1] < last[1]:
            return f"{first[1]}–{last[1]}"
        return ""


def _times(first: Taken, last: Taken, photos: int) -> list[str]:
    """Ways to tell apart the albums of one day: `morning`, then `09:05–11:40`."""
    start, end = first.moment.replace(tzinfo=None), last.moment.replace(tzinfo=None)
    hurried = (end - start).total_seconds() < _LEAST_PACE * (photos - 1)
    if hurried or first.precision != "time" or last.precision != "time":
        return []
    if start.date() == end.date() and time_of_day(start) == time_of_day(end):
        return [time_of_day(start), hours(start, end)]
    return [hours(start, end)]
