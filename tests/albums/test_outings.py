"""The default method, on the timelines of many kinds of photographer."""

from datetime import datetime, timedelta

import pytest

from photogrove.albums.runs import flatten
from tests.albums.library import DAY, HOUR, START, Library

MINUTE = timedelta(minutes=1)
seeds = pytest.mark.parametrize("seed", range(5))


@seeds
def test_days_are_albums_and_days_that_follow_one_another_are_a_trip(seed):
    library = Library(seed)
    holiday = [library.outing(START + day * DAY, 12, minutes=30) for day in (0, 1, 3, 4)]
    weekends = [library.outing(START + day * DAY, 9) for day in (12, 19)]
    assert library.albums() == holiday + weekends
    assert library.trips() == [flatten(holiday)]


def test_a_party_runs_past_midnight_also_at_new_year():
    library = Library()
    party = library.outing(datetime(2015, 12, 31, 21), 60, minutes=5)
    fireworks = library.outing(datetime(2017, 1, 1, 0, 0, 20), 40, minutes=1)
    assert library.albums() == [party, fireworks]


@seeds
def test_a_wedding_is_split_at_its_intervals(seed):
    library = Library(seed)
    parts, start = [], START
    for count in (60, 75, 140, 40, 130, 145, 70, 110, 130):
        parts.append(library.outing(start, count, minutes=0.4))
        start = library.photos[-1].details.taken.moment + 20 * MINUTE
    assert library.albums() == parts
    assert library.trips() == [flatten(parts)]
    assert len(set(library.titles())) == len(parts)


@seeds
def test_a_crowded_day_with_no_interval_is_split_all_the_same(seed):
    library = Library(seed)
    day = library.outing(START, 900, minutes=0.2)
    assert all(20 <= len(album) <= 150 for album in library.albums())
    assert library.trips() == [day]


def test_where_pauses_are_equal_content_decides():
    library = Library()
    moments = (START + step * MINUTE for step in range(400))
    scenes = [library.add([next(moments) for _ in range(n)], spread=0.1) for n in (90, 120, 100)]
    assert library.albums() == scenes


def test_bursts_with_pauses_between_them_are_a_true_clock():
    library = Library()
    match = [library.add([START + MINUTE * burst / 2] * 10) for burst in range(12)]
    assert library.albums() == [flatten(match)]


def test_a_time_lapse_is_one_album():
    library = Library()
    frames = library.add([START + timedelta(seconds=2 * n) for n in range(120)], spread=0.02)
    assert library.albums() == [frames]


@seeds
def test_a_journey_of_months_has_legs(seed):
    library = Library(seed)
    rng = library.rng
    days = [
        library.outing(START + day * DAY + rng.random() * HOUR, rng.integers(4, 30))
        for day in range(200)
        if day % 9
    ]
    legs = library.arrange().trips
    assert library.albums() == days
    assert flatten(library.trips()) == flatten(days)
    assert all(5 <= len(leg.albums) <= 31 for leg in legs)


@seeds
def test_a_photo_a_day_makes_weeks_and_only_the_holiday_is_a_trip(seed):
    library = Library(seed)
    holiday = []
    for day in range(365):
        start = datetime(2021, 1, 1, 8) + day * DAY + library.rng.random() * 10 * HOUR
        if 200 <= day < 210 and day != 204:
            holiday += library.outing(start, 25, minutes=5)
        elif day == 100:
            birthday = library.outing(start, 30, minutes=5)
        else:
            photo = library.add([start])
            holiday += photo if day == 204 else []
    albums = library.albums()
    assert library.trips() == [holiday]
    assert birthday in albums
    assert sum(len(album) == 7 for album in albums) >= 48


def test_a_holiday_stands_out_from_several_photos_a_day():
    library = Library()
    days = [library.outing(START + n * DAY, 40 if 70 <= n < 77 else 5) for n in range(150)]
    assert flatten(days[70:77]) in library.trips()


def test_a_few_stray_photos_are_no_trip():
    library = Library()
    library.add([START, START + 2 * DAY, START + 4 * DAY])
    assert (len(library.albums()), library.trips()) == (3, [])


@pytest.mark.parametrize("error", [0, 1, -7])
def test_two_cameras_share_an_album_although_one_clock_is_hours_out(error):
    library = Library()
    days = [
        library.outing(START + day * DAY, 20, folder="Ann", camera="One")
        + library.outing(START + day * DAY + error * HOUR, 20, folder="Bob", camera="Two")
        for day in range(3)
    ]
    assert list(map(set, library.albums())) == list(map(set, days))


def test_short_nights_still_part_the_days():
    library = Library()
    days = [library.add([START + d * DAY + h * HOUR for h in range(19)]) for d in range(5)]
    assert library.albums() == days
