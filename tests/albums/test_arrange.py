"""What holds for every library: covers, ids, edits, and how little an addition changes."""

import random
from datetime import datetime
from typing import get_args

import numpy as np
import pytest
from msgspec.structs import replace

from photogrove.albums.album import AlbumEdit, AlbumMethod
from photogrove.albums.runs import flatten
from tests.albums.library import DAY, HOUR, START, Library


def jumble(seed):
    library = Library(seed)
    choose = random.Random(seed).choice
    for _ in range(choose([0, 1, 2, 30])):
        start, count = START + choose(range(900)) * HOUR, choose([1, 2, 7, 20, 170])
        options = {"folder": choose(["", "DCIM", "Zoo", "Zoo/Day 1"]), "spread": choose([0, 1])}
        match choose(["outing", "outing", "stopped", "undated", "day", "year"]):
            case "outing":
                library.outing(start, count, choose([0.01, 1, 600]), **options)
            case "stopped":
                library.add([start] * count, **options)
            case "undated":
                library.add([None] * count, **options)
            case precision:
                library.add([datetime(2019, 1, 1)] * count, precision=precision, **options)
    return library


@pytest.mark.parametrize("method", get_args(AlbumMethod))
@pytest.mark.parametrize("seed", range(16))
def test_invariants(method, seed):
    library = jumble(seed)
    size = 1 + seed
    result = library.arrange(method, size=size)
    albums = {album.id: album for album in result.albums}
    assert sorted(flatten(a.photos for a in albums.values())) == sorted(library.vectors)
    assert all(a.cover in a.photos and a.id[1:] in a.photos and a.title for a in albums.values())
    gathered = flatten(trip.albums for trip in result.trips)
    assert len(gathered) == len(set(gathered))
    for trip in result.trips:
        assert len(trip.albums) > 1
        assert "".join(trip.albums) in "".join(albums)
        assert trip.cover in [albums[album].cover for album in trip.albums]
    random.Random(0).shuffle(library.photos)
    assert library.arrange(method, size=size) == result


def test_the_scale_of_the_vectors_changes_nothing():
    library = Library()
    library.add([None] * 300)
    before = library.arrange()
    library.vectors = {photo: 256 * vector for photo, vector in library.vectors.items()}
    assert library.arrange() == before


def test_the_cover_is_typical_and_good():
    library = Library()
    photos = library.outing(START, 12, spread=0.1)
    library.vectors[photos[2]] += np.float32(3)
    for row, quality in ((2, 1.0), (7, 0.8)):
        photo = library.photos[row]
        library.photos[row] = replace(photo, picture=replace(photo.picture, quality=quality))
    assert library.arrange().albums[0].cover == photos[7]
    photo = library.photos[9]
    library.photos[9] = replace(photo, details=replace(photo.details, rating=5))
    assert library.arrange().albums[0].cover == photos[9]


def test_a_huge_folder_finds_its_best_photo():
    library = Library()
    library.add([None] * 1500, spread=0)
    best = library.photos[1400]
    library.photos[1400] = replace(best, picture=replace(best.picture, quality=0.9))
    assert library.arrange("folders").albums[0].cover == best.id


def test_ids_survive_an_earlier_photo():
    library = Library()
    for day in range(2):
        library.outing(START + day * DAY, 5)
    before = library.arrange()
    ids = [group.id for group in [*before.albums, *before.trips]]
    library.add([START - HOUR])
    after = library.arrange(previous_ids=set(ids))
    assert [group.id for group in [*after.albums, *after.trips]] == ids


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("dated", [False, True])
def test_an_addition_changes_only_the_albums_near_it(seed, dated):
    library = Library(seed)
    for day in range(300):
        moments = [START + day * DAY + step * HOUR if dated else None for step in range(10)]
        library.add(moments, spread=3)
    before = library.arrange()
    paths = [f"IMG_0500 ({copy}).jpg" for copy in range(3)]
    library.add([START + 50 * DAY if dated else None] * 3, paths=paths)
    after = library.arrange()
    row_of = {photo.id: row for row, photo in enumerate(library.photos)}
    old, new = ([*result.albums, *result.trips] for result in (before, after))
    changed = [row_of[group.id[1:]] for group in old if group not in new]
    assert changed
    assert all(abs(row - 500) < 320 for row in changed)


class TestEdits:
    """Three days of a trip and one outing, of four photos each: IMG_0000 to IMG_0015."""

    @pytest.fixture
    def library(self):
        library = Library()
        for day in (0, 1, 2, 20):
            library.outing(START + day * DAY, 4, folder="2019")
        return library

    def test_labels_follow_their_photo(self, library):
        cover = library.photos[7].id
        edit = AlbumEdit("img_0005.JPG", title="Pisa", description="Leaning.", cover=cover)
        library.outing(START - 9 * DAY, 3)
        result = library.arrange(edits=[edit])
        album = result.albums[2]
        assert (album.title, album.description, album.cover) == ("Pisa", "Leaning.", cover)
        assert result.warnings == []

    @pytest.mark.parametrize("method", ["auto", "time"])
    def test_a_split_holds_inside_a_join(self, library, method):
        edits = [AlbumEdit("IMG_0006", split=True), AlbumEdit("IMG_0009", join="2019/IMG_0001.jpg")]
        assert list(map(len, library.albums(method, edits=edits, gap=9 * HOUR))) == [6, 6, 4]

    def test_a_join_extends_a_trip_or_ends_it(self, library):
        assert list(map(len, library.trips(edits=[AlbumEdit("IMG_0015", join="IMG_0011")]))) == [16]
        assert library.trips(edits=[AlbumEdit("IMG_0000", join="IMG_0011")]) == []

    @pytest.mark.parametrize(
        ("edit", "warning"),
        [
            (AlbumEdit("gone.jpg", title="X"), 'photo = "gone.jpg" names no photo'),
            (AlbumEdit("IMG_0001", join="gone.jpg"), 'join = "gone.jpg" names no photo'),
            (AlbumEdit("IMG_0001", cover="IMG_0009"), 'is not in the album of "IMG_0001"'),
            (
                AlbumEdit("twin.jpg", split=True),
                'names 2 photos; give a path, such as "a/twin.jpg"',
            ),
        ],
    )
    def test_an_edit_that_cannot_apply_is_a_warning(self, library, edit, warning):
        library.add([None, None], paths=["a/twin.jpg", "b/twin.jpg"])
        result = library.arrange(edits=[edit])
        assert result.albums == library.arrange().albums
        assert len(result.warnings) == 1
        assert warning in result.warnings[0]

    def test_two_titles_for_one_album_are_a_warning(self, library):
        result = library.arrange(edits=[AlbumEdit("IMG_0000", "A"), AlbumEdit("IMG_0001", "B")])
        assert result.albums[0].title == "B"
        assert '"A" is replaced by "B"' in result.warnings[0]
