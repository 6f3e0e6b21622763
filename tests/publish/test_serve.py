import http.client
import re
import subprocess
from contextlib import closing, contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from photogrove.errors import PhotogroveError
from photogrove.serve import serve
from tests.project import COMMAND, contents
from tests.publish.repository import image_name, write_site


@contextmanager
def serving(*options):
    command = [*COMMAND, "serve", "--port", "0", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            ready = next(line for line in process.stdout if "http://" in line)
            yield re.search(r"http://127\.0\.0\.1:\d+/", ready)[0]
        finally:
            process.terminate()


def get(address, path, **headers):
    with closing(http.client.HTTPConnection(urlsplit(address).netloc)) as connection:
        connection.request("GET", path, headers=headers)
        response = connection.getresponse()
        return response.status, response.getheader("Content-Type"), response.read()


def test_only_the_sites_own_files_are_served_and_only_locally(project):
    write_site(project.site, 1)
    (project.site / "README.md").write_text("private")
    (project.root / "secret.txt").write_text("private")
    (project.site / image_name(2)).symlink_to(project.root / "secret.txt")
    with serving() as address:
        assert get(address, "/?a=b") == (200, "text/html; charset=utf-8", b"<p>(1,)")
        assert get(address, f"/{image_name(1)}") == (200, "image/jpeg", b"photo 1\r\n")
        for path in ("README.md", "../secret.txt", "%2e%2e/secret.txt", "images/", image_name(2)):
            assert get(address, f"/{path}")[0] == 404
        assert get(address, "/", Host="localhost:1234")[0] == 200
        assert get(address, "/", Host="localhost.example.org")[0] == 403
        with pytest.raises(PhotogroveError, match="choose another --port"):
            serve(project.site, port=urlsplit(address).port, rebuild=None, on_ready=pytest.fail)


def test_a_folder_that_is_no_site_is_refused(project):
    with pytest.raises(PhotogroveError, match="not a photogrove site"):
        serve(project.photos, port=0, rebuild=None, on_ready=pytest.fail)


def test_the_open_page_follows_photos_and_settings(project, browser):
    project.add_many(3)
    settings = project.root / "photogrove.toml"
    settings.write_text('photos = ["photos"]\ntitle = "Before"\njobs = 1\n')
    problems = []
    with serving("--watch") as address, browser.new_page() as page:
        page.on("console", lambda line: "Content Security" in line.text and problems.append(line))
        page.goto(address)
        expect(page.locator("[data-node]")).to_have_count(3, timeout=60_000)
        project.add("new.jpg")
        expect(page.locator("[data-node]")).to_have_count(4, timeout=60_000)
        settings.write_text(settings.read_text().replace("Before", "After"))
        expect(page).to_have_title(re.compile("After"), timeout=60_000)
    assert problems == []
    assert not any(b"photogrove-watch" in data for data in contents(project.site).values())
