import io

import numpy as np
from PIL import Image, ImageDraw, ImageFilter


def scene(seed, size=(384, 256)):
    """Overlapping shapes of all sizes, which have the statistics of a photograph."""
    rng = np.random.default_rng(seed)
    picture = Image.new("RGB", size)
    colours = rng.integers(0, 256, (6, 3))
    for radius in 300 / np.arange(1, 200) ** 0.7:
        x, y = rng.random(2) * size
        colour = tuple((colours[rng.integers(6)] * rng.uniform(0.5, 1)).astype(int))
        ImageDraw.Draw(picture).circle((x, y), radius, colour)
    return picture.filter(ImageFilter.GaussianBlur(0.7))


def sample_of(picture, quality=90):
    picture.save(file := io.BytesIO(), "JPEG", quality=quality)
    sample = Image.open(file).convert("RGB")
    sample.thumbnail((256, 256))
    return sample
