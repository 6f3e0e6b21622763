"""Someone looking at a site, with a mouse or with fingers."""

import re
from math import log2
from typing import NamedTuple
from urllib.parse import quote

from playwright.sync_api import expect

LAPTOP = {"viewport": {"width": 1440, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {**PHONE, "viewport": {"width": 667, "height": 375}}
TABLET = {**PHONE, "viewport": {"width": 820, "height": 1180}}


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self):
        return self.right - self.left

    @property
    def height(self):
        return self.bottom - self.top

    @property
    def centre(self):
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def meets(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > 0 and min(self.bottom, other.bottom) > max(self.top, other.top)

    def holds(self, other):
        before = self.left <= other.left + 1 and self.top <= other.top + 1
        return before and self.right >= other.right - 1 and self.bottom >= other.bottom - 1


class Visitor:
    """Keeps a list of faults: errors on the console, and requests that leave the site."""

    def __init__(self, page, address_of, touch):
        self.page, self.touch, self.faults = page, touch, []
        self.window = Box(0, 0, page.viewport_size["width"], page.viewport_size["height"])
        self._address_of, self._base = address_of, None
        self._fingers = page.context.new_cdp_session(page)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        page.on("request", self._check_request)

    def _check_request(self, request):
        if not request.url.startswith((self._base, "data:")):
            self.faults.append(f"outside request: {request.url}")

    def open(self, site, route=""):
        """Arrive as from a bookmark."""
        self._base = self._address_of(site.folder) + "/"
        self.page.goto("about:blank")
        self.page.goto(f"{self._base}index.html{quote(route, '#/?=&')}")
        return self.settle()

    def settle(self):
        """Wait for the route to be shown, and for everything to come to rest."""
        self.page.evaluate(
            """async () => {
                const busy = () => document.querySelector(".waiting, .flying, .moving")
                    || document.getAnimations().some(({ playState }) => playState === "running");
                do await new Promise(requestAnimationFrame); while (busy());
            }"""
        )
        return self.page

    def choose(self, target):
        locator = self.page.locator(target) if isinstance(target, str) else target
        (locator.tap if self.touch else locator.click)()
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def is_at(self, route):
        expect(self.page).to_have_url(re.compile(re.escape(quote(route, "#/?=&")) + "$"))
        self.settle()

    def values(self, attribute, within="main"):
        found = self.page.locator(f"{within} [{attribute}]:not(use)")
        return found.evaluate_all("(all, name) => all.map(e => e.getAttribute(name))", attribute)

    def focused(self, attribute):
        return self.page.evaluate("name => document.activeElement.getAttribute(name)", attribute)

    def boxes(self, selector):
        sides = """all => all.map(e => e.getBoundingClientRect())
                            .map(box => [box.left, box.top, box.right, box.bottom])"""
        return [Box(*box) for box in self.page.locator(selector).evaluate_all(sides)]

    def box(self, selector):
        self.page.wait_for_selector(selector)
        [box] = self.boxes(selector)
        return box

    def scroll_to(self, y):
        self.page.evaluate("y => scrollTo(0, y)", y)
        self.settle()

    def drag(self, start, by):
        end = (start[0] + by[0], start[1] + by[1])
        if self.touch:
            self._stroke([(start, end)])
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=6)
            self.page.mouse.up()
        self.settle()

    def zoom(self, point, factor):
        """Pinch, or turn the wheel."""
        x, y = point
        if self.touch:
            near, far = (15, 15 * factor) if factor > 1 else (15 / factor, 15)
            self._stroke([((x, y + side * near), (x, y + side * far)) for side in (-1, 1)])
        else:
            self.page.mouse.move(x, y)
            self.page.mouse.wheel(0, -500 * log2(factor))
        self.settle()

    def peek_at(self, selector):
        """Point at something, or hold a finger on it."""
        if self.touch:
            self._touch("touchStart", [self.box(selector).centre])
            self.page.wait_for_selector(".peek")
            self._touch("touchEnd", [])
        else:
            self.page.mouse.move(*self.box(selector).centre)
            self.page.wait_for_selector(".peek")
        self.settle()

    def _stroke(self, paths, steps=6):
        self._touch("touchStart", [start for start, _ in paths])
        for share in (step / steps for step in range(1, steps + 1)):
            between = [[a + (b - a) * share for a, b in zip(*path, strict=True)] for path in paths]
            self._touch("touchMove", between)
        self._touch("touchEnd", [])

    def _touch(self, kind, points):
        fingers = [{"x": x, "y": y, "id": id} for id, (x, y) in enumerate(points)]
        self._fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})


def node(entry):
    return f'[data-node="{entry["id"]}"]'


def tile(photo):
    return f'main [data-photo="{photo}"]'
