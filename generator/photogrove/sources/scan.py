"""The walk through the photo folders."""

import os
import stat
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from msgspec import Struct

from photogrove.errors import PhotogroveError, UsageError
from photogrove.metadata.sidecar_names import SIDECAR_SUFFIXES
from photogrove.photos.formats import PHOTO_SUFFIXES, RAW_SUFFIXES
from photogrove.settings.values import printable
from photogrove.site.marker import MARKER
from photogrove.sources.companions import photos_and_sidecars
from photogrove.sources.exclusion import IGNORE_FILE, NEARLY_IGNORE_FILE, Exclusions, idle_lines
from photogrove.sources.photo_file import PhotoFile, stamp_of

# Besides every name that starts with a dot: what systems and programs keep beside the photos.
_SYSTEM_FOLDERS = {
    *("@eadir", "@recycle", "@recently-snapshot", "#recycle", "#snapshot", "__macosx"),
    *("$recycle.bin", "recycler", "recycled", "system volume information", "lost+found"),
    *("@transcode", "@__thumb", "@sharesnap", "network trash folder", "ipod photo cache"),
}
_SYSTEM_FILES = {"thumbs.db", "desktop.ini", "photogrove.toml"}
_CACHE_SUFFIXES = (".lrdata", ".cosessiondb", ".cocatalog")
# The rest of an Apple library is smaller copies of these.
_APPLE_LIBRARIES = (".photoslibrary/", ".photolibrary/", ".aplibrary/")
_APPLE_ORIGINALS = ("originals", "masters")
_IMAGE_SUFFIXES = {*PHOTO_SUFFIXES, *RAW_SUFFIXES}

Remembered = Callable[[bytes], Iterable[tuple[bytes, str]]]
"""The location and stamp of each file that the last build found under a folder."""


class Scan(Struct):
    files: list[PhotoFile]
    left_out: Counter[str]
    warnings: list[str]


def scan(
    folders: Sequence[Path], exclude: Sequence[str], remembered: Remembered, *, allow_removal: bool
) -> Scan:
    sources = list(dict.fromkeys(folder.resolve() for folder in folders))
    walk, patterns = _Walk(sources, remembered), []
    for source, label in zip(sources, _labels(sources), strict=True):
        seen = walk.seen()
        if present := os.path.isdir(source):
            exclusions = Exclusions.of_source(exclude, source, label)
            walk.visit_source(source, label, exclusions)
            patterns += exclusions.met
        if walk.seen() > seen or allow_removal:
            continue
        if any(remembered(os.fsencode(os.path.join(source, "")))):
            raise PhotogroveError(
                f"{source} held photos, and is now {'empty' if present else 'missing'}. "
                "Is its drive mounted? To drop them from the site, use --allow-removal."
            )
        if not present:
            cause = "is not a folder" if os.path.exists(source) else "does not exist"
            raise UsageError(f"The photo folder {source} {cause}.")
    walk.found.warnings += map(printable, idle_lines(patterns))
    return walk.found


def _labels(sources: Sequence[Path]) -> list[str]:
    """What each source's paths start with."""
    if len(sources) == 1:
        return [""]
    uses: Counter[str] = Counter()
    labels = []
    for source in sources:
        name = printable(source.name) or "Photos"
        uses[name] += 1
        labels.append(f"{name}/" if uses[name] == 1 else f"{name} ({uses[name]})/")
    return labels


