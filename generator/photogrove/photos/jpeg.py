"""Decode a JPEG straight to M/8 of its size, which libjpeg-turbo does at no extra cost."""

import math
import re
from io import BytesIO

import numpy as np
import simplejpeg
from PIL import Image

from photogrove.errors import BadFileError

# For each Pillow mode: the layout that libjpeg-turbo writes, and Pillow's name for it.
_LAYOUTS = {"L": ("GRAY", "L"), "RGB": ("RGBX", "RGBX"), "CMYK": ("CMYK", "CMYK;I")}
_TABLES, _SCAN, _END = b"\xff\xc4", b"\xff\xda", b"\xff\xd9"
# Half way through a progressive file: a scan of the first channel's finest detail has begun on
# the last bit, or has finished the bit before.
_FINE_SCAN = re.compile(
    rb"\xff\xda\0\x08\x01[\0\x01RC]..\x3f(?:[\0\x10]|[\x01\x21].*?\xff[\xc4\xda])", re.DOTALL
)


def decode_jpeg(header: Image.Image, data: bytes, least_side: int) -> Image.Image:
    """At the least scale whose long side reaches `least_side`."""
    eighths = min(8, math.ceil(8 * least_side / max(header.size)))
    width, height = (side * eighths / 8 for side in header.size)
    least = math.ceil(width), math.ceil(height)
    colourspace, layout = _LAYOUTS[header.mode]
    if not data.endswith(_END):
        data = _closed(data)
    try:  # strictly: otherwise simplejpeg hides a fatal error, and returns stale memory
        pixels = simplejpeg.decode_jpeg(data, colourspace, min_width=least[0], min_height=least[1])
    except ValueError:
        return _salvage(data, least)
    # A last row or column that is mostly padding is left out.
    image = Image.new(header.mode, (max(1, round(width)), max(1, round(height))), None)
    image.frombytes(pixels.data, "raw", layout, pixels.strides[0])
    return image


def _closed(data: bytes) -> bytes:
    """End a file that may have been cut short. One with a video after it takes no harm."""
    if data.endswith(bytes(64)):  # a download that stopped leaves zeros
        data = data.rstrip(b"\0")
    last = max(data.rfind(marker, -512) for marker in (_TABLES, _SCAN))
    if last > 0 and last + 2 + max(2, int.from_bytes(data[last + 2 : last + 4])) > len(data):
        data = data[:last]  # half a header is fatal, while half a scan is not
    return data + _END


def _salvage(data: bytes, least: tuple[int, int]) -> Image.Image:
    """Pillow scales only by halves, but reads damaged files and unusual subsampling."""
    image = Image.open(BytesIO(data), formats=["JPEG"])
    image.draft(None, least)
    image.load()
    if image.info.get("progressive"):
        mostly_missing = not _FINE_SCAN.search(data)
    else:  # the decoder fills what it lacks with middle grey
        lower_half = np.asarray(image)[image.height // 2 :]
        mostly_missing = lower_half.min() >= 127 and lower_half.max() <= 128
    if mostly_missing:
        raise BadFileError("the file is cut short, and most of the picture is missing")
    return image
