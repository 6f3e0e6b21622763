import pytest
from playwright.sync_api import expect

from tests.browser.library import MARKUP, ODD_FOLDER, Site
from tests.browser.visitor import tile

DESSERT = f"{ODD_FOLDER}/Crème brûlée.jpg"
SHOWN = '.pswp__item[aria-hidden="false"] img.pswp__img:not(.pswp__img--placeholder)'


def wedding(site, shot):
    return site.id_of(f"Wedding/DSC_22{shot:03}.jpg")


def test_stepping_by_swipe_and_key_keeps_the_address_and_the_sheet_in_step(visitor, site):
    page = visitor.open(site, "#/folders/Wedding")
    visitor.choose(tile(wedding(site, 0)))
    visitor.drag(visitor.box(SHOWN).centre, (-190 if visitor.touch else -700, 0))
    visitor.is_at(f"#/photo/{wedding(site, 1)}")
    for _ in range(41):
        page.keyboard.press("ArrowRight")
    visitor.press("ArrowLeft")
    visitor.is_at(f"#/photo/{wedding(site, 41)}")
    expect(page.locator(SHOWN)).to_have_attribute("src", site.photos[wedding(site, 41)]["preview"])
    following = site.photos[wedding(site, 42)]["preview"]
    expect(page.locator(f'.pswp__item img[src="{following}"]').first).to_be_attached()

    page.reload()
    expect(page.locator("#photo-position")).to_have_text("42 of 200")
    visitor.press("Escape")
    visitor.is_at("#/folders/Wedding")
    expect(page.locator(tile(wedding(site, 41)))).to_be_in_viewport()
    expect(page.locator(tile(wedding(site, 41)))).to_be_focused()


def test_details_are_shown_as_text_and_the_photo_zooms(visitor, site):
    page = visitor.open(site, f"#/photo/{site.id_of(DESSERT)}")
    expect(page.locator(".caption")).to_have_text(MARKUP)
    expect(page.locator(SHOWN)).to_have_attribute("alt", MARKUP)
    fitted = visitor.box(SHOWN)
    assert visitor.window.holds(fitted)
    assert not fitted.meets(visitor.box(".panel"))
    if visitor.touch:
        visitor.zoom(fitted.centre, 6)
        visitor.choose("#photo-details")
    else:
        visitor.choose(SHOWN)
    assert visitor.box(SHOWN).width > 2 * fitted.width
    for text in ["3 February 2022, 14:15", "Bessa R", "900 × 600"]:
        expect(page.locator(".panel").get_by_text(text)).to_be_visible()
    expect(page.get_by_role("img", name="4 stars")).to_be_visible()
    visitor.choose(page.get_by_role("link", name="lighthouse"))
    visitor.is_at("#/search/lighthouse")


def test_a_scan_shows_its_credit_and_no_more_of_a_date_than_is_known(visitor, site):
    page = visitor.open(site, f"#/photo/{site.id_of('Scans/harbour.jpg')}")
    summary = page.locator(".panel-summary > *")
    expect(summary).to_have_text(["Harbour", "July 1958", "Boats, from the pier", "Town archive"])
    expect(summary.last).to_be_in_viewport()
    expect(page.locator(".details")).to_contain_text("A 12")
    assert not visitor.box(SHOWN).meets(visitor.box(".panel"))
    visitor.open(site, f"#/photo/{site.id_of('Scans/market.jpg')}")
    expect(summary).to_have_text(["Market day", "1961"])


def test_a_phone_shows_a_long_title_whole_unfolds_at_a_tap_and_closes_at_a_swipe(arrive, project):
    project.add("The harbour at dawn, seen from the end of the pier.jpg", (600, 900))
    site = Site(project)
    visitor = arrive("phone")
    page = visitor.open(site, f"#/photo/{next(iter(site.photos))}")
    title = page.locator(".panel h2")
    assert title.evaluate("e => e.scrollWidth <= e.clientWidth && e.scrollHeight <= e.clientHeight")
    assert not visitor.box(SHOWN).meets(visitor.box(".panel"))
    visitor.choose(title)
    expect(page.locator(".details")).to_be_visible()
    visitor.drag(visitor.box(SHOWN).centre, (0, 400))
    expect(page.locator("#lightbox")).to_be_hidden()


def test_one_click_leads_to_the_photo_on_the_map_in_its_album_and_in_its_folder(visitor, site):
    photo = wedding(site, 150)
    page = visitor.open(site, f"#/photo/{photo}")
    for name, route in [
        ("Map", f"#/map/{site.graph_of(photo)}"),
        ("Album", f"#/album/{site.album_of(photo)['id']}"),
        ("Folder", "#/folders/Wedding"),
    ]:
        visitor.choose(page.locator(".homes a", has=page.get_by_text(name, exact=True)))
        visitor.is_at(route)
        expect(page.locator(".found")).to_have_attribute("href", f"#/photo/{photo}")
        expect(page.locator(".found")).to_be_in_viewport()
        visitor.choose(".found")


def test_slideshow_full_screen_link_and_saving(visitor, site):
    visitor.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    photo = wedding(site, 0)
    page = visitor.open(site, f"#/photo/{photo}")
    visitor.choose("#photo-copy")
    expect(page.get_by_text("Link copied")).to_be_visible()
    assert page.evaluate("navigator.clipboard.readText()") == page.url

    preview = site.photos[photo]["preview"]
    if page.url.startswith("http"):
        with page.expect_download() as download:
            visitor.choose("#photo-save")
        assert download.value.suggested_filename == "DSC_22000.jpg"
        assert download.value.path().read_bytes() == (site.folder / preview).read_bytes()
    else:  # A page on a disk may not start a download.
        with page.context.expect_page() as tab:
            page.locator("#photo-save").click()
        expect(tab.value).to_have_url((site.folder / preview).as_uri())
        tab.value.close()

    visitor.choose("#photo-fullscreen")
    expect(page.locator(":fullscreen")).to_have_count(1)
    visitor.choose("#photo-slideshow")
    expect(page.locator(".panel")).to_be_hidden()
    visitor.is_at(f"#/photo/{wedding(site, 1)}")
    visitor.press("s")
    expect(page.locator(".panel")).to_be_visible()
    visitor.choose("#photo-close")
    expect(page.locator(":fullscreen")).to_have_count(0)


@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_going_back_while_it_is_still_opening_leaves_the_sheet_usable(arrive, device, site):
    visitor = arrive(device, reduced_motion="no-preference")
    page = visitor.open(site, "#/folders/Wedding")
    page.locator(tile(wedding(site, 0))).click()
    page.wait_for_selector(".pswp", state="attached")
    page.go_back()
    expect(page.locator(".pswp")).to_have_count(0)
    visitor.choose(tile(wedding(site, 1)))
    expect(page.locator("#photo-position")).to_have_text("2 of 200")
    expect(page.locator(".pswp")).to_have_count(1)
