"""A spreadsheet of dates, titles, captions and credits, which win over those in the files."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from photogrove.errors import UsageError
from photogrove.metadata.dates import is_future
from photogrove.metadata.headings import count_known, read_layout
from photogrove.metadata.merge import merge
from photogrove.metadata.naming import PhotoFinder
from photogrove.metadata.spreadsheet import read_rows
from photogrove.metadata.text import one_line, tidy
from photogrove.metadata.typed_dates import AmbiguousDateError, Order, order_of, parse_typed
from photogrove.photo import Details, Taken

_HEADER_WITHIN = 20  # rows: a title and notes may stand above it
_DATE_ADVICE = "write it as YYYY, YYYY-MM or YYYY-MM-DD"


@dataclass(frozen=True)
class Catalogue:
    rows: dict[str, Details] = field(default_factory=dict)
    """By the photo's relative path."""
    warnings: list[str] = field(default_factory=list)


def overlay(details: Details, row: Details) -> Details:
    """The row wins, but an empty cell leaves the file's own value."""
    return merge(row, details)


def read_catalogue(file: Path, paths: Iterable[str], columns: Sequence[str]) -> Catalogue:
    """Join a CSV file's rows to `paths`. Of its other columns, only `columns` are kept."""
    rows = list(read_rows(file, trim=False))
    header = _find_header(file, rows)
    line, headings = rows[header]
    layout = read_layout([one_line(text) for text in headings], columns, f"{file}, line {line}")
    rows = [
        (line, cells + [""] * (len(headings) - len(cells))) for line, cells in rows[header + 1 :]
    ]
    dates = layout.roles.get("date")
    order = None if dates is None else order_of({cells[dates] for _, cells in rows})

    catalogue = Catalogue()
    finder = PhotoFinder(paths)
    lines: dict[str, int] = {}
    for line, cells in rows:
        place = f"{file}, line {line}"
        cell = {role: cells[column] for role, column in layout.roles.items()}
        path = _find_photo(finder, cell["file"], place, catalogue.warnings)
        if path is None:
            continue
        if extra := next(filter(None, cells[len(headings) :]), None):
            raise UsageError(
                f'{place}: "{one_line(extra)}" is past the last column; '
                "put quotation marks around a text that holds the separator"
            )
        details = Details(
            taken=_read_date(cell.get("date", ""), order, place, catalogue.warnings),
            title=one_line(cell.get("title", "")),
            caption=tidy(cell.get("caption", "")),
            credit=one_line(cell.get("credit", "")),
            fields=tuple((name, tidy(cells[n])) for name, n in layout.further if cells[n]),
        )
        if earlier := catalogue.rows.get(path):
            if merge(earlier, details) != merge(details, earlier):
                raise UsageError(f"{place}: line {lines[path]} says otherwise of {path}; keep one")
            details = merge(earlier, details)
        catalogue.rows[path], lines[path] = details, line
    if not rows:
        catalogue.warnings.append(f"{file} has no rows below its header")
    return catalogue


def _find_header(file: Path, rows: Sequence[tuple[int, list[str]]]) -> int:
    scores = [count_known(cells) for _, cells in rows[:_HEADER_WITHIN]]
    if any(scores):
        return scores.index(max(scores))
    if not rows:
        raise UsageError(f"{file} is empty")
    line, cells = rows[0]
    raise UsageError(
        f'{file}, line {line}: none of "{one_line(", ".join(cells))[:200]}" says which photo a row '
        'is about; call that column "file"'
    )


def _find_photo(finder: PhotoFinder, name: str, place: str, warnings: list[str]) -> str | None:
    found = finder.find(name)
    if len(found) > 1:
        raise UsageError(
            f'{place}: "{one_line(name)}" could be {found[0]} or {found[1]}; write its whole path'
        )
    if not found:
        problem = f'no photo matches "{one_line(name)}"' if name else "the row names no photo"
        warnings.append(f"{place}: {problem}")
    return found[0] if found else None


def _read_date(text: str, order: Order | None, place: str, warnings: list[str]) -> Taken | None:
    if not text:
        return None
    try:
        taken = parse_typed(text, order)
    except AmbiguousDateError as error:
        raise UsageError(f'{place}: the date "{one_line(text)}" {error}; {_DATE_ADVICE}') from error
    if taken and not is_future(taken):
        return taken
    problem = "is in the future" if taken else f"is not a date; {_DATE_ADVICE}"
    warnings.append(f'{place}: "{one_line(text)}" {problem}')
    return None
