"""Walk the main path from a disk in Firefox, with its strict file policy, and in WebKitGTK.

Needs `firefox-esr` or `firefox` with `geckodriver`, and `WebKitWebDriver`, on PATH. Without a
screen, run it as `xvfb-run -a python -m tests.browser.other_browsers`.
"""

import argparse
import shutil
import tempfile
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.project import Project, exif_taken

NOTE_ERRORS = """
window.errors = [];
addEventListener("error", event => errors.push(event.message ?? event.target.src), true);
addEventListener("unhandledrejection", event => errors.push(`${event.reason}`));
addEventListener("securitypolicyviolation", event => errors.push(event.violatedDirective));
"""
IS_AT_REST = """
return !document.body.classList.contains("waiting") && document.getAnimations().length === 0;
"""
IS_DRAWN = "return [...document.querySelectorAll(arguments[0])].some(image => image.naturalWidth)"
CAN_FETCH = "fetch('site/index.html').then(() => true, () => false).then(arguments[0])"


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    if found is None:
        raise SystemExit(f"{' or '.join(names)} is not on PATH.")
    return found


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    # geckodriver turns this off, and a site that no visitor could open would pass.
    options.set_preference("security.fileuri.strict_origin_policy", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


def webkit():
    service = webdriver.WebKitGTKService(program("WebKitWebDriver"))
    return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


BROWSERS = {"firefox": firefox, "webkit": webkit}


class Visitor:
    def __init__(self, driver):
        self.driver = driver
        self._wait = WebDriverWait(driver, 60, 0.1, [StaleElementReferenceException])

    def until(self, description, condition):
        return self._wait.until(lambda _: condition(), f"Waited in vain for {description}")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def arrives(self, route, images):
        self.until(route, lambda: f"#/{route}" in self.driver.current_url)
        self.until("the page to rest", lambda: self.driver.execute_script(IS_AT_REST))
        self.until(f"images at {route}", lambda: self.driver.execute_script(IS_DRAWN, images))

    def follows(self, selector):
        """Click the first such link, and wait for the images of the page that it leads to."""
        link = self.until(selector, lambda: self.all(selector))[0]
        route = link.get_attribute("href").partition("#/")[2]
        link.click()
        self.arrives(route, "#slides img" if route.startswith("photo/") else "main img")

    def presses(self, key):
        before = self.driver.current_url
        webdriver.ActionChains(self.driver).send_keys(key).perform()
        self.until("the key to act", lambda: self.driver.current_url != before)


def walk(driver, site):
    visitor = Visitor(driver)
    driver.set_window_size(1440, 900)
    # The site's own security policy would refuse `fetch`, whatever the browser's.
    driver.get((site.parent / "blank.html").as_uri())
    assert not driver.execute_async_script(CAN_FETCH), "Lax file policy"

    driver.get(f"{(site / 'index.html').as_uri()}#/map")
    driver.execute_script(NOTE_ERRORS)
    visitor.arrives("map", "[data-node] img")
    while visitor.all("[data-node].group"):
        visitor.follows("[data-node].group")
    visitor.follows("[data-node][href^='#/photo/']")
    visitor.follows(".neighbours a")
    visitor.follows(".homes a[href^='#/album/']")

    visitor.follows("#tab-albums")
    visitor.follows("a.cover[href^='#/album/']")
    visitor.follows("main [data-photo]")
    visitor.presses(Keys.ARROW_RIGHT)
    visitor.presses(Keys.ESCAPE)
    visitor.until("the lightbox to close", lambda: not visitor.all("#lightbox[open]"))
    driver.back()
    visitor.arrives("albums", "a.cover img")

    visitor.follows("#tab-folders")
    visitor.follows("a.cover")
    visitor.all("#search-words")[0].send_keys("ZURICH 2 july")
    visitor.arrives("search/ZURICH%202%20july", "main [data-photo] img")
    visitor.until("12 results", lambda: len(visitor.all("main [data-photo]")) == 12)
    visitor.follows(".actions a[href^='#/map/']")
    assert visitor.all("[data-node].matching")
    assert driver.execute_script("return errors") == []

    driver.refresh()
    visitor.arrives("map/", "[data-node].matching img")


def build_site(folder):
    project = Project(folder)
    for place, month in [("Lisbon", 3), ("Zürich", 7), ("Skye", 9)]:
        for day in range(1, 5):
            project.add_many(12, place, exif=exif_taken(f"2019:{month:02}:{day:02} 12:00:00"))
    project.build(state=folder / "state", jobs=1)
    (folder / "blank.html").write_text("<!doctype html>")
    return project.site


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=BROWSERS)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        site = build_site(Path(folder))
        for name in [options.only] if options.only else BROWSERS:
            with BROWSERS[name]() as driver:
                walk(driver, site)
                print(f"{name} {driver.capabilities['browserVersion']}: passed")


if __name__ == "__main__":
    main()
