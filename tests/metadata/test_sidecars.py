import pytest

from photogrove.errors import BadFileError
from photogrove.metadata.resolve import resolve
from photogrove.metadata.sidecar_names import match_sidecars
from photogrove.metadata.sidecars import MAX_SIDECAR_BYTES, read_sidecar
from photogrove.photo import Details
from tests.metadata.made import items, shown, takeout, xmp

LONG = "Screenshot_2021-03-04-10-11-12-345_com.example.application"


def read(folder, name, data):
    (folder / name).write_bytes(data)
    return read_sidecar(str(folder / name))


@pytest.mark.parametrize(
    ("photo", "sidecar"),
    [
        ("a.jpg", "a.jpg.xmp"),
        ("a.JPG", "a.XMP"),
        ("e\u0301.jpg", "é.jpg.json"),
        ("a.jpg", "a.json"),
        ("a.jpg", "a.jpg.supplemental-metadata.json"),
        ("a.jpg", "a.jpg.supplemental-me.json"),
        ("a.jpg", "a.jpg.s.json"),
        ("a.jpg", "a.jpg..json"),
        ("a(1).jpg", "a.jpg(1).json"),
        ("a(12).jpg", "a.jpg.supplemental-metadata(12).json"),
        ("a (1).jpg", "a (1).jpg.suppl.json"),
        ("a(1).jpg", "a(1).json"),
        ("a(1)(2).jpg", "a(1).jpg(2).json"),
        ("a-edited.jpg", "a.jpg.json"),
        ("a-modifié.jpg", "a.HEIC.supplemental-metadata.json"),
        ("a-edited(1).jpg", "a.jpg(1).json"),
        ("a(1)-edited.jpg", "a.jpg(1).json"),
        (f"{LONG}.jpg", f"{LONG[:46]}.json"),
        (f"{LONG[:47]}.jpg", f"{LONG[:46]}.json"),
        (f"{LONG[:47]}(1).jpg", f"{LONG[:46]}(1).json"),
        (f"{LONG[:45]}.jpg", f"{LONG[:45]}..json"),
        (f"{LONG[:44]}.jpg", f"{LONG[:44]}.j.json"),
        (f"{LONG[:40]}-edi.jpg", f"{LONG[:40]}.jpg.s.json"),
        (f"{'ß' * 50}.jpg", f"{'ß' * 46}.json"),
        (f"{'я' * 30}.jpg", f"{'я' * 23}.json"),
    ],
)
def test_names(photo, sidecar):
    assert match_sidecars([photo, "b.jpg"], [sidecar, "metadata.json"]) == {photo: [sidecar]}


def test_a_photo_never_gets_anothers_sidecar():
    photos = ["a.jpg", "a(1).jpg", "a(2).jpg", "a.JPG", "a.png", "a1.jpg", "a-2.jpg"]
    assert match_sidecars(photos, ["a.jpg.json", "a.jpg(1).json", "a.JPG.xmp"]) == {
        "a.jpg": ["a.jpg.json"],
        "a(1).jpg": ["a.jpg(1).json"],
        "a.JPG": ["a.JPG.xmp"],
    }


def test_names_that_differ_only_past_the_cut_are_not_guessed():
    sidecars = [f"{LONG[:46]}.json", f"{LONG[:46]}(1).json"]
    assert match_sidecars([f"{LONG}1.jpg", f"{LONG}2.jpg"], sidecars) == {}


