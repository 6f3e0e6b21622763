"""Makes sure that the browser tests have a Chromium: the one on PATH, else a new one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path


def can_install_debian_package():
    """Ubuntu's package of that name is only a pointer to a snap."""
    release = Path("/etc/os-release")
    return release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0


def main():
    if shutil.which("chromium") or shutil.which("chromium-browser"):
        return
    if can_install_debian_package():
        subprocess.run(["apt-get", "update", "-qq"], check=True)
        quiet = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "install", "-qq", "chromium"], check=True, env=quiet)
    else:
        install = [sys.executable, "-m", "playwright", "install", "--with-deps", "chromium"]
        subprocess.run(install, check=True)


if __name__ == "__main__":
    main()
