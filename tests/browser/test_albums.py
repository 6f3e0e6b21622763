import re
from itertools import groupby

import pytest
from playwright.sync_api import expect

from tests.browser.library import ODD_FOLDER
from tests.browser.visitor import tile


def read_through(visitor, attribute):
    """Scroll to the end. Gives each value in the order met, and the most drawn at once."""
    seen, most, y = {}, 0, 0
    while y < visitor.page.evaluate("document.documentElement.scrollHeight"):
        visitor.scroll_to(y)
        visitor.page.wait_for_function("() => !document.querySelector('.scroller[aria-busy=true]')")
        drawn = visitor.values(attribute, ".scroller")
        seen |= dict.fromkeys(drawn)
        most, y = max(most, len(drawn)), y + 1500
    return list(seen), most


def test_from_the_covers_to_an_album_to_a_photo(visitor, site):
    page = visitor.open(site)
    visitor.choose("#tab-albums")
    expect(page.locator(".year").first).to_have_text("1958")
    album = site.album_of(site.id_of("2015/Garden/DSC_10000.jpg"))
    cover = page.locator(f'a[href="#/album/{album["id"]}"]')
    expect(cover.locator("strong, small")).to_have_text(["Garden", "10 Mar 2015 · 6 photos"])
    expect(cover.locator("img")).to_have_attribute("src", site.photos[album["cover"]]["thumbnail"])
    visitor.choose(cover)
    visitor.is_at(f"#/album/{album['id']}")
    assert visitor.values("data-photo") == album["photos"]
    visitor.choose(tile(album["photos"][2]))
    visitor.is_at(f"#/photo/{album['photos'][2]}")
    expect(page.locator("#photo-position")).to_have_text("3 of 6")
    visitor.choose("#photo-close")
    visitor.choose(page.get_by_role("link", name="Next album"))
    visitor.is_at(f"#/album/{site.albums[site.albums.index(album) + 1]['id']}")


def test_every_album_is_listed_in_order_and_trips_hold_theirs(visitor, site):
    page = visitor.open(site, "#/albums")
    trips = {trip["albums"][0]: f"#/trip/{trip['id']}" for trip in site.trips}
    links = [
        link for a in site.albums for link in (trips.get(a["id"]), f"#/album/{a['id']}") if link
    ]
    assert read_through(visitor, "href")[0] == links
    expect(page.locator(".year").last).to_have_text("Undated")

    trip = site.trips[0]
    visitor.scroll_to(0)
    visitor.choose(f'a[href="#/trip/{trip["id"]}"]')
    expect(page).to_have_title(f"{trip['title']} · Our years")
    covers = [link for link in visitor.values("href") if link.startswith("#/album/")]
    assert covers == [f"#/album/{album}" for album in trip["albums"]]


def test_a_trip_shows_its_name_and_dates_whole_and_its_albums_show_their_days(visitor, site):
    trip = site.trips[0]
    page = visitor.open(site, "#/albums")
    link = f'a[href="#/trip/{trip["id"]}"]'
    expect(page.locator(link)).to_contain_text(re.compile(r"Coast11\s–\s13 Jul 2015"))
    for part in ("strong", "span:first-child"):
        assert visitor.box(f"{link} p").holds(visitor.box(f"{link} {part}"))
    visitor.choose(link)
    expect(page.locator(".cover strong")).to_have_text(["Coast"] * 3)
    expect(page.locator(".cover small")).to_have_text(
        [f"{day} Jul 2015 · 6 photos" for day in (11, 12, 13)]
    )


def test_the_scrubber_jumps_to_a_year_and_steps_by_month(visitor, site):
    page = visitor.open(site, "#/albums")
    scrubber = page.get_by_role("slider")
    visitor.choose(scrubber.get_by_text("2018"))
    expect(scrubber).to_have_attribute("aria-valuetext", "March 2018")
    expect(page.get_by_role("heading", name="2018")).to_be_in_viewport()
    assert visitor.box('.year:text("2018")').top < 80
    scrubber.press("ArrowDown")
    expect(scrubber).to_have_attribute("aria-valuetext", "July 2018")
    visitor.drag(visitor.box(".scrubber").centre, (0, 350))
    expect(page.get_by_role("heading", name="Undated")).to_be_in_viewport()
    visitor.scroll_to(0)
    expect(scrubber).to_have_attribute("aria-valuetext", "July 1958")


def test_a_contact_sheet_is_justified_and_draws_only_what_is_in_view(visitor, site):
    visitor.open(site, "#/folders/Wedding")
    sheet, boxes = visitor.box(".sheet"), visitor.boxes("[data-photo]")
    for box, id in zip(boxes, visitor.values("data-photo"), strict=True):
        photo = site.photos[id]
        assert box.width / box.height == pytest.approx(photo["width"] / photo["height"], rel=0.02)
    for _, (first, *_, last) in groupby(boxes, lambda box: box.top):
        assert (first.left, last.right) == pytest.approx((sheet.left, sheet.right), abs=1)
    assert visitor.page.evaluate("document.documentElement.scrollWidth") <= visitor.window.width

    seen, most = read_through(visitor, "data-photo")
    assert seen == [site.id_of(f"Wedding/DSC_22{shot:03}.jpg") for shot in range(200)]
    assert most < 80


def test_folders_nest_and_any_name_makes_a_working_link(visitor, site):
    page = visitor.open(site)
    visitor.choose("#tab-folders")
    visitor.choose(page.get_by_role("link", name="Scans 4 photos"))
    expect(page.locator("[data-photo]")).to_have_count(3)
    visitor.choose(".cover")
    page.reload()
    expect(page.locator("h1")).to_have_text(ODD_FOLDER.removeprefix("Scans/"))
    assert visitor.values("data-photo") == [site.id_of(f"{ODD_FOLDER}/Crème brûlée.jpg")]
    visitor.choose(page.locator(".above").get_by_role("link", name="Scans"))
    visitor.is_at("#/folders/Scans")
