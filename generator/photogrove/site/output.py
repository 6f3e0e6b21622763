"""The site's folder, and its only writer.

A file is written elsewhere and renamed, so it is whole or absent. Images and data are named by
their content and never rewritten, so the old site works until index.html is replaced.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from photogrove.errors import UsageError
from photogrove.site.marker import MARKER, PARTIAL, Marker

ENTRY_PAGE = "index.html"

_TOP_FILES = (".nojekyll", MARKER, ENTRY_PAGE)
_FOLDERS = ("assets", "data", "images")
_NAMED_BY_CONTENT = re.compile(
    r"images/[0-9a-f]{3}/[0-9a-f]{16}-\d+q\d+v\d+\.(?:jpg|webp|avif)"
    r"|(?:assets|data)/(?:[\w-]+/)*(?:[\w-]+[.-])?[0-9a-f]{10,}\.(?:js|css|txt)"
)
# What a fresh clone holds, and what file managers leave behind.
_HARMLESS = re.compile(
    r"\.git(?:hub|ignore|attributes|keep)?|\.nojekyll|cname|(?:readme|licen[cs]e|copying)(?:\..*)?"
    r"|\.ds_store|thumbs\.db|desktop\.ini|lost\+found|" + re.escape(PARTIAL),
    re.IGNORECASE,
)


def is_site_file(name: str) -> bool:
    """Whether photogrove writes files of this relative name. It touches no others."""
    return name in _TOP_FILES or _NAMED_BY_CONTENT.fullmatch(name) is not None


def site_files(site: Path) -> list[str]:
    return sorted(_list_files(site))


def _list_files(site: Path) -> Iterator[str]:
    yield from (name for name in _TOP_FILES if (site / name).is_file())
    waiting = [folder for folder in _FOLDERS if (site / folder).is_dir()]
    while waiting:
        folder = waiting.pop()
        for name in os.listdir(f"{site}/{folder}"):
            if _NAMED_BY_CONTENT.fullmatch(path := f"{folder}/{name}"):
                yield path
            elif os.path.isdir(f"{site}/{path}") and not os.path.islink(f"{site}/{path}"):
                waiting.append(path)


def check_usable(site: Path, sources: Sequence[Path]) -> None:
    """Refuse a folder in which a build could harm, or publish, what is not the site's."""
    for source in sources:
        if source.resolve().is_relative_to(site):
            raise UsageError(f"The site {site} would hold the photos {source}: choose another -o.")
    if site.exists() and not site.is_dir():
        raise UsageError(f"The site {site} is a file, not a folder: choose another -o.")
    if site.exists() and not (site / MARKER).exists():
        foreign = sorted(name for name in os.listdir(site) if not _HARMLESS.fullmatch(name))
        if foreign:
            raise UsageError(
                f"{site} holds files that photogrove did not write, such as {foreign[0]}: "
                "choose a new or empty folder with -o."
            )


class SiteFolder:
    def __init__(self, site: Path) -> None:
        self.path = site
        self.files = set(_list_files(site))
        self.was_interrupted = (site / PARTIAL).exists()
        self.files_written = 0
        self._folders: set[str] = set()

    def put(self, name: str, data: bytes) -> None:
        """Add a file that is named by its content."""
        if name not in self.files:
            self._write(name, data)

    def digest(self) -> str:
        """Changes when a file of the site is added or removed, or its entry page is altered."""
        tops = [(self.path / name).read_bytes() for name in _TOP_FILES if name in self.files]
        listing = "\n".join([str(self.was_interrupted), *sorted(self.files)]).encode()
        return hashlib.sha256(b"\0".join([listing, *tops])).hexdigest()

    def size_of(self, names: Iterable[str]) -> int:
        site = str(self.path)
        return sum(os.stat(f"{site}/{name}").st_size for name in names)

    def finish(self, entry_page: bytes, marker: Marker, needed: Iterable[str]) -> None:
        """Switch readers to the new site, and only then remove what the old one alone used."""
        for name, data in zip(_TOP_FILES, [b"", marker.encode(), entry_page], strict=True):
            if name not in self.files or (self.path / name).read_bytes() != data:
                self._write(name, data)
        stale = self.files.difference(needed, _TOP_FILES)
        for name in stale:
            (self.path / name).unlink(missing_ok=True)
        self.files -= stale
        emptied = {os.path.dirname(f"{self.path}/{name}") for name in stale}
        if self.was_interrupted:
            emptied |= {str(path) for top in _FOLDERS for path in self.path.glob(f"{top}/**/")}
        for folder in emptied:
            with suppress(OSError):
                os.removedirs(folder)
        shutil.rmtree(self.path / PARTIAL, ignore_errors=True)
        self.was_interrupted = False

    def _write(self, name: str, data: bytes) -> None:
        if not self._folders:
            self._begin()
        partial, folder = f"{self.path}/{PARTIAL}/file", name.rpartition("/")[0]
        with open(partial, "wb") as file:
            file.write(data)
        if folder not in self._folders:
            os.makedirs(f"{self.path}/{folder}", exist_ok=True)
            self._folders.add(folder)
        os.replace(partial, f"{self.path}/{name}")
        self.files_written += 1
        self.files.add(name)

    def _begin(self) -> None:
        os.makedirs(self.path / PARTIAL, exist_ok=True)
        self._folders.add("")
        if MARKER not in self.files:
            self._write(MARKER, Marker().encode())
            self.files_written -= 1  # `finish` writes it again
