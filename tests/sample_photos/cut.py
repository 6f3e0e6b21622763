"""Cut the sample photos from unpacked Debian packages, as framings.csv says (see README.md)."""

import argparse
import csv
import io
import random
from collections.abc import Iterator
from datetime import datetime, timedelta
from pathlib import Path

from PIL import ExifTags, Image, ImageCms, ImageOps

HERE = Path(__file__).parent
SHAPES = {"L": 3 / 2, "W": 16 / 9, "P": 3 / 4, "S": 1.0}
# From the best look down: a photo takes the first (pixels, quality) at which it fits.
STEPS = (
    (430_000, 78),
    (430_000, 70),
    (430_000, 62),
    (350_000, 60),
    (290_000, 58),
    (240_000, 55),
)
MOST_BYTES = 36_000
BURST_DRIFT = 0.003
"""How far the frame moves between the photos of a burst, as a share of its width."""


def open_source(path: Path) -> Image.Image:
    with Image.open(path) as image:
        upright = ImageOps.exif_transpose(image).convert("RGB")
        profile = image.mode == "RGB" and image.info.get("icc_profile")
    if not profile:
        return upright
    return ImageCms.profileToProfile(upright, io.BytesIO(profile), ImageCms.createProfile("sRGB"))


def frames(source: Image.Image, framing: str) -> Iterator[Image.Image]:
    """`L 70 50 42 x4`: shape, centre and size in per cent, and the length of a burst."""
    shape, x, y, size, *burst = framing.split()
    width = min(source.width, source.height * SHAPES[shape]) * int(size) / 100
    height = width / SHAPES[shape]
    for frame in range(int(burst[0][1:]) if burst else 1):
        left = source.width * int(x) / 100 - width / 2 + frame * BURST_DRIFT * width
        top = source.height * int(y) / 100 - height / 2
        left = max(0, min(left, source.width - width))
        top = max(0, min(top, source.height - height))
        yield source.crop((left, top, left + width, top + height))


def encode(image: Image.Image, taken: datetime, credit: str) -> bytes:
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.Exif)[ExifTags.Base.DateTimeOriginal] = f"{taken:%Y:%m:%d %H:%M:%S}"
    exif[ExifTags.Base.Copyright] = credit.encode()
    for pixels, quality in STEPS:
        scale = min(1, (pixels / (image.width * image.height)) ** 0.5)
        size = round(image.width * scale), round(image.height * scale)
        file = io.BytesIO()
        image.resize(size, Image.Resampling.LANCZOS).save(
            file, "JPEG", quality=quality, progressive=True, exif=exif, comment=b""
        )
        if file.tell() <= MOST_BYTES:
            break
    return file.getvalue()


def cut(row: dict[str, str], packages: Path) -> Iterator[tuple[str, str, str]]:
    """Write the photos of one source, and yield their rows of the catalogue."""
    source = open_source(packages / "usr/share" / row["source"])
    credit = f"{row['author']}, {row['licence']} (cropped)"
    pauses = random.Random(row["name"])
    taken = datetime.fromisoformat(row["taken"])
    (HERE / row["folder"]).mkdir(parents=True, exist_ok=True)
    number = 0
    for framing in row["framings"].split(";"):
        taken += timedelta(seconds=pauses.randint(20, 240))
        for image in frames(source, framing):
            number += 1
            taken += timedelta(seconds=1)
            path = f"{row['folder']}/{row['name']}-{number}.jpg"
            (HERE / path).write_bytes(encode(image, taken, credit))
            yield path, row["title"], credit


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("packages", type=Path, help="the folder that holds the packages' usr/")
    packages = parser.parse_args().packages
    with (HERE / "framings.csv").open(encoding="utf-8", newline="") as file:
        photos = [photo for row in csv.DictReader(file) for photo in cut(row, packages)]
    with (HERE / "catalogue.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("path", "title", "credit"), *photos])


if __name__ == "__main__":
    main()