class _Walk:
    def __init__(self, sources: Sequence[Path], remembered: Remembered) -> None:
        self.found = Scan([], Counter(), [])
        self._sources = sources
        self._remembered = remembered
        self._label = ""

    def seen(self) -> int:
        return len(self.found.files) + self.found.left_out["excluded"]

    def visit_source(self, source: Path, label: str, exclusions: Exclusions) -> None:
        self._label = label
        waiting = [("", exclusions)]
        while waiting:
            inside, rules = waiting.pop()
            folder = os.path.join(source, inside.replace("/", os.sep))
            try:
                waiting += reversed(self._visit(folder, inside, rules))
            except OSError as error:
                self._keep_remembered(folder, inside, rules, error)

    def _visit(self, folder: str, inside: str, rules: Exclusions) -> list[tuple[str, Exclusions]]:
        """Note the photos of one folder, and give the subfolders to visit."""
        with os.scandir(folder) as listing:
            entries = {entry.name: entry for entry in listing}
        if MARKER in entries:
            return []
        if IGNORE_FILE in entries:
            rules = rules.with_file_of(Path(folder), inside)

        subfolders, images, sidecars = [], [], []
        for name in sorted(entries):
            entry, lower = entries[name], name.lower()
            if lower in NEARLY_IGNORE_FILE and name != IGNORE_FILE:
                raise UsageError(f"{folder}{name} is not read: call it exactly {IGNORE_FILE}.")
            if name[0] == "." or lower in _SYSTEM_FILES:
                continue
            suffix = lower[lower.rfind(".") :]
            if entry.is_dir(follow_symlinks=False):
                if self._is_to_visit(entry, inside, rules):
                    subfolders.append((f"{inside}{name}/", rules))
            elif entry.is_symlink() and not self._leads_to_a_file(entry, inside, rules):
                continue
            elif suffix in _IMAGE_SUFFIXES and entry.is_file():
                images.append(name)
            elif suffix in SIDECAR_SUFFIXES and entry.is_file():
                sidecars.append(name)
            else:
                self.found.left_out["videos and other files"] += 1

        files = []
        for name, beside in photos_and_sidecars(images, sidecars).items():
            if self._excludes(rules, inside + name):
                continue
            stamp = stamp_of(entries[name].stat())
            for each in beside:
                stamp += stamp_of(entries[each].stat())
            locations = tuple(os.fsencode(folder + each) for each in beside) if beside else ()
            path = printable(self._label + inside + name)
            files.append(PhotoFile(os.fsencode(folder + name), path, stamp, locations))
        self.found.files += files
        return subfolders

    def _is_to_visit(self, entry: os.DirEntry[str], inside: str, rules: Exclusions) -> bool:
        lower, status = entry.name.lower(), entry.stat()
        folder = entry.path[: -len(entry.name)].lower().replace(os.sep, "/")
        if (
            lower in _SYSTEM_FOLDERS
            or lower.endswith(_CACHE_SUFFIXES)
            or (folder.endswith(_APPLE_LIBRARIES) and lower not in _APPLE_ORIGINALS)
            or getattr(status, "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
            or getattr(status, "st_flags", 0) & stat.UF_HIDDEN
            or Path(entry.path) in self._sources
            or self._excludes(rules, f"{inside}{entry.name}/")
        ):
            return False
        if is_locked := lower == "locked folder":  # as Takeout exports that of Google Photos
            self._warn(inside + entry.name, "looks private. To include it, list it as a source.")
        return not is_locked

    def _leads_to_a_file(self, link: os.DirEntry[str], inside: str, rules: Exclusions) -> bool:
        """A link is followed only to a file within the sources, so nothing else is published."""
        target = Path(os.path.realpath(link.path))
        if rules.cover(inside + link.name + "/" * os.path.isdir(target)):
            return False
        if not os.path.exists(target):
            self._warn(inside + link.name, "is a link that leads nowhere.")
        elif not any(target.is_relative_to(source) for source in self._sources):
            advice = "To include it, list its folder as a source."
            self._warn(inside + link.name, f"links to {target}, and is not followed. {advice}")
        else:
            return target.is_file()
        return False

    def _keep_remembered(self, folder: str, inside: str, rules: Exclusions, error: OSError) -> None:
        cause = f"cannot be read ({error.strerror}); photos that it had stay in the site."
        self._warn(inside or folder, cause)
        for location, stamp in self._remembered(os.fsencode(folder)):
            rest = os.fsdecode(location)[len(folder) :].replace(os.sep, "/")
            if rules.cover_below(inside, rest):
                self.found.left_out["excluded"] += 1
            else:
                path = printable(self._label + inside + rest)
                self.found.files.append(PhotoFile(location, path, stamp))

    def _excludes(self, rules: Exclusions, path: str) -> bool:
        if excluded := rules.cover(path):
            self.found.left_out["excluded"] += 1
        return excluded

    def _warn(self, path: str, problem: str) -> None:
        self.found.warnings.append(printable(f"{self._label}{path} {problem}"))
