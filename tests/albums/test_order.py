import time
from datetime import datetime, timedelta, timezone

import pytest
from msgspec.structs import replace

from photogrove.albums.runs import flatten
from tests.albums.library import DAY, HOUR, START, Library

TOKYO, HONOLULU = timezone(9 * HOUR), timezone(-10 * HOUR)


def order(library):
    return flatten(library.albums())


def test_a_flight_over_the_date_line_is_ordered_by_instant_and_titled_by_local_time():
    library = Library()
    landed = library.add([datetime(2019, 7, 1, 14, tzinfo=HONOLULU)])
    left = library.add([datetime(2019, 7, 2, 1, tzinfo=TOKYO)])
    assert order(library) == left + landed
    assert library.titles("time") == ["2 July 2019", "1 July 2019"]


def test_a_camera_with_no_zone_keeps_step_with_the_phone_beside_it():
    library = Library()
    expected = []
    for start, zone in ((START, TOKYO), (START + 9 * DAY, HONOLULU)):
        for step in range(6):
            expected += library.add(
                [(start + step * HOUR).replace(tzinfo=zone if step % 2 else None)]
            )
    assert order(library) == expected


def test_distant_zones_do_not_shuffle_an_afternoon():
    library = Library()
    library.add([(START - 100 * DAY).replace(tzinfo=HONOLULU)])
    library.add([(START + 100 * DAY).replace(tzinfo=TOKYO)])
    afternoon = library.add([START + step * HOUR for step in range(-3, 4)])
    assert afternoon in library.albums()


def test_fractions_of_a_second_order_a_burst():
    library = Library()
    burst = library.add([START - timedelta(milliseconds=50 * frame) for frame in range(30)])
    assert library.albums() == [burst[::-1]]


@pytest.mark.parametrize("moment", [None, START])
def test_without_a_time_between_them_photos_go_by_folder_and_natural_name(moment):
    paths = ["z.jpg", "box 2/2.jpg", "box 2/10.jpg", "box 2/a.jpg", "box 2/A (1).jpg"]
    paths += ["box 2/é.jpg", "box 2/f.jpg", "box 2/inner/1.jpg", "Box 2 more/1.jpg", "box 10/1.jpg"]
    library = Library()
    assert library.add([moment] * len(paths), paths=paths[::-1])[::-1] == order(library)


def test_a_photo_with_only_a_date_joins_that_day():
    library = Library()
    party = library.add([START - 11 * HOUR, START - 8 * HOUR])
    dinner = library.add([START + 11 * HOUR, START + 12 * HOUR])
    message = library.add([START.replace(hour=0)], precision="day")
    assert library.albums() == [party, message + dinner]


def test_years_and_months_keep_to_themselves_and_break_no_trip():
    library = Library()
    eve = library.outing(datetime(1958, 6, 30, 20), 4)
    morning = library.outing(datetime(1958, 7, 1, 9), 4)
    year = library.add([datetime(1958, 1, 1)] * 3, precision="year")
    january = library.add([datetime(1958, 1, 1)] * 3, precision="month")
    july = library.add([datetime(1958, 7, 1)] * 3, precision="month")
    assert library.albums() == [year, january, eve, morning, july]
    assert library.titles() == ["1958", "January 1958", "30 June 1958", "1 July 1958", "July 1958"]
    assert library.trips() == [eve + morning]


def test_the_builders_zone_changes_nothing(monkeypatch):
    library = Library()
    library.add([datetime(2019, 3, 10, 1, 50) + step * HOUR / 3 for step in range(9)])
    library.add([datetime(2019, 3, 10, 2, 45, tzinfo=TOKYO), datetime(1890, 5, 1, 12)])
    results = []
    for zone in ("EST5EDT", "JST-9", None):
        monkeypatch.setenv("TZ", zone) if zone else monkeypatch.undo()
        getattr(time, "tzset", lambda: None)()  # Windows has none
        results.append(library.arrange())
    assert results[0] == results[1] == results[2]


def test_folders_are_albums_in_the_order_taken():
    library = Library()
    scans = library.add([None] * 3, folder="Attic")
    zoo = library.add([START + 90 * DAY, START], folder="Zoo")
    coast = library.outing(START + DAY, 3, folder="Coast")
    copied = library.photos[-1]
    library.photos[-1] = replace(copied, paths=("Camera Uploads/x.jpg", *copied.paths))
    assert library.albums("folders") == [zoo[::-1], coast, scans]
    assert library.titles("folders") == ["Zoo", "Coast", "Attic"]
