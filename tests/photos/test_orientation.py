import numpy as np
import pytest
from PIL import Image
from PIL.ExifTags import Base

from tests.photos.pictures import assert_shows, quarters, save

# EXIF names the sides of the scene that the stored first row and first column lie on.
STORED = {
    1: lambda upright: upright,
    2: lambda upright: upright[:, ::-1],
    3: lambda upright: upright[::-1, ::-1],
    4: lambda upright: upright[::-1],
    5: lambda upright: upright.swapaxes(0, 1),
    6: lambda upright: upright[:, ::-1].swapaxes(0, 1),
    7: lambda upright: upright[::-1, ::-1].swapaxes(0, 1),
    8: lambda upright: upright[::-1].swapaxes(0, 1),
}


def save_turned(path, orientation, size=(96, 64), **options):
    exif = Image.Exif()
    exif[Base.Orientation] = orientation
    stored = STORED.get(orientation, STORED[1])(np.asarray(quarters(size)))
    return save(Image.fromarray(stored), path, exif=exif.tobytes(), **options)


@pytest.mark.parametrize("suffix", [".jpg", ".heic", ".avif", ".tif", ".webp", ".png"])
@pytest.mark.parametrize("orientation", STORED)
def test_a_photo_is_turned_exactly_once(tmp_path, suffix, orientation):
    result = assert_shows(save_turned(tmp_path / f"a{suffix}", orientation))
    assert (result.picture.width, result.picture.height) == result.sample.size == (96, 64)


@pytest.mark.parametrize(
    ("name", "options"), [("a.jpg", {}), ("a.tif", {"compression": "tiff_lzw"}), ("a.heic", {})]
)
def test_a_photo_that_is_decoded_smaller_is_turned_too(tmp_path, name, options):
    result = assert_shows(save_turned(tmp_path / name, 6, (4000, 300), **options))
    assert (result.picture.width, result.picture.height) == (4000, 300)


@pytest.mark.parametrize("orientation", [0, 9, 65535])
def test_a_meaningless_orientation_is_ignored(tmp_path, orientation):
    assert_shows(save_turned(tmp_path / "a.jpg", orientation))


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp"])
@pytest.mark.parametrize("exif", [b"junk R03", b"II*\0\xff\xff\xff\x7fR03", b"MM\0*\0\0\0\x08\xff"])
def test_damaged_exif_does_not_cost_the_photo(tmp_path, suffix, exif):
    assert_shows(save(quarters(), tmp_path / f"a{suffix}", exif=b"Exif\0\0" + exif))
