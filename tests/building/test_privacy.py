"""What must not be published is in no byte of the site."""

import json
from pathlib import Path

import pillow_heif
import pytest
from PIL import Image, PngImagePlugin

from photogrove.state.folder import state_folder
from tests.project import contents, xmp, xmp_list

SECRETS = ["SERIAL77123", "Ownername", "Gpsplace", "48.8583", "Commentary", "Makernotes"]
SHOWN = {
    "names": ["zanzibar", "wombat"],
    "dates": ["1987"],
    "captions": ["Quokka", "Xylophone"],
    "camera": ["Hasselblad", "Planar"],
}
OPTIONAL = {"keywords": "Auntie", "credits": "Creditline"}


def planted_exif():
    exif = Image.Exif()
    exif.update({0x010F: "Hasselblad", 0x0110: "X1D", 0x013B: "Creditline"})
    exif.get_ifd(0x8769).update(
        {
            0x9003: "1987:06:05 04:03:02",
            0x9286: b"ASCII\0\0\0Commentary",
            0x927C: b"Makernotes",
            0xA430: "Ownername",
            0xA431: "SERIAL77123",
            0xA434: "Planar 80",
            0xA435: "SERIAL77123",
        }
    )
    exif.get_ifd(0x8825).update({1: "N", 2: (48.0, 51.0, 29.88), 0x1C: b"ASCII\0\0\0Gpsplace"})
    return exif.tobytes()


PLANTED_XMP = xmp(
    "<exif:GPSLatitude>48.8583N</exif:GPSLatitude><aux:SerialNumber>SERIAL77123</aux:SerialNumber>"
    "<aux:OwnerName>Ownername</aux:OwnerName>"
    + xmp_list("dc:description", "Quokka")
    + xmp_list("dc:title", "Xylophone")
    + xmp_list("dc:subject", "Auntie")
    + xmp_list("dc:creator", "Creditline")
)


@pytest.fixture
def planted(project, monkeypatch):
    """A photo of each format, with every secret in every place that the format has."""
    pillow_heif.register_heif_opener()
    monkeypatch.setenv("HOME", str(project.root))
    project.photos = project.photos / "zanzibar"
    text = PngImagePlugin.PngInfo()
    text.add_text("Comment", "Commentary Gpsplace")
    text.add_text("Owner", "Ownername")
    text.add_itxt("XML:com.adobe.xmp", PLANTED_XMP.decode())
    everywhere = {"exif": planted_exif(), "xmp": PLANTED_XMP, "comment": "Commentary"}
    takeout = {
        "photoTakenTime": {"timestamp": "549864182"},
        "geoData": {"latitude": 48.8583, "longitude": 2.2945},
        "people": [{"name": "Auntie"}],
        "sharedAlbumComments": [{"text": "Commentary", "contentOwnerName": "Ownername"}],
    }
    for ending in ["jpg", "png", "webp", "avif", "heic", "tiff", "gif", "bmp"]:
        for size in [(96, 64), (640, 480)]:
            file = project.add(f"wombat/wombat{size[0]}.{ending}", size, pnginfo=text, **everywhere)
            Path(f"{file}.xmp").write_bytes(PLANTED_XMP)
            Path(f"{file}.json").write_text(json.dumps(takeout | {"title": file.name}))
    return project


def test_places_serials_owners_and_paths_reach_neither_site_nor_state(planted):
    report = planted.build(show="keywords,credits")

    assert (report.photos, report.warnings) == (16, [])
    for secret in [*SECRETS, str(planted.root), planted.root.name]:
        assert planted.mentions(secret) == [], secret
    state = b"".join(contents(state_folder(planted.site, None)).values())
    assert [secret for secret in SECRETS if secret.encode() in state] == []
    originals = set(contents(planted.photos).values())
    for file in planted.site.glob("images/*/*"):
        with Image.open(file) as image:
            assert not image.getexif()
            assert not {"exif", "xmp", "comment"} & image.info.keys()
        assert file.read_bytes() not in originals


def test_keywords_and_embedded_credits_need_asking_for(planted):
    for shown in [[], ["keywords"], ["credits"], []]:
        planted.build(show=shown)
        assert [kind for kind, word in OPTIONAL.items() if planted.mentions(word)] == shown


def test_a_hidden_field_is_in_no_file_and_the_others_stay(planted):
    def has(word):  # four digits can turn up in a hash or an image, but not between these
        return any(planted.mentions(start + word) for start in ['"', " ", "/", ">", "[", ","])

    for hidden in [None, *SHOWN]:
        planted.build(hide=hidden)
        for kind, words in SHOWN.items():
            assert [has(word) for word in words] == [kind != hidden] * len(words), (hidden, kind)
    assert planted.export()["photos"][0]["camera"]


def test_with_names_hidden_the_folder_reaches_no_title_or_link_preview(project):
    project.photos = project.photos / "zanzibar"
    project.add_many(3, "wombat")
    options = {"albums": "folders", "url": "https://example.org/"}
    project.build(**options)
    assert "index.html" in project.mentions("zanzibar")
    project.build(hide="names", **options)
    assert [word for word in ["zanzibar", "wombat", "IMG_0"] if project.mentions(word)] == []


def test_a_catalogue_publishes_its_credits_and_only_the_listed_columns(project):
    project.add("a.jpg")
    rows = "file,credit,place,donor\na.jpg,Archivecredit,Tromsø,Donorname\n"
    (project.root / "list.csv").write_text(rows, encoding="utf-8")
    project.build(metadata="list.csv", columns="place")
    found = [word for word in ["Archivecredit", "Tromsø", "Donorname"] if project.mentions(word)]
    assert found == ["Archivecredit", "Tromsø"]


def test_the_page_has_a_strict_policy_and_is_not_indexed_unless_asked(project):
    project.add("a.jpg")
    page = Path(project.build().site).read_text(encoding="utf-8")
    assert "default-src 'none'" in page
    assert "unsafe" not in page
    assert "noindex" in page
    assert "noindex" not in Path(project.build(indexable=True).site).read_text(encoding="utf-8")


def test_an_excluded_keyword_also_bars_copies_and_photos_whose_sidecar_is_unreadable(project):
    project.add("public.jpg")
    (project.photos / "copy.jpg").write_bytes(project.add("private.jpg").read_bytes())
    (project.photos / "private.jpg.xmp").write_bytes(xmp(xmp_list("dc:subject", "Private")))
    project.add("unknown.jpg")
    (project.photos / "unknown.jpg.xmp").write_bytes(xmp("<dc:subject>"))
    assert project.build(exclude_keyword=["private"]).left_out == {"by keyword": 3}
    assert project.paths() == ["public.jpg"]