def test_the_most_specific_sidecar_comes_first():
    found = match_sidecars(["a.jpg"], ["a.jpg.json", "a.xmp", "a.jpg.xmp"])
    assert found == {"a.jpg": ["a.jpg.xmp", "a.xmp", "a.jpg.json"]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_takeout(tmp_path, encoding):
    data = takeout(
        description="Boats\r\nat dawn",
        people=[{"name": "Gran"}],
        tags=["sea"],
        geoData={"latitude": 48.85},
        url="https://example.org/secret",
    )
    details = read(tmp_path, "a.json", data.decode().encode(encoding))
    assert shown(details.taken) == "2019-07-01T10:11:12+00:00"
    assert details == Details(
        taken=details.taken, caption="Boats\nat dawn", keywords=("sea", "Gran")
    )


@pytest.mark.parametrize(
    ("timestamp", "expected"),
    [(0, None), (-1, None), ("soon", None), (10**30, None), (-362836800, "1958-07-03")],
)
def test_takeout_timestamps(tmp_path, timestamp, expected):
    taken = read(tmp_path, "a.json", takeout(timestamp)).taken
    assert (taken and shown(taken)[:10]) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_xmp(tmp_path, encoding):
    languages = '<rdf:li xml:lang="en">Summer</rdf:li><rdf:li xml:lang="x-default">Été\x0b</rdf:li>'
    body = f"<dc:description><rdf:Alt>{languages}</rdf:Alt></dc:description>"
    body += items("lr:hierarchicalSubject", "Places|Brittany") + "<xmp:Rating>3.0</xmp:Rating>"
    text = "\r\n" + xmp(body, tiff_Model="X100", exif_FNumber="28/10").decode().replace(
        "\ufeff", ""
    )
    assert read(tmp_path, "a.XMP", text.encode(encoding)) == Details(
        caption="Été", camera="X100", exposure="f/2.8", keywords=("Places", "Brittany"), rating=3
    )


@pytest.mark.parametrize(
    "mark",
    [{"xmp_Rating": "-1"}, {"xmp_Rating": "3", "xmpDM_pick": "-1"}, {"digiKam_PickLabel": "1"}],
)
def test_rejected(tmp_path, mark):
    assert read(tmp_path, "a.xmp", xmp(**mark)).rating == -1


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.json", b"", "empty"),
        ("a.json", b'{"description": ', "not valid JSON"),
        ("a.json", b"[" * 100_000, "not valid JSON"),
        ("a.xmp", xmp()[:200], "not valid XMP"),
        ("a.xmp", b'<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>', "DOCTYPE"),
        ("a.xmp", b" " * (MAX_SIDECAR_BYTES + 1), "larger than 16 MB"),
    ],
    ids=range(6),
)
def test_a_bad_sidecar_names_its_cause(tmp_path, name, data, cause):
    with pytest.raises(BadFileError, match=cause):
        read(tmp_path, name, data)


def test_a_missing_sidecar(tmp_path):
    with pytest.raises(BadFileError, match="cannot be read"):
        read_sidecar(str(tmp_path / "a.xmp"))


@pytest.mark.parametrize("data", [b"[1]", b'{"boxes": [], "description": {}, "people": 3}'])
def test_other_json_says_nothing(tmp_path, data):
    assert read(tmp_path, "a.json", data) == Details()


def test_sidecars_win_field_by_field():
    file = Details(caption="Old", camera="X100", rating=5, keywords=("a",))
    sidecars = [Details(rating=0), Details(caption="New", rating=2)]
    expected = Details(caption="New", camera="X100", rating=0, keywords=("a",))
    assert resolve("a.jpg", file, sidecars) == expected


def test_a_file_name_is_no_title():
    assert (
        resolve("x/Gran 80.jpg", Details(title="gran 80", caption="Gran 80.jpg"), []) == Details()
    )


@pytest.mark.parametrize(
    ("path", "sidecar", "trashed"),
    [
        ("Photos from 2019/a.jpg", takeout(trashed=True), True),
        ("Photos from 2019/a.jpg", takeout(trashed=False, archived=True), False),
        ("Takeout/Google Photos/Trash/a.jpg", None, True),
        ("Google\u00a0Fotos/Papierkorb/a.jpg", None, True),
        ("Bin/a.jpg", takeout(), True),
        ("Google Drive/Projects/Bin/a.jpg", None, False),
        ("Takeout/Google Photos/Trash the dress/a.jpg", takeout(), False),
    ],
)
def test_takeouts_trash(tmp_path, path, sidecar, trashed):
    sidecars = [read(tmp_path, "a.json", sidecar)] if sidecar else []
    assert resolve(path, Details(), sidecars).trashed is trashed
