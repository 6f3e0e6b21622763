"""Read the rows of a user's file of vectors: `.npz`, or CSV."""

import re
import zlib
from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile
from pathlib import Path
from zipfile import BadZipFile

import numpy as np
from numpy.typing import NDArray

from photogrove.errors import UsageError
from photogrove.metadata.spreadsheet import read_rows
from photogrove.photos.formats import PHOTO_SUFFIXES, RAW_SUFFIXES

_HOW_TO_SAVE = "save it with numpy.savez(file, paths=list_of_strings, vectors=array)"
_DECIMAL_COMMA = re.compile(r"[-+]?\d*,\d+(e[-+]?\d+)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[-+]?[1-9]\d{0,2},\d{3}")
# Also a number that we cannot read, such as `(3.5)`: it is to be named, not dropped.
_NUMERAL = re.compile(r"\W*\d[\d\W]*(e[-+]?\d+)?", re.IGNORECASE)
_ROW_NUMBER = re.compile(r"[0-9]{1,9}")
_SUFFIXES = (*PHOTO_SUFFIXES, *RAW_SUFFIXES)

_Table = Iterator[tuple[int, list[str]]]


@dataclass(frozen=True)
class VectorRows:
    names: list[str]
    vectors: NDArray[np.float32]
    """(rows, d). A row with a fault holds NaN."""
    lines: Sequence[int] | None = None
    faults: dict[int, str] = field(default_factory=dict)
    """Why a row could not be read. That matters only if it names a photo."""

    def label(self, row: int) -> str:
        place = f"line {self.lines[row]}" if self.lines else f"row {row}"
        return f"{self.names[row]!r} ({place})"


def read_vector_rows(file: Path) -> VectorRows:
    if file.suffix.lower() in (".npz", ".npy"):
        rows = _read_npz(file)
    elif not (rows := _read_csv(file, _below_headings(file))).vectors.size:
        rows = _read_csv(file, _picked_columns(file))
    if not rows.vectors.size:
        cause = f", but {rows.label(0)} {rows.faults[0]}" if 0 in rows.faults else ""
        raise UsageError(f"{file} holds no vectors: each row needs a path, then numbers{cause}")
    return rows


def _read_npz(file: Path) -> VectorRows:
    try:
        with file.open("rb") as stream, np.lib.npyio.NpzFile(stream) as archive:
            if not {"paths", "vectors"} <= set(archive):
                held = ", ".join(archive) or "nothing"
                raise UsageError(f"{file} must hold paths and vectors, but holds {held}")
            paths, vectors = np.asarray(archive["paths"]), np.asarray(archive["vectors"])
    except UsageError:
        raise
    except OSError as error:
        raise UsageError(f"cannot read {file}: {error.strerror}") from error
    except (BadZipFile, EOFError, zlib.error) as error:
        raise UsageError(f"{file} is damaged, or is no .npz file: {_HOW_TO_SAVE}") from error
    except ValueError as error:
        raise UsageError(f"{file} holds Python objects, unsafe to load: {_HOW_TO_SAVE}") from error

    if paths.dtype.kind not in "SU" or paths.ndim != 1:
        raise UsageError(f"{file}: paths must be a list of strings, not {_kind(paths)}")
    if vectors.dtype.kind not in "biuf" or vectors.ndim != 2 or len(vectors) != len(paths):
        raise UsageError(
            f"{file}: vectors must be numbers, one row for each of the {len(paths):,} paths,"
            f" not {_kind(vectors)}"
        )
    if paths.dtype.kind == "S":
        paths = np.strings.decode(paths, "utf-8", "replace")
    with np.errstate(over="ignore"):  # what is too large becomes infinite, and is named later
        return VectorRows(paths.tolist(), vectors.astype(np.float32, copy=False))


def _kind(values: NDArray[np.generic]) -> str:
    return f"{values.dtype.name} of shape {values.shape}"


def _below_headings(file: Path) -> _Table:
    return dropwhile(lambda row: _is_heading(row[1]), read_rows(file))


