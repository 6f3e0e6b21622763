"""Decode a JPEG straight to M/8 of its size, which libjpeg-turbo does at no extra cost."""

import math
import re

import numpy as np
import simplejpeg
from numpy.typing import NDArray
from PIL import Image

from photogrove.errors import BadFileError

# For each Pillow mode: the layout that libjpeg-turbo writes, and Pillow's name for it.
_LAYOUTS = {"L": ("GRAY", "L"), "RGB": ("RGBX", "RGBX"), "CMYK": ("CMYK", "CMYK;I")}
# The header of a scan of luminance that reaches coefficient 63 and its lowest bit.
_FINEST_SCAN = re.compile(rb"\xff\xda\x00\x08\x01[\x00\x01R]..\x3f[\x00\x10]", re.DOTALL)


def decode_jpeg(header: Image.Image, data: bytes, least_side: int) -> Image.Image | None:
    """The least scale that reaches `least_side`; None for the rare kinds that need Pillow."""
    eighths = min(8, math.ceil(8 * least_side / max(header.size)))
    width, height = (side * eighths / 8 for side in header.size)
    colourspace, layout = _LAYOUTS[header.mode]
    data = data.rstrip(b"\0")  # a download that stopped leaves zeros
    try:
        pixels = simplejpeg.decode_jpeg(
            data,
            colourspace,
            min_width=math.ceil(width),
            min_height=math.ceil(height),
            strict=False,
        )
    except ValueError:
        return None
    if _looks_unfinished(header, data, pixels) and _is_damaged(data, colourspace):
        raise BadFileError("the file is cut short, and most of the picture is missing")
    # A last row or column that is mostly padding is left out.
    size = (max(1, round(width)), max(1, round(height)))
    image = Image.new(header.mode, size, None)
    image.frombytes(pixels.data, "raw", layout, pixels.strides[0])
    return image


def _looks_unfinished(header: Image.Image, data: bytes, pixels: NDArray[np.uint8]) -> bool:
    if header.info.get("progressive"):
        return not _FINEST_SCAN.search(data)
    filler = pixels[-1, -1]  # the decoder fills what it lacks with middle grey
    return abs(int(filler[0]) - 128) <= 1 and bool((pixels[len(pixels) // 2 :] == filler).all())


def _is_damaged(data: bytes, colourspace: str) -> bool:
    try:
        simplejpeg.decode_jpeg(data, colourspace, min_width=1, min_height=1, strict=True)
    except ValueError:
        return True
    return False
