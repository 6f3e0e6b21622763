import re
from datetime import datetime

import pytest

from photogrove.albums.folder_names import folder_names
from photogrove.albums.periods import period
from photogrove.photo import Taken
from tests.albums.library import DAY, HOUR, START, Library


@pytest.mark.parametrize(
    ("last", "precision", "expected"),
    [
        ("2019-12-03T23:00", "time", "3 December 2019"),
        ("2019-12-09", "day", "3–9 December 2019"),
        ("2020-01-03", "time", "3 December 2019 – 3 January 2020"),
        ("2020-12-03", "time", "December 2019 – December 2020"),
        ("2021-01-01", "year", "2019–2021"),
    ],
)
def test_periods(last, precision, expected):
    first = Taken(datetime(2019, 12, 3), "exif")
    assert period(first, Taken(datetime.fromisoformat(last), "exif", precision)) == expected


@pytest.mark.parametrize(
    "folder",
    [
        *("", "DCIM/100CANON", "dcim/101apple", "DCIM/100_FUJI", "DCIM/Camera", "Camera Roll"),
        *("2019/07/03", "2019-07-03", "20190703", "2019/July", "03.07.2019", "New folder (2)"),
        *("Takeout/Google Photos/Photos from 2019", "WhatsApp Images/Sent", "Canon EOS 5D"),
        *("iPhone 12", "originals/4f/0a1b2c3d-4e5f", "JPG"),
    ],
)
def test_folders_that_say_nothing(folder):
    assert folder_names(folder, dates=False) == ()


@pytest.mark.parametrize(
    ("folder", "name"),
    [
        ("2019/2019-07-03 Zoo visit/DCIM/100CANON", "Zoo visit"),
        ("2019_07_03_zoo_visit", "Zoo visit"),
        ("2019-07-zoo-visit", "Zoo visit"),
        ("Zoo visit (3rd of July, 2019)", "Zoo visit"),
        ("Italy '19/Day 2", "Italy, Day 2"),
        ("1958_USA", "USA"),
        ("Route 66", "Route 66"),
        ("May's 40th", "May's 40th"),
        ("New York", "New York"),
        ("Saint-Malo", "Saint-Malo"),
        ("Cafe\u0301", "Café"),
        ("京都", "京都"),
        ("<b>Ours", "<b>Ours"),
    ],
)
def test_folders_that_say_something(folder, name):
    assert folder_names(folder, dates=False)[-1] == name


@pytest.fixture
def library():
    library = Library()
    library.outing(START, 5, folder="2019-07 Italy")
    library.outing(START + DAY, 5, folder="2019-07 Italy")
    library.outing(START + 2 * DAY, 5, folder="2019-07 Italy/Pisa")
    library.outing(START + 30 * DAY, 3, folder="DCIM")
    library.outing(START + 30 * DAY + 11 * HOUR, 3, folder="DCIM")
    library.outing(START + 31 * DAY, 3, folder="DCIM")
    library.add([None] * 10, spread=0.1)
    library.add([None] * 12, spread=0.1)
    library.add([None] * 3, folder="Summer 1958")
    return library


def test_titles_are_as_short_as_tells_them_apart(library):
    assert library.titles() == [
        *("Italy, 1 July 2019", "Italy, 2 July 2019", "Pisa"),
        *("31 July 2019, morning", "31 July 2019, evening", "1 August 2019"),
        *("Undated photos 24–33", "Undated photos 34–45", "Summer 1958"),
    ]
    trips = [trip.title for trip in library.arrange().trips]
    assert trips == ["Italy", "31 July – 1 August 2019", "Undated photos"]


@pytest.mark.parametrize("method", ["auto", "time", "folders"])
@pytest.mark.parametrize("hidden", [["names"], ["dates"], ["names", "dates"]])
def test_a_hidden_field_reaches_no_title(library, method, hidden):
    secrets = {"names": "Italy|Pisa|Summer|1958|24–", "dates": "19|July|August|morning|:"}
    result = library.arrange(method, hidden=hidden)
    for group in [*result.albums, *result.trips]:
        assert group.title
        assert not re.search("|".join(secrets[field] for field in hidden), group.title)
