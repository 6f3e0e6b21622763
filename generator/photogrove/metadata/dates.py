"""Dates as cameras and software write them, year first, and which of them to believe."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone

from photogrove.photo import DateSource, Precision, Taken

FIRST_YEAR = 1826  # of the oldest photograph
CLOCK = r"""
    (?P<hour>\d{1,2}) [:.h]? (?P<minute>\d\d)
    (?: [:.]? (?P<second>\d\d) (?:[.,](?P<fraction>\d+))? )?
    \s* (?:(?P<half>[ap])\.?m\.?)?
    \s* (?P<offset> z | (?:utc|gmt)? \s* [+-]\d\d?(?::?\d\d)? | utc | gmt )?
"""
"""A time of day, as a verbose pattern that ignores case. `taken_from` reads its groups."""

_DATE = re.compile(
    rf"""
    (?P<year>\d{{4}})
    (?: [-:/.]\ ? (?P<month>\d\d?)
        (?: [-:/.]\ ? (?P<day>\d\d?(?!\d))
            (?: z | [+-]\d\d:\d\d | (?:t|[-\s:_,]+) {CLOCK} (?:\ dst)? )? )?
    )?
    """,
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_REPAIRS = (
    (re.compile(r"^(\d{4})(\d\d)(\d\d)(?=\d{6})"), r"\1\2\3T"),
    (re.compile(r"^(\d{4})(\d\d)(\d\d)"), r"\1-\2-\3"),
    (re.compile(r": (?=\d\b)"), ":0"),
    # Unknown parts are written as blanks or zeros: `1958:07:04   :  :`, `1958:00:00 00:00:00`.
    (re.compile(r"[\s:\0]+$"), ""),
    (re.compile(r"^(\d{4}(?:[-:]\d\d)??)[-:]00\b[-:0 T]*$"), r"\1"),
)
_OFFSET = re.compile(r"([+-])(\d\d?):?(\d\d)?$", re.ASCII)

# An unset clock starts on one of these days, and some never start at all.
_EPOCHS = {date(1904, 1, 1), date(1970, 1, 1), date(1980, 1, 1), date(2000, 1, 1)}
_STOPPED_CLOCKS = {
    datetime(1899, 12, 30),
    datetime(1900, 1, 1),
    datetime(2002, 12, 8, 12),
    *(datetime(year, 1, 1) for year in range(1998, 2017)),
    *(datetime(1969, 12, 31, hour) for hour in range(12, 24)),  # 1970, west of Greenwich
}


def parse_date(text: str, source: DateSource) -> Taken | None:
    """Read a date of any precision, whether or not it is believable."""
    text = text.strip()[:64]
    for pattern, repair in _REPAIRS:
        text = pattern.sub(repair, text)
    match = _DATE.fullmatch(text)
    return taken_from(match.groupdict(), source) if match else None


def capture_date(source: DateSource, *candidates: str) -> Taken | None:
    """The first of these texts that is a believable date."""
    for text in candidates:
        if text and (taken := parse_date(text, source)) and is_believable(taken):
            return taken
    return None


def taken_from(parts: dict[str, str | None], source: DateSource) -> Taken | None:
    """Put a date together from the groups of a pattern, if there is such a date."""
    year, month, day = parts["year"], parts["month"], parts["day"]
    try:
        moment = datetime(int(year or 0), int(month or 1), int(day or 1))
        if parts["hour"]:
            return Taken(_at_time(moment, parts), source)
    except (ValueError, OverflowError):
        return None
    precision: Precision = "day" if day else "month" if month else "year"
    return Taken(moment, source, precision)


def from_timestamp(seconds: float, source: DateSource) -> Taken | None:
    """An instant in Unix time, if it is believable. Its place is unknown, so it is kept in UTC."""
    try:
        taken = Taken(datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=seconds), source)
    except (ValueError, OverflowError):
        return None
    return taken if is_believable(taken) else None


def is_believable(taken: Taken) -> bool:
    """Whether a date is neither impossible nor the mark of a clock that was never set."""
    moment = taken.moment
    if moment.year < FIRST_YEAR or is_future(taken):
        return False
    return taken.precision != "time" or not (
        moment.date() in _EPOCHS or moment.replace(tzinfo=None) in _STOPPED_CLOCKS
    )


def is_future(taken: Taken) -> bool:
    """Past next year. The slack keeps a wrong year on a camera, or on this machine, harmless."""
    return taken.moment.year > datetime.now(UTC).year + 1


def parse_offset(text: str) -> timezone | None:
    if match := _OFFSET.search(text):
        hours, minutes = int(match[2]), int(match[3] or 0)
        offset = timedelta(hours=hours, minutes=minutes) * (-1 if match[1] == "-" else 1)
        return timezone(offset) if hours <= 14 and minutes < 60 else None
    return UTC if text.upper() in ("Z", "UTC", "GMT") else None


def microseconds(fraction: str) -> int:
    """The digits after a decimal point, as microseconds."""
    return int(fraction[:6].ljust(6, "0")) if fraction.isascii() and fraction.isdigit() else 0


def _at_time(day: datetime, parts: dict[str, str | None]) -> datetime:
    hour, minute, second = (int(parts[name] or 0) for name in ("hour", "minute", "second"))
    if parts["half"] and hour <= 12:
        hour = hour % 12 + (12 if parts["half"] in "pP" else 0)
    clock = time(
        0 if hour == 24 else hour,  # some phones call the hour after midnight 24
        minute,
        59 if second == 60 else second,
        microseconds(parts["fraction"] or ""),
        parse_offset(parts.get("offset") or ""),
    )
    return datetime.combine(day, clock)
