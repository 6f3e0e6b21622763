"""A page that holds a site's data layer alone, so that tests can call its functions."""

from dataclasses import replace
from pathlib import Path

from photogrove.site.content import Appearance
from tests.site.handmade import write_site

SOURCES = sorted((Path(__file__).parents[2] / "static/js/data").glob("*.js"))

PAGE = """<!doctype html><meta charset="utf-8"><meta name="photogrove" content="{{ manifest }}">
<script src="layer.js"></script>"""

SHORTHANDS = """
const ids = async (list, start = 0, end = Infinity) =>
  (await list.slice(start, end)).map(x => x.id);
const indexesIn = (list, photos) => Promise.all(photos.map(id => list.indexOf(id)));
const outcome = promise => promise.then(() => "loaded", error => error.constructor.name);
"""


def open_data_layer(browser, content, folder):
    (folder / "templates").mkdir()
    (folder / "templates/index.html").write_text(PAGE)
    script = "".join(['"use strict";', *(path.read_text("utf-8") for path in SOURCES), SHORTHANDS])
    (folder / "layer.js").write_text(script, "utf-8")
    appearance = Appearance("Data", templates=folder / "templates")
    write_site(replace(content, appearance=appearance), folder)
    page = browser.new_page()
    page.goto((folder / "index.html").as_uri())
    return page
