"""Details from EXIF. Only the tags named here are ever read: not GPS, serials or comments."""

from collections.abc import Mapping

from msgspec.structs import replace
from PIL.ExifTags import Base as Tag

from photogrove.metadata.dates import capture_date, microseconds, parse_offset
from photogrove.metadata.equipment import (
    camera_name,
    exposure_line,
    known_name,
    parse_number,
    star_rating,
)
from photogrove.metadata.keywords import keyword_list
from photogrove.metadata.text import credit_line, decode, one_line, written_text
from photogrove.metadata.tiff_tags import Value
from photogrove.photo import Details, Taken

# Each date has its fraction of a second and its offset in tags of their own.
_ORIGINAL = (Tag.DateTimeOriginal, Tag.SubsecTimeOriginal, Tag.OffsetTimeOriginal)
_DIGITISED = (Tag.DateTimeDigitized, Tag.SubsecTimeDigitized, Tag.OffsetTimeDigitized)
_MODIFIED = (Tag.DateTime, Tag.SubsecTime, Tag.OffsetTime)
_EXPOSURE = (Tag.ExposureTime, Tag.FNumber, Tag.ISOSpeedRatings, Tag.FocalLength)
_WINDOWS_TEXT = (Tag.XPTitle, Tag.XPKeywords, Tag.XPAuthor)

TAGS = frozenset(
    {*_ORIGINAL, *_DIGITISED, *_MODIFIED, *_EXPOSURE, *_WINDOWS_TEXT}
    | {Tag.Make, Tag.Model, Tag.LensModel, Tag.Software, Tag.ShutterSpeedValue, Tag.ApertureValue}
    | {Tag.ImageDescription, Tag.Artist, Tag.Copyright, Tag.Rating}
)

Tags = Mapping[int, Value]


def exif_details(tags: Tags) -> Details:
    """With the date that the shutter was pressed, and no other."""
    make, model = _text(tags, Tag.Make), _text(tags, Tag.Model)
    caption = _text(tags, Tag.ImageDescription)
    return Details(
        taken=_date(tags, *_ORIGINAL),
        title=one_line(written_text(_text(tags, Tag.XPTitle))),
        caption="" if caption in (make, model) else written_text(caption),
        credit=credit_line(
            _text(tags, Tag.Artist) or _text(tags, Tag.XPAuthor), _text(tags, Tag.Copyright)
        ),
        camera=camera_name(make, model),
        lens=known_name(_text(tags, Tag.LensModel)),
        exposure=exposure_line(
            _number(tags, Tag.ExposureTime) or _from_stops(tags, Tag.ShutterSpeedValue, 0.5),
            _number(tags, Tag.FNumber) or _from_stops(tags, Tag.ApertureValue, 2**0.5),
            _number(tags, Tag.ISOSpeedRatings),
            _number(tags, Tag.FocalLength),
        ),
        keywords=keyword_list([_text(tags, Tag.XPKeywords)]),
        rating=star_rating(_number(tags, Tag.Rating)),
    )


def digitised_date(tags: Tags) -> Taken | None:
    """When the file was made: for a scan, long after the photo."""
    if taken := _date(tags, *_DIGITISED):
        return taken
    # Early cameras and scanners wrote only this date. Once an editor has signed, it is the edit's.
    if tags.keys().isdisjoint((Tag.Software, Tag.DateTimeOriginal, Tag.DateTimeDigitized)):
        return _date(tags, *_MODIFIED)
    return None


def _date(tags: Tags, date: int, fraction: int, offset: int) -> Taken | None:
    taken = capture_date("exif", _text(tags, date))
    if taken is None or taken.precision != "time":
        return taken
    moment = taken.moment.replace(
        microsecond=taken.moment.microsecond or microseconds(_text(tags, fraction)),
        tzinfo=taken.moment.tzinfo or parse_offset(_text(tags, offset)),
    )
    return replace(taken, moment=moment)


def _from_stops(tags: Tags, tag: int, step: float) -> float | None:
    """Some cameras give only the APEX value, which is a logarithm. They write 0 for unknown."""
    stops = _number(tags, tag)
    return step**stops if stops and abs(stops) < 20 else None


def _text(tags: Tags, tag: int) -> str:
    value = tags.get(tag)
    if not isinstance(value, bytes):
        return ""
    if tag in _WINDOWS_TEXT:
        return value.decode("utf-16-le", "ignore").partition("\0")[0].strip()
    return decode(value.partition(b"\0")[0]).strip()  # after the NUL lies whatever was in memory


def _number(tags: Tags, tag: int) -> float | None:
    value = tags.get(tag)
    return parse_number(_text(tags, tag)) if isinstance(value, bytes) else value
