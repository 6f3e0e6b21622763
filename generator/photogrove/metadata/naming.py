"""Which photos a user means by a path or file name that they typed."""

import posixpath
import unicodedata
from collections.abc import Iterable
from functools import cached_property
from urllib.parse import unquote


def fold(name: str) -> str:
    """A key that ignores letter case and how accents are composed."""
    return unicodedata.normalize("NFC", name).casefold()


class PhotoFinder:
    """Looks photos up by relative path. Each kind of index is made when first needed."""

    def __init__(self, paths: Iterable[str]) -> None:
        self._paths = dict.fromkeys(paths)
        self._indexes: dict[tuple[int, bool], dict[str, list[str]]] = {}

    def find(self, text: str) -> list[str]:
        """The paths that `text` names, sorted. More than one means that it is ambiguous.

        In order: a whole path, the end of a path (such as a file name), or a path with extra
        folders before it; then the same three without the extension.
        """
        if text in self._paths:
            return [text]
        text = text.strip()
        if text.startswith("file:/"):
            text = unquote(text)
        parts = [part for part in text.replace("\\", "/").split("/") if part not in ("", ".")]
        if (typed := "/".join(parts)) in self._paths:
            return [typed]
        if not parts:
            return []

        attempts = [(typed, 0)]
        if len(parts) < self._depth:
            attempts.append((typed, len(parts)))
        # `2020/a.jpg` is not the top folder's `a.jpg` if the collection has a folder `2020`.
        if fold(posixpath.dirname(typed)) not in self._folders:
            kept = range(min(len(parts) - 1, self._depth), 0, -1)
            attempts += [("/".join(parts[-count:]), 0) for count in kept]
        for extension in (True, False):
            for name, depth in attempts:
                if found := self._index(depth, extension).get(fold(name)):
                    return _closest(found, name, depth, extension)
        return []

    @cached_property
    def _folders(self) -> set[str]:
        return {fold(folder) for folder in {path.rpartition("/")[0] for path in self._paths}}

    @cached_property
    def _depth(self) -> int:
        return max((folder.count("/") + 2 for folder in self._folders if folder), default=1)

    def _index(self, depth: int, extension: bool) -> dict[str, list[str]]:
        if (depth, extension) not in self._indexes:
            index = self._indexes[depth, extension] = {}
            for path in self._paths:
                index.setdefault(fold(_ending(path, depth, extension)), []).append(path)
        return self._indexes[depth, extension]


def _ending(path: str, depth: int, extension: bool) -> str:
    """The last `depth` parts of a path, or all of them for 0."""
    if not extension:
        path = posixpath.splitext(path)[0]
    return "/".join(path.split("/")[-depth:]) if depth else path


def _closest(paths: list[str], name: str, depth: int, extension: bool) -> list[str]:
    """Those of `paths` that have the letter case of `name`, or all if none has."""
    if len(paths) == 1:
        return paths.copy()
    name = unicodedata.normalize("NFC", name)
    same_case = [
        path
        for path in paths
        if unicodedata.normalize("NFC", _ending(path, depth, extension)) == name
    ]
    return sorted(same_case or paths)