def _picked_columns(file: Path) -> _Table:
    """From a table with the path anywhere: the path, then the columns that hold any number.

    A first column of 0, 1, 2… is the row numbers that pandas and R write.
    """
    numeric: set[int] = set()
    offsets = set()
    for row, (_, _, cells) in enumerate(_photo_rows(file)):
        numeric |= {at for at, cell in enumerate(cells) if _NUMERAL.fullmatch(cell)}
        offsets.add(int(cells[0]) - row if _ROW_NUMBER.fullmatch(cells[0]) else None)
    if offsets in ({0}, {1}):
        numeric.remove(0)
    columns = sorted(numeric)
    for line, name, cells in _photo_rows(file):
        yield line, [name, *(cells[at] for at in columns if at < len(cells))]


def _photo_rows(file: Path) -> Iterator[tuple[int, str, list[str]]]:
    for line, cells in read_rows(file):
        if name := next((cell for cell in cells if cell.lower().endswith(_SUFFIXES)), None):
            yield line, name, cells


def _read_csv(file: Path, table: _Table) -> VectorRows:
    names: list[str] = []
    lines, widths, values = array("q"), array("q"), array("f")
    faults: dict[int, str] = {}
    notation = _Notation()
    for line, (name, *cells) in table:
        try:
            numbers = notation.read(cells, line)
        except ValueError as error:
            numbers, faults[len(names)] = [], str(error)
        names.append(name)
        lines.append(line)
        widths.append(len(numbers))
        values.fromlist(numbers)
    notation.check(file)

    tally = Counter(filter(None, widths))
    width = max(tally, key=tally.__getitem__, default=0)
    whole = np.equal(widths, width)
    if whole.all():
        return VectorRows(names, np.asarray(values).reshape(len(names), width), lines, faults)
    for row in np.flatnonzero(~whole).tolist():
        faults.setdefault(row, f"is of length {widths[row]}, not {width}")
    vectors = np.full((len(names), width), np.nan, np.float32)
    vectors[whole] = np.asarray(values)[np.repeat(whole, widths)].reshape(-1, width)
    return VectorRows(names, vectors, lines, faults)


def _is_heading(cells: list[str]) -> bool:
    """A title, or the names of columns: words, or 0, 1, 2… as pandas writes them."""
    name, *rest = cells
    if "." not in name:
        return not all(map(_is_number, rest)) or any(
            rest == [str(first + column) for column in range(len(rest))] for first in (0, 1)
        )
    return not any(map(_is_number, rest))


def _is_number(cell: str) -> bool:
    try:
        _Notation().read([cell], 0)
    except ValueError:
        return False
    return True


class _Notation:
    """Reads numbers with a decimal point or a decimal comma, and sees that a file keeps to one."""

    def __init__(self) -> None:
        self._first_comma: tuple[int, str] | None = None
        self._has_point = False
        self._commas_are_decimal = False

    def read(self, cells: list[str], line: int) -> list[float]:
        try:
            numbers = list(map(float, cells))
        except ValueError:
            numbers = [self._read_cell(cell, line) for cell in cells]
        self._has_point = self._has_point or "." in "".join(cells)
        return numbers

    def _read_cell(self, cell: str, line: int) -> float:
        text = cell.replace("−", "-")
        if _DECIMAL_COMMA.fullmatch(text):
            self._first_comma = self._first_comma or (line, cell)
            self._commas_are_decimal = self._commas_are_decimal or not _THOUSANDS.fullmatch(text)
            text = text.replace(",", ".")
        try:
            return float(text)
        except ValueError:
            raise ValueError(
                f"has {cell!r} for a number" if cell else "has an empty cell"
            ) from None

    def check(self, file: Path) -> None:
        if self._first_comma and (self._has_point or not self._commas_are_decimal):
            line, cell = self._first_comma
            raise UsageError(
                f"{file}, line {line}: the comma in {cell!r} is ambiguous;"
                " write every number with a decimal point and no thousands separator"
            )
