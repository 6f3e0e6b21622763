"""The JavaScript data layer gives back exactly what went into the site, in Chromium from a disk."""

from collections import Counter
from dataclasses import replace
from datetime import datetime, timedelta, timezone

import pytest
from msgspec.structs import replace as edit

from photogrove.photo import Details, Taken
from photogrove.photos.recipe import image_name
from tests.browser.data_layer import open_data_layer
from tests.index.promises import links_by_leaf
from tests.site.handmade import content_of, make_index, make_photos

HOSTILE = '</script><b>"\\ \u2028 __proto__ ${x} 😀'
OLD_ID = "0123456789abcdef"
ODD_FOLDERS = ["__proto__", "Ｚ", "😀", "deep/er/still", "box 10", "box 2", "Box 3"]


@pytest.fixture(scope="module")
def content():
    photos = make_photos(1500)
    moment = datetime(2019, 7, 2, 10, 11, 12, tzinfo=timezone(timedelta(hours=2)))
    details = Details(
        Taken(moment, "exif"),
        *(f"{field} {HOSTILE}" for field in ("title", "caption", "credit", "camera", "lens", "f")),
        keywords=("a", HOSTILE),
        rating=4,
        fields=(("__proto__", HOSTILE),),
    )
    photos[700] = edit(photos[700], details=details, paths=(photos[700].paths[0], "top.jpg"))
    photos[701] = edit(photos[701], paths=("twice/a.jpg", "twice/b.jpg"))
    for position, folder in enumerate(ODD_FOLDERS, 1490):
        photos[position] = edit(photos[position], paths=(f"{folder}/x.jpg",), details=Details())
    index = make_index(photos, branching=8, leaf_size=12)
    return content_of(photos, index, aliases={OLD_ID: photos[5].id})


@pytest.fixture(scope="module")
def page(browser, content, tmp_path_factory):
    # Narrow branches give a small site the deep tables of a large one.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("photogrove.site.table._BRANCHES_PER_FILE", 4)
        patch.setattr("photogrove.site.albums._ALBUMS_PER_FILE", 4)
        patch.setattr("photogrove.site.folders._ROWS_PER_FILE", 4)
        page = open_data_layer(browser, content, tmp_path_factory.mktemp("data"))
    yield page
    page.close()


def graphs_of(content):
    return {graph.id: graph for graph in content.index.graphs()}


def photos_under(graphs, graph_id):
    return [
        photo_id
        for node in graphs[graph_id].nodes
        for photo_id in (photos_under(graphs, node.child) if node.child else [node.id])
    ]


def test_the_facts_count_the_site(page, content):
    facts = page.evaluate("siteFacts()")
    assert facts["root"] == content.index.root
    assert facts["counts"]["photos"] == 1500
    assert facts["counts"]["albums"] == len(content.albums)
    assert facts["has"] == {"names": True, "dates": True, "ratings": True}
    assert (facts["firstDate"][:4], facts["lastDate"]) == ("2005", "2019-07-02T10:11:12")
    assert page.evaluate("siteManifest().tables.photos[1]") >= 2


def test_every_graph_comes_back_with_its_trail(page, content):
    graphs = graphs_of(content)
    loaded = page.evaluate(
        """ids => Promise.all(ids.map(async id => {
            const {kind, edges, nodes} = await loadGraph(id);
            const trail = (await loadTrail(id)).map(step => [step.graph.id, step.node.child]);
            const rows = nodes.map(n => [n.id, n.count, n.representatives.map(t => t.id), n.stack]);
            return {kind, edges, trail, rows, squares: nodes.flatMap(n => [n.x, n.y, n.size])};
        }))""",
        list(graphs),
    )
    assert {graph["kind"] for graph in loaded} == {"internal", "leaf", "cluster"}
    for graph, found in zip(graphs.values(), loaded, strict=True):
        assert found["kind"] == graph.kind
        assert found["edges"] == [list(edge) for edge in graph.edges]
        assert found["rows"] == [
            [n.id, n.count, n.representatives, bool(n.child and graphs[n.child].kind == "cluster")]
            for n in graph.nodes
        ]
        squares = [number for node in graph.nodes for number in (node.x, node.y, node.size)]
        assert found["squares"] == pytest.approx(squares)
        way_down = [content.index.root, *(child for _, child in found["trail"])]
        assert [parent for parent, _ in found["trail"]] == way_down[:-1]
        assert way_down[-1] == graph.id


