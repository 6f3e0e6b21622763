"""Bring any kind of pixel to 8 opaque bits a channel, and a large image to a workable size."""

import math
from collections.abc import Callable, Iterator

import numpy as np
from PIL import Image
from PIL.ExifTags import Base

ReadRows = Callable[[int, int], Image.Image]

_PLAIN_MODES = ("L", "RGB", "CMYK")
_BAND_PIXELS = 1 << 20
_WHITE_IS_ZERO = 0


def flatten(image: Image.Image, factor: int) -> Image.Image:
    """An L, RGB or CMYK image on white, `factor` times smaller on each side."""
    image.load()
    if image.mode in _PLAIN_MODES and not image.has_transparency_data:
        return image.reduce(factor)  # a copy at 1, which is no longer tied to the file
    return flatten_bands(
        image, image.size, lambda top, end: image.crop((0, top, image.width, end)), factor
    )


def flatten_bands(
    header: Image.Image, size: tuple[int, int], read_rows: ReadRows, factor: int
) -> Image.Image:
    """As `flatten`, a few rows at a time, so that a huge image is in memory only once."""
    width, height = size
    rows = factor * math.ceil(_BAND_PIXELS / width / factor)

    def bands() -> Iterator[Image.Image]:
        return (read_rows(top, min(top + rows, height)) for top in range(0, height, rows))

    levels = _black_and_white(header, bands()) if header.mode[0] in "IF" else None
    mode = "L" if levels or header.mode in ("1", "L", "LA") else "RGB"
    flat = Image.new(mode, (math.ceil(width / factor), math.ceil(height / factor)))
    for number, band in enumerate(bands()):
        opaque = _on_white(_to_8_bits(band, *levels) if levels else band, mode)
        flat.paste(opaque.reduce(factor), (0, number * rows // factor))
    return flat


def _black_and_white(image: Image.Image, bands: Iterator[Image.Image]) -> tuple[float, float]:
    """The values that stand for black and white in deep grey."""
    tags = getattr(image, "tag_v2", {})
    if image.mode.startswith("I;16"):
        low, high = 0.0, 2.0 ** tags.get(Base.BitsPerSample, (16,))[0] - 1
    else:  # floats and 32-bit integers have no fixed range: 0 to 1, widened to hold them all
        low, high = 0.0, 1.0
        for band in bands:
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


def _on_white(band: Image.Image, mode: str) -> Image.Image:
    if not band.has_transparency_data:
        return band if band.mode == mode else band.convert(mode)
    clear = band if band.mode == mode + "A" else band.convert(mode + "A")
    paper = Image.new(mode, band.size, "white")
    paper.paste(clear, mask=clear)
    return paper
