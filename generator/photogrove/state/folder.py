"""Where a site's state lives, who may use it, and how it is removed."""

import hashlib
import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from photogrove.errors import PhotogroveError, UsageError

DATABASE = "catalogue.sqlite"
RECEIPT = "last-build.json"
SCOPES = "scopes.json"

T = TypeVar("T")


class BusyError(PhotogroveError):
    """Another photogrove holds the site's lock."""


def state_folder(site: Path, state: Path | None) -> Path:
    site = site.resolve()
    if state is None:
        from platformdirs import user_data_path

        state = user_data_path("photogrove", appauthor=False) / f"{site.name[:40]}-{_key(site)}"
    if state.resolve().is_relative_to(site):
        raise UsageError(f"The state {state} is private: choose a --state outside the site.")
    return state.resolve()


@contextmanager
def locked(site: Path) -> Iterator[None]:
    """Refuse a second user of the site, whichever state folder it names."""
    # SQLite's lock works on every system, and ends with its process however that dies.
    file = Path(tempfile.gettempdir(), f"photogrove-{_key(site.resolve() / _user())}.lock")
    with closing(sqlite3.connect(file, timeout=0)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise BusyError(f"Another photogrove is working on {site}.") from None
        yield


def read_record(file: Path, shape: type[T]) -> T | None:
    """One of the state's JSON files. A build can do without any that is lost or damaged."""
    try:
        return msgspec.json.decode(file.read_bytes(), type=shape)
    except (OSError, msgspec.DecodeError, UnicodeError):
        return None


def state_files(folder: Path) -> list[Path]:
    """Only our own files, as `--state` may name a folder that holds others."""
    names = [RECEIPT, SCOPES, DATABASE, f"{DATABASE}-wal", f"{DATABASE}-journal"]
    return [folder / name for name in names if (folder / name).exists()]


def remove_state(folder: Path) -> None:
    for file in state_files(folder):
        file.unlink()
    with suppress(OSError):
        folder.rmdir()


def _key(path: Path) -> str:
    return hashlib.sha256(os.fsencode(os.path.normcase(path))).hexdigest()[:16]


def _user() -> str:
    """Users share the temporary folder, and cannot write to one another's locks."""
    return str(os.getuid()) if hasattr(os, "getuid") else ""
