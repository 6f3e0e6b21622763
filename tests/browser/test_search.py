from playwright.sync_api import expect

from tests.browser.library import ODD_FOLDER
from tests.browser.visitor import node


def expect_results(visitor, photos):
    count = f"{len(photos)} photo" + "s" * (len(photos) != 1)
    expect(visitor.page.locator(".facts")).to_have_text(count)
    visitor.settle()
    assert set(visitor.values("data-photo")) == photos


def taken_in(site, *prefixes):
    return site.where(lambda photo: (photo["taken"] or "").startswith(prefixes))


def test_search_as_you_type_over_every_published_field(visitor, site):
    page = visitor.open(site)
    dessert = {site.id_of(f"{ODD_FOLDER}/Crème brûlée.jpg")}
    harbour = {site.id_of("Scans/harbour.jpg")}
    field = page.get_by_role("searchbox")
    visitor.choose(field)
    field.press_sequentially("july 2019")
    visitor.is_at("#/search/july 2019")
    expect_results(visitor, taken_in(site, "2019-07"))
    for words, photos in [
        ("CREME", dessert),
        ("boats pier", harbour),
        ("lighth", dessert),
        ("shipwreck?", set()),
        ("bessa", dessert),
        ("woods 2016", taken_in(site, "2016-11")),
        ("A 12 harb", harbour),
    ]:
        field.fill(words)
        expect(page.locator("h1")).to_have_text(f"“{words}”")
        expect_results(visitor, photos)
    expect(field).to_be_focused()
    page.go_back()
    expect(page.locator("[data-node]").first).to_be_visible()
    expect(field).to_have_value("")


def test_filters_by_date_rating_and_colour(visitor, site):
    page = visitor.open(site)
    visitor.choose("#search-filters")
    for label, choice in {
        "From year": "2016",
        "From month": "11",
        "To year": "2017",
        "To month": "03",
    }.items():
        page.get_by_label(label).select_option(choice)
        visitor.settle()
    expect_results(visitor, taken_in(site, "2016-11", "2017-03"))
    page.reload()
    expect_results(visitor, taken_in(site, "2016-11", "2017-03"))

    visitor.choose(page.get_by_role("link", name="Clear filters"))
    visitor.choose(page.get_by_role("button", name="At least 3 stars"))
    expect_results(visitor, {site.id_of(f"{ODD_FOLDER}/Crème brûlée.jpg")})
    expect(page.get_by_role("button", name="At least 3 stars")).to_be_focused()
    visitor.choose(page.get_by_role("button", name="At least 3 stars"))

    page.get_by_role("searchbox").fill("postbox")
    visitor.is_at("#/search/postbox")
    visitor.choose(page.get_by_role("button", name="blue"))
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    visitor.choose(page.get_by_role("button", name="red"))
    expect_results(visitor, {site.id_of("Scans/postbox.jpg")})


def test_the_map_counts_matches_and_dims_the_rest(visitor, site):
    page = visitor.open(site, "#/search/march 2017")
    found = taken_in(site, "2017-03")
    visitor.choose(page.get_by_role("link", name="Show on the map"))
    expect(page.locator(".matches")).to_contain_text("6 matches here")
    hits = [(entry, site.under(entry) & found) for entry in site.nodes()]
    assert page.locator(".matching .count").all_inner_texts() == [
        f"{len(photos)} of {entry['count']}" for entry, photos in hits if photos
    ]
    expect(page.locator(".dimmed")).to_have_count(sum(not photos for _, photos in hits))

    group, photos = next(hit for hit in hits if hit[1])
    visitor.choose(node(group))
    page.reload()
    expect(page.locator(".matching")).to_have_count(len(photos))
    expect(page.get_by_role("searchbox")).to_have_value("march 2017")
    page.get_by_role("searchbox").fill("shipwreck")
    expect(page.locator(".matches")).to_contain_text("0 matches here")
    visitor.choose(page.get_by_role("link", name="Clear the search"))
    visitor.is_at(f"#/map/{group['child']}")
    expect(page.locator(".dimmed")).to_have_count(0)


def test_the_map_names_its_filters_and_an_address_may_hold_any_date(visitor, site):
    page = visitor.open(site, "#/map?from=1900-07&to=2020-13&rating=3")
    expect(page.locator(".matches span")).to_have_text("3+ stars · from Jul 1900")
    visitor.choose(page.get_by_role("link", name="All results"))
    expect(page.get_by_label("From year")).to_have_value("1900")
    expect_results(visitor, {site.id_of(f"{ODD_FOLDER}/Crème brûlée.jpg")})
