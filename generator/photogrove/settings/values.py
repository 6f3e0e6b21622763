"""Readers for one setting's value. Each takes it as typed, or as TOML or Python gives it."""

import math
import os
import re
from collections.abc import Callable, Iterable, Mapping
from datetime import timedelta
from difflib import get_close_matches
from pathlib import Path
from typing import TypeVar

import msgspec

from photogrove.albums.album import AlbumEdit

T = TypeVar("T")

_BYTES = {"b": 1, "kb": 1e3, "mb": 1e6, "gb": 1e9, "tb": 1e12}
_BYTES |= {"kib": 2**10, "mib": 2**20, "gib": 2**30, "tib": 2**40}
_BYTES |= {"k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12}
_SECONDS = {
    spelling: seconds
    for spellings, seconds in [
        ("s sec second seconds", 1),
        ("m min mins minute minutes", 60),
        ("h hr hour hours", 3600),
        ("d day days", 86400),
    ]
    for spelling in spellings.split()
}


def suggestion(word: str, known: Iterable[str]) -> str:
    """A question that offers the nearest known word, or nothing where none is near."""
    nearest = get_close_matches(word.lower(), list(known), n=1, cutoff=0.6)
    return f" Did you mean {nearest[0]!r}?" if nearest else ""


def text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError("it must be text, in quotes.")
    return printable(str(value))


def printable(name: str) -> str:
    """The text with a mark in place of each byte that was not UTF-8."""
    return name.encode(errors="surrogateescape").decode(errors="replace")


def switch(value: object) -> bool:
    if not isinstance(value, bool):
        raise ValueError("it must be true or false, without quotes.")
    return value


def path(value: object) -> Path:
    if not isinstance(value, str | os.PathLike) or not str(value):
        raise ValueError("it must be a path.")
    name = _unescaped(os.fspath(value))
    try:
        os.fsencode(name)
    except UnicodeEncodeError:
        raise ValueError("this locale cannot spell it: use a UTF-8 one.") from None
    return Path(os.path.expanduser(name))


def _unescaped(name: str) -> str:
    """TOML reads `"2019\\new"` with a line break in it."""
    if re.search(r"[\0\b\t\n\f\r]", name):
        raise ValueError("a backslash in double quotes starts an escape: use single quotes.")
    return name


def paths(value: object) -> tuple[Path, ...]:
    return tuple(map(path, value if isinstance(value, list | tuple) else [value]))


def texts(value: object) -> tuple[str, ...]:
    return tuple(map(text, value if isinstance(value, list | tuple | set) else [value]))


def patterns(value: object) -> tuple[str, ...]:
    return tuple(map(_unescaped, texts(value)))


def words(value: object) -> tuple[str, ...]:
    """A list, or text with commas."""
    return tuple(word.strip() for part in texts(value) for word in part.split(",") if word.strip())


def one_of(*choices: str) -> Callable[[object], str]:
    def read(value: object) -> str:
        word = str(value).strip().lower()
        if word not in choices:
            raise ValueError(f"choose from {', '.join(choices)}.{suggestion(word, choices)}")
        return word

    return read


def some_of(*choices: str) -> Callable[[object], tuple[str, ...]]:
    return lambda value: tuple(sorted(set(map(one_of(*choices), words(value)))))


def whole_number(least: int, most: int) -> Callable[[object], int]:
    def read(value: object) -> int:
        digits = re.fullmatch(r"\s*(-?[0-9]{1,9})\s*", str(value))
        if not digits or not least <= int(digits[1]) <= most:
            raise ValueError(f"it must be a whole number from {least} to {most}.")
        return int(digits[1])

    return read


def distance(value: object) -> float:
    try:
        number = float(str(value))
    except ValueError:
        number = math.nan
    if not 0 <= number < math.inf:
        raise ValueError("it must be a number, 0 or more, such as 0.1.")
    return number


def _quantity(value: object, units: Mapping[str, float], example: str) -> float:
    found = re.fullmatch(r"\s*([0-9]{0,15}\.?[0-9]{1,9})\s*([a-z]+)\s*", str(value).lower())
    if not found or found[2] not in units or not 0 < float(found[1]) * units[found[2]] < 1e13:
        raise ValueError(f"it must be a number and a unit, such as {example}.")
    return float(found[1]) * units[found[2]]


def byte_size(value: object) -> int:
    amount = f"{value}b" if str(value).isdigit() else value
    return math.ceil(_quantity(amount, _BYTES, "500MB or 1GB"))


def duration(value: object) -> timedelta:
    amount = f"{value.total_seconds()}s" if isinstance(value, timedelta) else value
    return timedelta(seconds=_quantity(amount, _SECONDS, "30m, 1h or 2d"))


def colour(value: object) -> str:
    found = re.fullmatch(r"#?([0-9a-f]{3}|[0-9a-f]{6})", str(value).strip().lower())
    if not found:
        raise ValueError('it must be a colour such as "#2f7d5b".')
    return "#" + (found[1] if len(found[1]) == 6 else "".join(2 * digit for digit in found[1]))


def address(value: object) -> str:
    if not re.fullmatch(r"https?://\S+", text(value)):
        raise ValueError("it must start with https:// or http://.")
    return text(value).rstrip("/") + "/"


def album_edits(value: object) -> tuple[AlbumEdit, ...]:
    tables = value if isinstance(value, list | tuple) else [value]
    for table in tables:
        if not isinstance(table, dict):
            raise ValueError("it must be [[album]] tables. Did you mean 'albums'?")
        for key in table:
            if key not in (known := AlbumEdit.__struct_fields__):
                raise ValueError(
                    f"{key!r} is not a key of [[album]].{suggestion(str(key), known)}"
                    " Other settings go above the first [[album]]."
                )
    return msgspec.convert(tables, tuple[AlbumEdit, ...])
