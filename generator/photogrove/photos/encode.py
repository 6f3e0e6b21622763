"""Encode the site's images: pixels, at most one of our own colour profiles, and nothing else."""

from io import BytesIO
from typing import Any

from PIL import Image

from photogrove.photos.recipe import ImageFormat, Rendition

_OPTIONS: dict[ImageFormat, dict[str, Any]] = {
    "jpeg": {},
    "webp": {"method": 2},
    "avif": {"speed": 9, "max_threads": 1},
}


def encode(image: Image.Image, rendition: Rendition, profile: bytes | None = None) -> bytes:
    image.info = {}  # Pillow would copy comments, XMP and profiles from here
    stream = BytesIO()
    options = _OPTIONS[rendition.format]
    image.save(stream, rendition.format, quality=rendition.quality, icc_profile=profile, **options)
    return stream.getvalue()
