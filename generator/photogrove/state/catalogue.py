"""The state's database. docs/state.md gives its format.

What follows from a file's content is kept by photo id, apart from what follows from where the file
lies, so a moved photo is not decoded again.
"""

import sqlite3
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TypeVar

import msgspec

from photogrove.errors import PhotogroveError
from photogrove.photo import Picture, Reading
from photogrove.state.folder import DATABASE

FORMAT = 1

T = TypeVar("T")

_SCHEMA = f"""
BEGIN;
CREATE TABLE files (
    location BLOB PRIMARY KEY, stamp TEXT NOT NULL, reading BLOB NOT NULL
) WITHOUT ROWID;
CREATE TABLE pictures (id TEXT PRIMARY KEY, picture BLOB NOT NULL) WITHOUT ROWID;
CREATE TABLE vectors (kind TEXT, id TEXT, vector BLOB NOT NULL, UNIQUE (kind, id));
CREATE TABLE aliases (old TEXT PRIMARY KEY, new TEXT NOT NULL) WITHOUT ROWID;
CREATE INDEX aliases_by_new ON aliases (new);
CREATE TABLE results (name TEXT PRIMARY KEY, data BLOB NOT NULL);
PRAGMA user_version = {FORMAT};
COMMIT;
"""


class DamagedStateError(PhotogroveError):
    def __init__(self) -> None:
        super().__init__("The site's state is damaged: run `photogrove build` to make it again.")


@contextmanager
def open_catalogue(folder: Path) -> Iterator["Catalogue"]:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with closing(sqlite3.connect(folder / DATABASE, timeout=0)) as database:
            yield Catalogue(database, folder)
    except sqlite3.Error as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB", "SQLITE_ERROR")):
            raise DamagedStateError from error
        raise PhotogroveError(f"The state in {folder} cannot be used: {error}.") from None


def stamps_under(state: Path, folder: bytes) -> list[tuple[bytes, str]]:
    """The location and stamp of each known file in a folder, which ends with its separator."""
    if not (state / DATABASE).exists():
        return []
    with open_catalogue(state) as catalogue:
        return catalogue.stamps_between(folder, folder[:-1] + bytes([folder[-1] + 1]))


class Catalogue:
    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self._database = database
        self._run = database.execute
        self._run("PRAGMA locking_mode = EXCLUSIVE")
        (version,) = self._run("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise PhotogroveError(
                f"The state in {folder} is from a newer photogrove (format {version}): "
                "upgrade, or remove it with `photogrove clean`."
            )
        self._run("PRAGMA journal_mode = WAL")
        self._run("PRAGMA synchronous = NORMAL")
        if version == 0:
            database.executescript(_SCHEMA)

    def verify(self) -> None:
        if self._run("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DamagedStateError

    def commit(self) -> None:
        self._database.commit()

    def stamps_between(self, low: bytes, high: bytes) -> list[tuple[bytes, str]]:
        query = "SELECT location, stamp FROM files WHERE location > ? AND location < ?"
        return self._run(query, (low, high)).fetchall()

    def readings(self) -> Iterator[tuple[bytes, str, Reading]]:
        rows = self._run("SELECT location, stamp, reading FROM files")
        while batch := rows.fetchmany(1000):
            locations, stamps, records = zip(*batch, strict=True)
            readings = _decode(b"[%b]" % b",".join(records), list[Reading])
            yield from zip(locations, stamps, readings, strict=True)

    def store_reading(self, location: bytes, stamp: str, reading: Reading) -> None:
        """A file that was edited in place leaves an alias, so that its old links lead to it."""
        row = self._run("SELECT reading FROM files WHERE location = ?", (location,)).fetchone()
        if row and (old := _decode(row[0], Reading).id) != reading.id:
            self._run("DELETE FROM aliases WHERE old = ?", (reading.id,))
            self._run("UPDATE aliases SET new = ? WHERE new = ?", (reading.id, old))
            self._run("REPLACE INTO aliases VALUES (?, ?)", (old, reading.id))
        self._run("REPLACE INTO files VALUES (?, ?, ?)", (location, stamp, _encode(reading)))

    def aliases(self) -> dict[str, str]:
        return dict(self._run("SELECT old, new FROM aliases ORDER BY old"))

    def pictures(self) -> dict[str, Picture]:
        """As one JSON object: a row at a time takes three times as long."""
        query = """SELECT '{' || ifnull(group_concat('"' || id || '":' || picture), '') || '}'
                   FROM pictures"""
        return _decode(self._run(query).fetchone()[0], dict[str, Picture])

    def store_picture(self, photo: str, picture: Picture) -> None:
        self._run("REPLACE INTO pictures VALUES (?, ?)", (photo, _encode(picture)))

    def lacking(self, kind: str) -> set[str]:
        """The photos that have a picture, and no vector of this kind."""
        query = "SELECT id FROM pictures EXCEPT SELECT id FROM vectors WHERE kind = ? ORDER BY 1"
        return {photo for (photo,) in self._run(query, (kind,))}

    def vectors(self, kind: str, photos: Sequence[str]) -> Iterator[tuple[int, bytes]]:
        """Positions in `photos`, with their little-endian float32, as they lie on the disk."""
        query = """SELECT position, vector FROM (
                       SELECT wanted.key AS position, vectors.rowid AS place
                       FROM json_each(?) AS wanted
                       CROSS JOIN vectors ON kind = ? AND vectors.id = wanted.value
                       ORDER BY place LIMIT -1
                   ) CROSS JOIN vectors ON vectors.rowid = place"""
        return self._run(query, (_as_json(photos), kind))

    def store_vectors(self, rows: Iterable[tuple[str, str, bytes]]) -> None:
        """Each row is a kind, a photo and a vector."""
        query = """INSERT INTO vectors VALUES (?, ?, ?) ON CONFLICT (kind, id)
                   DO UPDATE SET vector = excluded.vector WHERE vector != excluded.vector"""
        self._database.executemany(query, rows)

    def blob(self, name: str) -> bytes | None:
        row = self._run("SELECT data FROM results WHERE name = ?", (name,)).fetchone()
        return row[0] if row else None

    def store_blob(self, name: str, data: bytes) -> None:
        self._run("REPLACE INTO results VALUES (?, ?)", (name, data))

    def result(self, name: str, shape: type[T]) -> T | None:
        data = self.blob(name)
        return _decode(data, shape) if data else None

    def store_result(self, name: str, value: object) -> None:
        self.store_blob(name, _encode(value))

    def forget(self, locations: Iterable[bytes], photos: Collection[str]) -> None:
        """Drop these files, and all that is known of these photos."""
        self._database.executemany("DELETE FROM files WHERE location = ?", zip(locations))
        if photos:
            for table, column in [("pictures", "id"), ("vectors", "id"), ("aliases", "new")]:
                query = f"DELETE FROM {table} WHERE {column} IN (SELECT value FROM json_each(?))"
                self._run(query, (_as_json(photos),))


def _as_json(photos: Collection[str]) -> str:
    return msgspec.json.encode(photos).decode()


def _encode(value: object) -> bytes:
    return msgspec.json.encode(value)


def _decode(data: bytes | str, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise DamagedStateError from error
