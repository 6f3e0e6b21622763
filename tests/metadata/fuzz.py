"""Feeds each parser damaged input. For a long run: python -m tests.metadata.fuzz SECONDS_EACH"""

import io
import random
import sys
import tempfile
import time
import warnings
from contextlib import suppress
from pathlib import Path

import msgspec
from PIL import Image

from photogrove.errors import BadFileError, UsageError
from photogrove.metadata.catalogue import read_catalogue
from photogrove.metadata.dates import capture_date
from photogrove.metadata.embedded import read_embedded
from photogrove.metadata.naming import PhotoFinder
from photogrove.metadata.resolve import resolve
from photogrove.metadata.sidecar_names import match_sidecars
from photogrove.metadata.sidecars import read_sidecar
from photogrove.metadata.typed_dates import AmbiguousDateError, parse_typed
from photogrove.photo import Details
from tests.metadata import made
from tests.metadata.test_embedded import AGENCY, CAMERA, EDITED

PIECES = [
    *(character.encode() for character in '0-:./+TZ,;"()<>&[{ßİ²٣ \n\0'),
    *(b"00", b"9999", b"24", b"60", b"(1)", b"\xff" * 4, b"\xff\xfe", b"\x0b\0", b"\x7f\xf0"),
    *(b"nan", b"1e999", b"null", b"\\ud800", b"&#0;", b"\xed\xa0\x80", b"9" * 5000, b"-edited"),
]
DATES = [b"2019:07:01 10:11:12.345+05:30", b"19580704T101112Z", b"0001-01-01T00:00:00+14:00"]
DATES += [b"7/25/1958 4:05 PM", b"Fri, 4th July 1958", "c. 1958年7月".encode()]
NAMES = [b"PXL_20190701_101112123(1).jpg", b"Shot 2019-07-01 at 1.11.12 PM-edited.png"]
NAMES += [b"FB_IMG_1561975872000.jpg", b"x/Bin/04.07.1958 " + b"long" * 10 + b".jpg"]
PACKET = made.xmp(
    made.items("dc:creator", "A"), exif_DateTimeOriginal=DATES[0].decode(), exif_FNumber="28/10"
)
RECORD = made.takeout(description="Boats", people=[{"name": "Gran"}], tags=["a"], trashed=True)
TABLE = b'sep=,\nfile,date,caption,shelf\na.jpg,25/07/1958,"Boats, at dawn",1\nx/b,1958-07,Sea,2\n'
FILES = [
    made.image_file(
        format, exif=CAMERA, xmp=EDITED, iptc=AGENCY, text={"Creation Time": "1 Jul 2019 10:11"}
    )
    for format in ("JPEG", "PNG", "TIFF", "GIF")
]


def mutated(rng, *samples):
    data = bytearray(rng.choice(samples))
    for _ in range(rng.choice([1, 1, 2, 3, 8])):
        start = rng.randrange(len(data) + 1)
        piece = rng.choice([rng.choice(PIECES), rng.randbytes(1), bytes([rng.randrange(20)]), b""])
        # Mostly overwrite, which leaves the offsets in a binary block as they were.
        data[start : start + rng.choice([len(piece), len(piece), 0, 1, 5])] = piece
    return bytes(data)


def text(rng, *samples):
    return mutated(rng, *samples).decode(errors="replace")


def check(details):
    """Whatever comes out can be stored, and read back the same."""
    assert msgspec.json.decode(msgspec.json.encode(details), type=Details) == details
    assert details.rating in (None, *range(-1, 6))


def dates(rng, folder):
    typed = text(rng, *DATES)
    check(Details(capture_date("exif", typed)))
    with suppress(AmbiguousDateError):
        check(Details(parse_typed(typed, rng.choice([None, "day first", "month first"]))))


def names(rng, folder):
    photos = [text(rng, *NAMES) for _ in range(3)]
    sidecars = [text(rng, f"{photo}.suppl".encode()) + ".json" for photo in photos]
    for photo, found in match_sidecars(photos, sidecars).items():
        assert photo in photos
        assert set(found) <= set(sidecars)
    assert PhotoFinder(photos).find(photos[0]) == [photos[0]]
    assert set(PhotoFinder(photos).find(text(rng, *NAMES))) <= set(photos)
    instant = Details(capture_date("sidecar", "2019-07-01T10:11:12Z"))
    check(resolve(photos[0], Details(), rng.choice([[], [instant]])))


def blocks(rng, folder):
    image = Image.new("L", (1, 1))
    image.info = {
        "exif": mutated(rng, CAMERA),
        "xmp": mutated(rng, EDITED, PACKET),
        "photoshop": {0x0404: mutated(rng, AGENCY)},
    }
    check(read_embedded(image))


def files(rng, folder):
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(mutated(rng, *FILES)))
    except Exception:  # what Pillow cannot open never reaches us
        return
    with warnings.catch_warnings(action="error"):
        check(read_embedded(image))


def sidecars(rng, folder):
    name, sample = rng.choice([("a.json", RECORD), ("a.xmp", PACKET), ("a.xmp", EDITED)])
    (folder / name).write_bytes(mutated(rng, sample))
    file = Details(capture_date("exif", text(rng, *DATES)))
    with suppress(BadFileError):
        check(resolve("20190701_121112.jpg", file, [read_sidecar(str(folder / name))]))


def catalogues(rng, folder):
    (folder / "a.csv").write_bytes(mutated(rng, TABLE, TABLE[6:]))
    with suppress(UsageError):
        for row in read_catalogue(folder / "a.csv", ["a.jpg", "x/b.jpg"], ["shelf"]).rows.values():
            check(row)


TARGETS = [dates, names, blocks, files, sidecars, catalogues]

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for target in TARGETS:
            seed, end = 0, time.process_time() + float(sys.argv[1])
            try:
                while time.process_time() < end:
                    target(random.Random(seed := seed + 1), Path(scratch))
            finally:
                print(f"{target.__name__}: seeds 1 to {seed}", flush=True)
