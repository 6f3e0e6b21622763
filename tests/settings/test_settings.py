import random
import re
from datetime import timedelta
from pathlib import Path

import pytest

from photogrove import UsageError
from photogrove.settings.loading import load_settings
from photogrove.settings.options import OPTIONS, Settings
from photogrove.settings.starter import starter_settings
from tests.settings.fuzz import mangled_settings

CLEAN = 'photos = ["Été"]\ntitle = "Crème brûlée"\nalbum-gap = "90m"\nhide = ["names"]\n'


def load(project, content, **given):
    data = content.encode() if isinstance(content, str) else content
    (project.root / "photogrove.toml").write_bytes(data)
    return load_settings(given)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_file_reads_the_same_however_it_was_saved(project, encoding, newline):
    assert load(project, CLEAN.replace("\n", newline).encode(encoding)) == Settings(
        photos=(Path("Été"),),
        title="Crème brûlée",
        album_gap=timedelta(minutes=90),
        hide=("names",),
    )


def test_a_flag_wins_but_never_unhides_by_accident(project):
    settings = load(project, CLEAN, title="Flag", hide="dates", open=None)
    assert (settings.title, settings.hide) == ("Flag", ("names", "dates"))
    assert load(project, CLEAN, hide="").hide == ()


def test_paths_start_from_the_file(project):
    file = project.root / "elsewhere" / "settings.toml"
    file.parent.mkdir()
    file.write_text('photos = "a"\ncss = "~/b.css"')
    settings = load_settings({"state": "c"}, file)
    assert settings.photos == (file.parent / "a",)
    assert (settings.css, settings.state) == (Path.home() / "b.css", Path("c"))


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('titel = "x"', "'titel' is not a setting. Did you mean 'title'?"),
        ("preview_sise = 9", "Did you mean 'preview-size'?"),
        ('descriptor = "color-layout"', "Did you mean 'colour-layout'?"),
        ('hide = ["name"]', "Did you mean 'names'?"),
        ('strict = "yes"', "true or false"),
        ("branching = 1", "from 2 to"),
        ("threshold = nan", "0 or more"),
        ("album-gap = 60", "a number and a unit"),
        ('max-size = "big"', "500MB or 1GB"),
        ('accent = "red;}"', "a colour"),
        ('photos = "C:\\Users\\me"', "single quotes"),
        ('photos = "D:\\trips"', "single quotes"),
        ('exclude = ["family\\beach"]', "single quotes"),
        ('title =\N{NO-BREAK SPACE}"Ours"', "no-break spaces"),
        ("title = “Ours”", "straight quotes"),
        ("jobs = 2\njobs = 3\n", "line 2"),
        ("min-rating = 2\nmin_rating = 3", "set twice"),
        ('[[album]]\nphoto = "a"\ntitel = "x"', "Did you mean 'title'?"),
        ('[[album]]\ntitle = "x"', "photo"),
        ('columns = ["a"]', "--metadata"),
    ],
)
def test_a_mistake_is_named(project, line, message):
    with pytest.raises(UsageError, match=re.escape(message)):
        load(project, line)


@pytest.mark.parametrize(
    ("typed", "size"), [("1GB", 10**9), ("1.5 mb", 1_500_000), ("2GiB", 2**31), (5000, 5000)]
)
def test_sizes(project, typed, size):
    assert load_settings({"max_size": typed}).max_size == size


def test_every_example_in_the_starter_file_is_valid(project):
    starter = starter_settings([Path('my "own" photos')])
    assert load(project, starter) == Settings(photos=(Path('my "own" photos'),))
    settings = load(project, re.sub(r"(?m)^# (?=[\w-]+ = |\[)", "", starter))
    unset = [name for name in OPTIONS if getattr(settings, name) == getattr(Settings(), name)]
    assert unset == ["output"]


def test_a_mangled_file_is_read_or_refused_and_never_crashes(project):
    chance, outcomes = random.Random(0), set()
    for _ in range(1000):
        try:
            outcomes.add(type(load(project, mangled_settings(chance))))
        except UsageError as error:
            outcomes.add(type(error))
    assert outcomes == {Settings, UsageError}
