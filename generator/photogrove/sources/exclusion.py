"""`--exclude` and .photogroveignore, in gitignore's syntax.

Case and the two forms of an accent are ignored, as a pattern that misses publishes a photo.
"""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING
from unicodedata import normalize

from photogrove.errors import UsageError
from photogrove.text_file import read_text

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

IGNORE_FILE = ".photogroveignore"


@dataclass(frozen=True)
class Exclusions:
    """The rules in force in one folder. Paths are relative to the source; a folder's ends in /."""

    flags: "GitIgnoreSpec | None" = None
    files: tuple[tuple[str, "GitIgnoreSpec"], ...] = ()
    """Each ignore file's folder and rules, the deepest first."""

    @classmethod
    def of_source(cls, patterns: Sequence[str], folder: Path, label: str) -> "Exclusions":
        if not patterns:
            return cls()
        lines = [line for each in patterns for line in _readings(each, folder, label)]
        return cls(_compile(lines, "--exclude"))

    def with_file(self, file: Path, folder: str) -> "Exclusions":
        rules = _compile(read_text(file).splitlines(), str(file))
        return Exclusions(self.flags, ((folder, rules), *self.files))

    def cover(self, path: str) -> bool:
        if self.flags and self.flags.match_file(_fold(path)):
            return True
        for folder, rules in self.files:
            verdict = rules.check_file(_fold(path[len(folder) :])).include
            if verdict is not None:
                return verdict
        return False

    def cover_below(self, folder: str, rest: str) -> bool:
        """Whether `folder + rest` is excluded, itself or by a folder on the way to it."""
        ends = [found.end() for found in re.finditer("/|$", rest)]
        return any(self.cover(folder + rest[:end]) for end in ends)


def _readings(pattern: str, folder: Path, label: str) -> Iterable[str]:
    """The pattern; and again from the source's top, where it is a path as a shell completes it."""
    yield pattern
    typed = _slashes(pattern)
    whole = Path(os.path.realpath(os.path.expanduser(typed)))
    if whole.is_relative_to(folder) and whole != folder:
        inside = whole.relative_to(folder).as_posix()
        yield "/" + (re.sub(r"([\[*?])", r"[\1]", inside) if os.path.exists(whole) else inside)
    if label and _fold(typed).lstrip("/").startswith(_fold(label)):
        yield "/" + typed.lstrip("/").partition("/")[2]


def _compile(lines: Iterable[str], origin: str) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(
            re.sub(r"^(!?)\./", r"\1/", _fold(_slashes(line.lstrip()))) for line in lines
        )
    except (ValueError, re.error) as error:
        raise UsageError(f"{origin}: {error}") from None


def _slashes(pattern: str) -> str:
    """A backslash that escapes nothing special is Windows' separator."""
    return re.sub(r"\\(?![ !#\[\]?])", "/", pattern)


def _fold(text: str) -> str:
    return normalize("NFC", text).casefold()
