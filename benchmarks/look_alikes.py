"""Pictures that test stacking: copies that should stack, and near things that should not."""

from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw, ImageFont

COPIES = {
    "re-saved, quality 75": (1.0, 75, 0.0),
    "re-saved, quality 40": (1.0, 40, 0.0),
    "3/4 size, quality 85": (0.75, 85, 0.0),
    "1/2 size, quality 70": (0.5, 70, 0.0),
    "1/3 size, quality 80": (1 / 3, 80, 0.0),
    "reframed by 1%": (1.0, 90, 0.01),
    "reframed by 3%": (1.0, 90, 0.03),
}
"""Scale, JPEG quality, and the share cut from the left and the top, as between a burst's frames."""


def copy_of(photo: Image.Image, scale: float, cut: float) -> Image.Image:
    width, height = photo.size
    size = round(width * scale), round(height * scale)
    return photo.resize(size, Image.Resampling.LANCZOS, (width * cut, height * cut, width, height))


def frames_of(scene: Image.Image, count: int) -> Iterator[Image.Image]:
    """A fixed camera's frames, which differ in noise and a little in exposure."""
    rng = np.random.default_rng(0)
    pixels = np.asarray(scene, np.float32)
    for _ in range(count):
        noisy = pixels * rng.uniform(0.98, 1.02) + 3 * rng.standard_normal(pixels.shape, np.float32)
        yield Image.fromarray(noisy.clip(0, 255).astype(np.uint8))


def at_night(photo: Image.Image) -> Image.Image:
    return photo.point(lambda level: round(30 * (level / 255) ** 2))


def in_fog(photo: Image.Image) -> Image.Image:
    return photo.point(lambda level: round(185 + level / 10))


def pages(count: int) -> Iterator[Image.Image]:
    """The pages of one book: the same paper, type and margins, and different words."""
    rng = np.random.default_rng(0)
    font = ImageFont.load_default(13)
    letters = list("etaoinshrdlucmfwyp    ")
    for _ in range(count):
        page = Image.new("RGB", (620, 877), (246, 243, 236))
        for top in range(70, 800, 18):
            length = rng.integers(10, 78) if rng.random() < 0.1 else 78
            line = "".join(rng.choice(letters, length))
            ImageDraw.Draw(page).text((65, top), line, (30, 30, 30), font)
        yield page
