"""Which column of a catalogue holds what."""

import difflib
import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from photogrove.errors import UsageError

# For each role, the headings that we know. One in an earlier group wins over one in a later.
_ROLES = {
    "file": (
        ("path", "filepath", "relativepath", "fullpath", "sourcefile", "imagepath", "photopath"),
        ("file", "filename", "imagefile", "photofile", "imagefilename"),
        ("photo", "image", "picture", "imagename", "photoname"),
        ("name",),
    ),
    "date": (
        ("date",),
        ("taken", "datetaken", "capturedate", "datetimeoriginal"),
        ("datetime", "datecreated"),
        ("year",),
    ),
    "title": (("title",),),
    "caption": (("caption",), ("description",)),
    "credit": (("credit",), ("credits", "creditline", "photocredit")),
}


@dataclass(frozen=True)
class Layout:
    roles: dict[str, int]
    """The column of `file`, and of any of `date`, `title`, `caption` and `credit`."""
    further: list[tuple[str, int]]
    """The heading and column of each one that the user listed."""


def count_known(cells: Sequence[str]) -> int:
    """How many roles a row names, or 0 if it cannot be the header."""
    keys = {_key(cell) for cell in cells}
    known = [role for role, groups in _ROLES.items() if any(keys & set(group) for group in groups)]
    return len(known) if "file" in known else 0


def read_layout(headings: Sequence[str], listed: Sequence[str], place: str) -> Layout:
    keys = [_key(heading) for heading in headings]

    def column(names: Sequence[str]) -> int | None:
        found = [number for number, key in enumerate(keys) if key in names]
        if len(found) > 1:
            both = " and ".join(f'"{headings[number]}"' for number in found)
            raise UsageError(f"{place}: the columns {both} mean the same; rename all but one")
        return found[0] if found else None

    roles = {}
    for role, groups in _ROLES.items():
        if (number := next((n for n in map(column, groups) if n is not None), None)) is not None:
            roles[role] = number
    further = {}
    for name in listed:
        if (number := column([_key(name)])) is None:
            nearest = difflib.get_close_matches(name, headings, n=1)
            hint = f'did you mean "{nearest[0]}"?' if nearest else f"it has {', '.join(headings)}"
            raise UsageError(f'{place}: there is no column "{name}"; {hint}')
        if number == roles["file"] or number not in roles.values():
            further[headings[number]] = number
    if len(roles) == 1 and not further:
        raise UsageError(
            f"{place}: no column is called date, title, caption or credit; "
            "rename one, or list others with --columns"
        )
    return Layout(roles, list(further.items()))


def _key(heading: str) -> str:
    """`File name`, `file_name` and `FileName (with extension)` are one heading."""
    heading = unicodedata.normalize("NFKC", heading).casefold()
    return re.sub(r"\((?:yyyy|dd|mm|with|optional|required)[^()]*\)|[\W_]", "", heading) or heading
