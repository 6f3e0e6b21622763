import json
import re
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from html import unescape

import pytest
from msgspec.structs import replace as edit

from photogrove.errors import UsageError
from photogrove.photo import Details, Taken
from photogrove.site.content import Appearance
from photogrove.site.listing import is_site_file
from photogrove.site.render import render_site
from tests.site.handmade import (
    content_of,
    make_content,
    make_index,
    make_photos,
    make_vectors,
    render_files,
)


@pytest.fixture(scope="module")
def content():
    return make_content(300)


def data_bytes(files):
    return sum(len(data) for name, data in files.items() if name.startswith("data/"))


def asset(files, stem):
    return next(data.decode() for name, data in files.items() if name.startswith(f"assets/{stem}"))


def test_each_file_is_put_once_under_a_name_that_the_site_folder_owns(content):
    names = []
    render_site(content, lambda name, _: names.append(name))
    assert len(names) == len(set(names))
    assert all(map(is_site_file, names))


def test_the_same_content_gives_the_same_bytes(content):
    shuffled = replace(content, photos=dict(sorted(content.photos.items())))
    assert render_files(shuffled) == render_files(make_content(300))


def test_data_files_are_json_in_one_call_and_all_reachable_from_the_page(content):
    files = render_files(content)
    data = {name[8:-3]: text.decode() for name, text in files.items() if name.startswith("data/")}
    reached, waiting = set(), [unescape(files["index.html"].decode())]
    while waiting:
        found = set(re.findall(r'"([0-9a-f]{16})"', waiting.pop())) - reached - set(content.photos)
        reached |= found
        waiting += [data[name] for name in found]
    assert reached == set(data)
    for text in data.values():
        json.loads(re.fullmatch(r"photogroveData\((.*)\)\n", text)[1])


def test_ten_more_photos_rewrite_a_small_share_of_the_data():
    photos = make_photos(3680)
    added = photos[100::368]
    before = [photo for photo in photos if photo not in added]
    index = make_index(before)
    old = render_files(content_of(before, index))
    index.add([photo.id for photo in added], make_vectors(10, seed=1))
    new = render_files(content_of(photos, index))
    assert all(old[name] == new[name] for name in old.keys() & new.keys() - {"index.html"})
    written = {name: data for name, data in new.items() if name not in old}
    assert 0 < data_bytes(written) < 0.3 * data_bytes(new)


def test_a_deleted_photo_and_its_old_ids_are_in_no_file():
    photos = make_photos(200)
    index = make_index(photos)
    gone = photos.pop(0)
    index.remove([gone.id])
    files = render_files(content_of(photos, index, aliases={"0123456789abcdef": gone.id}))
    everything = b"".join(files.values()).decode()
    assert photos[0].id in everything
    for trace in (gone.id, "0123456789abcdef", "IMG_0000"):
        assert trace not in everything


def test_a_time_zone_is_not_published():
    moment = datetime(2019, 7, 2, 10, tzinfo=timezone(timedelta(hours=5, minutes=45)))
    photo = edit(make_photos(1)[0], details=Details(Taken(moment, "exif")))
    everything = b"".join(render_files(content_of([photo])).values())
    assert b"2019-07-02T10:00:00" in everything
    assert b"05:45" not in everything


def test_an_album_with_a_wrong_clock_has_no_dates(content):
    albums = [edit(album, dated=False) for album in content.albums]
    for shown, is_dated in [(content.albums, True), (albums, False)]:
        files = render_files(replace(content, albums=shown)).values()
        rows = next(data for data in files if albums[0].id.encode() in data)
        assert (b'"2005-01' in rows) == is_dated


def test_markup_in_the_title_stays_text(content):
    title = '"></title><script>alert(1)</script>'
    page = render_files(replace(content, appearance=Appearance(title)))["index.html"].decode()
    assert "<script>alert" not in page
    manifest = re.search(r'name="photogrove" content="([^"]*)"', page)[1]
    assert json.loads(unescape(manifest))["facts"]["title"] == title


def test_the_accent_and_the_users_css_come_last(content):
    appearance = Appearance("Ours", accent="#123456", extra_css="h1 { color: teal }")
    style = asset(render_files(replace(content, appearance=appearance)), "style")
    assert style.endswith(":root{--accent:#123456}\nh1 { color: teal }")


def test_vendored_licences_travel_with_the_site(content):
    licences = asset(render_files(content), "licences")
    assert "Mike Bostock" in licences
    assert "Dmitry Semenov" in licences


def render_with_template(content, folder, text):
    (folder / "index.html").write_bytes(text)
    return render_files(replace(content, appearance=Appearance("A & B", templates=folder)))


def test_a_users_template_overrides_ours_also_as_windows_saves_it(content, tmp_path):
    text = "\ufeff{{ appearance.title }}: {{ photo_count }}\r\n".encode()
    assert render_with_template(content, tmp_path, text)["index.html"] == b"A &amp; B: 300\n"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (b"\n{% if %}", "index.html, line 2"),
        (b"{{ titel }}", "line 1.*'titel' is undefined"),
        (b"{% include 'footer.html' %}", "'footer.html' not found"),
        (b"{% include '../pyproject.toml' %}", r"line 1: \.\./pyproject\.toml"),
        (b"{{ 1 / 0 }}", "line 1.*division by zero"),
        (b"caf\xe9", "index.html is not in UTF-8"),
    ],
)
def test_a_broken_template_is_named_in_one_line(content, tmp_path, text, message):
    with pytest.raises(UsageError, match=message) as raised:
        render_with_template(content, tmp_path, text)
    assert "\n" not in str(raised.value)
    assert str(tmp_path) in str(raised.value)
