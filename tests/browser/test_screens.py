"""Screens between the laptop and the upright phone: a small phone on its side, and a tablet."""

from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.library import ODD_FOLDER


@pytest.fixture(params=["sideways", "tablet"])
def visitor(request, arrive):
    return arrive(request.param)


def test_a_photo_fills_the_screen_one_way_and_keeps_its_links(visitor, site):
    page = visitor.open(site, f"#/photo/{site.id_of(f'{ODD_FOLDER}/Crème brûlée.jpg')}")
    expect(page.locator(".homes a:visible")).to_have_count(3)
    photo, window = (
        visitor.box('[aria-hidden="false"] > .pswp__zoom-wrap > img[alt^="<"]'),
        visitor.window,
    )
    assert max(photo.width / window.width, photo.height / window.height) > 0.99
    assert all(window.holds(link) and not link.meets(photo) for link in visitor.boxes(".homes a"))
    visitor.choose("#photo-details")
    expect(page.locator(".details")).to_be_visible()


def test_the_map_has_most_of_the_screen_and_its_bar_holds_a_search(visitor, site):
    stack = site.graph_of(site.id_of("Burst/frame0.jpg"))
    visitor.open(site, f"#/map/{stack}?from=2015-03&to=2020-11&rating=2")
    assert visitor.box(".stage").height > 0.6 * visitor.window.height
    parts = visitor.boxes(".trail a, .matches > *, .overview, .sheet-link")
    assert all(visitor.window.holds(part) for part in parts)
    assert not any(a.meets(b) for a, b in combinations(parts, 2))
