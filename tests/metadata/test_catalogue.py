import re

import pytest

from photogrove.errors import UsageError
from photogrove.metadata.catalogue import overlay, read_catalogue
from photogrove.photo import Details
from tests.metadata.made import embedded, exif, shown

PATHS = ["1958/a.jpg", "1958/b.jpg", "1958/twin.jpg", "1961/twin.jpg"]


@pytest.fixture
def read(tmp_path):
    def read(text, columns=()):
        (tmp_path / "catalogue.csv").write_text(text, "utf-8")
        return read_catalogue(tmp_path / "catalogue.csv", PATHS, columns)

    return read


@pytest.mark.parametrize(
    "text",
    [
        "file,date,title,caption,credit,donor,Shelf mark\na.jpg,1958,Pier,=1+1,Archive,Secret,A 12",
        "Town archive\nFile,catalogue.xlsx\n\n"
        "Shelf mark,Donor,Credit line,Description,TITLE,Year,File name (with extension),\n"
        "A 12,Secret,Archive,=1+1,Pier,1958,1958\\a.jpg,a note\n",
    ],
)
def test_only_listed_columns_are_kept(read, text):
    catalogue = read(text, ["shelf_mark"])
    [(path, row)] = catalogue.rows.items()
    assert (path, shown(row.taken), row.taken.source) == ("1958/a.jpg", "1958", "catalogue")
    assert row == Details(row.taken, "Pier", "=1+1", "Archive", fields=(("Shelf mark", "A 12"),))
    assert catalogue.warnings == []


def test_the_row_wins_and_an_empty_cell_changes_nothing(read):
    block = exif(DateTimeOriginal="2020:02:03 04:05:06", ImageDescription="Own", Model="Scanner")
    row = read("file,date,caption,title\na,1958-07\n").rows["1958/a.jpg"]
    details = overlay(embedded(exif=block), row)
    assert (shown(details.taken), details.caption, details.camera) == ("1958-07", "Own", "Scanner")


@pytest.mark.parametrize(
    ("expected", "texts"),
    [
        ("1958", ["1958.0", "c. 1958", "[1958?]", "１９５８", "1958-00-00", "1958年"]),
        ("1958-07", ["1958-7", "1958/07", "7/1958", "July 1958", "Jul-1958", "1958–07"]),
        (
            "1958-07-04",
            ["19580704", "4.7.1958", "4th July 1958", "Fri, Jul. 4, 1958", "1958年7月4日"],
        ),
        ("1958-07-25", ["25/07/1958", "7/25/1958", "25-Jul-1958", "1958 Jul 25"]),
        ("1958-07-07", ["07/07/1958"]),
        (
            "1958-07-25T16:05:00",
            ["7/25/1958 4:05 PM", "1958-07-25 16:05", "25 July 1958 at 4:05pm"],
        ),
        ("2000-01-01T00:00:00", ["2000-01-01 00:00"]),
    ],
)
def test_dates_as_typed(read, expected, texts):
    for text in texts:
        assert shown(read(f'file,date\na,"{text}"').rows["1958/a.jpg"].taken) == expected, text


@pytest.mark.parametrize(("other", "expected"), [("25/02", "2024-02-01"), ("02/25", "2024-01-02")])
def test_another_row_can_show_the_order(read, other, expected):
    rows = read(f"file,date\na,01/02/2024\nb,{other}/2024").rows
    assert shown(rows["1958/a.jpg"].taken) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("file,date\na,01/02/2024", 'line 2: the date "01/02/2024" could have.*YYYY-MM-DD'),
        ("file,date\nb,13/1/2024\na,1/2/2024\nx,1/13/2024", 'line 3: the date "1/2/2024"'),
        ("file,date\na,Jul-58", '"Jul-58" has no century'),
        ("file,date\na,25/7/58", "has no century"),
        ("file,date\na,21370", '"21370" looks like a spreadsheet'),
        ("file,date\ntwin.jpg,1958", 'line 2: "twin.jpg" could be 1958/twin.jpg or 1961/twin.jpg'),
        ("file,date,Date\n", 'line 1: the columns "date" and "Date" mean the same'),
        ("id,date\n1,1958", 'line 1: none of "id, date" .* "file"'),
        ("file,donor\na,b", "no column is called date"),
        ("file,caption\na,Boats, at dawn", 'line 2: "at dawn" is past the last column'),
        ("file,title\na,One\n1958/a.jpg,Two", "line 3: line 2 says otherwise"),
        ("", "is empty"),
    ],
)
def test_what_is_ambiguous_is_named(read, text, message):
    with pytest.raises(UsageError, match=message):
        read(text)


def test_a_misspelt_column_is_named_with_the_nearest(read):
    with pytest.raises(UsageError, match='no column "shelv"; did you mean "shelf"'):
        read("file,shelf\n", ["shelv"])


def test_rows_that_agree_are_joined(read):
    rows = read("file,title,caption\na,Pier,\na,Pier,Boats").rows
    assert rows == {"1958/a.jpg": Details(title="Pier", caption="Boats")}


def test_unmatched_rows_and_unreadable_dates_are_named(read):
    catalogue = read("file,date,title\ngone.jpg,1958\na,1950s,Pier\n,1958\nb,2958")
    assert catalogue.rows == {"1958/a.jpg": Details(title="Pier"), "1958/b.jpg": Details()}
    patterns = ['2: no photo matches "gone.jpg"', '3: "1950s" is not', "4: .* no photo", "future"]
    for pattern, warning in zip(patterns, catalogue.warnings, strict=True):
        assert re.search(pattern, warning)
