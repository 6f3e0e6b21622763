from io import BytesIO

import numpy as np
import pytest
from PIL import Image, ImageEnhance, ImageFilter, PngImagePlugin
from PIL.ExifTags import Base

from photogrove.photos import icc, measure
from photogrove.photos.develop import develop
from photogrove.photos.profiles import DISPLAY_P3
from photogrove.photos.recipe import Recipe, Rendition
from tests.photos.pictures import SUFFIXES, developed, quarters, save, scene, seen, views
from tests.project import xmp, xmp_list

USUAL = Recipe()


@pytest.fixture(scope="module")
def photo(tmp_path_factory):
    return save(scene((3000, 2000)), tmp_path_factory.mktemp("photo") / "a.jpg", quality=92)


def difference(first, second):
    return np.abs(np.asarray(first, dtype=int) - np.asarray(second)).mean()


@pytest.mark.parametrize("suffix", [".jpg", ".bmp"])
@pytest.mark.parametrize("side", [1440, 1700, 1900, 2879, 3264, 3648, 4032, 5184, 6001, 11_648])
def test_the_usual_preview_lands_near_its_size(tmp_path, side, suffix):
    result = developed(save(quarters((side, side // 20)), tmp_path / f"a{suffix}"))
    width, height = seen(result.images[USUAL.preview]).size
    assert 1440 <= width <= min(side, 1840)
    assert height == pytest.approx(width * (side // 20) / side, abs=1)


@pytest.mark.parametrize(("size", "expected"), [(800, 800), (1550, 1550), (5000, 3000)])
def test_any_other_size_is_exact_but_never_enlarged(photo, size, expected):
    assert seen(developed(photo, Recipe(Rendition(size))).images[Rendition(size)]).width == expected


def test_each_image_is_close_to_a_careful_reduction(photo):
    with Image.open(photo) as original:
        for view in views(developed(photo)):
            careful = original.resize(view.size, Image.Resampling.LANCZOS)
            assert difference(view.convert("L"), careful.convert("L")) < 3


@pytest.mark.parametrize("suffix", [".jpg", ".png"])
@pytest.mark.parametrize("period", [2.3, 3.1, 4.7, 6.3, 8.9, 11.3])
def test_stripes_too_fine_for_a_thumbnail_fade(tmp_path, suffix, period):
    stripes = np.tile(128 + 100 * np.sin(np.arange(4032) * 2 * np.pi / period), (80, 1))
    result = developed(save(Image.fromarray(stripes.astype(np.uint8)), tmp_path / f"a{suffix}"))
    assert np.asarray(seen(result.images[USUAL.thumbnail]))[:, 4:-4].std() < stripes.std() / 4


@pytest.mark.parametrize(
    "recipe", [USUAL, Recipe(Rendition(2400)), Recipe(*[Rendition(200, "avif", 30)] * 2)]
)
def test_only_the_images_depend_on_what_is_asked_for(photo, recipe):
    usual, whole = developed(photo), developed(photo, recipe)
    for preview, thumbnail in [(False, False), (True, False), (False, True)]:
        result = develop(str(photo), recipe, preview=preview, thumbnail=thumbnail)
        asked = [recipe.preview] * preview + [recipe.thumbnail] * thumbnail
        assert result.images == {rendition: whole.images[rendition] for rendition in asked}
        assert (result.picture, result.sample.tobytes()) == (usual.picture, usual.sample.tobytes())


def test_a_small_photo_has_one_image(tmp_path):
    path = save(quarters((400, 300)), tmp_path / "a.jpg")
    assert list(develop(str(path), USUAL, preview=True, thumbnail=False).images) == [
        USUAL.thumbnail
    ]


@pytest.mark.parametrize(("name", "width"), [("a.jpg", 1200), ("a.png", 600), ("a.webp", 900)])
def test_a_smaller_copy_gives_nearly_the_same_sample(photo, tmp_path, name, width):
    with Image.open(photo) as original:
        copy = save(original.resize((width, width * 2 // 3)), tmp_path / name, quality=90)
    assert difference(developed(copy).sample, developed(photo).sample) < 2.5


@pytest.mark.parametrize("format", ["jpeg", "webp", "avif"])
@pytest.mark.parametrize("size", [(96, 64), (420, 64)])
@pytest.mark.parametrize("suffix", SUFFIXES)
def test_nothing_but_pixels_is_passed_on(tmp_path, suffix, size, format):
    secret = "Owner-7731"
    exif, text = Image.Exif(), PngImagePlugin.PngInfo()
    exif[Base.Artist] = secret
    text.add_text("comment", secret)
    path = save(
        quarters(size),
        tmp_path / f"a{suffix}",
        exif=exif.tobytes(),
        xmp=xmp(xmp_list("dc:creator", secret)),
        comment=secret,
        pnginfo=text,
        icc_profile=icc.write_profile(secret, icc.P3_PRIMARIES, icc.srgb_curve()),
    )
    recipe = Recipe(Rendition(1600, format), Rendition(400, format))
    for data in developed(path, recipe).images.values():
        assert secret.encode() not in data
        info = Image.open(BytesIO(data)).info
        assert not {"exif", "xmp", "comment", "photoshop"} & set(info)
        assert info.get("icc_profile") in (None, DISPLAY_P3)


@pytest.mark.parametrize(
    ("ground", "subject", "share", "expected"),
    [
        ((30, 60, 200), (230, 200, 20), 0.3, "ground"),  # not their muddy mean
        ((120, 120, 120), (210, 20, 30), 0.3, "subject"),
        ((245, 245, 245), (210, 20, 30), 0.05, "ground"),
    ],
)
def test_the_dominant_colour_is_one_that_is_there(ground, subject, share, expected):
    image = Image.new("RGB", (200, 100), ground)
    image.paste(subject, (0, 0, round(200 * share), 100))
    colour = {"ground": ground, "subject": subject}[expected]
    assert measure.dominant_colour(image) == int.from_bytes(colour)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda image: image.filter(ImageFilter.GaussianBlur(1.5)),
        lambda image: image.filter(ImageFilter.BoxBlur((3, 0))),
        lambda image: ImageEnhance.Brightness(image).enhance(0.25),
        lambda image: ImageEnhance.Brightness(image).enhance(3),
    ],
    ids=["out of focus", "shaken", "dark", "burnt out"],
)
def test_a_spoilt_photo_has_less_quality(spoil):
    good = scene((256, 192))
    assert 0 <= measure.quality(spoil(good)) < 0.7 * measure.quality(good) <= 0.7
