"""Which photos a build lets in. A flag lasts for one build, so a forgotten one must be noticed."""

from collections.abc import Iterator
from pathlib import Path

import msgspec

from photogrove.settings.options import Settings, spelt
from photogrove.settings.values import printable
from photogrove.state.folder import SCOPES, read_record


class Scope(msgspec.Struct, frozen=True):
    photos: list[str]
    exclude: list[str]
    exclude_keyword: list[str]
    keyword: list[str]
    min_rating: int
    hide: list[str]

    def beyond(self, earlier: "Scope") -> Iterator[str]:
        """Each way in which this may show more than an earlier scope, in words."""
        for folder in self.photos:
            if not any(map(Path(folder).is_relative_to, earlier.photos)):
                yield f"the folder {folder} is new"
        for name in ("exclude", "exclude_keyword", "hide"):
            for value in getattr(earlier, name):
                if value not in getattr(self, name):
                    yield f"--{spelt(name)} {value} is gone"
        if earlier.keyword and not (self.keyword and set(self.keyword) <= set(earlier.keyword)):
            yield f"--keyword was {','.join(earlier.keyword)}"
        if self.min_rating < earlier.min_rating:
            yield f"--min-rating was {earlier.min_rating}"


class _Scopes(msgspec.Struct):
    built: Scope | None = None
    published: Scope | None = None


def note_build(state: Path, settings: Settings) -> list[str]:
    """Record the scope of a build that is starting, and say how it goes beyond the last one's."""
    folders = [str(folder.resolve()) for folder in settings.photos]
    texts = folders, settings.exclude, settings.exclude_keyword, settings.keyword
    photos, exclude, exclude_keyword, keyword = (list(map(printable, each)) for each in texts)
    scope = Scope(photos, exclude, exclude_keyword, keyword, settings.min_rating, [*settings.hide])
    last = _load(state)
    _store(state, _Scopes(scope, last.published))
    return list(scope.beyond(last.built)) if last.built else []


def beyond_published(state: Path) -> list[str]:
    scopes = _load(state)
    return list(scopes.built.beyond(scopes.published)) if scopes.built and scopes.published else []


def note_published(state: Path) -> None:
    if built := _load(state).built:
        _store(state, _Scopes(built, built))


def _load(state: Path) -> _Scopes:
    return read_record(state / SCOPES, _Scopes) or _Scopes()


def _store(state: Path, scopes: _Scopes) -> None:
    if scopes != _load(state):
        (state / SCOPES).write_bytes(msgspec.json.encode(scopes))
