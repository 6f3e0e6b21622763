"""Which photos the owner wants published, and what is said of each."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from unicodedata import normalize

from msgspec import Struct
from msgspec.structs import replace

from photogrove.metadata.catalogue import overlay
from photogrove.photo import Details, Reading
from photogrove.settings.options import Settings
from photogrove.sources.photo_file import PhotoFile


class Chosen(Struct, frozen=True, gc=False):
    file: PhotoFile
    id: str
    details: Details


def choose(
    readings: Iterable[tuple[PhotoFile, Reading]],
    rows: Mapping[str, Details],
    settings: Settings,
    left_out: Counter[str],
) -> Iterator[Chosen]:
    """`rows` are the owner's catalogue, by path. What is not chosen is counted in `left_out`."""
    required, forbidden = _folded(settings.keyword), _folded(settings.exclude_keyword)
    barred: set[str] = set()
    if forbidden:  # A copy need not have the sidecar, so every file is read before any is chosen.
        readings = list(readings)
        barred = {reading.id for _, reading in readings if _may_have(reading, forbidden)}
    for file, reading in readings:
        details = reading.details
        # A credit that the owner typed into the catalogue is meant to be seen.
        if details.credit and "credits" not in settings.show:
            details = replace(details, credit="")
        if file.path in rows:
            details = overlay(details, rows[file.path])
        if reading.id in barred or (required and not required & _folded(details.keywords)):
            left_out["by keyword"] += 1
        elif cause := _objection(details, settings.min_rating):
            left_out[cause] += 1
        else:
            yield Chosen(file, reading.id, details)


def _may_have(reading: Reading, keywords: set[str]) -> bool:
    """A warning is of a sidecar that could not be read, which may hold any keyword."""
    return bool(reading.warnings or keywords & _folded(reading.details.keywords))


def _objection(details: Details, least: int) -> str | None:
    if details.trashed:
        return "in the trash"
    if details.rating == -1:
        return "rejected"
    return "rated lower" if (details.rating or 0) < least else None


def _folded(keywords: Iterable[str]) -> set[str]:
    return {normalize("NFC", keyword).casefold() for keyword in keywords}
