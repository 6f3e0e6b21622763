"""Decode a photo of any format to upright pixels, no larger than is needed."""

from contextlib import suppress
from dataclasses import dataclass
from typing import BinaryIO

from PIL import Image
from PIL.ExifTags import Base

from photogrove.photos.colour import ColourSpace, colour_space
from photogrove.photos.flatten import flatten, flatten_bands
from photogrove.photos.jpeg import decode_jpeg
from photogrove.photos.opening import open_file, open_image
from photogrove.photos.profiles import find_profile
from photogrove.photos.raw import render_raw

_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_TURNED_BY_DECODER = ("TIFF", "HEIF")
# Averaging blocks of pixels is quick but coarse, so it leaves this much to a proper filter.
_FILTER_MARGIN = 1.35


@dataclass(frozen=True)
class Decoded:
    pixels: Image.Image
    """Upright; L, RGB or CMYK."""
    space: ColourSpace
    original_size: tuple[int, int]
    """Upright."""


def decode(path: str, least_side: int) -> Decoded:
    """The long side is at least `least_side`, if the photo's is. Raises `BadFileError`."""
    with open_file(path) as file:
        image = open_image(file, path)
        if image is None:
            image, file, orientation, long_side = render_raw(file)
            pixels = _read_pixels(image, file, least_side)
            width, height = scaled(image.size, long_side)
        else:
            width, height = image.size
            pixels = _read_pixels(image, file, least_side)
            orientation = _orientation(image)  # a PNG may give it after its pixels
        space = colour_space(find_profile(image, file), pixels.mode)
    if orientation in _TURNS:
        pixels = pixels.transpose(_TURNS[orientation])
    return Decoded(pixels, space, (height, width) if orientation >= 5 else (width, height))


def scaled(size: tuple[int, int], long_side: int) -> tuple[int, int]:
    width, height = (max(1, round(side * long_side / max(size))) for side in size)
    return width, height


def _read_pixels(image: Image.Image, file: BinaryIO, least_side: int) -> Image.Image:
    if image.format in ("JPEG", "MPO"):
        file.seek(0)
        return decode_jpeg(image, file.read(), least_side)
    factor = max(1, int(max(image.size) / least_side / _FILTER_MARGIN))
    return _read_heif(image, file, factor) if image.format == "HEIF" else flatten(image, factor)


def _read_heif(header: Image.Image, file: BinaryIO, factor: int) -> Image.Image:
    """Read from the decoder's own buffer: Pillow's copy of it would more than double the memory."""
    import pillow_heif

    heif = pillow_heif.open_heif(file, remove_stride=False)
    data, stride, mode = memoryview(heif.data), heif.stride, heif.mode

    def read_rows(top: int, end: int) -> Image.Image:
        size = (heif.size[0], end - top)
        return Image.frombytes(mode, size, data[top * stride :], "raw", mode, stride)

    return flatten_bands(header, heif.size, read_rows, factor)


def _orientation(image: Image.Image) -> int:
    if image.format not in _TURNED_BY_DECODER:
        with suppress(Exception):  # Pillow raises nearly every kind on damaged EXIF
            if (orientation := image.getexif().get(Base.Orientation)) in _TURNS:
                return int(orientation)
    return 1
