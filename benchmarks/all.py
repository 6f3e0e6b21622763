"""Every benchmark of speed and memory, one after another. Run it on an idle machine."""

import argparse
import os
import platform
import subprocess
import sys
from importlib.metadata import version

from benchmarks.timing import JOBS

PACKAGES = ["photogrove", "sigal", "scikit-learn", "numpy", "pillow"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("camera", help="a folder of camera JPEGs")
    parser.add_argument("small", help="a folder of many small photos")
    options = parser.parse_args()
    if not all(map(os.path.isdir, (options.camera, options.small))):
        parser.error("name two folders, as in: make bench CAMERA=~/camera SMALL=~/small")

    print(f"{JOBS} cores, {platform.platform()}, Python {platform.python_version()}")
    print(", ".join(f"{name} {version(name)}" for name in PACKAGES), end="\n\n")
    for name, *arguments in [
        ("first_build", options.camera, options.small),
        ("rebuild",),
        ("whole_build",),
        ("index_speed",),
        ("album_speed",),
        ("viewer",),
    ]:
        print(f"## {name}", end="\n\n", flush=True)
        subprocess.run([sys.executable, "-m", f"benchmarks.{name}", *arguments], check=True)


if __name__ == "__main__":
    main()
