"""The user's own folders: what each holds, and which folders lie in it."""

from collections import defaultdict

from msgspec import Struct

from photogrove.albums.file_names import folder_of, natural_order
from photogrove.site.roll import Roll, Tile
from photogrove.site.store import Store
from photogrove.site.table import Table, cut, key_order, write_table

_ROWS_PER_FILE = 48


class Folder(Struct, gc=False):
    tiles: list[Tile] = []
    subfolders: list[str] = []
    count: int = 0
    """Of its photos and its subfolders'."""
    cover: Tile | None = None
    cover_quality: float = -1.0

    def offer_cover(self, tile: Tile | None, quality: float) -> None:
        if quality > self.cover_quality:
            self.cover, self.cover_quality = tile, quality


def write_folders(store: Store, roll: Roll) -> dict[str, Table]:
    folders = _gather(roll)
    paths = sorted(folders, key=key_order)
    summaries, listings, tiles = [], [], []
    for path in paths:
        folder = folders[path]
        summaries.append(
            (path, len(folder.tiles), folder.count, folder.cover, len(folder.subfolders))
        )
        for child in sorted(folder.subfolders, key=natural_order):
            listings.append((path, child, folders[child].count, folders[child].cover))
        tiles += folder.tiles
    return {
        "folders": write_table(
            store,
            summaries,
            cut(paths, _ROWS_PER_FILE),
            keys=paths,
            weights=[row[1] for row in summaries],
        ),
        "subfolders": write_table(
            store,
            listings,
            cut([row[1] for row in listings], _ROWS_PER_FILE),
            keys=[row[0] for row in listings],
        ),
        "folderPhotos": write_table(store, tiles, cut([t.id for t in tiles], _ROWS_PER_FILE)),
    }


def _gather(roll: Roll) -> dict[str, Folder]:
    folders: defaultdict[str, Folder] = defaultdict(Folder)
    for photo, tile in zip(roll.photos, roll.tiles, strict=True):
        for path in photo.paths:
            folder = folders[folder_of(path)]
            # Two copies in one folder are one photo.
            if not folder.tiles or folder.tiles[-1] is not tile:
                folder.tiles.append(tile)
                folder.offer_cover(tile, photo.picture.quality)
    for path in list(folders):
        while path and (path := folder_of(path)) not in folders:
            folders[path] = Folder()
    # A folder sorts before what it holds, so this finishes each one before its parent.
    for path in sorted(folders, reverse=True):
        folder = folders[path]
        folder.count += len(folder.tiles)
        if path:
            parent = folders[folder_of(path)]
            parent.subfolders.append(path)
            parent.count += folder.count
            parent.offer_cover(folder.cover, folder.cover_quality)
    return folders
