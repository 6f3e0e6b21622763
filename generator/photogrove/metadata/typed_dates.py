"""Dates as people type them and spreadsheets rewrite them."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Literal

from photogrove.metadata.dates import CLOCK, parse_date, taken_from
from photogrove.photo import Taken

Order = Literal["day first", "month first"]

_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_FLAGS = re.VERBOSE | re.IGNORECASE | re.ASCII
_TIME = rf"(?: [\s,]+ (?:at\s)? {CLOCK} )?"
_WEEKDAY = r"(?: (?:mon|tue|wed|thu|fri|sat|sun)[a-z]* [.,\s]+ )?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_NAME = r"(?P<name>[a-z]{3,9})"
_YEAR = r"(?P<year>\d{4}|\d\d)"
_GAP = r"[-/.,\s]+"
_IN_WORDS = (
    re.compile(rf"{_WEEKDAY} (?:{_DAY}{_GAP}(?:of\s)?)? {_NAME}{_GAP}{_YEAR} {_TIME}", _FLAGS),
    re.compile(rf"{_WEEKDAY} {_NAME}{_GAP}{_DAY}{_GAP}{_YEAR} {_TIME}", _FLAGS),
    re.compile(rf"(?P<year>\d{{4}}){_GAP}{_NAME} (?:{_GAP}{_DAY})? {_TIME}", _FLAGS),
)
_YEAR_LAST = re.compile(
    rf"(?:(?P<first>\d\d?)(?P<mark>[-/.])\ ?)? (?P<last>\d\d?)[-/.]\ ?{_YEAR} {_TIME}", _FLAGS
)
_ROUGHLY = re.compile(r"^(?:circa|about|ca?\.?|~)\s*(?=\d)|[\[\]?]|^'|(?<=^\d{4})\.0$|\.$", re.I)


class AmbiguousDateError(ValueError):
    """The text could be either of two dates. The message says why."""


def order_of(texts: Iterable[str]) -> Order | None:
    """Whether a column puts the day or the month first, if its dates show it and all agree."""
    orders = {
        _order_shown(match) for text in texts if (match := _YEAR_LAST.fullmatch(_plain(text)))
    }
    orders.discard(None)
    return orders.pop() if len(orders) == 1 else None


def parse_typed(text: str, order: Order | None) -> Taken | None:
    """Read a date, or None if it is not one. `order` settles `01/02/2024`."""
    text = _plain(text)
    if re.fullmatch(r"\d{5}(?:[.,]\d+)?", text):
        raise AmbiguousDateError("looks like a spreadsheet's count of days")
    if taken := parse_date(text, "catalogue"):
        return taken
    if match := _YEAR_LAST.fullmatch(text):
        day, month = match["first"], match["last"]
        order = _order_shown(match) or ("day first" if match["mark"] == "." else order)
        if day and order is None and int(day) != int(month) and len(match["year"]) == 4:
            raise AmbiguousDateError("could have the day or the month first")
        if day and order == "month first":
            day, month = month, day
        return _checked({**match.groupdict(), "day": day, "month": month})
    for pattern in _IN_WORDS:
        if match := pattern.fullmatch(text):
            for number, name in enumerate(_MONTHS, 1):
                if name.startswith(match["name"].lower()):
                    return _checked({**match.groupdict(), "month": str(number)})
    return None


def _plain(text: str) -> str:
    """Without typographic digits and dashes, or the marks of an archivist's doubt."""
    text = re.sub("[‐-―−]", "-", unicodedata.normalize("NFKC", text[:100]))
    text = re.sub(
        r"(\d+)年(?:(\d+)月)?(?:(\d+)日)?", lambda m: "-".join(filter(None, m.groups())), text
    )
    return _ROUGHLY.sub("", _ROUGHLY.sub("", text).strip())


def _order_shown(match: re.Match[str]) -> Order | None:
    if not match["first"]:
        return None
    if int(match["first"]) > 12:
        return "day first"
    return "month first" if int(match["last"]) > 12 else None


def _checked(parts: dict[str, str | None]) -> Taken | None:
    if len(parts["year"] or "") < 4:
        raise AmbiguousDateError("has no century")
    return taken_from(parts, "catalogue")
