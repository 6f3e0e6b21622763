"""The README and the docs say what is so: their commands run, and their links lead somewhere."""

import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import pytest
from platformdirs import user_cache_path

from photogrove.settings.loading import load_settings
from photogrove.settings.options import OPTIONS, spelt
from tests.project import COMMAND, xmp

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNABLE = re.compile(r"^```(sh|python|toml)\n(.*?)^```", re.MULTILINE | re.DOTALL)


def blocks(page):
    return RUNNABLE.findall(page.read_text("utf-8"))


def run_command(project, line):
    program, *arguments = shlex.split(line, comments=True)
    assert program == "photogrove"
    if arguments[0] != "serve":
        result = project.run(*arguments, input="y\n")
        assert result.returncode == 0, f"{line}\n{result.stderr}"
        return
    command = [*COMMAND, *arguments, "--port", "0"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            addresses = (re.search(r"http://\S+", said) for said in server.stdout)
            with urlopen(next(filter(None, addresses))[0]) as response:
                assert b"photogrove" in response.read()
        finally:
            server.terminate()


@pytest.mark.parametrize("page", list(filter(blocks, PAGES)), ids=lambda page: page.name)
def test_a_page_s_examples_run_in_order(page, project, repository, monkeypatch):
    project.add_many(12, xmp=xmp("<xmp:Rating>4</xmp:Rating>"))
    project.add("../scans/1958.jpg")
    shutil.copytree(project.photos, project.root / "Pictures")
    monkeypatch.setenv("XDG_CACHE_HOME", str(user_cache_path()))  # the model stays in reach
    monkeypatch.setenv("HF_HOME", os.environ.get("HF_HOME", str(user_cache_path() / "huggingface")))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(project.root))
    monkeypatch.setenv("BROWSER", f'"{Path(sys.executable).as_posix()}" -c pass %s')
    project.build()
    for language, text in blocks(page):
        if language == "sh":
            for line in text.splitlines():
                run_command(project, line)
        elif language == "python":
            subprocess.run([sys.executable, "-c", text], check=True)
        else:
            (project.root / "example.toml").write_text(text, "utf-8")
            load_settings({}, project.root / "example.toml")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_modules_exist(page):
    text = page.read_text("utf-8")
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
    for module in re.findall(r"python -m ((?:benchmarks|tests)[\w.]*\w)", text):
        assert (ROOT / f"{module.replace('.', '/')}.py").exists()


def test_every_setting_is_described():
    page = (ROOT / "docs/settings.md").read_text("utf-8")
    keys = "".join(re.findall(r"^\|[^|]*", page, re.MULTILINE))
    assert set(re.findall(r"`(.*?)`", keys)) == set(map(spelt, OPTIONS))
