"""Camera RAW, through LibRaw: the camera's own rendering where it is large enough."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import Any, BinaryIO

from msgspec.structs import replace
from PIL import Image

from photogrove.errors import BadFileError
from photogrove.metadata.embedded import read_embedded
from photogrove.photo import Details, Taken
from photogrove.photos.opening import check_size

_LEAST_PREVIEW = 1024
_ORIENTATION_OF_FLIP = (1, 2, 4, 3, 5, 8, 6, 7)
_TIFF_HEADERS = {b"II": b"II*\0", b"MM": b"MM\0*"}


def read_raw_details(file: BinaryIO) -> Details:
    """From the file's own EXIF, else its preview's; failing those, the date that LibRaw finds."""
    with _open_raw(file) as raw:
        details = _read_container(file)
        if not details.camera and (preview := _embedded_preview(raw)):
            details = read_embedded(preview[0])
        if details.taken is None and raw.other.timestamp.timestamp() > 0:
            details = replace(details, taken=Taken(raw.other.timestamp, "exif"))
    return details


def render_raw(file: BinaryIO) -> tuple[Image.Image, BinaryIO, int, int]:
    """An image, the file that it reads from, its EXIF orientation, and the sensor's long side."""
    with _open_raw(file) as raw:
        sizes = raw.sizes
        long_side = max(sizes.width, sizes.height)
        preview = _embedded_preview(raw)
        if preview and max(preview[0].size) >= min(_LEAST_PREVIEW, long_side):
            return *preview, _ORIENTATION_OF_FLIP[sizes.flip], long_side
        pixels = raw.postprocess(use_camera_wb=True, half_size=long_side >= 3200)
        return Image.fromarray(pixels), file, 1, long_side


@contextmanager
def _open_raw(file: BinaryIO) -> Iterator[Any]:
    try:
        import rawpy
    except ImportError:
        raise BadFileError("camera RAW needs an extra: pip install 'photogrove[raw]'") from None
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


def _read_container(file: BinaryIO) -> Details:
    """Most formats are laid out as EXIF is, though some makers change the magic number."""
    file.seek(0)
    header = _TIFF_HEADERS.get(file.read(4)[:2])
    if header is None:
        return Details()
    carrier = Image.new("L", (1, 1))
    carrier.info["exif"] = header + file.read()
    return read_embedded(carrier)
