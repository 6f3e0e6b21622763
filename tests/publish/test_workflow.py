import json
import re
import shlex
import shutil
import subprocess

import pytest

from photogrove.errors import PhotogroveError
from photogrove.publish.workflow import workflow_advice, write_workflow
from tests.project import COMMAND
from tests.publish.repository import git


def value(key, workflow):
    return re.search(rf"^ +{key}: (.*)", workflow, re.MULTILINE)[1]


@pytest.mark.parametrize("folder", [".", "our gallery"])
def test_a_second_run_in_a_fresh_clone_decodes_nothing(project, repository, folder):
    project.add_many(5, f"../{folder}/pictures")
    subprocess.run([*COMMAND, "init", "pictures", "--github"], cwd=folder, check=True)
    git(project.root, "add", ".")
    git(project.root, "commit", "-m", "Add photos")
    git(project.root, "push", "origin", "main")
    workflow = (project.root / ".github/workflows/photogrove.yml").read_text()
    cached = [
        line.strip() for line in re.search(r"path: \|\n(.*?) +key:", workflow, re.S)[1].splitlines()
    ]
    arguments = shlex.split(re.search("run: photogrove (.*)", workflow)[1])

    def run(earlier):
        clone = repository.clone("main")
        for path in cached if earlier else ():
            shutil.copytree(earlier / path, clone / path)
        start = clone / json.loads(value("working-directory", workflow))
        report = json.loads(subprocess.check_output([*COMMAND, *arguments, "--json"], cwd=start))
        return clone, (report["photos"], report["decoded"])

    first, counts = run(None)
    assert counts == (5, 5)
    second, counts = run(first)
    assert counts == (5, 0)
    uploaded = json.loads(value("path", workflow.partition("upload-pages-artifact")[2]))
    assert (second / uploaded / "index.html").exists()


def test_it_warns_and_never_overwrites(repository):
    file = write_workflow(repository.root)
    assert "GPS" in file.read_text()
    assert "GPS" in workflow_advice()
    file.write_text("mine")
    with pytest.raises(PhotogroveError, match="already exists"):
        write_workflow(repository.root)
    assert file.read_text() == "mine"


@pytest.mark.parametrize(
    ("url", "from_git", "source"),
    [
        ("https://token@example.org/photogrove", True, "git+https://example.org/photogrove@abc"),
        ("ssh://git@github.com/owner/grove.git", True, "git+https://github.com/owner/grove@abc"),
        ("file:///home/me/photogrove", True, ""),
        ("file:///home/me/photogrove", False, ""),
        (None, False, ""),
    ],
)
def test_it_installs_from_where_this_copy_came(repository, monkeypatch, url, from_git, source):
    record = repository.outside / "photogrove-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text("Name: photogrove\nVersion: 1\n")
    origin = {"url": url} | ({"vcs_info": {"vcs": "git", "commit_id": "abc"}} if from_git else {})
    if url:
        (record / "direct_url.json").write_text(json.dumps(origin))
    monkeypatch.syspath_prepend(repository.outside)
    workflow = write_workflow(repository.root).read_text()
    assert json.loads(value("PHOTOGROVE_SOURCE", workflow)) == source
    assert ("PHOTOGROVE_SOURCE" in workflow_advice()) == (not source)
