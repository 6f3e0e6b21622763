import struct
import sys
from io import BytesIO

import numpy as np
import pytest
from PIL import Image
from PIL.ExifTags import Base

from photogrove.errors import BadFileError
from photogrove.photos.survey import survey
from tests.photos.pictures import assert_shows, corners, developed, quarters, save

WIDTH, HEIGHT = 192, 128
TYPES = {"B": 1, "s": 2, "H": 3, "I": 4}


def directory(tags, offset):
    """A TIFF directory that lies at `offset`, and its values. A tag is (type, *values)."""
    table, values = struct.pack("<H", len(tags)), b""
    for tag, (kind, *items) in sorted(tags.items()):
        data = items[0] + b"\0" if kind == "s" else struct.pack(f"<{len(items)}{kind}", *items)
        table += struct.pack("<HHI", tag, TYPES[kind], len(data) // struct.calcsize(kind))
        if len(data) > 4:
            table += struct.pack("<I", offset + 6 + 12 * len(tags) + len(values))
            values += data
        else:
            table += data.ljust(4, b"\0")
    return (table + bytes(4) + values).ljust(500, b"\0")


def page(size, samples, offset, data):
    return {
        Base.ImageWidth: ("I", size[0]),
        Base.ImageLength: ("I", size[1]),
        Base.SamplesPerPixel: ("H", samples),
        Base.StripOffsets: ("I", offset),
        Base.StripByteCounts: ("I", len(data)),
    }


def write_dng(path, preview, orientation=1):
    """Its sensor is lit only at the top left, so it cannot be mistaken for the preview."""
    sensor = np.zeros((HEIGHT, WIDTH), "<u2")
    sensor[: HEIGHT // 2, : WIDTH // 2] = 50_000
    mosaic, stream = sensor.tobytes(), BytesIO()
    preview.save(stream, "JPEG")
    jpeg = stream.getvalue()
    main = page(preview.size, 3, 1508 + len(mosaic), jpeg) | {
        Base.NewSubfileType: ("I", 1),
        Base.BitsPerSample: ("H", 8, 8, 8),
        Base.Compression: ("H", 7),
        Base.PhotometricInterpretation: ("H", 6),
        Base.Make: ("s", b"Acme"),
        Base.Model: ("s", b"Acme One"),
        Base.Orientation: ("H", orientation),
        Base.SubIFDs: ("I", 508),
        Base.ExifOffset: ("I", 1008),
        Base.DNGVersion: ("B", 1, 4, 0, 0),
    }
    raw = page((WIDTH, HEIGHT), 1, 1508, mosaic) | {
        Base.NewSubfileType: ("I", 0),
        Base.BitsPerSample: ("H", 16),
        Base.Compression: ("H", 1),
        Base.PhotometricInterpretation: ("H", 32803),
        Base.CFARepeatPatternDim: ("H", 2, 2),
        0x828E: ("B", 0, 1, 1, 2),  # the pattern: red, green, green, blue
    }
    exif = {Base.DateTimeOriginal: ("s", b"2019:07:01 10:00:00")}
    directories = directory(main, 8) + directory(raw, 508) + directory(exif, 1008)
    path.write_bytes(b"II*\0\x08\0\0\0" + directories + mosaic + jpeg)
    return path


@pytest.mark.parametrize("name", ["a.dng", "a.NEF", "a.jpg"])
def test_raw_shows_its_embedded_preview_with_its_date_and_camera(tmp_path, name):
    path = write_dng(tmp_path / name, quarters((WIDTH, HEIGHT)))
    assert assert_shows(path).sample.size == (WIDTH, HEIGHT)
    details = survey(str(path))[1]
    assert (details.camera, details.taken.isoformat()) == ("Acme One", "2019-07-01T10:00:00")


@pytest.mark.parametrize("already_turned", [False, True])
def test_the_preview_is_turned_exactly_once(tmp_path, already_turned):
    upright = quarters((HEIGHT, WIDTH))
    preview = upright if already_turned else upright.transpose(Image.Transpose.ROTATE_90)
    picture = assert_shows(write_dng(tmp_path / "a.dng", preview, orientation=6)).picture
    assert (picture.width, picture.height) == (HEIGHT, WIDTH)


@pytest.mark.parametrize(("orientation", "lit_corner"), [(1, 0), (3, 3), (6, 1), (8, 2)])
def test_the_sensor_is_developed_when_the_preview_is_tiny(tmp_path, orientation, lit_corner):
    sample = developed(write_dng(tmp_path / "a.dng", quarters((48, 32)), orientation)).sample
    assert np.flatnonzero(corners(sample).min(axis=1) > 128).tolist() == [lit_corner]
    assert max(sample.size) == WIDTH


def test_a_jpeg_with_a_raw_name_is_a_jpeg(tmp_path):
    assert_shows(save(quarters(), tmp_path / "a.cr2", format="JPEG"))


def test_damaged_raw(tmp_path):
    (path := tmp_path / "a.cr3").write_bytes(b"not a camera's work" * 100)
    with pytest.raises(BadFileError, match="damaged, or RAW from an unsupported camera"):
        survey(str(path))


def test_without_the_extra_the_reason_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "rawpy", None)
    with pytest.raises(BadFileError, match=r"\.\[raw\]"):
        survey(str(write_dng(tmp_path / "a.dng", quarters())))
