"""First builds beside sigal's: time, and the quality and weight of the images.

python -m benchmarks.first_build PHOTOS/camera PHOTOS/flowers
"""

import argparse
import json
import shutil
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

from PIL import Image

from benchmarks.inputs import make_variants, photos_in
from benchmarks.picture_quality import ssim, upright_luma
from benchmarks.sigal_peer import build_with_sigal
from benchmarks.timing import (
    JOBS,
    WORKSPACE,
    build_with_photogrove,
    median_seconds,
    print_table,
    run_command,
)

OUTPUT = WORKSPACE / "first-build"
OTHER_FORMATS = {"HEIC": ".heic", "PNG": ".png", "TIFF": ".tif"}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("camera", type=Path, help="a folder of camera JPEGs")
    parser.add_argument("small", type=Path, help="a folder of many small photos")
    parser.add_argument("--count", type=int, default=114, help="camera JPEGs to make")
    parser.add_argument("--other-count", type=int, default=20, help="of each other format")
    parser.add_argument("--jobs", type=int, default=JOBS)
    parser.add_argument("--repeats", type=int, default=5)
    options = parser.parse_args()

    camera = make_variants(options.camera, options.count, ".jpg")
    rows = [("small photos", options.small, ["visual"])]
    for name, suffix in OTHER_FORMATS.items() if options.other_count else ():
        rows.append((name, make_variants(options.camera, options.other_count, suffix), ["visual"]))
    rows.append(("camera JPEGs", camera, ["visual", "semantic"]))  # last: its sites are compared
    print_table(
        ["photos", "descriptor", "photogrove", "sigal", "times as fast"],
        (line for row in rows for line in race(*row, options.jobs, options.repeats)),
    )
    print_table(
        ["camera JPEGs", "least long side", "SSIM", "preview", "with thumbnail"],
        compare_images(camera, len(photos_in(options.camera))),
    )


def race(
    label: str, photos: Path, descriptors: list[str], jobs: int, repeats: int
) -> Iterator[list[str]]:
    count = len(photos_in(photos))

    def build(descriptor: str) -> None:
        options = ("--descriptor", descriptor, "--strict")
        build_with_photogrove(photos, OUTPUT / descriptor, jobs, *options)

    contenders = {name: lambda name=name: build(name) for name in descriptors}
    contenders["sigal"] = lambda: build_with_sigal(photos, OUTPUT / "sigal", jobs)
    seconds = median_seconds(
        contenders, repeats, lambda name: shutil.rmtree(OUTPUT / name, ignore_errors=True)
    )
    for name in descriptors:
        ours, theirs = seconds[name], seconds["sigal"]
        yield [
            f"{count:,} {label}",
            name,
            f"{ours:.2f} s",
            f"{theirs:.2f} s",
            f"{theirs / ours:.2f}",
        ]


def compare_images(photos: Path, count: int) -> Iterator[list[object]]:
    """Of the first `count` photos, which is one variant of each original."""
    site, peer, export = OUTPUT / "visual/site", OUTPUT / "sigal/site", OUTPUT / "export.json"
    state = ("--state", OUTPUT / "visual/state")
    run_command("photogrove", "export", site, *state, "--format", "json", "-o", export)
    records = {photo["paths"][0]: photo for photo in json.loads(export.read_bytes())["photos"]}

    ours, theirs = [], []
    for path in photos_in(photos)[:count]:
        original, record = upright_luma(path), records[path.name]
        ours.append(measure(original, site / record["preview"], site / record["thumbnail"]))
        theirs.append(measure(original, peer / path.name, peer / "thumbnails" / path.name))
    for name, measures in (("photogrove", ours), ("sigal", theirs)):
        sides, scores, *weights = zip(*measures, strict=True)
        kilobytes = (f"{mean(sizes) / 1000:.0f} kB" for sizes in weights)
        yield [name, f"{min(sides):,} px", f"{mean(scores):.4f}", *kilobytes]


def measure(original: Image.Image, preview: Path, thumbnail: Path) -> tuple[int, float, int, int]:
    pixels, weight = upright_luma(preview), preview.stat().st_size
    return max(pixels.size), ssim(original, pixels), weight, weight + thumbnail.stat().st_size


if __name__ == "__main__":
    main()
