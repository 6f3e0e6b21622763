"""CSV files, as spreadsheets save them and people type them."""

import csv
import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from photogrove.errors import UsageError

_SEPARATORS = "\t;,|"  # a tie goes to the first: `a.jpg;0,5` has a decimal comma
_SEPARATOR_LINE = re.compile(r'"?sep=(.)"?[\s,;]*', re.IGNORECASE)
_SAMPLE_LINES = 50
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_rows(path: Path, *, trim: bool = True) -> Iterator[tuple[int, list[str]]]:
    """Yield each row that is not empty, as (line number, cells), or raise UsageError.

    Cells have no spaces around them. `trim` drops the empty ones at the end of a row.
    """
    try:
        with path.open("rb") as file:
            start = file.read(4)
        if start in _WORKBOOKS:
            raise UsageError(f'{path} is a workbook: save it as "CSV UTF-8"')
        with path.open(encoding=json.detect_encoding(start)) as text:
            for number, cells in _split(path, (line.replace("\0", "") for line in text)):
                while trim and not cells[-1]:
                    cells.pop()
                yield number, cells
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeError as error:
        raise UsageError(f'{path} is not in the UTF-8 encoding: save it as "CSV UTF-8"') from error


def _split(path: Path, lines: Iterator[str]) -> Iterator[tuple[int, list[str]]]:
    ended = False

    def remaining_lines() -> Iterator[str]:
        nonlocal ended
        yield from chain(sample, lines)
        ended = True

    number = 1
    try:
        sample = list(islice(lines, _SAMPLE_LINES))
        if sample and (stated := _SEPARATOR_LINE.fullmatch(sample[0])) and stated[1] in _SEPARATORS:
            separator, sample[0] = stated[1], "\n"
        else:
            separator = max(_SEPARATORS, key=lambda candidate: _fit(sample, candidate))
        reader = csv.reader(remaining_lines(), delimiter=separator, skipinitialspace=True)
        for row in reader:
            if ended:  # the reader ran out of lines in the middle of a cell
                raise UsageError(f'{path}, line {number}: a quotation mark (") is never closed')
            if any(cells := [cell.strip() for cell in row]):
                yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        raise UsageError(f"{path}, line {number}: {error}; is a quotation mark open?") from error


def _fit(sample: Sequence[str], separator: str) -> tuple[int, int, bool]:
    """How many rows a separator splits, how many of them alike, and whether it is the default."""
    rows = csv.reader(sample, delimiter=separator, skipinitialspace=True)
    widths: Counter[int] = Counter()
    try:
        widths.update(len(row) for row in rows if len(row) > 1)
    except csv.Error:  # with the wrong separator, a long row is one cell past the reader's limit
        return 0, 0, separator == ","
    return widths.total(), max(widths.values(), default=0), not widths and separator == ","
