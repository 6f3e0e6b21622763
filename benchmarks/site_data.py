"""How much of a site's data is written again after adding a few photos."""

import argparse
import random
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import JOBS, build_with_photogrove, print_table


def data_sizes(site: Path) -> dict[Path, int]:
    return {path: path.stat().st_size for path in site.glob("data/*/*")}


def additions(photos: Path, added: int, rounds: int, work: Path) -> Iterator[tuple[int, ...]]:
    """Build without some photos, drawn from all over the folder, and put them back in rounds.

    Yields the files and the bytes that each round wrote, and those of all the data.
    """
    source = shutil.copytree(photos, work / "photos")
    files = sorted(path for path in source.rglob("*") if path.is_file())
    held = random.Random(0).sample(files, added * rounds)
    for path in held:
        path.unlink()
    build_with_photogrove(source, work, JOBS)
    for start in range(0, len(held), added):
        before = data_sizes(work / "site")
        for path in held[start : start + added]:
            shutil.copy(photos / path.relative_to(source), path)
        build_with_photogrove(source, work, JOBS)
        after = data_sizes(work / "site")
        written = [size for path, size in after.items() if path not in before]
        yield len(written), sum(written), len(after), sum(after.values())


def row(photos: Path, added: int, rounds: int) -> list[object]:
    with tempfile.TemporaryDirectory() as work:
        results = list(additions(photos, added, rounds, Path(work)))
    shares = [written / total for _, written, _, total in results]
    *_, files, size = results[-1]
    return [
        *(photos.name, f"{files:,}", f"{size / 1e6:.1f}"),
        f"{statistics.median(result[0] for result in results):.0f}",
        *(f"{statistics.median(shares):.0%}", f"{max(shares):.0%}"),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="+")
    parser.add_argument("--added", type=int, default=10, help="photos added in each round")
    parser.add_argument("--rounds", type=int, default=9)
    options = parser.parse_args()
    print_table(
        ["photos", "data files", "MB", "files written", "bytes written", "in the worst round"],
        (row(photos, options.added, options.rounds) for photos in options.photos),
    )


if __name__ == "__main__":
    main()
