"""What the owner's settings do to the page."""

import pytest
from playwright.sync_api import expect

from tests.browser.library import MARKUP, Site, add_outing


def meta(page, name):
    return page.locator(f'meta[name="{name}"], meta[property="{name}"]')


def test_by_default_the_page_is_unlisted_and_runs_only_its_own_scripts(arrive, site):
    visitor = arrive()
    page = visitor.open(site)
    assert "noindex" in meta(page, "robots").get_attribute("content")
    expect(page.locator("footer p")).to_have_text(
        ["Seven summers by the sea", "The family · CC BY 4.0"]
    )
    page.evaluate(
        """() => document.head.append(
            Object.assign(document.createElement("script"), { text: "window.ran = true" }))"""
    )
    assert page.evaluate("window.ran") is None
    assert "Content Security Policy" in visitor.faults.pop()


def test_the_owner_can_make_it_theirs(visitor, project):
    project.add_many(3)
    (project.root / "extra.css").write_text(".brand { font-size: 21px }")
    (project.root / "ours").mkdir()
    (project.root / "ours/index.html").write_text(
        '{% extends "base.html" %}{% block footer %}<p>{{ photo_count }} of ours</p>{% endblock %}'
    )
    site = Site(
        project,
        title=MARKUP,
        description=MARKUP,
        accent="#c00000",
        start="albums",
        css="extra.css",
        templates="ours",
        url="https://example.org/photos",
        indexable=True,
    )
    page = visitor.open(site)
    expect(page).to_have_title(f"Albums · {MARKUP}")
    expect(page.locator(".brand")).to_have_text(MARKUP)
    expect(page.locator(".description")).to_have_text(MARKUP)
    expect(page.locator(".brand")).to_have_css("font-size", "21px")
    expect(page.locator("html")).to_have_css("--accent", "#c00000")
    expect(page.locator("footer")).to_have_text("3 of ours")
    expect(meta(page, "robots")).to_have_count(0)
    expect(meta(page, "og:title")).to_have_attribute("content", MARKUP)
    image = meta(page, "og:image").get_attribute("content")
    assert (site.folder / image.removeprefix("https://example.org/photos/")).is_file()


def test_hidden_fields_leave_no_empty_controls(arrive, project):
    add_outing(project, "Coast", "2019:07:01", 4)
    add_outing(project, "Woods", "2020:11:01", 4)
    site = Site(project, hide=["names", "dates", "captions", "camera"])
    visitor = arrive()
    page = visitor.open(site, "#/albums")
    expect(page.locator(".cover").first).to_be_visible()
    expect(page.locator("#tab-folders")).to_be_hidden()
    expect(page.locator(".year, .scrubber")).to_have_count(0)
    expect(page.locator(".cover")).to_have_text(["4 photos"] * 2)
    visitor.choose("#search-filters")
    expect(page.locator("select")).to_have_count(0)
    visitor.choose(page.locator("[data-photo]").first)
    expect(page.locator(".homes strong")).to_have_text(["Map", "Album"])
    expect(page.locator(".panel-summary > *")).to_have_text(["Photo"])


def test_words_that_run_from_right_to_left_are_set_that_way(arrive, project):
    name = "رحلة إلى مراكش!"
    project.add(f"{name}/{name}.jpg")
    visitor = arrive("phone")
    page = visitor.open(Site(project, title=name), "#/folders")
    expect(page.locator(".brand")).to_have_css("direction", "rtl")
    expect(page.locator("h1")).to_have_css("direction", "ltr")
    expect(page.locator(".cover strong")).to_have_css("direction", "rtl")
    for link, words in [(".cover", "h1"), ("[data-photo]", ".panel h2")]:
        visitor.choose(link)
        expect(page.locator(words)).to_have_css("direction", "rtl")


def test_a_photo_in_two_folders_counts_once_in_the_whole(arrive, project):
    photo = project.add("Coast/gull.jpg")
    (project.photos / "favourite.jpg").write_bytes(photo.read_bytes())
    page = arrive().open(Site(project), "#/folders")
    expect(page.locator(".facts")).to_have_text("1 folder · 1 photo")


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize("device", ["laptop", "phone"])
def test_one_or_two_photos_make_a_working_site(arrive, project, device, count):
    project.add_many(count)
    visitor = arrive(device)
    page = visitor.open(Site(project))
    boxes = visitor.boxes("[data-node]")
    assert len(boxes) == count
    assert all(visitor.window.holds(box) and box.width > 150 for box in boxes)
    visitor.choose(page.locator("[data-node]").first)
    expect(page.locator("#photo-position")).to_have_text(f"1 of {count}")
    visitor.choose(page.locator(".homes a").nth(1))
    expect(page.locator("main [data-photo]")).to_have_count(count)


def test_a_site_whose_photos_are_all_gone_says_so(arrive, project):
    photo = project.add("only.jpg")
    project.build(jobs=1)
    photo.unlink()
    page = arrive().open(Site(project, allow_removal=True))
    expect(page.locator("h1")).to_have_text("No photos")
