"""From one decode of a photo: its preview, its thumbnail, and what is measured on it."""

import math
from dataclasses import dataclass

from PIL import Image

from photogrove.photo import Picture
from photogrove.photos.decode import Decoded, decode, scaled
from photogrove.photos.encode import encode
from photogrove.photos.measure import dominant_colour, quality
from photogrove.photos.recipe import Recipe, Rendition

SAMPLE_SIZE = 256

_USUAL = Recipe()
# Resampling a preview takes longer than decoding the photo. So at the usual size, a preview is
# what the decoder gives, if that lies between these.
_LEAST_PREVIEW = math.ceil(0.9 * _USUAL.preview.size)
_GREATEST_PREVIEW = math.floor(1.15 * _USUAL.preview.size)

# glibc keeps freed memory only up to twice the largest block that it has seen freed. This block
# is never touched, and spares each camera photo over 1,000 page faults: 5% of a build.
bytes(32_000_000)


@dataclass(frozen=True)
class Developed:
    picture: Picture
    images: dict[Rendition, bytes]
    sample: Image.Image
    """Upright sRGB, for descriptors. Like `picture`, it does not depend on the recipe."""


def develop(path: str, recipe: Recipe, *, preview: bool, thumbnail: bool) -> Developed:
    """Make the images that are asked for. Raises `BadFileError`."""
    decoded = decode(path, _LEAST_PREVIEW)
    small = decoded.space.to_srgb(_reduce(decoded.pixels, _USUAL.thumbnail.size))
    sample = _reduce(small, SAMPLE_SIZE)
    width, height = decoded.original_size

    wanted = [recipe.preview_of(width, height)] * preview + [recipe.thumbnail] * thumbnail
    images = {
        rendition: encode(small, rendition)
        if rendition.size == _USUAL.thumbnail.size
        else _render(path, decoded, rendition)
        for rendition in dict.fromkeys(wanted)
    }
    picture = Picture(width, height, dominant_colour(sample), quality(sample))
    return Developed(picture, images, sample)


def _render(path: str, decoded: Decoded, rendition: Rendition) -> bytes:
    side = max(decoded.pixels.size)
    if rendition.size == _USUAL.preview.size and side <= _GREATEST_PREVIEW:
        pixels = decoded.pixels
    else:
        if side < min(rendition.size, max(decoded.original_size)):
            decoded = decode(path, rendition.size)
        pixels = _reduce(decoded.pixels, rendition.size)
    if decoded.space.stand_in and rendition.size > _USUAL.thumbnail.size:
        return encode(pixels, rendition, decoded.space.stand_in)
    return encode(decoded.space.to_srgb(pixels), rendition)


def _reduce(image: Image.Image, long_side: int) -> Image.Image:
    if max(image.size) <= long_side:
        return image
    return image.resize(scaled(image.size, long_side), Image.Resampling.BICUBIC, reducing_gap=1.75)
