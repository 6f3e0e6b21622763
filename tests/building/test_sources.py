"""Which files become photos."""

import csv
import json
import os
import shutil
import sys
import unicodedata
from xml.etree import ElementTree

import pytest
from PIL import Image

import photogrove
from photogrove import PhotogroveError, UsageError
from photogrove.sources.scan import scan
from tests.project import contents, xmp, xmp_list


def found(project, *exclude, sources=None):
    result = scan(sources or [project.photos], exclude, lambda folder: [], allow_removal=False)
    return sorted(file.path for file in result.files)


def test_what_systems_leave_beside_photos_is_ignored(project):
    project.add("kept.jpg")
    for folder in ["@eaDir", ".thumbnails", "$RECYCLE.BIN", "#recycle", ".Trash-1000", "a/.hidden"]:
        project.add(f"{folder}/b.jpg")
    project.add("Previews.lrdata/c.jpg")
    project.add("Our.photoslibrary/resources/derivatives/d.jpg")
    project.add("Our.photoslibrary/originals/0/d.jpg")
    (project.photos / "._kept.jpg").write_bytes(b"\0\5\x16\7")
    photogrove.build(project.photos, project.photos / "another site")

    report = project.build()

    assert project.paths() == ["Our.photoslibrary/originals/0/d.jpg", "kept.jpg"]
    assert (report.skipped, report.left_out, report.warnings) == (0, {}, [])


def test_videos_and_documents_are_counted_and_bad_photos_named(project):
    project.add("good.jpg")
    for name in ["clip.MOV", "notes.pdf", "empty.jpg"]:
        (project.photos / name).touch()
    (project.photos / "text.png").write_text("no picture")

    result = project.run("build", "photos")

    assert result.returncode == 0
    assert "2 videos and other files" in result.stdout
    assert [line.split(":")[0] for line in result.stderr.splitlines()] == [
        "Skipped empty.jpg",
        "Skipped text.png",
    ]
    assert [each["path"] for each in project.export()["skipped"]] == ["empty.jpg", "text.png"]
    assert project.run("build", "photos", "--strict").returncode == 1


def test_an_unreadable_photo_is_named_and_tried_again(project):
    project.add("a.jpg")
    project.add("locked.jpg")
    refuse = """
def hook(path):
    if path.endswith('locked.jpg'):
        raise PermissionError(13, 'Permission denied')
"""
    result = project.run("build", "photos", env=project.environment_with(refuse))
    assert result.stderr == "Skipped locked.jpg: it cannot be read (Permission denied)\n"
    assert project.paths() == ["a.jpg"]
    assert project.build().photos == 2


def test_names_that_differ_in_case_or_ending_are_separate_photos(project):
    for name in ["a.jpg", "a.JPG", "a.png"]:
        project.add(name)
    assert project.build().photos == len(os.listdir(project.photos))
    names = list(contents(project.site))
    assert len({name.lower() for name in names}) == len(names)


def test_the_same_file_in_two_folders_is_one_photo(project):
    original = project.add("one/a.jpg")
    (project.photos / "two").mkdir()
    shutil.copy(original, project.photos / "two/b.jpg")
    assert project.build().decoded == 1
    assert [photo["paths"] for photo in project.export()["photos"]] == [["one/a.jpg", "two/b.jpg"]]


def test_raw_beside_its_jpeg_is_one_photo(project):
    project.add("a.JPG")
    for name in ["a.CR2", "b.nef"]:
        (project.photos / name).touch()
    assert found(project) == ["a.JPG", "b.nef"]
    assert found(project, "a.jpg") == ["b.nef"]


def test_a_jpeg_goes_by_the_sidecar_of_its_raw_unless_its_own_says_otherwise(project):
    for name in "ab":
        project.add(f"{name}.jpg")
        (project.photos / f"{name}.CR2").touch()
        (project.photos / f"{name}.CR2.xmp").write_bytes(xmp("<xmp:Rating>-1</xmp:Rating>"))
    (project.photos / "b.jpg.xmp").write_bytes(xmp("<xmp:Rating>2</xmp:Rating>"))
    assert project.build().left_out == {"rejected": 1}
    assert project.paths() == ["b.jpg"]


def test_a_takeout_is_read_without_its_trash_and_locked_folder(project):
    record = {
        "photoTakenTime": {"timestamp": "1561975872"},
        "description": "Boats",
        "people": [{"name": "Gran"}],
    }
    for folder in ["Photos from 2019", "Trash", "Locked Folder"]:
        file = project.add(f"Takeout/Google Photos/{folder}/a(1).jpg")
        file.with_name("a.jpg.supplemental-metadata(1).json").write_text(json.dumps(record))

    report = project.build()

    [photo] = project.export()["photos"]
    assert (photo["taken"], photo["caption"]) == ("2019-07-01T10:11:12+00:00", "Boats")
    assert (photo["keywords"], report.left_out) == (["Gran"], {"in the trash": 1})
    assert "Locked Folder looks private" in report.warnings[0]
    assert project.build(file.parent).photos == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows forbids this name")
