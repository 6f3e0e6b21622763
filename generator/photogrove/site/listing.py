"""Which files of a folder are photogrove's. It touches no others."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from zlib import crc32

from photogrove.photos.recipe import image_folder, image_path
from photogrove.site.marker import MARKER

ENTRY_PAGE = "index.html"
TOP_FILES = (".nojekyll", MARKER, ENTRY_PAGE)
IMAGES = "images"
FOLDERS = ("assets", "data", IMAGES)

_IMAGE = r"/([0-9a-f]{16})(-\d+q\d+v\d+\.(?:jpg|webp|avif))"
_IMAGES_IN_A_ROW = re.compile(_IMAGE + "(?=/)")
_NAMED_BY_CONTENT = re.compile(
    IMAGES + "/[0-9a-f]{3}" + _IMAGE
    + r"|(?:assets|data)/(?:[\w-]+/)*(?:[\w-]+[.-])?[0-9a-f]{10,}\.(?:js|css|txt)"
)  # fmt: skip


def is_site_file(name: str) -> bool:
    """Whether photogrove writes files of this relative name."""
    return name in TOP_FILES or _NAMED_BY_CONTENT.fullmatch(name) is not None


def site_files(site: Path) -> list[str]:
    return sorted(Listing(site))


class Listing:
    """Images are kept by photo, so that a rebuild need not spell out the name of each."""

    def __init__(self, site: Path) -> None:
        self.images: defaultdict[str, set[str]] = defaultdict(set)
        """For each rendition's ending, the photos that have it."""
        self.others = {name for name in TOP_FILES if (site / name).is_file()}
        waiting = [folder for folder in FOLDERS if (site / folder).is_dir()]
        while waiting:
            folder = waiting.pop()
            names = os.listdir(f"{site}/{folder}")
            if folder.startswith(f"{IMAGES}/"):
                self._add_images(folder, names)
                continue
            for path in (f"{folder}/{name}" for name in names):
                if _NAMED_BY_CONTENT.fullmatch(path):
                    self.others.add(path)
                elif os.path.isdir(f"{site}/{path}") and not os.path.islink(f"{site}/{path}"):
                    waiting.append(path)

    def __iter__(self) -> Iterator[str]:
        yield from self.others
        for ending, photos in self.images.items():
            yield from (image_path(photo, ending) for photo in photos)

    def keep_only(self, others: Iterable[str], images: Mapping[str, Iterable[str]]) -> list[str]:
        """Strike out every other file, and return their names."""
        stale = list(self.others.difference(others))
        self.others.difference_update(stale)
        for ending, photos in self.images.items():
            unwanted = photos.difference(images.get(ending, ()))
            photos -= unwanted
            stale += [image_path(photo, ending) for photo in unwanted]
        return stale

    def checksum(self) -> int:
        """Changes when a file is added or removed. A sum needs no sorting."""
        parts = [("", self.others), *self.images.items()]
        return sum(
            (1 + crc32(ending.encode())) * sum(map(crc32, map(str.encode, names)))
            for ending, names in parts
        )

    def _add_images(self, folder: str, names: list[str]) -> None:
        for photo, ending in _IMAGES_IN_A_ROW.findall(f"/{'/'.join(names)}/"):
            if image_folder(photo[:3]) == folder:
                self.images[ending].add(photo)
