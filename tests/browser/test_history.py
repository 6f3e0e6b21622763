import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.library import Site
from tests.browser.visitor import node


def first_in_sight(visitor, selector):
    links = zip(visitor.values("href", ".scroller"), visitor.boxes(selector), strict=True)
    return next((link, round(box.top)) for link, box in links if box.top > 100)


@pytest.mark.parametrize("route", ["#/albums", "#/search/wedding"])
def test_back_forward_and_reload_restore_the_scroll_position(visitor, site, route):
    page = visitor.open(site, route)
    visitor.scroll_to(3000)
    expect(page.locator(".scroller[aria-busy=true]")).to_have_count(0)
    link, top = first_in_sight(visitor, ".scroller a")

    def expect_same_place():
        visitor.is_at(route)
        assert visitor.box(f'main a[href="{link}"]').top == pytest.approx(top, abs=2)

    visitor.choose("#tab-folders")
    page.go_back()
    expect_same_place()
    page.reload()
    expect_same_place()
    page.go_forward()
    expect(page.locator("h1")).to_have_text("Folders")
    page.go_back()
    expect_same_place()


def test_back_and_reload_restore_the_view_of_the_map(visitor, site):
    page = visitor.open(site)
    visitor.zoom(visitor.box(".stage").centre, 1.4)
    entry = node(site.nodes()[0])
    zoomed = visitor.box(entry)
    visitor.choose("#tab-albums")
    page.go_back()
    assert visitor.box(entry) == pytest.approx(zoomed, abs=1)
    page.reload()
    assert visitor.box(entry) == pytest.approx(zoomed, abs=1)


def test_stale_links_get_a_helpful_page(visitor, site):
    page = visitor.open(site)
    gone = "0123456789abcdef"
    for route in [
        "map/g99999",
        f"photo/{gone}",
        "photo/%",
        f"album/a{gone}",
        "trip/t",
        "folders/Gone",
        "group/constructor",
        "what",
    ]:
        page.evaluate("route => { location.hash = route }", f"#/{route}")
        expect(page.get_by_role("heading", name="This link leads nowhere now")).to_be_visible()
        visitor.choose(page.get_by_role("link", name="Open the map"))
        expect(page.locator("[data-node]").first).to_be_visible()


def test_a_data_file_that_fails_gets_a_helpful_page_and_reloading_mends_it(visitor, project):
    project.add_many(3)
    site = Site(project)
    shutil.move(site.folder / "data", project.root / "data")
    page = visitor.open(site, "#/albums")
    expect(page.get_by_role("heading", name="Part of the site did not load")).to_be_visible()
    assert all("Failed to load resource" in fault for fault in visitor.faults)
    shutil.move(project.root / "data", site.folder / "data")
    page.get_by_role("button", name="Reload").click()
    expect(page.locator(".cover")).to_have_count(1)
    visitor.faults.clear()


def test_without_javascript_there_is_a_message(arrive, way, site):
    visitor = arrive(*way, java_script_enabled=False)
    visitor.settle = lambda: visitor.page
    page = visitor.open(site)
    assert page.locator("main h1").inner_text() == "This site needs JavaScript"
    assert not page.locator(".tabs").is_visible()
