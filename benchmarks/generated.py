"""Any number of small, distinct photos, with the dates and folders of a library."""

import io
import os
from concurrent.futures import ProcessPoolExecutor
from datetime import datetime, timedelta
from pathlib import Path

import numpy as np
from PIL import Image

from benchmarks.timing import WORKSPACE

SIZE = (96, 72)
PER_FOLDER = 250
_SCENES = 300


def small_photo(number: int) -> bytes:
    """One of a few hundred scenes, much altered. An outing has 50 photos, a minute apart."""
    scene = np.random.default_rng([0, number * 7919 % _SCENES]).uniform(0, 255, (3, 4, 3))
    rng = np.random.default_rng([1, number])
    coarse = np.kron(scene, np.ones((2, 2, 1))) + rng.normal(0, 40, (6, 8, 3))
    image = Image.fromarray(coarse.clip(0, 255).astype(np.uint8))
    taken = datetime(2001, 1, 1) + timedelta(hours=11 * (number // 50), minutes=number % 50)
    exif = Image.Exif()
    exif.get_ifd(0x8769)[0x9003] = taken.strftime("%Y:%m:%d %H:%M:%S")
    stream = io.BytesIO()
    image.resize(SIZE, Image.Resampling.BICUBIC).save(stream, "JPEG", exif=exif)
    return stream.getvalue()


def small_library(count: int) -> Path:
    """A folder of this many photos, made on first use."""
    library = WORKSPACE / f"generated-{count}"
    if not library.exists():
        partial = library.with_suffix(".partial")
        batches = [range(at, min(at + PER_FOLDER, count)) for at in range(0, count, PER_FOLDER)]
        with ProcessPoolExecutor() as pool:
            list(pool.map(_write_folder, [partial] * len(batches), batches))
        os.rename(partial, library)
    return library


def _write_folder(library: Path, numbers: range) -> None:
    folder = library / f"{numbers[0] // 10_000:03}" / f"roll {numbers[0] // PER_FOLDER}"
    folder.mkdir(parents=True, exist_ok=True)
    for number in numbers:
        (folder / f"IMG_{number:07}.jpg").write_bytes(small_photo(number))
