"""A rebuild does what changed, and no more."""

import os
import shutil

import pytest

from photogrove import PhotogroveError, UsageError
from tests.project import contents, exif_taken, id_of, picture, xmp, xmp_list

LARGE = (640, 480)


def work(report):
    return report.decoded, report.added, report.removed


def test_nothing_changed_means_nothing_decoded_or_written(project):
    project.add_many(5)
    (project.photos / "bad.jpg").touch()
    first = project.build()
    times = {path: path.stat().st_mtime_ns for path in project.site.rglob("*")}

    again = project.build(jobs=1)

    assert first.files_written == len(contents(project.site))
    assert first.size == sum(map(len, contents(project.site).values()))
    assert (*work(again), again.files_written, again.skipped) == (0, 0, 0, 0, 1)
    assert times == {path: path.stat().st_mtime_ns for path in project.site.rglob("*")}


def test_the_site_is_the_same_whatever_the_jobs(project):
    project.add_many(150)
    sites = []
    for jobs in (1, 3):
        project.site = project.root / f"site{jobs}"
        project.build(jobs=jobs, branching=6, leaf_size=6)
        sites.append(contents(project.site))
    assert sites[0] == sites[1]


def test_added_photos_leave_most_of_the_map_and_every_album_link(project):
    for day in range(1, 21):
        project.add_many(20, exif=exif_taken(f"2019:07:{day:02} 10:00:00"))
    project.build(branching=10, leaf_size=10)
    before = project.export()
    project.add_many(2, exif=exif_taken("2019:07:05 09:00:00"))

    report = project.build(branching=10, leaf_size=10)

    after = project.export()
    same = [id for id, graph in before["graphs"].items() if after["graphs"].get(id) == graph]
    assert work(report) == (2, 2, 0)
    assert len(same) >= 0.7 * len(after["graphs"])
    assert {album["id"] for album in before["albums"]} <= {album["id"] for album in after["albums"]}


def test_moves_and_new_mtimes_decode_nothing(project):
    project.add_many(4, "old")
    project.build()
    shutil.copytree(project.photos / "old", project.photos / "new", copy_function=shutil.copy)
    shutil.rmtree(project.photos / "old")
    assert work(project.build()) == (0, 0, 0)
    assert all(path.startswith("new/") for path in project.paths())

    for file in project.photos.rglob("*.jpg"):
        os.utime(file, (1, 1))
    report = project.build()
    assert (report.decoded, report.files_written) == (0, 0)


@pytest.mark.parametrize("how", ["deleted", "excluded"])
def test_a_removed_photo_is_gone_from_every_file(project, how):
    project.add_many(20, size=LARGE)
    secret = project.add("zanzibar.jpg", LARGE, xmp=xmp(xmp_list("dc:description", "Quokka")))
    traces = [id_of(secret), "zanzibar", "quokka"]
    project.build()
    assert all(project.mentions(trace) for trace in traces)
    if how == "deleted":
        secret.unlink()

    report = project.build(exclude="zanz*")

    assert work(report) == (0, 0, 1)
    assert not any(project.mentions(trace) for trace in traces)


def test_an_edited_photo_gets_new_images_and_keeps_its_links(project, browser):
    project.add_many(3)
    file = project.add("edited.bmp")
    ids = []
    for seed in (100, 101, 102):
        status = file.stat()
        picture(seed).save(file)
        os.utime(file, ns=(status.st_atime_ns, status.st_mtime_ns))
        ids.append(id_of(file))
        report = project.build()

    assert work(report) == (1, 1, 1)
    assert not [name for name in contents(project.site) if ids[0] in name or ids[1] in name]
    page = browser.new_page()
    page.goto(f"{report.url}#/photo/{ids[0]}")
    page.wait_for_selector(f"img[src*='{ids[2]}']")
    page.close()
    file.unlink()
    project.build()
    assert not any(project.mentions(each) for each in ids)


def test_a_link_survives_a_change_of_rating(project, browser):
    file, ids = project.photos / "a.jpg", []
    for stars in (2, 5):
        picture(1).save(file, xmp=xmp(f"<xmp:Rating>{stars}</xmp:Rating>"))
        ids.append(id_of(file))
        report = project.build()

    assert project.export()["photos"][0]["rating"] == 5
    page = browser.new_page()
    page.goto(f"{report.url}#/photo/{ids[0]}")
    page.wait_for_selector(f".pswp img[src*='{ids[1]}']")
    page.close()


def test_a_changed_sidecar_or_catalogue_is_noticed(project):
    project.add("a.jpg")
    project.build()
    for caption in ("first", "other"):
        (project.photos / "a.xmp").write_bytes(xmp(xmp_list("dc:description", caption)))
        assert project.build().decoded == 0
        assert project.export()["photos"][0]["caption"] == caption
    for year in ("1958", "1959"):
        (project.root / "list.csv").write_text(f"file,date\na.jpg,{year}\nb.jpg,1960\n")
        report = project.build(metadata="list.csv")
        assert project.export()["photos"][0]["taken"].startswith(year)
        assert "b.jpg" in report.warnings[0]


def test_a_broken_sidecar_is_a_warning(project):
    project.add("a.jpg")
    (project.photos / "a.xmp").write_text("<x:xmpmeta")
    report = project.build()
    assert report.photos == 1
    assert "a.xmp" in report.warnings[0]