def test_markup_in_a_name_or_title_stays_text_in_exports(project):
    name, title = '<b a="1">&amp;.jpg', "=1</data><i>"
    project.add(name, xmp=xmp(xmp_list("dc:title", title.replace("<", "&lt;"))))
    project.build()
    for kind in ("csv", "graphml"):
        project.run("export", "--format", kind, "-o", kind, check=True)

    with open("csv", encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)
    assert (row["path"], row["title"]) == (name, f"'{title}")
    assert {name, title} <= set(ElementTree.parse("graphml").getroot().itertext())


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid some of these names")
def test_odd_names_are_shown_and_found(project, browser):
    names = ["a#b?c%28.jpg", 'say "hi" it\'s.jpg', "🌋 lava.jpg", "<img src=x>.jpg", "=1+1.jpg"]
    names.append(unicodedata.normalize("NFD", "Été/crème.jpg"))
    for name in [*names, os.fsdecode(b"caf\xe9 latin.jpg")]:
        project.add(name)

    report = project.build()

    assert project.paths() == sorted([*names, "caf\ufffd latin.jpg"])
    page = browser.new_page()
    for words in ["c%2528", "hi", "🌋", "img src", "1+1", "creme", "crème", "latin"]:
        page.goto("about:blank")
        page.goto(f"{report.url}#/search/{words}")
        page.wait_for_selector("[data-photo] img")
        assert page.locator("[data-photo]").count() == 1, words
    page.close()


def test_links_lead_nowhere_outside_the_sources(project):
    inside, outside = project.add("a/in.jpg"), project.add("../private/out.jpg")
    (project.photos / "dangling.jpg").symlink_to("gone.jpg")
    (project.photos / "a/loop").symlink_to(project.photos, target_is_directory=True)
    (project.photos / "self").symlink_to("self")
    (project.photos / "again.jpg").symlink_to(inside)
    (project.photos / "folder").symlink_to(outside.parent, target_is_directory=True)
    (project.photos / "file.jpg").symlink_to(outside)

    report = project.build()

    assert project.paths() == ["a/in.jpg", "again.jpg"]
    assert [w.split()[0] for w in report.warnings] == ["dangling.jpg", "file.jpg", "folder", "self"]
    assert project.build([project.photos, outside.parent]).photos == 2


def test_several_sources_stand_under_their_names(project):
    for path in ["a.jpg", "inner/b.jpg", "../old/photos/c.jpg"]:
        project.add(path)
    sources = [project.photos, project.root / "old/photos", project.photos / "inner"]
    assert found(project, sources=[*sources, project.photos]) == [
        "inner/b.jpg",
        "photos (2)/c.jpg",
        "photos/a.jpg",
    ]
    assert found(project, "photos (2)/c.jpg", "/a.jpg", sources=sources) == ["inner/b.jpg"]


@pytest.mark.parametrize(
    "pattern",
    [
        *("Privé", "privé/", "/2019/Privé", "2019/Privé/*", "**/Privé/**", "*.PNG", "2019\\Privé"),
        *("./2019/Privé", "photos/2019/Privé/", "photos/2019/Privé/*.png", "Prive\u0301"),
    ],
)
def test_an_exclusion_works_as_people_type_it(project, pattern):
    project.add("2019/Privé/a.png")
    project.add("2019/b.jpg")
    assert found(project, pattern) == ["2019/b.jpg"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_ignore_files_follow_gitignore(project, encoding):
    for path in ["a.png", "b.jpg", "x/keep.png", "x/drop.png", "x/b.jpg", "x/y/b.jpg"]:
        project.add(path)
    (project.photos / ".photogroveignore").write_bytes("*.png\r\n# note\r\n".encode(encoding))
    (project.photos / "x/.photogroveignore").write_text("!keep.png\n/b.jpg\n")
    assert found(project) == ["b.jpg", "x/keep.png", "x/y/b.jpg"]


@pytest.mark.parametrize(
    "line",
    [
        *("[2019] Privé/", "*Privé/ # not for Gran", '"*Privé"', "“*Privé”", "*Privé/\t"),
        *("*Privé\u00a0", "\ufeff*Privé", "{photos}/[2019] Privé", '"{photos}/[2019] Privé"'),
    ],
)
def test_an_ignore_file_works_as_people_type_it(project, line):
    project.add("[2019] Privé/a.jpg")
    project.add("b.jpg")
    text = f"*.png\n{line.format(photos=project.photos.as_posix())}\n"
    (project.photos / ".photogroveignore").write_text(text, encoding="utf-8")
    assert project.build().warnings == []
    assert project.paths() == ["b.jpg"]


def test_an_ignore_file_above_the_photos_counts(project):
    for path in ["a.jpg", "b.png", "private/c.jpg", "x/d.jpg"]:
        project.add(path)
    (project.root / ".photogroveignore").write_text("private/\nphotos/x\n*.png\n/a.jpg\n")
    (project.photos / ".photogroveignore").write_text("!b.png\n")
    assert found(project) == ["a.jpg", "b.png"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        (".photogroveignore", b"*.png\n" + "private\r\n".encode("utf-16-le"), "mixes encodings"),
        (".photogroveignore", "privé\n".encode("cp1252"), "not in UTF-8"),
        (".photogroveignore.txt", b"private\n", "call it exactly"),
        ("photogroveignore", b"private\n", "call it exactly"),
    ],
)
def test_an_ignore_file_that_would_be_misread_stops_the_build(project, name, data, cause):
    project.add("private/a.jpg")
    (project.photos / name).write_bytes(data)
    with pytest.raises(UsageError, match=cause):
        project.build()
    assert not project.site.exists()


