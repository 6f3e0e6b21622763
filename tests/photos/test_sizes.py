import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image

from photogrove.errors import BadFileError
from photogrove.photos import opening
from photogrove.photos.recipe import Recipe, Rendition
from photogrove.photos.survey import survey
from tests.photos.pictures import SUFFIXES, assert_shows, developed, quarters, save, seen


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_a_single_pixel(tmp_path, suffix):
    path = save(Image.new("RGB", (1, 1), (200, 60, 50)), tmp_path / f"a{suffix}")
    assert assert_shows(path, (200, 60, 50)).sample.size == (1, 1)


@pytest.mark.parametrize("format", ["jpeg", "webp", "avif"])
@pytest.mark.parametrize(("name", "size"), [("a.jpg", (60_000, 1)), ("a.png", (2, 200_000))])
def test_a_sliver_keeps_at_least_one_pixel(tmp_path, name, size, format):
    path = save(Image.new("RGB", size, "teal"), tmp_path / name)
    images = developed(path, Recipe(Rendition(1600, format), Rendition(400, format))).images
    assert [sorted(seen(data).size) for data in images.values()] == [[1, 1600], [1, 400]]


def test_a_panorama(tmp_path):
    result = assert_shows(save(quarters((30_000, 2_000)), tmp_path / "a.jpg"))
    assert seen(result.images[Recipe().preview]).size == (1600, 107)


def grey_jpeg(path, width, height):
    """Written by repeating one row of blocks, since encoding it whole would take gigabytes."""
    data = save(Image.new("RGB", (width, 16), (128, 128, 128)), path).read_bytes()
    frame, scan = data.index(b"\xff\xc0") + 5, data.index(b"\xff\xda") + 14
    header = data[:frame] + height.to_bytes(2) + data[frame + 2 : scan]
    path.write_bytes(header + data[scan:-2] * (height // 16) + data[-2:])
    return path


def test_200_megapixels_take_little_memory(tmp_path):
    script = """
import sys, threading, time, psutil
from photogrove.photos.develop import Recipe, develop
peak = [0]
def watch():
    while True:
        peak.append(psutil.Process().memory_info().rss)
        time.sleep(0.002)
threading.Thread(target=watch, daemon=True).start()
print(develop(sys.argv[1], Recipe(), preview=True, thumbnail=True).picture.width, max(peak))
"""
    command = [sys.executable, "-c", script, grey_jpeg(tmp_path / "a.jpg", 16_320, 12_240)]
    width, peak = map(int, subprocess.check_output(command).split())
    assert width == 16_320
    assert 0 < peak < 200e6  # its pixels alone are 600 MB


def test_too_many_pixels_are_refused_from_the_header(tmp_path):
    png = save(quarters(), tmp_path / "a.png")
    data = png.read_bytes()
    header = b"IHDR" + struct.pack(">II", 30_000, 20_000) + data[24:29]
    png.write_bytes(data[:12] + header + zlib.crc32(header).to_bytes(4) + data[33:])
    for path in (png, grey_jpeg(tmp_path / "a.jpg", 30_000, 20_000)):
        with pytest.raises(BadFileError, match="30,000 x 20,000 is over the limit of 500 mega"):
            survey(str(path))


def test_too_many_bytes_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(opening, "MAX_FILE_BYTES", 1_000_000)
    with pytest.raises(BadFileError, match=r"over the limit of 0\.001 GB"):
        survey(str(save(quarters((800, 600)), tmp_path / "a.bmp")))
