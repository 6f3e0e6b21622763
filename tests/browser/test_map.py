import statistics
from itertools import combinations

import pytest
from playwright.sync_api import expect

from tests.browser.library import Site
from tests.browser.visitor import node


def largest_group(site):
    return max(site.nodes(), key=lambda entry: entry["count"])


def central_group(visitor, site):
    x, y = visitor.box(".stage").centre
    centres = zip(site.nodes(), (box.centre for box in visitor.boxes("[data-node]")), strict=True)
    return min(centres, key=lambda pair: abs(pair[1][0] - x) + abs(pair[1][1] - y))[0]


def assert_readable(visitor):
    boxes = visitor.boxes("[data-node]")
    sides = [max(box.width, box.height) for box in boxes]
    assert statistics.median(sides) >= (44 if visitor.touch else 80)
    assert not any(a.meets(b) for a, b in combinations(boxes, 2))
    assert visitor.page.evaluate("document.documentElement.scrollWidth") <= visitor.window.width


def test_the_first_screen_draws_the_root(visitor, site):
    page = visitor.open(site)
    expect(page.get_by_text("A map of likeness, not of places")).to_be_visible()
    assert visitor.values("data-node") == [entry["id"] for entry in site.nodes()]
    assert page.locator(".group .count").all_inner_texts() == [
        str(entry["count"]) for entry in site.nodes()
    ]
    faces = [site.photos[entry["representatives"][0]] for entry in site.nodes()]
    assert visitor.values("src", ".node") == [face["thumbnail"] for face in faces]
    stage = visitor.box(".stage")
    for box, face in zip(visitor.boxes("[data-node]"), faces, strict=True):
        assert box.width / box.height == pytest.approx(face["width"] / face["height"], rel=0.01)
        assert stage.holds(box)
    edges = page.locator(".edges:not(.lit)").get_attribute("d")
    assert edges.count("M") == len(site.graphs[site.root]["edges"])
    assert_readable(visitor)


def test_from_the_root_to_a_photo_its_neighbour_and_across_the_border(visitor, site):
    page = visitor.open(site)
    group = largest_group(site)
    visitor.choose(node(group))
    visitor.is_at(f"#/map/{group['child']}")
    entry = next(entry for entry in site.nodes(group["child"]) if not entry["child"])
    visitor.choose(node(entry))
    visitor.is_at(f"#/photo/{entry['id']}")

    near, further = (page.locator(".neighbours").nth(n).locator("a") for n in (0, 1))
    expected = site.neighbours(group["child"], entry["id"])
    expect(near).to_have_count(len(expected))
    neighbour = near.first.get_attribute("data-photo")
    assert neighbour in expected
    visitor.choose(near.first)
    visitor.is_at(f"#/photo/{neighbour}")

    expect(page.locator(".panel h2")).to_have_text(
        site.photos[neighbour]["paths"][0].split("/")[-1]
    )
    outsider = further.first.get_attribute("data-photo")
    assert outsider not in site.under(group)
    visitor.choose(further.first)
    visitor.is_at(f"#/photo/{outsider}")
    visitor.choose("#photo-close")
    visitor.is_at(f"#/map/{site.graph_of(outsider)}")


def test_representatives_show_beside_the_node_and_its_edges_light_up(visitor, site):
    page = visitor.open(site)
    placed = list(zip(visitor.boxes("[data-node]"), site.nodes(), strict=True))
    outermost = [
        pick(placed, key=lambda p: p[0][side]) for side, pick in enumerate([min, min, max, max])
    ]
    for box, entry in outermost:
        visitor.peek_at(node(entry))
        thumbnails = [site.photos[photo]["thumbnail"] for photo in entry["representatives"]]
        assert visitor.values("src", ".peek") == thumbnails
        assert visitor.window.holds(visitor.box(".peek"))
        assert not visitor.box(".peek").meets(box)
        lit = page.locator(".near").evaluate_all("all => all.map(e => e.dataset.node)")
        assert set(lit) == site.neighbours(site.root, entry["id"])
        assert page.locator(".lit").get_attribute("d").count("M") == len(lit)
    assert page.url.endswith("index.html")


def test_a_node_that_lands_under_a_still_pointer_is_not_marked(arrive, site):
    visitor = arrive()
    page = visitor.open(site)
    visitor.choose(node(largest_group(site)))
    picture = page.locator(".node:not(.stack) img").first
    picture.hover()
    expect(picture).not_to_have_css("box-shadow", "none")
    page.evaluate("location.hash = '#/albums'")
    expect(page.locator("h1")).to_have_text("Albums")
    page.go_back()
    expect(page.locator(".node:hover img")).to_have_css("box-shadow", "none")