def test_a_group_lists_the_photos_under_it(page, content):
    graphs = graphs_of(content)
    root = content.index.root
    everything = photos_under(graphs, root)
    assert page.evaluate("async id => ids(await loadGroupPhotos(id))", root) == everything
    part = "async id => ids(await loadGroupPhotos(id), 333, 777)"
    assert page.evaluate(part, root) == everything[333:777]
    group = graphs[root].nodes[1].child
    inside = photos_under(graphs, group)
    positions = page.evaluate(
        "async ([id, photos]) => indexesIn(await loadGroupPhotos(id), photos)",
        [group, [*inside, everything[0], "nothing"]],
    )
    assert positions == [*range(len(inside)), -1, -1]


def test_every_photo_knows_its_album_its_graph_and_its_images(page, content):
    found = page.evaluate(
        """ids => Promise.all(ids.map(async id => {
            const p = await loadPhoto(id);
            return [p.id, [p.album.id, p.albumPosition, p.graph, p.colour, p.thumbnail, p.preview]];
        }))""",
        list(content.photos),
    )
    homes = {node.id: graph.id for graph in content.index.graphs() for node in graph.nodes}
    expected = {}
    for album in content.albums:
        for position, photo_id in enumerate(album.photos):
            picture, recipe = content.photos[photo_id].picture, content.recipe
            expected[photo_id] = [
                *(album.id, position, homes[photo_id], f"#{picture.colour:06x}"),
                image_name(photo_id, recipe.thumbnail),
                image_name(photo_id, recipe.preview_of(picture.width, picture.height)),
            ]
    assert dict(found) == expected


def test_details_stay_text(page, content):
    photo = list(content.photos.values())[700]
    found = page.evaluate("async id => ({...await loadPhoto(id), album: null})", photo.id)
    for field in ("title", "caption", "credit", "camera", "lens", "exposure", "rating"):
        assert found[field] == getattr(photo.details, field)
    assert found["label"] == photo.details.title
    assert found["keywords"] == ["a", HOSTILE]
    assert found["fields"] == [["__proto__", HOSTILE]]
    assert found["taken"] == "2019-07-02T10:11:12"
    assert found["files"][1] == {"folder": "", "name": "top.jpg"}


def test_neighbours_lie_in_the_graph_and_across_its_border(page, content):
    graphs = graphs_of(content)
    leaf = next(g for g in graphs.values() if g.kind == "leaf" and any(n.child for n in g.nodes))
    elsewhere = links_by_leaf(content.index)[leaf.id]

    def joined(graph, at):
        ends = [b if a == at else a for a, b in graph.edges if at in (a, b)]
        own, nodes = graph.nodes[at], [graph.nodes[end] for end in ends]
        nodes.sort(key=lambda node: (node.x - own.x) ** 2 + (node.y - own.y) ** 2)
        return [node.representatives[0] for node in nodes]

    for at, node in enumerate(leaf.nodes):
        photo, in_stack = node.id, []
        if node.child:
            photo, in_stack = graphs[node.child].nodes[1].id, joined(graphs[node.child], 1)
        near, far = page.evaluate(
            """async id => Object.values(await loadNeighbours(await loadPhoto(id)))
                .map(tiles => tiles.map(tile => tile.id))""",
            photo,
        )
        assert near == in_stack + joined(leaf, at)
        assert far == elsewhere[node.representatives[0]] != []


def test_albums_and_trips_come_back_from_any_position(page, content):
    trip_of = {album_id: trip.id for trip in content.trips for album_id in trip.albums}
    found = page.evaluate(
        """async () => Promise.all((await allAlbums().slice(7, Infinity)).map(async a =>
            [a.position, a.id, a.title, a.cover.id, await ids(a.photos), a.trip?.id ?? null]))"""
    )
    assert found == [
        [position, album.id, album.title, album.cover, album.photos, trip_of.get(album.id)]
        for position, album in list(enumerate(content.albums))[7:]
    ]
    photos_of = {album.id: album.photos for album in content.albums}
    assert content.trips
    for trip in content.trips:
        assert page.evaluate(
            "id => loadTrip(id).then(trip => Promise.all([ids(trip.albums), ids(trip.photos)]))",
            trip.id,
        ) == [trip.albums, [photo for album in trip.albums for photo in photos_of[album]]]


def test_the_timeline_covers_the_albums_and_keeps_each_trip_in_one_month(page, content):
    periods = page.evaluate("loadTimeline()")
    order = [album.id for album in content.albums]
    assert [i for p in periods for i in range(p["start"], p["start"] + p["albums"])] == list(
        range(len(order))
    )
    assert sum(period["photos"] for period in periods) == 1500
    assert (periods[0]["year"], periods[0]["month"]) == (2005, 1)
    assert any(period["year"] is None for period in periods)
    trips = [(period, trip) for period in periods for trip in period["trips"]]
    assert [order[t["start"] : t["start"] + t["albums"]] for _, t in trips] == [
        trip.albums for trip in content.trips
    ]
    assert all(t["start"] + t["albums"] <= p["start"] + p["albums"] for p, t in trips)


