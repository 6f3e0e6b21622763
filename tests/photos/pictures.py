"""Small test pictures, and what a visitor sees of them."""

from io import BytesIO

import numpy as np
import pillow_heif
from PIL import Image, ImageCms

from photogrove.photos.develop import develop
from photogrove.photos.recipe import Recipe

pillow_heif.register_heif_opener()

SUFFIXES = [".jpg", ".png", ".webp", ".avif", ".heic", ".tif", ".gif", ".bmp"]
CORNERS = [(200, 60, 50), (70, 170, 80), (60, 80, 190), (220, 200, 90)]


def quarters(size=(96, 64)):
    """A different colour in each corner, so that any turn or mirror shows."""
    small = Image.fromarray(np.array(CORNERS, np.uint8).reshape(2, 2, 3))
    return small.resize(size, Image.Resampling.NEAREST)


def scene(size, seed=0):
    """Detail at every scale, as a photograph has."""
    rng = np.random.default_rng(seed)
    image = Image.new("RGB", (4, 3))
    for octave, side in enumerate((4, 16, 64, 256)):
        noise = Image.fromarray(rng.integers(0, 256, (side * 3 // 4, side, 3), np.uint8))
        image = Image.blend(image.resize(noise.size, Image.BICUBIC), noise, 0.5**octave)
    return image.resize(size, Image.BICUBIC)


def save(image, path, **options):
    if path.suffix == ".heic":
        options["enc_params"] = {"preset": "ultrafast"}
    image.save(path, **options)
    return path


def developed(path, recipe=Recipe()):  # noqa: B008
    return develop(str(path), recipe, preview=True, thumbnail=True)


def seen(data):
    """An encoded image in sRGB, as a browser shows it."""
    image = Image.open(BytesIO(data))
    if profile := image.info.get("icc_profile"):
        return ImageCms.profileToProfile(image, BytesIO(profile), ImageCms.createProfile("sRGB"))
    return image.convert("RGB")


def views(result):
    return [result.sample, *map(seen, result.images.values())]


def corners(image):
    places = [(x * image.width // 4, y * image.height // 4) for y in (1, 3) for x in (1, 3)]
    return np.array([image.getpixel(place) for place in places])


def assert_shows(path, colours=CORNERS, tolerance=6):
    """Every image made of the file has these colours in its corners, or this one in all."""
    result = developed(path)
    for view in views(result):
        assert np.abs(corners(view) - colours).max() <= tolerance, corners(view)
    return result
