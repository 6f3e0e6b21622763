"""Dates and ranges of dates in English, whatever the locale."""

from datetime import datetime

from photogrove.photo import Taken

MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)
_KNOWN_FIELDS = {"year": 1, "month": 2, "day": 3, "time": 3}
_LONGEST_IN_DAYS = 62


def period(first: Taken, last: Taken) -> str:
    """`3 July 2019`, `3–9 July 2019`, `28 June – 9 July 2019`, `June–October 2019` or `1958`."""
    fields = min(_KNOWN_FIELDS[first.precision], _KNOWN_FIELDS[last.precision])
    if last.moment.toordinal() - first.moment.toordinal() > _LONGEST_IN_DAYS:
        fields = min(fields, 2)
    start, end = _fields(first.moment)[-fields:], _fields(last.moment)[-fields:]
    if start == end:
        return " ".join(end)
    shared = 0
    while start[-1 - shared] == end[-1 - shared]:
        shared += 1
    start = start[: fields - shared]
    return " ".join(start) + ("–" if len(start) == 1 else " – ") + " ".join(end)


def time_of_day(moment: datetime) -> str:
    hour = moment.hour
    if hour < 4:
        return "small hours"
    return "morning" if hour < 12 else "afternoon" if hour < 18 else "evening"


def hours(first: datetime, last: datetime) -> str:
    """`14:05–15:30`, or `14:05` if that is all."""
    start, end = (f"{moment.hour:02}:{moment.minute:02}" for moment in (first, last))
    return start if start == end else f"{start}–{end}"


def _fields(moment: datetime) -> tuple[str, ...]:
    return str(moment.day), MONTHS[moment.month - 1], str(moment.year)
