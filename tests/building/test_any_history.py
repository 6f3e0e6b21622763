"""After any adds, deletes, edits, copies and moves, the site is exactly the folder's photos."""

import random
import re
import shutil
from collections import defaultdict

import pytest

from tests.project import contents, id_of


def change_something(project, chance):
    files = sorted(project.photos.rglob("*.jpg"))
    fresh = f"{chance.choice('abc')}/{chance.randrange(10**6)}.jpg"
    action = chance.choice(["add", "add", "delete", "edit", "copy", "move", "swap"])
    if action == "add" or len(files) < 3:
        project.add_many(chance.randint(1, 6), chance.choice("abc"), size=(420, 60))
        return
    file, other = chance.sample(files, 2)
    (project.photos / fresh).parent.mkdir(exist_ok=True)
    if action == "delete":
        file.unlink()
    elif action == "edit":
        project.add(file)
    elif action == "copy":
        shutil.copy(file, project.photos / fresh)
    elif action == "move":
        file.rename(project.photos / fresh)
    else:
        data = file.read_bytes()
        file.write_bytes(other.read_bytes())
        other.write_bytes(data)


def reachable_scripts(files):
    """A data file is referred to by the hash in its name."""
    by_hash = {re.findall(r"[0-9a-f]{10,}", n)[-1]: n for n in files if n.startswith("data/")}
    reached, waiting = set(), ["index.html"]
    while waiting:
        named = re.findall(r"[0-9a-f]{10,}", files[waiting.pop()].decode())
        new = {by_hash[word] for word in named if word in by_hash} - reached
        reached |= new
        waiting += new
    return reached


@pytest.mark.parametrize("seed", range(3))
def test_the_site_follows_the_folder(project, browser, seed):
    chance, page = random.Random(seed), browser.new_page()
    failures = []
    page.on("requestfailed", lambda r: "NOT_FOUND" in r.failure and failures.append(r.url))
    project.add_many(10)
    for _ in range(8):
        for _ in range(chance.randint(1, 5)):
            change_something(project, chance)

        report = project.build(branching=3, leaf_size=4)

        expected = defaultdict(list)
        for path in sorted(contents(project.photos)):
            expected[id_of(project.photos / path)].append(path)
        export, files = project.export(), contents(project.site)
        photos = export["photos"]
        drawn = [n["id"] for g in export["graphs"].values() for n in g["nodes"] if not n["child"]]
        assert {photo["id"]: photo["paths"] for photo in photos} == expected
        assert sorted(drawn) == sorted(expected)
        assert sorted(p for album in export["albums"] for p in album["photos"]) == sorted(expected)
        images = {photo[kind] for photo in photos for kind in ("preview", "thumbnail")}
        assert {name for name in files if name.startswith("images/")} == images
        assert {name for name in files if name.startswith("data/")} == reachable_scripts(files)

        page.goto("about:blank")
        photo = chance.choice(sorted(expected))
        page.goto(f"{report.url}#/photo/{photo}")
        page.wait_for_selector(f"img[src*='{photo}']")
        assert failures == []
    page.close()