@pytest.mark.parametrize("pattern", ["images/*/*", "data/**/*.js", "index.html", ".nojekyll"])
def test_a_deleted_file_of_the_site_is_put_back(project, pattern):
    project.add_many(3, size=LARGE)
    project.build()
    whole = contents(project.site)
    min(project.site.glob(pattern)).unlink()
    assert project.build().files_written == 1
    assert contents(project.site) == whole


def test_a_changed_setting_redoes_only_what_depends_on_it(project):
    project.add_many(6, size=(900, 600))
    project.build()
    graphs = project.export()["graphs"]

    def images():
        return {path.name: path.stat().st_mtime_ns for path in project.site.glob("images/*/*")}

    first = images()
    for options in [{"title": "New"}, {"albums": "content"}, {"hide": "names"}]:
        assert project.build(**options).decoded == 0
    assert project.build(preview_size=800).decoded == 6
    assert len(images().items() & first.items()) == 6
    assert project.export()["graphs"] == graphs

    second = images()
    assert project.build(preview_size=800, descriptor="colour-layout").decoded == 6
    assert project.build(preview_size=800, tree="paper", leaf_size=3).decoded == 0
    assert images() == second


def test_supplied_vectors_follow_their_file(project):
    for name in "abc":
        project.add(f"{name}.jpg")

    def neighbours(*positions):
        rows = [f"{name}.jpg,{position}" for name, position in zip("abc", positions, strict=True)]
        (project.root / "vectors.csv").write_text("\n".join(rows))
        project.build(vectors="vectors.csv")
        export = project.export()
        name = {photo["id"]: photo["paths"][0][0] for photo in export["photos"]}
        edges = export["graphs"][export["root"]]["edges"]
        return {"".join(sorted(name[e["source"]] + name[e["target"]])) for e in edges}

    assert neighbours("0,0", "1,0", "2,0") == {"ab", "bc"}
    assert neighbours("0,0", "5,0", "2,0") == {"ac", "bc"}
    assert neighbours("1,0,0", "0,0,0", "2,0,0") == {"ab", "ac"}


def test_a_site_inside_the_photos_never_indexes_itself(project):
    project.add_many(3)
    project.site = project.photos / "site"
    project.build()
    project.add("late.jpg")
    assert project.build().photos == 4


@pytest.mark.parametrize("site", ["photos", ".", "mine"])
def test_a_site_folder_with_other_things_in_it_is_refused(project, site):
    project.add("a.jpg")
    project.add("../mine/images/holiday.jpg")
    before = contents(project.root)
    project.site = project.root / site
    with pytest.raises(UsageError, match="choose"):
        project.build()
    assert contents(project.root) == before


def test_a_clone_and_the_owners_own_files_are_kept(project):
    files = project.add_many(2)
    own = [".git/HEAD", "CNAME", "README.md", "LICENSE"]
    later = ["about.html", "images/logo.png", "data/notes.js"]
    for names in (own, later):
        for name in names:
            (project.site / name).parent.mkdir(parents=True, exist_ok=True)
            (project.site / name).write_text("mine")
        project.build()
    files[0].unlink()
    project.build()
    assert [contents(project.site)[name] for name in own + later] == [b"mine"] * 7


@pytest.mark.parametrize("state", ["empty", "missing"])
def test_a_source_that_lost_its_photos_stops_the_build(project, state):
    project.add("a.jpg")
    drive = project.add("../drive/b.jpg").parent
    project.build([project.photos, drive])
    whole = contents(project.site)
    shutil.rmtree(drive)
    if state == "empty":
        drive.mkdir()

    with pytest.raises(PhotogroveError, match=f"now {state}.*--allow-removal"):
        project.build([project.photos, drive])

    assert contents(project.site) == whole
    assert project.build([project.photos, drive], allow_removal=True).removed == 1


def test_the_only_source_may_not_vanish_either(project):
    project.add("a.jpg")
    project.build()
    whole = contents(project.site)
    shutil.rmtree(project.photos)
    with pytest.raises(PhotogroveError, match="now missing"):
        project.build()
    assert contents(project.site) == whole


def test_allowing_the_removal_of_every_photo_empties_the_site(project):
    file = project.add("a.jpg")
    photo = id_of(file)
    project.build()
    file.unlink()
    assert project.build(allow_removal=True).photos == 0
    assert not project.mentions(photo)
    assert project.export()["photos"] == []
    project.add("b.jpg")
    assert project.build().photos == 1


def test_photos_of_an_unreadable_folder_stay_unless_excluded(project, monkeypatch):
    for path in ["a.jpg", "locked/b.jpg", "locked/deep/c.jpg"]:
        project.add(path)
    project.build()
    listing = os.scandir

    def refuse(folder):  # permissions would not stop root
        if isinstance(folder, str) and os.path.basename(folder.rstrip(os.sep)) == "locked":
            raise PermissionError(13, "Permission denied")
        return listing(folder)

    monkeypatch.setattr(os, "scandir", refuse)
    report = project.build()
    assert (report.photos, report.files_written) == (3, 0)
    assert report.warnings[0].startswith("locked/ cannot be read")
    project.build(exclude="deep/")
    assert project.paths() == ["a.jpg", "locked/b.jpg"]
