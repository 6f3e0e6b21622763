"""The site's folder, and its only writer.

A file is written elsewhere and renamed, so it is whole or absent. Images and data are named by
their content and never rewritten, so the old site works until index.html is replaced.
"""

import hashlib
import os
import re
import shutil
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from pathlib import Path

from photogrove.errors import UsageError
from photogrove.photos.recipe import Rendition, image_name
from photogrove.site.listing import FOLDERS, TOP_FILES, Listing
from photogrove.site.marker import MARKER, PARTIAL, Marker

# What a fresh clone holds, and what file managers leave behind.
_HARMLESS = re.compile(
    r"\.git(?:hub|ignore|attributes|keep)?|\.nojekyll|cname|(?:readme|licen[cs]e|copying)(?:\..*)?"
    r"|\.ds_store|thumbs\.db|desktop\.ini|lost\+found|" + re.escape(PARTIAL),
    re.IGNORECASE,
)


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
        self.files = Listing(site)
        self.was_interrupted = (site / PARTIAL).exists()
        self.files_written = 0
        self.size: int | None = None
        """In bytes. Where the caller knows it at the start, it is kept current without a survey."""
        self._folders: set[str] = set()

    def put(self, name: str, data: bytes) -> None:
        """Add a data file or an asset, which is named by its content."""
        if name not in self.files.others:
            self._write(name, data)
            self.files.others.add(name)

    def put_image(self, photo: str, rendition: Rendition, data: bytes) -> None:
        if photo not in self.files.images[rendition.ending]:
            self._write(image_name(photo, rendition), data)
            self.files.images[rendition.ending].add(photo)

    def digest(self) -> str:
        """Changes when a file of the site is added or removed, or its entry page is altered."""
        tops = [self._read(name) or b"" for name in TOP_FILES]
        listing = f"{self.was_interrupted} {self.files.checksum()}".encode()
        return hashlib.sha256(b"\0".join([listing, *tops])).hexdigest()

    def size_of(self, names: Iterable[str]) -> int:
        site = str(self.path)
        return sum(os.stat(f"{site}/{name}").st_size for name in names)

    def finish(
        self,
        entry_page: bytes,
        marker: Marker,
        data_files: Iterable[str],
        images: Mapping[Rendition, Iterable[str]],
    ) -> int:
        """Switch readers to the new site, and only then remove what the old one alone used.

        Returns the site's size.
        """
        for name, data in zip(TOP_FILES, [b"", marker.encode(), entry_page], strict=True):
            self._replace(name, data)
        stale = self.files.keep_only(
            chain(data_files, TOP_FILES), {each.ending: photos for each, photos in images.items()}
        )
        self.size = (
            self.size_of(self.files) if self.size is None else self.size - self.size_of(stale)
        )
        for name in stale:
            (self.path / name).unlink(missing_ok=True)
        emptied = {os.path.dirname(f"{self.path}/{name}") for name in stale}
        if self.was_interrupted:
            emptied |= {str(path) for top in FOLDERS for path in self.path.glob(f"{top}/**/")}
        for folder in emptied:
            with suppress(OSError):
                os.removedirs(folder)
        shutil.rmtree(self.path / PARTIAL, ignore_errors=True)
        self.was_interrupted = False
        return self.size

    def _read(self, name: str) -> bytes | None:
        return (self.path / name).read_bytes() if name in self.files.others else None

    def _replace(self, name: str, data: bytes) -> None:
        if (old := self._read(name)) != data:
            self._write(name, data, len(old or b""))
            self.files.others.add(name)

    def _write(self, name: str, data: bytes, replaced_bytes: int = 0) -> None:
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
        if self.size is not None:
            self.size += len(data) - replaced_bytes

    def _begin(self) -> None:
        os.makedirs(self.path / PARTIAL, exist_ok=True)
        self._folders.add("")
        if MARKER not in self.files.others:
            self._replace(MARKER, Marker().encode())
            self.files_written -= 1  # `finish` writes it again
