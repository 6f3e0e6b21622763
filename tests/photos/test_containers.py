"""Files that lie, hold more than one picture, or are damaged."""

import errno
import random
from contextlib import suppress

import numpy as np
import pytest
from PIL import Image, PngImagePlugin
from PIL.ExifTags import Base

from photogrove.errors import BadFileError
from photogrove.photos.opening import open_file
from photogrove.photos.survey import survey
from tests.photos.pictures import SUFFIXES, assert_shows, developed, quarters, save, scene
from tests.project import exif_taken, id_of


def other():
    return Image.new("RGB", (96, 64), "black")


@pytest.mark.parametrize("suffix", SUFFIXES)
@pytest.mark.parametrize("name", ["b.JPG", "b.Png", "b.heic"])
def test_a_file_is_read_by_its_content(tmp_path, suffix, name):
    path = save(quarters(), tmp_path / f"a{suffix}").rename(tmp_path / name)
    assert survey(str(path))[0] == id_of(path)
    assert_shows(path)


@pytest.mark.parametrize("format", ["EPS", "PPM", "ICO", "PDF", "TGA"])
def test_no_other_decoder_is_tried(tmp_path, format):
    path = save(quarters(), tmp_path / "a.jpg", format=format)
    with pytest.raises(BadFileError, match="not a picture in a supported format"):
        survey(str(path))


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".avif", ".heic"])
def test_a_survey_reads_metadata_without_decoding(tmp_path, suffix, monkeypatch):
    exif = exif_taken("2019:07:01 10:00:00").tobytes()
    path = save(quarters(), tmp_path / f"a{suffix}", exif=exif)
    monkeypatch.delattr(Image.Image, "load")
    assert survey(str(path))[1].taken.isoformat() == "2019-07-01T10:00:00"


@pytest.mark.parametrize("suffix", [".mpo", ".gif", ".tif", ".png", ".webp", ".avif", ".heic"])
def test_the_first_of_several_pictures_is_shown(tmp_path, suffix):
    assert_shows(save(quarters(), tmp_path / f"a{suffix}", save_all=True, append_images=[other()]))


def test_a_heic_names_its_main_picture(tmp_path):
    options = {"save_all": True, "append_images": [quarters()], "primary_index": 1}
    assert_shows(save(other(), tmp_path / "a.heic", **options))


def test_a_tiff_that_starts_with_its_thumbnail(tmp_path):
    main = quarters()
    main.encoderinfo = {"tiffinfo": {Base.NewSubfileType: 0}}
    options = {"save_all": True, "append_images": [main], "tiffinfo": {Base.NewSubfileType: 1}}
    assert_shows(save(other().reduce(4), tmp_path / "a.tif", **options))


@pytest.mark.parametrize(
    ("name", "options"), [("a.jpg", {}), ("a.jpg", {"progressive": True}), ("a.heic", {})]
)
def test_a_motion_photo_shows_its_still(tmp_path, name, options):
    path = save(quarters(), tmp_path / name, **options)
    video = b"\0\0\0\x10ftypmp42\0\0\0\0" + random.Random(0).randbytes(5000)
    path.write_bytes(path.read_bytes() + (len(video) + 8).to_bytes(4) + b"mpvd" + video)
    assert_shows(path)


def test_a_png_with_megabytes_of_edit_history(tmp_path):
    chunks = PngImagePlugin.PngInfo()
    chunks.add_itxt("XML:com.adobe.xmp", " " * 3_000_000, zip=True)
    assert_shows(save(quarters(), tmp_path / "a.png", pnginfo=chunks))


@pytest.mark.parametrize("lost", [1, 2, 10, 300])
@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_that_lacks_its_last_bytes_is_shown(tmp_path, progressive, mode, lost):
    path = save(scene((400, 300)).convert(mode), tmp_path / "a.jpg", progressive=progressive)
    whole = np.asarray(developed(path).sample, dtype=int)
    path.write_bytes(path.read_bytes()[:-lost])
    assert np.abs(np.asarray(developed(path).sample) - whole).mean() < 2


def test_a_progressive_jpeg_may_stop_anywhere_in_its_second_half(tmp_path):
    path = save(scene((48, 32)), tmp_path / "a.jpg", progressive=True, quality=90)
    data, whole = path.read_bytes(), np.asarray(developed(path).sample, dtype=int)
    for end in range(len(data) * 2 // 3, len(data)):
        path.write_bytes(data[:end])
        assert np.abs(np.asarray(developed(path).sample) - whole).mean() < 8


def test_a_jpeg_with_stray_bytes_is_shown(tmp_path):
    path = save(quarters((4000, 300)), tmp_path / "a.jpg")
    path.write_bytes(path.read_bytes().replace(b"\xff\xda", b"stray\xff\xda"))
    assert_shows(path)


@pytest.mark.parametrize("tail", [b"", bytes(9000), b"\xff\xd9"], ids=["cut", "zeros", "closed"])
@pytest.mark.parametrize("mode", ["RGB", "L", "CMYK"])
@pytest.mark.parametrize("progressive", [False, True])
def test_a_jpeg_that_is_mostly_missing_is_refused(tmp_path, progressive, mode, tail):
    path = save(scene((400, 300)).convert(mode), tmp_path / "a.jpg", progressive=progressive)
    data = path.read_bytes()
    path.write_bytes(data[: len(data) * 3 // 10] + tail)
    with pytest.raises(BadFileError, match="cut short"):
        developed(path)


def test_a_picture_of_plain_grey_is_not_taken_for_a_missing_one(tmp_path):
    path = save(Image.new("RGB", (96, 64), (128, 128, 128)), tmp_path / "a.jpg")
    assert_shows(path, 128)
    path.write_bytes(path.read_bytes()[:-2])
    assert_shows(path, 128)


@pytest.mark.parametrize("suffix", SUFFIXES[1:])
def test_any_other_format_that_is_mostly_missing_is_refused(tmp_path, suffix):
    path = save(scene((200, 150)), tmp_path / f"a{suffix}")
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 3])
    with pytest.raises(BadFileError, match="damaged"):
        developed(path)


def test_an_empty_file(tmp_path):
    (path := tmp_path / "a.jpg").touch()
    with pytest.raises(BadFileError, match="empty"):
        survey(str(path))


def test_a_failing_disk_is_not_blamed_on_the_file(tmp_path):
    path = save(quarters(), tmp_path / "a.jpg")
    with pytest.raises(OSError, match="Input/output"), open_file(str(path)):
        raise OSError(errno.EIO, "Input/output error")


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_random_damage_gives_a_picture_or_a_reason(tmp_path, suffix):
    exif = exif_taken("2019:07:01 10:00:00").tobytes()
    path = save(scene((64, 48)), tmp_path / f"a{suffix}", exif=exif)
    whole, rng = path.read_bytes(), random.Random(1)
    for _ in range(40):
        data = bytearray(whole)
        data[rng.randrange(min(len(data), 500))] ^= 1 << rng.randrange(8)
        path.write_bytes(data)
        with suppress(BadFileError):
            survey(str(path))
            assert developed(path).sample.mode == "RGB"
