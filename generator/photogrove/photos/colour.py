"""Get from a photo's colours to a browser's. No profile from a photo is ever published."""

from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO

import numpy as np
from PIL import Image, ImageCms

from photogrove.photos.profiles import ADOBE_RGB, DISPLAY_P3

_SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB"))
_MODE_OF_SPACE = {"RGB ": "RGB", "GRAY": "L", "CMYK": "CMYK"}
_PROBE = Image.fromarray((np.indices((6, 6, 6)).reshape(3, 1, -1).T * 40 + 30).astype(np.uint8))


@dataclass(frozen=True)
class ColourSpace:
    transform: ImageCms.ImageCmsTransform | None = None
    stand_in: bytes | None = None
    """Our own profile for the same space. Embedding it spares a conversion, and keeps the gamut."""

    def to_srgb(self, image: Image.Image) -> Image.Image:
        if self.transform is None:
            return _in_mode(image, "RGB")
        return self.transform.apply(_in_mode(image, self.transform.input_mode))


@lru_cache(maxsize=16)
def colour_space(profile: bytes | None, mode: str) -> ColourSpace:
    """A profile that is broken, or is for another kind of pixel, counts as sRGB."""
    if profile is None:
        return ColourSpace()
    try:
        source = ImageCms.ImageCmsProfile(BytesIO(profile))
        source_mode = _MODE_OF_SPACE.get(source.profile.xcolor_space, "")
        if source_mode != mode and (source_mode, mode) != ("RGB", "L"):
            return ColourSpace()
        transform = _transform(source, _SRGB, source_mode)
        if mode != "RGB":
            return ColourSpace(transform)
        if _changes_nothing(transform):
            return ColourSpace()
        for stand_in in (DISPLAY_P3, ADOBE_RGB):
            if _changes_nothing(
                _transform(source, ImageCms.ImageCmsProfile(BytesIO(stand_in)), mode)
            ):
                return ColourSpace(transform, stand_in)
        return ColourSpace(transform)
    except (OSError, ValueError, ImageCms.PyCMSError):
        return ColourSpace()


def _transform(
    source: ImageCms.ImageCmsProfile, target: ImageCms.ImageCmsProfile, mode: str
) -> ImageCms.ImageCmsTransform:
    return ImageCms.buildTransform(source, target, mode, "RGB")


def _changes_nothing(transform: ImageCms.ImageCmsTransform) -> bool:
    change = np.asarray(transform.apply(_PROBE), dtype=int) - np.asarray(_PROBE)
    return bool(np.abs(change).max() <= 1)


def _in_mode(image: Image.Image, mode: str) -> Image.Image:
    return image if image.mode == mode else image.convert(mode)