def test_old_links_follow_their_photo(page, content):
    photo_id = content.aliases[OLD_ID]
    album = next(album for album in content.albums if photo_id in album.photos)
    assert page.evaluate("async id => (await loadPhoto(id)).id", OLD_ID) == photo_id
    for old in (OLD_ID, album.photos[-1]):
        assert page.evaluate("async id => (await loadAlbum(id)).id", f"a{old}") == album.id
    assert page.evaluate(
        "async ([id, photos]) => indexesIn((await loadAlbum(id)).photos, photos)",
        [content.albums[3].id, [album.photos[0], *content.albums[3].photos, "nothing"]],
    ) == [-1, *range(len(content.albums[3].photos)), -1]


def test_the_folder_tree_holds_every_photo_where_it_lies(page, content):
    tree = page.evaluate(
        """async function walk(path) {
            const folder = await loadFolder(path);
            const inside = await folder.folders.slice(0, Infinity);
            const below = await Promise.all(inside.map(cover => walk(cover.path)));
            const photos = await ids(folder.photos);
            const indexes = await indexesIn(folder.photos, [...photos, "nothing"]);
            const names = inside.map(cover => cover.name);
            return [{path, count: folder.count, photos, indexes, names}, ...below.flat()];
        }""",
        "",
    )
    placed = dict.fromkeys(
        (path.rpartition("/")[0], photo.id)
        for photo in content.photos.values()
        for path in photo.paths
    )
    counts = Counter(folder for folder, _ in placed)
    assert {folder["path"] for folder in tree} >= {*counts, "deep", "deep/er"}
    for folder in tree:
        path = folder["path"]
        assert folder["photos"] == [photo for where, photo in placed if where == path]
        assert folder["indexes"] == [*range(counts[path]), -1]
        below = [n for where, n in counts.items() if not path or f"{where}/".startswith(f"{path}/")]
        assert folder["count"] == sum(below)
    boxes = [name for name in tree[0]["names"] if name.lower().startswith("box")]
    assert boxes == ["box 2", "Box 3", "box 10"]


@pytest.mark.parametrize("load", ["loadPhoto", "loadGraph", "loadAlbum", "loadTrip", "loadFolder"])
def test_a_stale_link_is_not_found(page, load):
    for link in ("0", "g999999", "affffffffffffffff", "t0", "constructor", "\uffff"):
        assert page.evaluate(f"link => outcome({load}(link))", link) == "NotFoundError"


def test_the_cache_is_bounded(page, content):
    page.evaluate(
        "async ids => { for (const id of ids) await loadGraph(id) }", [*graphs_of(content)]
    )
    assert len(graphs_of(content)) > page.evaluate("dataCache.size") == 256
    assert page.evaluate("document.scripts.length") == 1


@pytest.mark.parametrize("damage", [None, b"", b"photogroveData([[1,", b"<html>Not found</html>"])
def test_a_missing_or_damaged_file_fails_to_load_until_it_is_back(browser, tmp_path, damage):
    page = open_data_layer(browser, content_of(make_photos(5)), tmp_path)
    files = {path: path.read_bytes() for path in tmp_path.glob("data/*/*.js")}
    for path in files:
        path.unlink() if damage is None else path.write_bytes(damage)
    attempts = "Promise.all([loadGraph(siteFacts().root), searchPhotos({})].map(outcome))"
    assert page.evaluate(attempts) == ["LoadError", "LoadError"]
    for path, data in files.items():
        path.write_bytes(data)
    assert page.evaluate(attempts) == ["loaded", "loaded"]
    page.close()


def test_a_site_without_names_or_dates(browser, tmp_path):
    photos = [edit(photo, paths=(), details=Details()) for photo in make_photos(3)]
    page = open_data_layer(browser, content_of(photos), tmp_path)
    assert page.evaluate("siteFacts().has") == {"names": False, "dates": False, "ratings": False}
    assert page.evaluate("outcome(loadFolder(''))") == "NotFoundError"
    neighbours = page.evaluate("async id => loadNeighbours(await loadPhoto(id))", photos[2].id)
    assert neighbours["near"]
    assert neighbours["elsewhere"] == []
    page.close()


def test_a_site_without_photos(browser, tmp_path):
    page = open_data_layer(browser, replace(content_of([]), aliases={"1": "2"}), tmp_path)
    assert page.evaluate("loadTimeline()") == []
    assert page.evaluate("async () => (await loadGraph(siteFacts().root)).count") == 0
    assert page.evaluate("async () => ids((await searchPhotos({words: 'a'})).photos)") == []
    assert page.evaluate("outcome(loadPhoto('1'))") == "NotFoundError"
    page.close()
