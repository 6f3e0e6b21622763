"""sample_site/ is what today's code makes. If a test here fails, run `make sample-site`."""

import json
import re
from html import unescape
from pathlib import Path
from types import SimpleNamespace

import pytest

import photogrove
from tests.browser.visitor import LAPTOP, Visitor
from tests.project import contents

ROOT = Path(__file__).parents[1]
PHOTOS, SITE = ROOT / "tests/sample_photos", ROOT / "sample_site"
MANIFEST = re.compile(r'(?<=<meta name="photogrove" content=")[^"]*')


@pytest.fixture(scope="module")
def sites(tmp_path_factory):
    """The committed site, and a new one."""
    fresh = tmp_path_factory.mktemp("sample") / "site"
    photogrove.build(site=fresh, config=PHOTOS / "photogrove.toml", strict=True)
    return contents(SITE), contents(fresh)


def shapes(value, path=""):
    """Where each type stands in some JSON. Codecs and BLAS change the values, but not this."""
    if isinstance(value, dict):
        return {shape for key in value for shape in shapes(value[key], f"{path}.{key}")}
    if isinstance(value, list):
        is_record = len(set(map(type, value))) > 1
        steps = (f"{path}[{at if is_record else ''}]" for at in range(len(value)))
        return set().union(*map(shapes, value, steps))
    return {f"{path} {type(value).__name__}"}


def page_and_assets(files):
    page = MANIFEST.sub("", files["index.html"].decode())
    return page, sorted(name for name in files if not name.startswith("data/"))


def data_format(files):
    manifest = json.loads(unescape(MANIFEST.search(files["index.html"].decode())[0]))
    calls = (data for name, data in files.items() if name.startswith("data/"))
    data = [json.loads(call[call.index(b"(") + 1 : call.rindex(b")")]) for call in calls]
    return shapes(manifest).union(*map(shapes, data))


def test_its_page_scripts_and_list_of_images_are_current(sites):
    committed, fresh = map(page_and_assets, sites)
    assert committed == fresh


def test_its_data_format_is_current(sites):
    committed, fresh = map(data_format, sites)
    assert committed == fresh


def test_it_opens_from_the_clone_and_gives_credit(browser):
    page = browser.new_page(**LAPTOP, reduced_motion="reduce")
    visitor = Visitor(page, Path.as_uri, touch=False)
    visitor.open(SimpleNamespace(folder=SITE))
    assert "dates are invented" in page.inner_text("body")
    while not page.locator("#lightbox[open]").count():
        visitor.choose(page.locator("[data-node]").first)
    page.get_by_text(re.compile(r"(CC|GPL|public domain).*\(cropped\)")).wait_for()
    page.close()
    assert visitor.faults == []


def test_it_stays_under_15_mb_with_its_photos():
    assert sum(len(data) for top in (PHOTOS, SITE) for data in contents(top).values()) < 15e6
