"""The record of one photo, as every stage after ingest sees it."""

from datetime import datetime
from typing import Literal

from msgspec import Struct

Precision = Literal["year", "month", "day", "time"]
DateSource = Literal["exif", "xmp", "iptc", "sidecar", "name", "catalogue"]

_LENGTHS = {"year": 4, "month": 7, "day": 10, "time": 19}


class Taken(Struct, frozen=True, gc=False, array_like=True):
    """When a photo was taken."""

    moment: datetime
    """The local wall clock, with its offset where known. Unknown parts are at their least."""
    source: DateSource
    precision: Precision = "time"

    def isoformat(self) -> str:
        """ISO 8601, as far as the date is known: `1958`, `1958-07`, or with a day and time."""
        return (
            self.moment.isoformat(timespec="seconds") if self.precision == "time" else self.local()
        )

    def local(self) -> str:
        """The same without the offset, which would tell where in the world the photo was taken."""
        return self.moment.isoformat()[: _LENGTHS[self.precision]]


class Details(Struct, frozen=True, gc=False, omit_defaults=True):
    """All the metadata that is ever kept. A place, serial number or owner has no field here."""

    taken: Taken | None = None
    title: str = ""
    caption: str = ""
    credit: str = ""
    camera: str = ""
    lens: str = ""
    exposure: str = ""
    """Ready to show: `1/250 s · f/2.8 · ISO 100 · 35 mm`."""
    keywords: tuple[str, ...] = ()
    rating: int | None = None
    """0 to 5 stars, or -1 for rejected."""
    trashed: bool = False
    fields: tuple[tuple[str, str], ...] = ()
    """The catalogue's further columns, as (heading, value)."""


class Reading(Struct, frozen=True, gc=False, array_like=True, omit_defaults=True):
    """What one file and its sidecars say, short of the pixels."""

    id: str
    details: Details
    warnings: tuple[str, ...] = ()


class Picture(Struct, frozen=True, gc=False, array_like=True):
    """What is measured on a photo's pixels."""

    width: int
    height: int
    """Of the original, upright."""
    colour: int
    """The dominant colour, as 0xRRGGBB."""
    quality: float
    """From 0 to 1: how sharp and well exposed it is."""


class Photo(Struct, frozen=True, gc=False, array_like=True):
    id: str
    """16 hexadecimal digits from the file's content, so identical files are one photo."""
    paths: tuple[str, ...]
    """Relative, with forward slashes. Empty in a site that hides names."""
    picture: Picture
    details: Details
