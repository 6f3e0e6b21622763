"""The default method, where there are no times or they are wrong."""

from datetime import datetime, timedelta

import numpy as np
import pytest

from photogrove.albums.novelty import novelty
from photogrove.albums.runs import cut_at_peaks, flatten
from tests.albums.library import DAY, START, Library

LENGTHS = (9, 14, 10, 12, 8, 15, 11)
SECOND = timedelta(seconds=1)
DOWNLOAD = datetime(2019, 6, 3, 21)
FALSE_CLOCKS = {
    "none": lambda n: None,
    "stopped": lambda n: DOWNLOAD,
    "copied from a card": lambda n: DOWNLOAD + n // 5 * SECOND,
    "copied in any order": lambda n: DOWNLOAD + n * 37 % 79 * SECOND,
    "downloaded with a stall": lambda n: DOWNLOAD + (3 * n + 400 * (n > 40)) * SECOND,
    "downloaded by serial cable": lambda n: DOWNLOAD + (14 * n + n % 3) * SECOND,
    "ticking from a reset": lambda n: datetime(2004, 1, 1) + 600 * n * SECOND,
    "reset again and again": lambda n: datetime(2004, 1, 1) + 20 * (n % 30) ** 2 * SECOND,
}


def add_scenes(library, clock, lengths=LENGTHS, **options):
    moments = map(clock, range(sum(lengths)))
    return [library.add([next(moments) for _ in range(n)], spread=0.3, **options) for n in lengths]


@pytest.mark.parametrize("clock", FALSE_CLOCKS)
def test_order_and_content_stand_in_for_a_false_clock(clock):
    library = Library()
    scenes = add_scenes(library, FALSE_CLOCKS[clock], camera="Old")
    outing = library.outing(START, 70, minutes=3, camera="New")
    assert library.albums() == ([outing, *scenes] if clock == "none" else [*scenes, outing])


def test_a_clock_that_runs_on_from_a_reset_still_parts_the_days():
    library = Library()
    days = [library.outing(datetime(2004, 1, 1, 0, 2) + day * DAY, 30) for day in range(3)]
    assert library.albums() == days


def test_two_like_cameras_at_new_year_are_no_reset():
    library = Library()
    for first in (1000, 5000):
        paths = [f"IMG_{first + n}.jpg" for n in range(40)]
        library.outing(datetime(2018, 1, 1, 10), 40, paths=paths)
    assert len(library.albums()) == 1


@pytest.mark.parametrize("clock", ["none", "copied from a card"])
@pytest.mark.parametrize("clock_is_lost", [False, True])
def test_a_trip_runs_on_across_the_change_of_clock(clock, clock_is_lost):
    library = Library()
    untimed = [FALSE_CLOCKS[clock](n) for n in range(30)]
    timed = [START + day * DAY + 900 * n * SECOND for day in range(2) for n in range(15)]
    photos = library.add(timed + untimed if clock_is_lost else untimed + timed, spread=2)
    halves = set(photos[:30]), set(photos[30:])
    assert library.trips() == [photos]
    assert library.arrange().trips[0].title == "1–2 July 2019"
    assert sum(album.dated for album in library.arrange().albums) == 2
    assert all(any(set(album) <= half for half in halves) for album in library.albums())


def test_a_trip_does_not_run_on_into_other_content():
    library = Library()
    undated = library.add([None] * 30, spread=0.3)
    days = [library.outing(START + day * DAY, 40, spread=0.3) for day in range(2)]
    assert library.trips() == [flatten(days), undated]


def test_a_named_folder_of_scans_is_one_album_or_one_trip():
    library = Library()
    box = add_scenes(library, lambda n: None, LENGTHS * 3, folder="Attic")
    envelope = add_scenes(library, lambda n: None, (12, 20), folder="Wedding")
    assert library.albums()[-1] == flatten(envelope)
    assert library.trips() == [flatten(box)]


@pytest.mark.parametrize("spread", [0, 1])
def test_lengths_stay_in_bounds_when_content_says_nothing(spread):
    library = Library()
    photos = library.add([None] * 1000, spread=spread)
    assert flatten(library.albums()) == photos
    assert all(4 <= len(album) <= 16 for album in library.albums())
    assert all(16 <= len(trip) <= 80 for trip in library.trips())
    assert all(10 <= len(album) <= 40 for album in library.albums(size=20))


def naive_novelty(vectors, reach):
    count = len(vectors)

    def best_match(photo, others):
        near = [other for other in others if abs(other - photo) <= 2 * reach]
        return np.linalg.norm(vectors[near] - vectors[photo], axis=1).min()

    strength = [0.0]
    for cut in range(1, count):
        left = range(max(0, cut - 2 * reach), cut)
        right = range(cut, min(count, cut + 2 * reach))
        matches = [best_match(photo, right) for photo in left[-reach:]]
        strength.append(np.mean(matches + [best_match(photo, left) for photo in right[:reach]]))
    return strength


@pytest.mark.parametrize("count", [1, 2, 5, 64, 65, 2200])
@pytest.mark.parametrize("offset", [0, 1e4])
def test_novelty_equals_a_naive_one(count, offset):
    vectors = (np.random.default_rng(count).normal(size=(count, 5)) + offset).astype(np.float32)
    found = novelty(range(count), lambda rows: vectors[rows], 1, 4)
    expected = [naive_novelty(vectors, reach) for reach in (1, 4)]
    np.testing.assert_allclose(found, expected, rtol=1e-3)


def test_a_strong_boundary_is_cut_in_a_short_run_but_not_at_its_edge():
    strength = np.zeros(30)
    strength[[2, 12]] = 9, 5
    assert cut_at_peaks(strength, 4, 100) == [0]
    assert cut_at_peaks(strength, 4, 100, always=3) == [0, 12]