def test_panning_and_zooming_in_and_out_through_a_group(visitor, site):
    page = visitor.open(site)
    group = central_group(visitor, site)
    before = visitor.box(node(group))
    visitor.drag(before.centre, (30, 40))
    moved = visitor.box(node(group))
    assert (moved.left - before.left, moved.top - before.top) == pytest.approx((30, 40), abs=1)
    visitor.zoom(moved.centre, 1.4)
    assert visitor.box(node(group)).width == pytest.approx(1.4 * before.width, rel=0.05)
    assert page.url.endswith("index.html")

    visitor.zoom(moved.centre, 6)
    visitor.is_at(f"#/map/{group['child']}")
    page.wait_for_timeout(400)  # Until then, the wheel is taken to be coasting.
    visitor.zoom(visitor.box(".stage").centre, 0.3)
    visitor.is_at(f"#/map/{site.root}")


def test_the_breadcrumb_the_overview_and_the_contact_sheet(visitor, site):
    group = largest_group(site)
    face = site.photos[group["representatives"][0]]["thumbnail"]
    page = visitor.open(site, f"#/map/{group['child']}")
    assert visitor.values("src", ".trail") == [face]
    expect(page.locator(".overview img")).to_have_count(len(site.nodes()))
    expect(page.locator(".overview .here")).to_have_attribute("src", face)
    visitor.choose(".overview")
    visitor.is_at(f"#/map/{site.root}")
    page.go_back()

    visitor.choose(page.get_by_role("link", name="Contact sheet"))
    expect(page.locator(".facts")).to_have_text(f"{group['count']} photos")
    assert len(visitor.values("data-photo")) > 10
    assert set(visitor.values("data-photo")) <= site.under(group)
    visitor.choose(page.get_by_role("link", name="Show on the map"))
    visitor.choose(page.get_by_role("link", name="All photos"))
    visitor.is_at(f"#/map/{site.root}")


def test_a_burst_looks_like_a_stack(visitor, site):
    stack = site.graph_of(site.id_of("Burst/frame0.jpg"))
    page = visitor.open(site, f"#/map/{site.graph_of(stack)}")
    expect(page.locator(f'.stack[data-node="{stack}"] .count')).to_have_text("9")
    visitor.choose(page.get_by_role("link", name="Stack of 9 photos"))
    visitor.is_at(f"#/map/{stack}")
    expect(page.locator("[data-node]")).to_have_count(9)
    expect(page.locator(".hint")).to_have_text("A stack: these photos are nearly the same.")


def test_two_thousand_frames_open_at_once_and_only_those_in_sight_are_drawn(visitor, time_lapse):
    visitor.open(time_lapse)
    first = set(visitor.values("data-node"))
    assert len(time_lapse.nodes()) == 1
    assert first <= set(time_lapse.photos)
    assert 30 < len(first) < 300
    assert_readable(visitor)
    visitor.drag(visitor.box(".stage").centre, (150, 300))
    assert set(visitor.values("data-node")) - first
    assert len(visitor.values("data-node")) < 300


def test_fifty_nodes_are_readable_and_fit_again_when_the_window_turns(visitor, project):
    project.add_many(50)
    page = visitor.open(Site(project, tree="paper"))
    assert len(visitor.values("data-node")) == 50
    assert_readable(visitor)
    page.set_viewport_size({"width": visitor.window.height, "height": visitor.window.width})
    visitor.settle()
    visitor.press("0")
    stage = visitor.box(".stage")
    assert all(stage.meets(box) for box in visitor.boxes("[data-node]"))


def test_representatives_fly_out_of_their_group_and_back_into_it(arrive, way, site):
    visitor = arrive(*way, reduced_motion="no-preference")
    page = visitor.open(site)
    group = largest_group(site)
    origin = visitor.box(node(group))
    carried = next(e for e in site.nodes(group["child"]) if e["id"] in group["representatives"])

    def centre_when(route, share):
        """Stop the flight at its start or its end, and see where the photo is."""
        return page.evaluate(
            """async ([route, share, photo]) => {
                location.hash = route;
                const pause = () => new Promise((resume) => setTimeout(resume));
                while (!document.querySelector(".flying")) await pause();
                const flights = document.getAnimations();
                for (const each of flights) {
                    each.currentTime = share * each.effect.getTiming().duration;
                }
                const link = document.querySelector(`.node[href$="${photo}"]`);
                const box = link.getBoundingClientRect();
                for (const each of flights) each.finish();
                return [box.x + box.width / 2, box.y + box.height / 2];
            }""",
            [route, share, carried["id"]],
        )

    assert centre_when(f"#/map/{group['child']}", 0) == pytest.approx(origin.centre, abs=2)
    visitor.settle()
    assert visitor.box(node(carried)).centre != pytest.approx(origin.centre, abs=2)
    assert centre_when(f"#/map/{site.root}", 0.999) == pytest.approx(origin.centre, abs=2)
    visitor.settle()
    expect(page.locator(".scene")).to_have_count(1)


def test_nothing_moves_for_those_who_ask_for_less_motion(visitor, site):
    page = visitor.open(site)
    page.evaluate(
        """() => {
            window.moved = 0;
            new MutationObserver(() => (window.moved += document.getAnimations().length))
                .observe(document.body, { subtree: true, attributes: true, childList: true });
        }"""
    )
    visitor.choose(node(largest_group(site)))
    visitor.choose(page.locator(".node:not(.stack)").first)
    expect(page.locator(".panel h2")).to_be_visible()
    assert page.evaluate("moved") == 0
