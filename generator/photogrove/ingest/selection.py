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
    for file, reading in readings:
        details = reading.details
        # A credit that the owner typed into the catalogue is meant to be seen.
        if details.credit and "credits" not in settings.show:
            details = replace(details, credit="")
        if file.path in rows:
            details = overlay(details, rows[file.path])
        if cause := _objection(details, settings.min_rating, required, forbidden):
            left_out[cause] += 1
        else:
            yield Chosen(file, reading.id, details)


def _objection(details: Details, least: int, required: set[str], forbidden: set[str]) -> str | None:
    if details.trashed:
        return "in the trash"
    if details.rating == -1:
        return "rejected"
    if (details.rating or 0) < least:
        return "rated lower"
    if required or forbidden:
        keywords = _folded(details.keywords)
        if keywords & forbidden or (required and not keywords & required):
            return "by keyword"
    return None


def _folded(keywords: Iterable[str]) -> set[str]:
    return {normalize("NFC", keyword).casefold() for keyword in keywords}
