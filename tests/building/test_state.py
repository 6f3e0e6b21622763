"""The state folder: where it is, and what happens when it is lost, damaged or newer."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import photogrove
from photogrove import PhotogroveError, UsageError
from photogrove.state.folder import DATABASE, locked, state_folder
from tests.project import contents, id_of

FORMAT_1 = Path(__file__).parent / "state-format-1"


def test_the_state_is_kept_away_from_the_site_and_the_photos(project):
    project.add("a.jpg")
    photos = contents(project.photos)
    project.build()
    assert sorted(path.name for path in project.root.iterdir()) == ["photos", "site"]
    assert contents(project.photos) == photos
    with pytest.raises(UsageError, match="outside the site"):
        project.build(state=project.site / "state")


def scramble_the_middle(database):
    data = database.read_bytes()
    database.write_bytes(data[:4096] + b"\xa5" * 8192 + data[12288:])


def run_sql(statement):
    def change(database):
        with closing(sqlite3.connect(database)) as connection, connection:
            connection.execute(statement)

    return change


@pytest.mark.parametrize(
    "harm",
    [
        lambda database: shutil.rmtree(database.parent),
        lambda database: database.write_bytes(b"not a database" * 100),
        lambda database: database.write_bytes(database.read_bytes()[:9000]),
        scramble_the_middle,
        run_sql("UPDATE results SET data = substr(data, 1, 100) WHERE name = 'tree'"),
        run_sql("UPDATE files SET reading = x'7b'"),
        run_sql("DROP TABLE pictures"),
    ],
)
def test_a_lost_or_damaged_state_is_made_again(project, harm):
    gone, *kept = project.add_many(5)
    gone_id = id_of(gone)
    project.build()
    harm(state_folder(project.site, None) / DATABASE)
    gone.unlink()

    project.build()

    assert {photo["id"] for photo in project.export()["photos"]} == set(map(id_of, kept))
    assert not project.mentions(gone_id)


def test_a_newer_state_is_refused_and_left_alone(project):
    project.add("a.jpg")
    project.build()
    database = state_folder(project.site, None) / DATABASE
    run_sql("PRAGMA user_version = 99")(database)
    before = database.read_bytes()
    with pytest.raises(PhotogroveError, match="newer photogrove"):
        project.build()
    assert database.read_bytes() == before


def test_a_second_build_of_one_site_is_refused(project):
    project.add("a.jpg")
    with locked(project.site):
        result = project.run("build", "photos", "--state", "other")
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "Another photogrove" in result.stderr
    assert not project.site.exists()


def test_clean_lists_and_removes_only_the_state(project):
    project.add("a.jpg")
    project.build(state="state")
    (project.root / "state/mine.txt").write_text("mine")
    site = contents(project.site)

    assert DATABASE in project.run("clean", "--state", "state", "--dry-run").stdout
    assert DATABASE in project.run("clean", "--state", "state").stdout

    assert list(contents(project.root / "state")) == ["mine.txt"]
    assert contents(project.site) == site
    assert "no state" in project.run("export", "--state", "state", "-o", "x.json").stderr


def test_a_state_and_settings_of_format_1_open_whole(project):
    """The fixture is what the first release left. Never make it again."""
    shutil.copytree(FORMAT_1, project.root, dirs_exist_ok=True)
    stored, state = json.loads((FORMAT_1 / "export.json").read_bytes()), project.root / "state"
    assert project.export(state) == stored

    report = photogrove.build()

    assert (report.photos, report.added, report.removed) == (26, 0, 0)
    assert project.export(state) == stored
    assert project.mentions("27617cc75b7fed98")  # the id of a photo before it was edited
