import numpy as np
import pytest
from PIL import Image
from PIL.ExifTags import Base

from photogrove.photos.flatten import flatten
from tests.photos.pictures import CORNERS, assert_shows, quarters, save

GREYS = np.array([[0], [64], [128], [255]])


def grey_quarters(dtype, white):
    values = (GREYS.reshape(2, 2) / 255 * white).astype(dtype)
    return Image.fromarray(values.repeat(32, axis=0).repeat(48, axis=1))


@pytest.mark.parametrize(
    ("name", "dtype", "white"),
    [
        ("a.png", "<u2", 65535),
        ("a.heic", "<u2", 65535),
        ("a.tif", "<u2", 65535),
        ("a.tif", ">u2", 65535),
        ("a.tif", "<i4", 65535),
        ("a.tif", "<i4", 2_000_000_000),
        ("a.tif", "<f4", 1),
        ("a.tif", "<f4", 255),
        ("a.tif", "<f4", 4000),
    ],
)
def test_deep_grey_is_scaled(tmp_path, name, dtype, white):
    assert_shows(save(grey_quarters(dtype, white), tmp_path / name), GREYS)


@pytest.mark.parametrize(("dtype", "white"), [("<u2", 65535), ("<f4", 1)])
def test_a_dark_picture_stays_dark(tmp_path, dtype, white):
    assert_shows(save(grey_quarters(dtype, white / 4), tmp_path / "a.tif"), GREYS / 4)


def test_floats_may_be_negative_or_missing(tmp_path):
    values = np.asarray(grey_quarters("<f4", 200)) - 100
    values[0, :3] = np.nan, np.inf, -np.inf
    assert_shows(save(Image.fromarray(values), tmp_path / "a.tif"), GREYS)


def test_a_deep_scan_where_zero_is_white(tmp_path):
    tags = {Base.PhotometricInterpretation: 0}
    assert_shows(save(grey_quarters("<u2", 65535), tmp_path / "a.tif", tiffinfo=tags), 255 - GREYS)


@pytest.mark.parametrize("suffix", [".png", ".gif", ".bmp", ".tif"])
def test_palette(tmp_path, suffix):
    assert_shows(save(quarters().quantize(4), tmp_path / f"a{suffix}"))


@pytest.mark.parametrize("suffix", [".png", ".bmp", ".tif"])
def test_one_bit_dither_averages_to_grey(tmp_path, suffix):
    chequers = Image.fromarray(np.indices((600, 4000)).sum(axis=0) % 2 == 0)
    assert_shows(save(chequers, tmp_path / f"a{suffix}"), 128)


@pytest.mark.parametrize("suffix", [".png", ".webp", ".avif", ".heic", ".tif"])
def test_alpha_is_flattened_on_white(tmp_path, suffix):
    image = quarters()
    image.putalpha(grey_quarters("u1", 255))
    expected = 255 + (np.array(CORNERS) - 255) * GREYS / 255
    assert_shows(save(image, tmp_path / f"a{suffix}"), expected)


def test_grey_with_alpha(tmp_path):
    image = Image.merge("LA", [Image.new("L", (96, 64)), grey_quarters("u1", 255)])
    assert_shows(save(image, tmp_path / "a.png"), 255 - GREYS)


@pytest.mark.parametrize(("name", "palette"), [("a.png", False), ("a.png", True), ("a.gif", True)])
def test_a_transparent_colour_becomes_white(tmp_path, name, palette):
    image = quarters().quantize(4) if palette else quarters()
    path = save(image, tmp_path / name, transparency=image.getpixel((0, 0)))
    assert_shows(path, [(255, 255, 255), *CORNERS[1:]])


@pytest.mark.parametrize("factor", [1, 2, 3, 7])
def test_flattening_in_bands_equals_flattening_at_once(factor):
    image = Image.fromarray(np.random.default_rng(0).integers(0, 256, (1103, 2001, 4), np.uint8))
    whole = Image.new("RGB", image.size, "white")
    whole.paste(image, mask=image)
    assert flatten(image, factor).tobytes() == whole.reduce(factor).tobytes()
