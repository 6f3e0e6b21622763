"""The keyboard, and what axe-core makes of each view."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.library import ODD_FOLDER
from tests.browser.visitor import node

AXE = Path(__file__).with_name("vendor") / "axe.min.js"
AUDIT = """async () => {
    const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
    return violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .flatMap(({ id, nodes }) => nodes.map((node) => [id, node.html, node.failureSummary]));
}"""


def test_the_map_by_keyboard(visitor, site):
    page = visitor.open(site)
    visitor.press("ArrowRight")
    start = visitor.box(":focus")
    visitor.press("ArrowRight")
    assert visitor.box(":focus").centre[0] > start.centre[0]
    above = visitor.box(":focus")
    visitor.press("ArrowDown")
    assert visitor.box(":focus").centre[1] > above.centre[1]
    expect(page.locator(":focus")).to_have_css("outline-style", "solid")
    group = next(entry for entry in site.nodes() if entry["id"] == visitor.focused("data-node"))
    expect(page.locator(".peek img")).to_have_count(len(group["representatives"]))

    visitor.press("Enter")
    visitor.is_at(f"#/map/{group['child']}")
    assert visitor.focused("data-node") in [entry["id"] for entry in site.nodes(group["child"])]
    visitor.press("Escape")
    expect(page.locator(node(group))).to_be_focused()
    fitted = visitor.box(node(group))
    visitor.press("+")
    assert visitor.box(node(group)).width > fitted.width
    visitor.press("0")
    assert visitor.box(node(group)) == pytest.approx(fitted, abs=1)
    visitor.press("c")
    expect(page.locator("h1")).to_have_text("All photos")


def test_sheets_search_and_help_by_keyboard(visitor, site):
    page = visitor.open(site)
    visitor.press("?")
    expect(page.get_by_role("dialog", name="Our years")).to_contain_text("Slideshow")
    expect(page.get_by_role("heading", name="By touch")).to_have_count(int(visitor.touch))
    visitor.press("Escape", "a")
    visitor.is_at("#/albums")
    visitor.press("/", *"wedd", "Enter", "ArrowRight", "ArrowRight")
    assert visitor.focused("data-position") == "1"
    visitor.press(*["ArrowDown"] * 12)
    assert int(visitor.focused("data-position")) > 24
    expect(page.locator(":focus")).to_be_in_viewport(ratio=0.99)
    photo = visitor.focused("data-photo")
    visitor.press("Enter", "Tab")
    visitor.is_at(f"#/photo/{photo}")
    expect(page.locator("#photo-close")).to_be_focused()
    visitor.press("Enter")
    expect(page.locator(f'main [data-photo="{photo}"]')).to_be_focused()


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_axe_finds_nothing_serious(arrive, site, device, scheme):
    visitor = arrive(device, color_scheme=scheme)
    page = visitor.open(site)
    page.evaluate(AXE.read_text("utf-8"))
    stack = site.graph_of(site.id_of("Burst/frame0.jpg"))
    for route, *keys in [
        ("map", "ArrowRight"),
        (f"map/{site.graph_of(stack)}",),
        ("map?words=coast",),
        (f"group/{stack}",),
        ("albums",),
        (f"trip/{site.trips[0]['id']}",),
        (f"album/{site.trips[0]['albums'][1]}",),
        ("folders/Scans",),
        ("search/scans?from=1958&rating=2",),
        (f"photo/{site.id_of('Scans/harbour.jpg')}",),
        (f"photo/{site.id_of(f'{ODD_FOLDER}/Crème brûlée.jpg')}", *["i"] * visitor.touch),
        ("nowhere",),
        ("nowhere", "?"),
    ]:
        page.evaluate("route => { location.hash = route }", f"#/{route}")
        visitor.settle()
        visitor.press(*keys)
        assert page.evaluate(AUDIT) == [], route
