"""Bring any kind of pixel to 8 opaque bits a channel, and a large image to a workable size."""

import math
from collections.abc import Iterator

import numpy as np
from PIL import Image
from PIL.ExifTags import Base

_PLAIN_MODES = ("L", "RGB", "CMYK")
_BAND_PIXELS = 1 << 20
_WHITE_IS_ZERO = 0


def flatten(image: Image.Image, factor: int) -> Image.Image:
    """An L, RGB or CMYK image on white, `factor` times smaller on each side.

    It goes band by band, so that a huge image is in memory only once.
    """
    image.load()
    if image.mode in _PLAIN_MODES and not image.has_transparency_data:
        return image.reduce(factor) if factor > 1 else image
    levels = _black_and_white(image) if image.mode[0] in "IF" else None
    flat = None
    for top, band in _bands(image, factor):
        reduced = _on_white(_to_8_bits(band, *levels) if levels else band).reduce(factor)
        flat = flat or Image.new(reduced.mode, (reduced.width, math.ceil(image.height / factor)))
        flat.paste(reduced, (0, top // factor))
    assert flat is not None
    return flat


def _bands(image: Image.Image, factor: int) -> Iterator[tuple[int, Image.Image]]:
    rows = factor * math.ceil(_BAND_PIXELS / image.width / factor)
    for top in range(0, image.height, rows):
        yield top, image.crop((0, top, image.width, min(top + rows, image.height)))


def _black_and_white(image: Image.Image) -> tuple[float, float]:
    """The values that stand for black and white in deep grey."""
    tags = getattr(image, "tag_v2", {})
    if image.mode.startswith("I;16"):
        low, high = 0.0, 2.0 ** tags.get(Base.BitsPerSample, (16,))[0] - 1
    else:  # floats and 32-bit integers have no fixed range: 0 to 1, widened to hold them all
        low, high = 0.0, 1.0
        for _, band in _bands(image, 1):
            values = np.asarray(band)
            finite = values[np.isfinite(values)]
            low, high = float(finite.min(initial=low)), float(finite.max(initial=high))
    inverted = tags.get(Base.PhotometricInterpretation) == _WHITE_IS_ZERO
    return (high, low) if inverted else (low, high)


def _to_8_bits(band: Image.Image, black: float, white: float) -> Image.Image:
    values = np.asarray(band, dtype=np.float32)
    grey = np.nan_to_num((values - black) * (255 / (white - black))).clip(0, 255)
    if "transparency" in band.info:
        grey[values == band.info["transparency"]] = 255
    return Image.fromarray(grey.round().astype(np.uint8))


def _on_white(band: Image.Image) -> Image.Image:
    mode = "L" if band.mode in ("1", "L", "LA", "La") else "RGB"
    if not band.has_transparency_data:
        return band.convert(mode)
    clear = band if band.mode == mode + "A" else band.convert(mode + "A")
    paper = Image.new(mode, band.size, "white")
    paper.paste(clear, mask=clear)
    return paper
