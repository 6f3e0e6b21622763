import csv
import json

import networkx as nx
import numpy as np
import pytest
from PIL import Image

from tests.project import exif_taken, xmp, xmp_list

CAPTION = '<b>"Fish" & chips</b>'


@pytest.fixture
def built(project):
    project.add_many(30, "day", exif=exif_taken("2019:07:01 10:00:00"))
    escaped = CAPTION.replace("&", "&amp;").replace("<", "&lt;")
    project.add("=SUM(1).jpg", (900, 600), xmp=xmp(xmp_list("dc:description", escaped)))
    project.build(branching=4, leaf_size=4, hide="names,dates,captions")
    return project


def exported(project, format_name):
    project.run("export", "--format", format_name, "-o", "out", check=True)
    return project.root / "out"


def test_json_reads_with_networkx_and_ignores_hide(built):
    export = json.loads(exported(built, "json").read_bytes())
    photos = {photo["paths"][0]: photo for photo in export["photos"]}
    assert (export["format"], export["settings"]["descriptor"]) == (1, "visual")
    assert photos["day/IMG_0000.jpg"]["taken"] == "2019-07-01T10:00:00"
    odd = photos["=SUM(1).jpg"]
    assert (odd["width"], odd["height"], odd["taken"]) == (900, 600, None)
    assert Image.open(built.site / odd["preview"]).size == (900, 600)
    assert Image.open(built.site / odd["thumbnail"]).width == 400
    for graph in export["graphs"].values():
        assert nx.is_connected(nx.node_link_graph(graph))
    assert sum(node["count"] for node in export["graphs"][export["root"]]["nodes"]) == 31


def test_npz_holds_a_vector_for_each_photo(built):
    with np.load(exported(built, "npz")) as arrays:
        assert arrays["ids"].tolist() == [photo["id"] for photo in built.export()["photos"]]
        assert len(np.unique(arrays["vectors"], axis=0)) == 31


def test_csv_keeps_formulas_as_text(built):
    with exported(built, "csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["path"]: row for row in csv.DictReader(file)}
    assert len(rows) == 31
    assert rows["'=SUM(1).jpg"]["caption"] == CAPTION


def test_graphml_holds_the_tree_and_every_neighbour(built):
    whole, export = nx.read_graphml(exported(built, "graphml")), built.export()
    by_relation = {"contains": nx.Graph(), "neighbour": nx.Graph()}
    for source, target, relation in whole.edges(data="relation"):
        by_relation[relation].add_edge(source, target)
    assert nx.is_tree(by_relation["contains"])
    assert set(map(frozenset, by_relation["neighbour"].edges)) == {
        frozenset(edge.values()) for graph in export["graphs"].values() for edge in graph["edges"]
    }
    assert CAPTION in dict(whole.nodes(data="caption")).values()
