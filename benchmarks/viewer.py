"""The site's budgets in Chromium: bytes of a first screen, delays, frames and memory."""

import argparse
import random
import shutil
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.generated import small_library
from benchmarks.timing import JOBS, WORKSPACE, build_with_photogrove, print_table
from tests.site.handmade import make_content, write_site

PROBES = Path(__file__).with_name("viewer_probes.js")
QUERIES = ["img", "img_00004", "2001", "january 2001", "roll 3", "jpg", "nothing like it", "0"]
PHOTO = "#lightbox[open] .neighbours a"
COVER = "a.cover"
NODE = "[data-node]"


@contextmanager
def visit(browser: Browser, site: Path, route: str, ready: str) -> Iterator[tuple[Page, list[str]]]:
    """A first visit, with the address of everything that it requests."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    requests: list[str] = []
    page.on("request", lambda request: requests.append(request.url))
    page.add_init_script(path=PROBES)
    page.goto(f"{(site / 'index.html').resolve().as_uri()}#/{route}")
    page.wait_for_selector(ready, state="attached")
    known = 0
    while known < (known := len(requests)):
        page.wait_for_timeout(1000)
    yield page, requests
    page.close()


def kilobytes(browser: Browser, site: Path, route: str, ready: str) -> float:
    """Uncompressed, and all but the images."""
    with visit(browser, site, route, ready) as (_, requests):
        files = [Path(url2pathname(urlparse(url).path)) for url in requests if url[:5] == "file:"]
    return sum(file.stat().st_size for file in files if file.parts[-3] != "images") / 1000


def some_photos(browser: Browser, site: Path) -> list[str]:
    with visit(browser, site, "group/g0", "[data-photo]") as (page, _):
        return [page.evaluate("share => probes.photoAt(share)", share) for share in (0, 0.4, 0.8)]


def click_delays(browser: Browser, site: Path) -> list[float]:
    """No pointer hovers first, so nothing is preloaded."""
    with visit(browser, site, "map", NODE) as (page, _):
        chance = random.Random(0)
        return [page.evaluate("pick => probes.openGroup(pick)", chance.random()) for _ in range(20)]


def search_delays(browser: Browser, site: Path) -> list[float]:
    """The first is typed at the moment of focus, so it waits for all the text to load."""
    with visit(browser, site, "map", NODE) as (page, _):
        return [page.evaluate("words => probes.search(words)", words) for words in QUERIES]


def longest_frame(browser: Browser, site: Path, route: str, ready: str) -> float:
    with visit(browser, site, route, ready) as (page, _):
        page.mouse.move(720, 450)
        page.evaluate("probes.watchFrames()")
        if route == "map":
            page.mouse.down()
            for x, y in [(300, 250), (1100, 650), (720, 450)]:
                page.mouse.move(x, y, steps=30)
            page.mouse.up()
        else:
            for _ in range(90):
                page.mouse.wheel(0, 100)
        return page.evaluate("probes.longestFrame()")


def memory(browser: Browser, site: Path) -> list[str]:
    """Megabytes of heap and thousands of DOM nodes, with the caches full and 200 moves later."""
    readings, chance = [], random.Random(0)
    with visit(browser, site, "map", NODE) as (page, _):
        session = page.context.new_cdp_session(page)
        for _ in range(2):
            page.evaluate("picks => probes.wander(picks)", [chance.random() for _ in range(200)])
            for _ in range(2):  # The first frees the objects that kept nodes alive.
                session.send("HeapProfiler.collectGarbage")
            heap = session.send("Runtime.getHeapUsage")["usedSize"]
            readings.append((heap / 1e6, session.send("Memory.getDOMCounters")["nodes"] / 1e3))
    return [f"{before:.1f} → {after:.1f}" for before, after in zip(*readings, strict=True)]


def measure(browser: Browser, site: Path) -> dict[str, str]:
    links = [f"photo/{photo}" for photo in some_photos(browser, site)]
    clicks, (first_search, *searches) = click_delays(browser, site), search_delays(browser, site)
    figures = {
        "map, kB before images": kilobytes(browser, site, "map", NODE),
        "albums, kB before images": kilobytes(browser, site, "albums", COVER),
        "photo link, kB before images": max(kilobytes(browser, site, at, PHOTO) for at in links),
        "click to next graph, median ms": statistics.median(clicks),
        "click to next graph, longest ms": max(clicks),
        "first search, ms": first_search,
        "later searches, median ms": statistics.median(searches),
        "later searches, longest ms": max(searches),
        "panning, longest frame ms": longest_frame(browser, site, "map", NODE),
        "scrolling albums, longest frame ms": longest_frame(browser, site, "albums", COVER),
        "scrolling photos, longest frame ms": longest_frame(
            browser, site, "search/", "[data-photo]"
        ),
    }
    heap, nodes = memory(browser, site)
    return {name: f"{figure:.0f}" for name, figure in figures.items()} | {
        "heap over 200 moves, MB": heap,
        "DOM nodes over 200 moves, thousands": nodes,
    }


def built_site(photos: Path) -> Path:
    """Kept between runs, and brought up to date."""
    output = WORKSPACE / f"viewer-{photos.resolve().name}"
    build_with_photogrove(photos, output, JOBS)
    return output / "site"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photos", type=Path, nargs="*", help="default: 1,000 and 100,000 generated")
    parser.add_argument("--made-up", type=int, metavar="N", help="a site of N, without images")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work, sync_playwright() as playwright:
        sites = {photos.name: built_site(photos) for photos in options.photos}
        if options.made_up:
            sites[f"{options.made_up:,} made up"] = write_site(
                make_content(options.made_up), Path(work)
            )
        sites = sites or {f"{n:,}": built_site(small_library(n)) for n in (1_000, 100_000)}
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        columns = [measure(browser, site) for site in sites.values()]
    print_table(["photos", *sites], ([name, *(c[name] for c in columns)] for name in columns[0]))


if __name__ == "__main__":
    main()
