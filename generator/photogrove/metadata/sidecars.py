"""Details from the files beside a photo: XMP, and Google Takeout's JSON."""

import json
import os
from typing import Any

from photogrove.errors import BadFileError
from photogrove.metadata.dates import from_timestamp
from photogrove.metadata.equipment import parse_number
from photogrove.metadata.keywords import keyword_list
from photogrove.metadata.merge import NOTHING, merge
from photogrove.metadata.text import written_text
from photogrove.metadata.xmp import created_date, read_properties, xmp_details
from photogrove.photo import Details

MAX_SIDECAR_BYTES = 16_000_000  # brush masks make Lightroom's reach a few MB


def read_sidecar(path: str) -> Details:
    """Read a sidecar, or raise BadFileError.

    A capture date in XMP has the source `xmp`, and may correct the file's. Any other date has the
    source `sidecar`, and only stands in for a missing one.
    """
    try:
        if os.stat(path).st_size > MAX_SIDECAR_BYTES:
            raise BadFileError(
                f"larger than {MAX_SIDECAR_BYTES // 10**6} MB, the limit for sidecars"
            )
        with open(path, "rb") as file:
            data = file.read()
    except OSError as error:
        raise BadFileError(f"cannot be read: {error.strerror}") from error
    if not data:
        raise BadFileError("empty file")
    if path.lower().endswith(".xmp"):
        properties = read_properties(data)
        return merge(xmp_details(properties), Details(taken=created_date(properties, "sidecar")))
    try:
        record = json.loads(data, strict=False)
    except (ValueError, RecursionError) as error:
        raise BadFileError(f"not valid JSON: {error}") from error
    return _takeout_details(record) if isinstance(record, dict) else NOTHING


def _takeout_details(record: dict[str, Any]) -> Details:
    """Takeout's `title` is the file's name and `creationTime` is the upload, so neither is read."""
    seconds = parse_number(_text(record.get("photoTakenTime"), "timestamp"))
    people, tags = (record.get(key) for key in ("people", "tags"))
    keywords = [tag for tag in _items(tags) if isinstance(tag, str)]
    keywords += [_text(person, "name") for person in _items(people)]
    return Details(
        taken=from_timestamp(seconds, "sidecar") if seconds and seconds != -1 else None,
        caption=written_text(_text(record, "description")),
        keywords=keyword_list(keywords),
        trashed=any(record.get(key) in (True, "true") for key in ("trashed", "inTrash")),
    )


def _text(record: object, key: str) -> str:
    value = record.get(key) if isinstance(record, dict) else None
    return str(value) if type(value) in (str, int, float) else ""


def _items(value: object) -> list[object]:
    return value if isinstance(value, list) else []
