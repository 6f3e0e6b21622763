"""Open a photo by its content, within the limits, and turn every failure into a reason."""

import errno
import os
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from PIL import Image, PngImagePlugin, UnidentifiedImageError
from PIL.ExifTags import Base

from photogrove.errors import BadFileError
from photogrove.photos.formats import MAX_FILE_BYTES, MAX_PIXELS, MAX_PNG_TEXT_BYTES, RAW_SUFFIXES

Image.MAX_IMAGE_PIXELS = None  # ours is checked instead, with a clearer reason
PngImagePlugin.MAX_TEXT_CHUNK = MAX_PNG_TEXT_BYTES
warnings.filterwarnings("ignore", module=r"PIL\.")  # damaged metadata is simply dropped

_SIGNATURES = {
    b"\xff\xd8\xff": "JPEG",
    b"\x89PNG": "PNG",
    b"GIF8": "GIF",
    b"BM": "BMP",
    b"RIFF": "WEBP",
    b"II*\0": "TIFF",
    b"MM\0*": "TIFF",
    b"II+\0": "TIFF",
    b"MM\0+": "TIFF",
}
_REDUCED_PAGE = 1


@contextmanager
def open_file(path: str) -> Iterator[BinaryIO]:
    """Whatever is raised inside becomes a `BadFileError`, unless the disk failed."""
    with open(path, "rb") as file:
        size = os.fstat(file.fileno()).st_size
        if size == 0:
            raise BadFileError("the file is empty")
        if size > MAX_FILE_BYTES:
            raise BadFileError(f"the file is over the limit of {MAX_FILE_BYTES / 1e9:g} GB")
        try:
            yield file
        except BadFileError:
            raise
        except MemoryError as error:
            raise BadFileError("there is not enough memory to decode it") from error
        except Exception as error:  # decoders raise nearly every kind
            if getattr(error, "errno", None) not in (None, errno.EINVAL):  # EINVAL is a wild seek
                raise
            cause = " ".join(str(error).split()) or type(error).__name__
            raise BadFileError(f"the file is damaged ({cause})") from error


def open_image(file: BinaryIO, path: str) -> Image.Image | None:
    """The file's main still, not yet decoded; or None if the file is camera RAW."""
    format = _identify(file.read(64))
    # Most RAW formats are TIFF on the outside, so there only the name can tell.
    if format in ("TIFF", None) and os.path.splitext(path)[1].lower() in RAW_SUFFIXES:
        return None
    if format is None:
        raise BadFileError("the content is not a picture in a supported format")
    _load_plugin(format)
    try:
        image = Image.open(file, formats=[format])
    except UnidentifiedImageError:
        raise BadFileError(f"the file is damaged, or an unsupported kind of {format}") from None
    if format == "TIFF":
        if Base.DNGVersion in image.getexif():
            return None
        _seek_main_page(image)
    check_size(*image.size)
    return image


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        limit = MAX_PIXELS // 1_000_000
        raise BadFileError(f"{width:,} x {height:,} is over the limit of {limit} megapixels")


def _identify(head: bytes) -> str | None:
    if head[4:8] == b"ftyp":
        brands = head[8 : int.from_bytes(head[:4])]
        if b"avif" in brands or b"avis" in brands:
            return "AVIF"
        return "HEIF" if any(brand in brands for brand in (b"hei", b"mif1", b"msf1")) else None
    return next((name for start, name in _SIGNATURES.items() if head.startswith(start)), None)


def _load_plugin(format: str) -> None:
    """Left to itself, Pillow imports all of its fifty plugins to find one."""
    if format == "HEIF":
        import pillow_heif

        if format not in Image.OPEN:
            pillow_heif.register_heif_opener()
        pillow_heif.options.DECODE_THREADS = 0  # that is, none besides this one
    elif format == "AVIF":
        from PIL import AvifImagePlugin

        AvifImagePlugin.DEFAULT_MAX_THREADS = 1
    elif format == "WEBP":
        from PIL import WebPImagePlugin  # noqa: F401
    elif format == "TIFF":
        from PIL import TiffImagePlugin  # noqa: F401


def _seek_main_page(tiff: Image.Image) -> None:
    """Some scanners put a thumbnail first."""
    if tiff.getexif().get(Base.NewSubfileType) == _REDUCED_PAGE and getattr(tiff, "is_animated", 0):
        tiff.seek(1)
