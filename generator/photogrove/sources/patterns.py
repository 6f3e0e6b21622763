"""Patterns in gitignore's syntax, as people type them.

One that misses publishes a photo. So case and the two forms of an accent are ignored, and a line
that can be read in several ways leaves out what any of them matches.
"""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from photogrove.errors import UsageError
from photogrove.metadata.naming import fold
from photogrove.settings.values import printable

_INVISIBLE = re.compile("[\u200b\u200e\u200f\u202a-\u202e\ufeff]")
_REMARK = re.compile(r"\s+#\s.*")
_QUOTES = "\"'“”‘’"


class Patterns:
    """The lines of one ignore file, or of `--exclude`, and which of them have decided a path."""

    def __init__(
        self, origin: str, lines: Iterable[str], folder: Path, label: str | None = None
    ) -> None:
        """They start from `folder`. With its `label`, they were typed at a shell."""
        from pathspec import GitIgnoreSpec

        self.origin = origin
        self.used: set[str] = set()
        self.lines: list[str] = []
        """For each compiled pattern, the line that it is a reading of."""
        readings = []
        for line in lines:
            line = _INVISIBLE.sub("", line).lstrip()
            if line and (label is not None or line[0] != "#"):
                for reading in dict.fromkeys(_readings(line, folder, label)):
                    self.lines.append(line.strip())
                    readings.append(comparable(re.sub(r"^(!?)\./", r"\1/", reading)))
        try:
            self._spec = GitIgnoreSpec.from_lines(readings)
        except (ValueError, re.error) as error:
            raise UsageError(f"{origin}: {error}") from None

    def verdict(self, path: str) -> bool | None:
        """Whether the path is left out, or None where no line speaks of it."""
        result = self._spec.check_file(comparable(path))
        if result.index is not None:
            self.used.add(self.lines[result.index])
        return result.include


def comparable(text: str) -> str:
    """Under an ASCII locale, Python gives a name's accents as escaped bytes."""
    return fold(printable(text))


def _readings(line: str, folder: Path, label: str | None) -> Iterator[str]:
    # A backslash that escapes nothing special is Windows' separator.
    typed = re.sub(r"\\(?![ !#\[\]?])", "/", line)
    typed = re.sub("^#", r"\\#", typed)
    yield typed
    if typed[0] == "!":
        return
    bare = _REMARK.sub("", typed).strip().strip(_QUOTES)
    if not bare or bare[0] in "!#" or bare[-1] == "\\":
        return
    yield bare
    yield re.sub(r"(?<!\\)\[", r"\\[", bare)  # a name such as `[2019] Party`
    if label is not None or os.path.isabs(os.path.expanduser(bare)):
        yield from _from_the_top(bare, folder)
    if label and comparable(bare).lstrip("/").startswith(comparable(label)):
        yield "/" + bare.lstrip("/").partition("/")[2]


def _from_the_top(path: str, folder: Path) -> Iterator[str]:
    """The pattern for a path as a shell completes it, or as a file manager copies it."""
    try:
        whole = Path(os.path.realpath(os.path.expanduser(path)))
    except ValueError:  # no file can have this name here
        return
    if whole.is_relative_to(folder) and whole != folder:
        inside = whole.relative_to(folder).as_posix()
        yield "/" + (re.sub(r"([\[*?])", r"\\\1", inside) if os.path.exists(whole) else inside)
