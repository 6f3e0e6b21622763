import struct

import numpy as np
import pytest
from PIL import Image, ImageCms, PngImagePlugin
from PIL.ExifTags import IFD, Base, Interop

from photogrove.photos import icc
from photogrove.photos.profiles import ADOBE_RGB, DISPLAY_P3
from photogrove.photos.recipe import Recipe, Rendition
from tests.photos.pictures import CORNERS, assert_shows, corners, developed, quarters, save

# Linear sRGB from each linear space, as published: independent of the profiles that we write.
FROM_P3 = [[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]]
FROM_ADOBE = [[1.3984, -0.3984, 0], [0, 1, 0], [0, -0.0429, 1.0429]]
FROM_BT2020 = [[1.6605, -0.5876, -0.0728], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1187]]
SIGNAL = np.array(CORNERS) / 255
LIGHT = ((SIGNAL + 0.055) / 1.055) ** 2.4
LARGE = (600, 400)  # has a preview as well as a thumbnail


def as_srgb(light):
    light = np.clip(light, 0, 1)
    return 255 * np.where(light < 0.0031308, 12.92 * light, 1.055 * light ** (1 / 2.4) - 0.055)


def stored_as(matrix, gamma=None):
    """The test colours as a wider space holds them."""
    light = LIGHT @ np.linalg.inv(matrix).T
    signal = 255 * light ** (1 / gamma) if gamma else as_srgb(light)
    small = Image.fromarray(signal.round().astype(np.uint8).reshape(2, 2, 3))
    return small.resize(LARGE, Image.Resampling.NEAREST)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".avif", ".heic", ".tif"])
def test_display_p3(tmp_path, suffix):
    assert_shows(save(stored_as(FROM_P3), tmp_path / f"a{suffix}", icc_profile=DISPLAY_P3))


def test_adobe_rgb(tmp_path):
    assert_shows(save(stored_as(FROM_ADOBE, 2.2), tmp_path / "a.jpg", icc_profile=ADOBE_RGB))


def test_adobe_rgb_as_cameras_mark_it(tmp_path):
    exif = Image.Exif()
    exif[IFD.Exif] = {Base.ColorSpace: 0xFFFF, IFD.Interop: {Interop.InteropIndex: "R03"}}
    assert_shows(save(stored_as(FROM_ADOBE, 2.2), tmp_path / "a.jpg", exif=exif.tobytes()))


def test_any_other_profile_is_converted(tmp_path):
    profile = icc.write_profile("Wide", icc.BT2020_PRIMARIES, icc.gamma_curve(1.8))
    result = assert_shows(
        save(stored_as(FROM_BT2020, 1.8), tmp_path / "a.png", icc_profile=profile)
    )
    assert not any(b"ICC_PROFILE" in data for data in result.images.values())


def test_heic_that_declares_its_colours_by_code(tmp_path):
    codes = {"color_primaries": 12, "transfer_characteristics": 13, "matrix_coefficients": 6}
    assert_shows(save(stored_as(FROM_P3), tmp_path / "a.heic", full_range_flag=1, **codes))


def recoded_avif(image, path, primaries, transfer):
    data = save(image, path).read_bytes()
    start = data.index(b"colrnclx") + 8
    path.write_bytes(data[:start] + struct.pack(">HH", primaries, transfer) + data[start + 4 :])
    return path


def test_avif_that_declares_its_colours_by_code(tmp_path):
    assert_shows(recoded_avif(stored_as(FROM_BT2020), tmp_path / "a.avif", 9, 13))


@pytest.mark.parametrize("transfer", [16, 18], ids=["PQ", "HLG"])
def test_hdr_puts_a_grey_card_at_middle_grey(tmp_path, transfer):
    """BT.2408 puts it at a signal of 38%, and at 26 nits against 203 for white."""
    card = Image.new("RGB", (64, 64), (round(255 * 0.38),) * 3)
    assert_shows(recoded_avif(card, tmp_path / "a.avif", 9, transfer), as_srgb(26 / 203))


def test_png_gamma(tmp_path):
    chunks = PngImagePlugin.PngInfo()
    chunks.add(b"gAMA", struct.pack(">I", 100_000))
    assert_shows(save(stored_as(np.eye(3), 1), tmp_path / "a.png", pnginfo=chunks))


@pytest.mark.parametrize("suffix", [".jpg", ".tif"])
def test_cmyk_without_a_profile(tmp_path, suffix):
    assert_shows(save(quarters(LARGE).convert("CMYK"), tmp_path / f"a{suffix}"))


def one_tag_profile(kind, signature, content):
    header = bytearray(DISPLAY_P3[:128])
    header[:4], header[8:24] = struct.pack(">I", 144 + len(content)), b"\2\0\0\0" + kind
    return bytes(header) + struct.pack(">I4sII", 1, signature, 144, len(content)) + content


def test_cmyk_follows_its_profile(tmp_path):
    """This press prints every ink as grey: paper has an L* of 100, and any full ink of 0."""
    ramp, identity = bytes(range(256)), (np.eye(3) * 65536).astype(">i4").tobytes()
    grid = bytes([255, 128, 128] + [0, 128, 128] * 15)
    table = b"mft1\0\0\0\0\4\3\2\0" + identity + ramp * 4 + grid + ramp * 3
    profile = one_tag_profile(b"prtrCMYKLab ", b"A2B0", table)
    half_cyan = Image.new("CMYK", LARGE, (128, 0, 0, 0))
    assert_shows(save(half_cyan, tmp_path / "a.jpg", icc_profile=profile), 119)


def test_grey_follows_its_profile(tmp_path):
    profile = one_tag_profile(b"mntrGRAYXYZ ", b"kTRC", icc.gamma_curve(1))
    assert_shows(save(Image.new("L", LARGE, 128), tmp_path / "a.jpg", icc_profile=profile), 188)


def test_lab(tmp_path):
    spaces = ImageCms.createProfile("sRGB"), ImageCms.createProfile("LAB")
    lab = ImageCms.profileToProfile(quarters(), *spaces, outputMode="LAB")
    assert_shows(save(lab, tmp_path / "a.tif"))


@pytest.mark.parametrize(
    "profile",
    [b"junk", DISPLAY_P3[:200], one_tag_profile(b"mntrGRAYXYZ ", b"kTRC", icc.gamma_curve(1))],
    ids=["junk", "cut short", "for grey"],
)
@pytest.mark.parametrize("suffix", [".jpg", ".png"])
def test_a_broken_profile_counts_as_srgb(tmp_path, suffix, profile):
    assert_shows(save(quarters(LARGE), tmp_path / f"a{suffix}", icc_profile=profile))


@pytest.mark.parametrize("format", ["jpeg", "webp", "avif"])
def test_chromium_shows_a_wide_gamut_preview_in_the_right_colours(tmp_path, browser, format):
    photo = save(stored_as(FROM_P3), tmp_path / "a.png", icc_profile=DISPLAY_P3)
    recipe = Recipe(Rendition(1600, format), Rendition(400, format))
    page = browser.new_page()
    for rendition, data in developed(photo, recipe).images.items():
        (file := tmp_path / rendition.ending).write_bytes(data)
        page.goto(file.as_uri())
        page.locator("img").screenshot(path=tmp_path / "shot.png")
        with Image.open(tmp_path / "shot.png") as shot:
            assert np.abs(corners(shot.convert("RGB")) - CORNERS).max() <= 6
    page.close()
