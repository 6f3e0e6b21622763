"""How the time to make albums grows with the library, by every method, on generated photos."""

import argparse
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import get_args

import numpy as np
from msgspec.structs import replace

from benchmarks.timing import median_seconds, print_table
from photogrove.albums.album import AlbumMethod
from photogrove.albums.arrange import arrange
from photogrove.albums.chromaticity import BINS, PRIOR
from photogrove.albums.runs import DAY, Floats
from photogrove.photo import Details, Photo, Picture, Taken

DIMENSIONS = 160
PHOTOS_A_FOLDER = 1000


def generate_photos(count: int, rng: np.random.Generator) -> list[Photo]:
    """Sittings of 30 photos on average, which lie hours or days apart. Each id is a row number."""
    pauses = np.where(rng.random(count) < 1 / 30, 0.6 * DAY, 150) * rng.exponential(size=count)
    start, picture = datetime(1950, 6, 1), Picture(4000, 3000, 0, 0.5)
    return [
        Photo(
            f"{row:016x}",
            (f"DCIM/{100 + row // PHOTOS_A_FOLDER}CANON/IMG_{row % PHOTOS_A_FOLDER:04}.jpg",),
            picture,
            Details(Taken(start + timedelta(seconds=seconds), "exif")),
        )
        for row, seconds in enumerate(pauses.cumsum().round().tolist())
    ]


def generate_rows(
    count: int, columns: int, rng: np.random.Generator
) -> Callable[[Sequence[str]], Floats]:
    """Positive rows, alike within scenes of 10 photos on average."""
    scenes = (40 * rng.random((1000, columns)) ** 2 + PRIOR).astype(np.float32)
    scene_of = np.cumsum(rng.random(count) < 1 / 10) % len(scenes)
    matrix = rng.random((count, columns), np.float32)
    matrix += 0.5
    for start in range(0, count, 10_000):
        matrix[start : start + 10_000] *= scenes[scene_of[start : start + 10_000]]
    return lambda ids: matrix[[int(photo_id, 16) for photo_id in ids]]


def time_methods(count: int, repeats: int) -> dict[str, float]:
    rng = np.random.default_rng(0)
    photos = generate_photos(count, rng)
    undated = [replace(photo, details=Details()) for photo in photos]
    run = partial(
        arrange,
        gap=timedelta(hours=1),
        size=8,
        histograms=generate_rows(count, BINS, rng),
        vectors=generate_rows(count, DIMENSIONS, rng),
    )
    methods = {method: partial(run, photos, method=method) for method in get_args(AlbumMethod)}
    methods["auto, with no dates"] = partial(run, undated, method="auto")
    return median_seconds(methods, repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, default=1_000_000, help="the larger library")
    parser.add_argument("--repeats", type=int, default=3)
    arguments = parser.parse_args()
    counts = arguments.photos // 10, arguments.photos
    small, large = (time_methods(count, arguments.repeats) for count in counts)
    print_table(
        ["albums by", *(f"{count:,} photos, s" for count in counts), "ratio"],
        ([m, f"{small[m]:.2f}", f"{large[m]:.2f}", f"{large[m] / small[m]:.1f}"] for m in small),
    )


if __name__ == "__main__":
    main()
