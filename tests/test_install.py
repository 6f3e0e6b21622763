"""The package works away from the checkout."""

import shutil
import site
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
SOURCES = ["generator", "templates", "static", "pyproject.toml", "README.md", "LICENSE"]


def run(*command, **options):
    return subprocess.run(command, check=True, capture_output=True, text=True, **options).stdout


def wheel(folder):
    run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder, ROOT)
    (file,) = folder.glob("*.whl")
    names = zipfile.ZipFile(file).namelist()
    assert {"photogrove/py.typed", "photogrove/templates/index.html"} <= set(names)
    assert all(name.startswith("photogrove") for name in names)
    return str(file)


def git_url(folder):
    folder.mkdir()
    for name in [*SOURCES, ".gitignore"]:
        (shutil.copytree if (ROOT / name).is_dir() else shutil.copy)(ROOT / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for command in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Copy"]):
        run(*git, *command)
    return f"git+{folder.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_builds_a_site(project, browser, source, monkeypatch):
    target = project.root / "installed"
    install = ["-m", "pip", "install", "--no-deps", "--no-build-isolation", "--target", target]
    run(sys.executable, *install, source(project.root / "source"))
    project.add_many(3)
    # -S keeps the editable checkout off the path, while its dependencies stay on it.
    paths = [str(target), *site.getsitepackages()]
    monkeypatch.setenv("PYTHONPATH", (";" if sys.platform == "win32" else ":").join(paths))
    where = run(sys.executable, "-S", "-c", "import photogrove; print(photogrove.__file__)")
    assert where.startswith(str(target))

    run(sys.executable, "-S", "-m", "photogrove", "build", "photos")

    page = browser.new_page()
    page.goto((project.site / "index.html").as_uri())
    page.wait_for_selector("[data-node] img")
    assert page.locator("[data-node]").count() == 3
    page.close()
