"""The user's edits: albums joined, split, titled and given covers, each by naming a photo."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import groupby

from photogrove.albums.album import AlbumEdit
from photogrove.albums.runs import Rows, Story, flatten, spans
from photogrove.metadata.naming import PhotoFinder
from photogrove.photo import Photo


@dataclass
class Labels:
    """What the user chose, by the album's place among all albums."""

    titles: dict[int, str] = field(default_factory=dict)
    descriptions: dict[int, str] = field(default_factory=dict)
    covers: dict[int, int] = field(default_factory=dict)


class Editor:
    """Applies edits, and keeps a warning for each that cannot be applied."""

    def __init__(self, photos: Sequence[Photo], edits: Sequence[AlbumEdit]) -> None:
        self.warnings: list[str] = []
        self._photos = photos
        found = ((edit, self._find("photo", edit.photo)) for edit in edits)
        self._edits = [(edit, row) for edit, row in found if row is not None]

    def regroup(self, stories: list[Story]) -> list[Story]:
        """Make every join, and then every split, so that a split inside a join holds."""
        if not any(edit.split or edit.join is not None for edit, _ in self._edits):
            return stories
        albums = [album for story in stories for album in story]
        story_of = [number for number, story in enumerate(stories) for _ in story]
        album_of = self._album_of(albums)
        starts = set(range(len(albums)))
        for edit, row in self._edits:
            if edit.join is not None and (other := self._find("join", edit.join)) is not None:
                first, last = sorted((album_of[row], album_of[other]))
                starts -= set(range(first + 1, last + 1))
        splits = {row for edit, row in self._edits if edit.split}

        regrouped: list[tuple[int, Rows]] = []
        for span in spans(sorted(starts), len(albums)):
            rows = flatten(albums[span.start : span.stop])
            # A joined album stays in the first of the trips that it touches.
            homes = [story_of[number] for number in span]
            home = next((home for home in homes if len(stories[home]) > 1), homes[0])
            cuts = [place for place, row in enumerate(rows) if place == 0 or row in splits]
            regrouped += [(home, rows[part.start : part.stop]) for part in spans(cuts, len(rows))]
        return [[rows for _, rows in story] for _, story in groupby(regrouped, lambda a: a[0])]

    def label(self, albums: Sequence[Rows]) -> Labels:
        """Where two edits label one album, the later wins."""
        labels = Labels()
        album_of = self._album_of(albums) if self._edits else []
        for edit, row in self._edits:
            album = album_of[row]
            if edit.title:
                if labels.titles.get(album, edit.title) != edit.title:
                    self.warnings.append(
                        f'[[album]] title = "{labels.titles[album]}" is replaced by '
                        f'"{edit.title}", as both photos are in one album; add split = true'
                    )
                labels.titles[album] = edit.title
            if edit.description is not None:
                labels.descriptions[album] = edit.description
            if edit.cover is not None and (cover := self._find("cover", edit.cover)) is not None:
                if album_of[cover] == album:
                    labels.covers[album] = cover
                else:
                    self._warn("cover", edit.cover, f'is not in the album of "{edit.photo}"')
        return labels

    def _album_of(self, albums: Sequence[Rows]) -> list[int]:
        album_of = [0] * len(self._photos)
        for number, rows in enumerate(albums):
            for row in rows:
                album_of[row] = number
        return album_of

    def _find(self, key: str, text: str) -> int | None:
        if (by_id := self._row_of_id.get(text.strip().lower())) is not None:
            return by_id
        paths = sorted(self._finder.find(text))
        rows = {self._row_of_path[path] for path in paths}
        if len(rows) == 1:
            return rows.pop()
        if rows:
            self._warn(key, text, f'names {len(rows)} photos; give a path, such as "{paths[0]}"')
        else:
            self._warn(key, text, "names no photo")
        return None

    def _warn(self, key: str, text: str, problem: str) -> None:
        self.warnings.append(f'[[album]] {key} = "{text}" {problem}')

    @cached_property
    def _row_of_id(self) -> dict[str, int]:
        return {photo.id: row for row, photo in enumerate(self._photos)}

    @cached_property
    def _row_of_path(self) -> dict[str, int]:
        return {path: row for row, photo in enumerate(self._photos) for path in photo.paths}

    @cached_property
    def _finder(self) -> PhotoFinder:
        return PhotoFinder(list(self._row_of_path))