def test_a_pattern_that_leaves_nothing_out_is_named(project):
    for path in ["a.jpg", "private/b.jpg", "../scans/drafts/c.jpg"]:
        project.add(path)
    (project.photos / ".photogroveignore").write_text("# note\nprivate\nprivat/\n*.gif\n!x\n")
    report = project.build([project.photos, "scans"], exclude=["drafts", "private", "a,b"])
    assert report.warnings == [
        "--exclude: nothing is left out by 'a,b'.",
        f"{project.photos.resolve() / '.photogroveignore'}: nothing is left out by 'privat/'.",
    ]


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere names are always Unicode")
def test_an_accent_is_matched_under_an_ascii_locale(project):
    project.add("a.jpg")
    project.add("Privé/b.jpg")
    (project.photos / ".photogroveignore").write_text("privé/\n", encoding="utf-8")
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    project.run("build", "photos", env=os.environ | plain, check=True)
    assert project.paths() == ["a.jpg"]


def test_filters_choose_by_rating_and_keyword(project):
    def tagged(name, rating, *keywords):
        rated = f"<xmp:Rating>{rating}</xmp:Rating>"
        project.add(name, xmp=xmp(rated + xmp_list("dc:subject", *keywords)))

    tagged("best.jpg", 5, "Portfolio")
    tagged("good.jpg", 3, "portfolio", "private")
    tagged("rejected.jpg", -1, "portfolio")
    project.add("unrated.jpg")
    project.add("binned.jpg")
    (project.photos / "binned.jpg.json").write_text(
        json.dumps({"title": "binned.jpg", "trashed": True, "photoTakenTime": {"timestamp": "1"}})
    )

    report = project.build(min_rating=4)
    assert (project.paths(), report.decoded) == (["best.jpg"], 1)
    assert project.build().left_out == {"in the trash": 1, "rejected": 1}
    assert project.paths() == ["best.jpg", "good.jpg", "unrated.jpg"]
    project.build(keyword="PORTFOLIO", exclude_keyword=["private"])
    assert project.paths() == ["best.jpg"]


def test_no_photos_is_a_clear_error_and_leaves_no_site(project):
    (project.photos / "film.mp4").touch()
    with pytest.raises(PhotogroveError, match=r"No photos .* 1 videos"):
        project.build()
    with pytest.raises(UsageError, match="does not exist"):
        project.build("phtos")
    assert not project.site.exists()


@pytest.mark.parametrize("count", [1, 2])
def test_one_or_two_photos_make_a_working_site(project, browser, count):
    project.add_many(count)
    page = browser.new_page()
    page.goto(project.build().url)
    page.wait_for_selector("[data-node]")
    assert page.locator("[data-node]").count() == count
    page.close()


def test_two_thousand_frames_that_look_the_same_make_a_working_site(project, browser):
    frame = Image.open(project.add("frame.png", size=(24, 16))).copy()
    for number in range(1999):
        frame.save(project.photos / f"{number}.jpg", comment=str(number), quality=95)

    report = project.build()

    assert report.photos == 2000
    for graph in project.export()["graphs"].values():
        assert len(graph["edges"]) < 3 * len(graph["nodes"])
    page = browser.new_page()
    page.goto(report.url)
    page.wait_for_selector("[data-node] img")
    page.close()
