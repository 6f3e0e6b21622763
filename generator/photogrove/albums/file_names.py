"""The order, folders and numbers that paths carry."""

import re
import unicodedata

_NUMBER = re.compile("[0-9]+")
_NUMBERED = re.compile(r"(.*[^0-9]|)([0-9]{1,7})\.[^./]*", re.DOTALL)


def natural_order(name: str) -> str:
    """A key that sorts `2` before `10` and `a.jpg` before `a (1).jpg`, whatever the case."""
    folded = unicodedata.normalize("NFD", name).casefold().replace(".", "\2")
    return _NUMBER.sub(lambda number: number[0].zfill(24), folded)


def folder_of(path: str) -> str:
    return path.rpartition("/")[0]


def file_number(path: str) -> tuple[str, int] | None:
    """`("2019/IMG_", 13)` for 2019/IMG_0013.jpg: the series, and the photo's number in it."""
    match = _NUMBERED.fullmatch(path)
    return (match[1], int(match[2])) if match else None
