"""Time real commands side by side, and print Markdown tables."""

import compileall
import shutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path

from loky import cpu_count

import photogrove

WORKSPACE = Path(".bench")
"""Generated inputs are kept here between runs."""
JOBS: int = cpu_count()


def run_command(program: str, *arguments: object) -> str:
    """Run a program that is installed beside this Python, and return its standard output."""
    executable = shutil.which(program, path=Path(sys.executable).parent) or program
    command = [executable, *map(str, arguments)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode:
        raise SystemExit(f"{' '.join(command)} failed:\n{result.stderr}")
    return result.stdout


def build_with_photogrove(photos: Path, output: Path, jobs: int, *options: object) -> str:
    """Build into `output/site`, with the state in `output/state`. Returns the report's JSON."""
    places = ("-o", output / "site", "--state", output / "state")
    return run_command("photogrove", "build", photos, *places, "--jobs", jobs, "--json", *options)


def median_seconds(
    contenders: Mapping[str, Callable[[], object]],
    repeats: int,
    prepare: Callable[[str], object] = lambda name: None,
) -> dict[str, float]:
    """Wall time. Contenders take turns, so that a busy moment does not fall on only one.

    `prepare` is called with a contender's name before each of its runs, and is not timed.
    """
    # pip compiled the peers; a checkout under PYTHONDONTWRITEBYTECODE would compile on every run.
    compileall.compile_dir(Path(photogrove.__file__).parent, quiet=1)
    seconds: dict[str, list[float]] = {name: [] for name in contenders}
    for _ in range(repeats):
        for name, run in contenders.items():
            prepare(name)
            start = time.perf_counter()
            run()
            seconds[name].append(time.perf_counter() - start)
    return {name: statistics.median(times) for name, times in seconds.items()}


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Each row is printed as soon as it is ready."""
    print("|", " | ".join(headings), "|")
    print("|" + " --- |" * len(headings))
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()
