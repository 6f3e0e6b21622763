"""How a first build's time and memory grow, what each export costs, and how soon --help answers.

python -m benchmarks.whole_build --photos 10000 100000 1000000
"""

import argparse
import json
import shutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import suppress
from functools import partial

import psutil

from benchmarks.generated import small_library
from benchmarks.timing import (
    JOBS,
    WORKSPACE,
    build_with_photogrove,
    median_seconds,
    print_table,
    run_command,
)

FORMATS = ["json", "npz", "csv", "graphml"]
MOST_EXPORTED = 100_000


def watched(command: Callable[[], str]) -> tuple[str, float, int]:
    """Its output, its seconds, and the peak of the resident bytes of all its processes together."""
    peak, start = 0, time.perf_counter()
    with ThreadPoolExecutor() as pool:
        running = pool.submit(command)
        while wait([running], timeout=0.1).not_done:
            with suppress(psutil.Error):
                children = psutil.Process().children(recursive=True)
                peak = max(peak, sum(child.memory_info().rss for child in children))
    return running.result(), time.perf_counter() - start, peak


def rows(counts: list[int], jobs: int) -> Iterator[list[str]]:
    output = WORKSPACE / "whole"
    for photos in counts:
        library = small_library(photos)
        shutil.rmtree(output, ignore_errors=True)
        report, seconds, peak = watched(partial(build_with_photogrove, library, output, jobs))
        if json.loads(report)["photos"] != photos:
            raise SystemExit(f"Photos are missing from the site: {report}")
        row = [f"{photos:,}", f"{seconds:.1f}", f"{peak / 1e6:,.0f}"]
        for name in FORMATS:
            places = [output / "site", "--state", output / "state", "-o", output / f"all.{name}"]
            export = partial(run_command, "photogrove", "export", *places)
            row.append(f"{watched(export)[1]:.1f}" if photos <= MOST_EXPORTED else "")
        shutil.rmtree(output)
        yield row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--photos", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--jobs", type=int, default=JOBS)
    arguments = parser.parse_args()
    exports = [f"export {name} (s)" for name in FORMATS]
    headings = ["photos", "build (s)", "peak memory (MB)", *exports]
    print_table(headings, rows(arguments.photos, arguments.jobs))
    helps = {name: partial(run_command, name, "--help") for name in ("photogrove", "sigal")}
    seconds = median_seconds(helps, repeats=11)
    print_table(["command", "seconds"], ([f"`{n} --help`", f"{s:.2f}"] for n, s in seconds.items()))


if __name__ == "__main__":
    main()
