"""Make the README's pictures from sample_site/ and the sample photos: `make pictures`."""

import shutil
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image
from playwright.sync_api import Page, sync_playwright

from benchmarks.similarity import describe
from photogrove.describe.descriptor import load_descriptor

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
SUBJECTS = ["yellow", "cliff"]
DESCRIPTORS = ("visual", "semantic")
NEAREST = 3

STYLE = """
body { margin: 0; padding: 16px; width: fit-content; background: #f8f7f3; color: #1c1b19;
       font: 600 17px "Instrument Sans"; }
th { padding: 0 0 6px 28px; text-align: left; font-weight: inherit; }
td { padding: 0 0 0 28px; white-space: nowrap; }
:is(th, td):first-child { padding-left: 0; }
img { width: 148px; height: 100px; margin: 0 2px; border-radius: 5px; object-fit: cover; }
"""


def comparison() -> str:
    """One framing of each sample photograph, so that no photo's nearest is its own crop."""
    files = sorted((ROOT / "tests/sample_photos").rglob("*-1.jpg"))
    spaces = describe(files, [load_descriptor(name) for name in DESCRIPTORS])
    rows = ["<th>This photo<th>Nearest by look (default)<th>Nearest by subject (semantic)"]
    for subject in SUBJECTS:
        row = [file.stem for file in files].index(f"{subject}-1")
        orders = (np.linalg.norm(space - space[row], axis=1).argsort() for space in spaces)
        cells = [[row], *(order[1 : 1 + NEAREST] for order in orders)]
        images = ("".join(f'<img src="{files[at].as_uri()}">' for at in cell) for cell in cells)
        rows.append("<td>" + "<td>".join(images))
    font = (ROOT / "static/vendor/instrument-sans/font.css").read_text("utf-8")
    return f"<!doctype html><style>{font}{STYLE}</style><table><tr>{'<tr>'.join(rows)}</table>"


def save(page: Page, selector: str, name: str) -> None:
    page.wait_for_timeout(1000)
    shot = page.screenshot() if selector == "window" else page.locator(selector).screenshot()
    Image.open(BytesIO(shot)).save(HERE / f"{name}.webp", quality=82)


def main() -> None:
    site = (ROOT / "sample_site/index.html").as_uri()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for name, scheme in [("map", "dark"), ("albums", "light")]:
            page = browser.new_page(viewport={"width": 1440, "height": 900}, color_scheme=scheme)
            page.goto(f"{site}#/{name}")
            save(page, "window", name)
        page.goto(HERE.as_uri())  # only a page on the disk may show files from it
        page.set_content(comparison())
        save(page, "body", "semantic")


if __name__ == "__main__":
    main()
