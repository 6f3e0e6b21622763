"""Rebuilds beside sigal's: with nothing changed, and after adding ten photos.

python -m benchmarks.rebuild --photos 10000 100000
"""

import argparse
import json
import shutil
from collections.abc import Iterator
from itertools import count

from benchmarks.generated import small_library, small_photo
from benchmarks.sigal_peer import build_with_sigal
from benchmarks.timing import JOBS, WORKSPACE, build_with_photogrove, median_seconds, print_table

ADDED = 10


def compare(photos: int, jobs: int, repeats: int) -> Iterator[list[object]]:
    library, output = small_library(photos), WORKSPACE / "rebuild"
    folder, numbers, decoded = min(library.glob("*/*")), count(photos), []

    def ours() -> None:
        report = build_with_photogrove(library, output / "photogrove", jobs)
        decoded.append(json.loads(report)["decoded"])

    def add_photos(contender: str) -> None:
        if contender == "photogrove":  # it goes first, so both find the same new photos
            for _ in range(ADDED):
                number = next(numbers)
                (folder / f"new_{number}.jpg").write_bytes(small_photo(number))

    contenders = {
        "photogrove": ours,
        "sigal": lambda: build_with_sigal(library, output / "sigal", jobs),
    }
    shutil.rmtree(output, ignore_errors=True)
    try:
        for label, seconds in [
            ("first build (one run)", median_seconds(contenders, 1)),
            ("nothing changed", median_seconds(contenders, repeats)),
            (f"{ADDED} photos added", median_seconds(contenders, repeats, add_photos)),
        ]:
            mine, peer = seconds["photogrove"], seconds["sigal"]
            yield [f"{photos:,}", label, f"{mine:.2f}", f"{peer:.2f}", f"{peer / mine:.1f}"]
        if decoded != [photos] + [0] * repeats + [ADDED] * repeats:
            raise SystemExit(f"The builds did other work than was meant: they decoded {decoded}.")
    finally:
        for file in folder.glob("new_*.jpg"):
            file.unlink()
        shutil.rmtree(output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--jobs", type=int, default=JOBS)
    parser.add_argument("--repeats", type=int, default=5)
    arguments = parser.parse_args()
    print_table(
        ["photos", "build", "photogrove (s)", "sigal (s)", "times as fast"],
        (row for n in arguments.photos for row in compare(n, arguments.jobs, arguments.repeats)),
    )


if __name__ == "__main__":
    main()
