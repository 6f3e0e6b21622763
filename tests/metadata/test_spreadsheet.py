import pytest

from photogrove.errors import UsageError
from photogrove.metadata.naming import PhotoFinder
from photogrove.metadata.spreadsheet import read_rows

PATHS = ["a.jpg", "2019/a.jpg", "2019/b.jpg", "2019/b.JPG", "2020/sea/b.png", "2020/cafe\u0301.jpg"]


def rows(folder, data):
    (folder / "a.csv").write_bytes(data)
    return list(read_rows(folder / "a.csv"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        'file,caption\né.jpg,"a, b; c"\n',
        'file,caption\ré.jpg,"a, b; c"',
        'file;caption;\r\né.jpg;"a, b; c";\r\n;;\r\n',
        "file\tcaption\né.jpg\ta, b; c\n",
        'sep=;\nfile;caption\né.jpg;"a, b; c"\n',
        'file, caption \n\n \né.jpg\u00a0, "a, b; c" \n',
    ],
)
def test_as_spreadsheets_save_it(tmp_path, text, encoding):
    found = [cells for _, cells in rows(tmp_path, text.encode(encoding))]
    assert found == [["file", "caption"], ["é.jpg", "a, b; c"]]


def test_decimal_commas_and_single_columns(tmp_path):
    assert rows(tmp_path, b"a.jpg;0,5;1,5\n") == [(1, ["a.jpg", "0,5", "1,5"])]
    assert rows(tmp_path, b"a.jpg\nb.jpg") == [(1, ["a.jpg"]), (2, ["b.jpg"])]


def test_a_row_has_the_line_that_it_starts_on(tmp_path):
    assert rows(tmp_path, b'\na,"b\r\nc"\nd,e') == [(2, ["a", "b\nc"]), (4, ["d", "e"])]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"file\ncaf\xe9.jpg\n", "CSV UTF-8"),
        (b"PK\x03\x04", "workbook"),
        (b'a,b\nc,"d\ne,f\n', "line 2: a quotation mark"),
    ],
)
def test_a_bad_file_names_its_cause(tmp_path, data, cause):
    with pytest.raises(UsageError, match=cause):
        rows(tmp_path, data)


def test_a_missing_file(tmp_path):
    with pytest.raises(UsageError, match="cannot read"):
        list(read_rows(tmp_path / "a.csv"))


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("a.jpg", ["a.jpg"]),
        (" .\\2019\\A.JPG ", ["2019/a.jpg"]),
        ("C:\\Users\\me\\Pictures\\2019\\a.jpg", ["2019/a.jpg"]),
        ("/home/me/Pictures/a.jpg", ["a.jpg"]),
        ("file:///home/me/2020/caf%C3%A9.jpg", ["2020/cafe\u0301.jpg"]),
        ("café", ["2020/cafe\u0301.jpg"]),
        ("b.JPG", ["2019/b.JPG"]),
        ("B.jpg", ["2019/b.JPG", "2019/b.jpg"]),
        ("b", ["2019/b.JPG", "2019/b.jpg", "2020/sea/b.png"]),
        ("sea/b.png", ["2020/sea/b.png"]),
        ("2019/a", ["2019/a.jpg"]),
        ("2020/a.jpg", []),
        ("2021/b.png", []),
        ("a.png", []),
        ("", []),
        ("/", []),
    ],
)
def test_finding_photos(text, found):
    assert PhotoFinder(iter(PATHS)).find(text) == found
