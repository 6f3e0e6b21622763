"""Camera RAW, through LibRaw: the camera's own rendering where it is large enough."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC
from io import BytesIO
from typing import Any, BinaryIO

from msgspec.structs import replace
from PIL import Image

from photogrove.errors import BadFileError
from photogrove.metadata.dates import capture_date
from photogrove.metadata.embedded import read_embedded
from photogrove.metadata.merge import merge
from photogrove.photo import Details
from photogrove.photos.opening import check_size

_LEAST_PREVIEW = 1024
_LEAST_TO_HALVE = 3200
_ORIENTATION_OF_FLIP = (1, 2, 4, 3, 5, 8, 6, 7)
# Canon's CR3 and Minolta's MRW wrap their EXIF; in most other formats it starts the file.
_EXIF_START = re.compile(rb"(?:^|CMT[12]|\0TTW....)(?=II|MM)", re.DOTALL)


def read_raw_details(file: BinaryIO) -> Details:
    """From the file's own EXIF, then its preview's; failing those, the date that LibRaw finds."""
    file.seek(0)
    data = file.read()
    starts = [found.end() for found in _EXIF_START.finditer(data, 0, 1 << 16)]
    details = merge(*(_read_exif(data[start:]) for start in starts))
    with _open_raw(file) as raw:
        if not (details.camera and details.taken) and (preview := _embedded_preview(raw)):
            details = merge(details, read_embedded(preview[0]))
        if details.taken is None:
            moment = raw.other.timestamp
            if data[6:14] == b"HEAPCCDR":  # LibRaw takes the wall clock of Canon's CRW for UTC
                moment = moment.astimezone(UTC).replace(tzinfo=None)
            details = replace(details, taken=capture_date("exif", moment.isoformat()))
    return details


def render_raw(file: BinaryIO) -> tuple[Image.Image, BinaryIO, int, int]:
    """An image, the file that it reads from, its EXIF orientation, and the sensor's long side."""
    with _open_raw(file) as raw:
        sizes = raw.sizes
        long_side = max(sizes.width, sizes.height)
        preview = _embedded_preview(raw)
        if preview and max(preview[0].size) >= min(_LEAST_PREVIEW, long_side):
            already_turned = preview[0].height > preview[0].width and sizes.width > sizes.height
            return *preview, 1 if already_turned else _ORIENTATION_OF_FLIP[sizes.flip], long_side
        pixels = raw.postprocess(use_camera_wb=True, half_size=long_side >= _LEAST_TO_HALVE)
        return Image.fromarray(pixels), file, 1, long_side


@contextmanager
def _open_raw(file: BinaryIO) -> Iterator[Any]:
    try:
        import rawpy
    except ImportError:
        raise BadFileError(
            'camera RAW needs an extra: in your clone of photogrove, pip install ".[raw]"'
        ) from None
    file.seek(0)
    try:
        with rawpy.imread(file) as raw:
            check_size(raw.sizes.raw_width, raw.sizes.raw_height)
            yield raw
    except rawpy.LibRawError as error:
        raise BadFileError("the file is damaged, or RAW from an unsupported camera") from error


def _embedded_preview(raw: Any) -> tuple[Image.Image, BinaryIO] | None:
    import rawpy

    with suppress(rawpy.LibRawError, OSError):
        preview = raw.extract_thumb()
        if preview.format == rawpy.ThumbFormat.BITMAP:
            return Image.fromarray(preview.data), BytesIO()
        stream = BytesIO(preview.data)
        image = Image.open(stream, formats=["JPEG"])
        check_size(*image.size)
        return image, stream
    return None


def _read_exif(exif: bytes) -> Details:
    carrier = Image.new("L", (1, 1))
    carrier.info["exif"] = exif
    return read_embedded(carrier)
