"""The four formats. docs/export.md describes them."""

import csv
import io
import re
from collections.abc import Callable
from typing import Any, BinaryIO, NamedTuple

import msgspec
import numpy as np

from photogrove.index.index import Index
from photogrove.photo import Photo
from photogrove.photos.recipe import Recipe, image_name
from photogrove.state.collection import Collection
from photogrove.state.tree import TreeRecipe

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


class Exported(NamedTuple):
    collection: Collection
    photos: dict[str, Photo]
    tree: Index
    settings: TreeRecipe


def write_json(exported: Exported, stream: BinaryIO) -> None:
    collection, tree = exported.collection, exported.tree.export()
    document = {
        "format": 1,
        "settings": tree["settings"] | {"descriptor": exported.settings.descriptor},
        "photos": [_record(photo, collection.recipe) for photo in exported.photos.values()],
        "root": tree["root"],
        "graphs": tree["graphs"],
        "albums": collection.albums,
        "trips": collection.trips,
        "skipped": collection.skipped,
    }
    stream.write(msgspec.json.encode(document))


def write_npz(exported: Exported, stream: BinaryIO) -> None:
    ids = list(exported.photos)
    np.savez(stream, ids=np.array(ids, str), vectors=exported.tree.vectors(ids))


def write_csv(exported: Exported, stream: BinaryIO) -> None:
    """A row for each file, in album order. Excel needs the byte order mark to see UTF-8."""
    collection, photos = exported.collection, exported.photos
    trips = {album: trip.title for trip in collection.trips for album in trip.albums}
    graphs = {node.id: graph.id for graph in exported.tree.graphs() for node in graph.nodes}
    columns = ["path", "id", "width", "height", "taken", "date_source", "title", "caption"]
    columns += ["camera", "rating", "album", "album_title", "trip", "graph", "preview", "thumbnail"]
    with io.TextIOWrapper(stream, "utf-8-sig", newline="") as text:
        table = csv.writer(text)
        table.writerow(columns)
        for album in collection.albums:
            place = {"album": album.id, "album_title": album.title, "trip": trips.get(album.id)}
            for photo in map(photos.__getitem__, album.photos):
                row = _record(photo, collection.recipe) | place | {"graph": graphs[photo.id]}
                for row["path"] in photo.paths:
                    table.writerow([_inert(row[column]) for column in columns])


def write_graphml(exported: Exported, stream: BinaryIO) -> None:
    """One graph: `neighbour` edges within each screen, and `contains` edges down the tree."""
    import networkx as nx

    whole: nx.Graph[str] = nx.Graph()
    whole.add_node(exported.tree.root)
    for graph in exported.tree.graphs():
        whole.add_node(graph.id, kind=graph.kind)
        for node in graph.nodes:
            whole.add_node(node.id, graph=graph.id, count=node.count, x=node.x, y=node.y)
            facts = whole.nodes[node.id]
            facts |= {"size": node.size, "representatives": " ".join(node.representatives)}
            if node.child is None:
                record = _record(exported.photos[node.id], exported.collection.recipe)
                record |= {"kind": "photo", "path": record["paths"][0]}
                for name in ("kind", "path", "taken", "title", "caption", "thumbnail"):
                    facts[name] = _NOT_XML.sub("\N{REPLACEMENT CHARACTER}", record[name] or "")
            whole.add_edge(graph.id, node.id, relation="contains")
        pairs = ((graph.nodes[i].id, graph.nodes[j].id) for i, j in graph.edges)
        whole.add_edges_from(pairs, relation="neighbour")
    nx.write_graphml(whole, stream)


WRITERS: dict[str, Callable[[Exported, BinaryIO], None]] = {
    "json": write_json,
    "npz": write_npz,
    "csv": write_csv,
    "graphml": write_graphml,
}


def _record(photo: Photo, recipe: Recipe) -> dict[str, Any]:
    picture, details = photo.picture, photo.details
    return {
        "id": photo.id,
        "paths": photo.paths,
        "width": picture.width,
        "height": picture.height,
        "taken": details.taken and details.taken.isoformat(),
        "date_source": details.taken and details.taken.source,
        "title": details.title,
        "caption": details.caption,
        "camera": details.camera,
        "rating": details.rating,
        "keywords": details.keywords,
        "preview": image_name(photo.id, recipe.preview_of(picture.width, picture.height)),
        "thumbnail": image_name(photo.id, recipe.thumbnail),
    }


def _inert(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula."""
    return f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell
