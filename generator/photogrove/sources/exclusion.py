"""Which of `--exclude` and the .photogroveignore files speak of a path, and which wins."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from photogrove.sources.patterns import Patterns
from photogrove.text_file import read_text

IGNORE_FILE = ".photogroveignore"
NEARLY_IGNORE_FILE = frozenset(
    f"{dot}photogrove{gap}ignore{ending}"
    for dot in (".", "")
    for gap in ("", "-", "_", ".")
    for ending in ("", ".txt", ".rtf")
)
"""In lower case: what editors and memory make of that name."""

# An exception, or a precaution such as `*.png` or `.git`, may well match nothing.
_MAY_BE_IDLE = re.compile(r"!|\*|\.\w")
_MOST_NAMED = 5


class _File(NamedTuple):
    patterns: Patterns
    inside: str = ""
    """The way from the source down to the file."""
    above: str = ""
    """Or the way from the file down to the source."""


@dataclass(frozen=True)
class Exclusions:
    """The rules in force in one folder. Paths are relative to the source; a folder's ends in /."""

    flags: Patterns | None = None
    files: tuple[_File, ...] = ()
    """The deepest first."""
    met: list[Patterns] = field(default_factory=list)
    """The flags, and each file found in the source so far. All its folders share this list."""

    @classmethod
    def of_source(cls, patterns: Sequence[str], folder: Path, label: str) -> "Exclusions":
        flags = Patterns("--exclude", patterns, folder, label) if patterns else None
        files = tuple(
            _File(_read(parent), above=f"{folder.relative_to(parent).as_posix()}/")
            for parent in folder.parents
            if os.path.lexists(parent / IGNORE_FILE)
        )
        return cls(flags, files, [flags] if flags else [])

    def with_file_of(self, folder: Path, inside: str) -> "Exclusions":
        self.met.append(patterns := _read(folder))
        return replace(self, files=(_File(patterns, inside), *self.files))

    def cover(self, path: str) -> bool:
        flagged = self.flags is not None and self.flags.verdict(path) is True
        for patterns, inside, above in self.files:
            if (verdict := patterns.verdict(above + path[len(inside) :])) is not None:
                return verdict or flagged
        return flagged

    def cover_below(self, folder: str, rest: str) -> bool:
        """Whether `folder + rest` is excluded, itself or by a folder on the way to it."""
        ends = [found.end() for found in re.finditer("/|$", rest)]
        return any(self.cover(folder + rest[:end]) for end in ends)


def idle_lines(met: Sequence[Patterns]) -> Iterator[str]:
    """Warnings of lines that left nothing out, as after a typo or the renaming of a folder."""
    used = {(each.origin, line) for each in met for line in each.used}
    for origin, lines in {each.origin: each.lines for each in met}.items():
        idle = [
            repr(line)
            for line in dict.fromkeys(lines)
            if (origin, line) not in used and not _MAY_BE_IDLE.match(line)
        ]
        if len(idle) > _MOST_NAMED:
            idle[_MOST_NAMED:] = [f"{len(idle) - _MOST_NAMED:,} more"]
        if idle:
            yield f"{origin}: nothing is left out by {', '.join(idle)}."


def _read(folder: Path) -> Patterns:
    file = folder / IGNORE_FILE
    return Patterns(str(file), read_text(file).splitlines(), folder)
