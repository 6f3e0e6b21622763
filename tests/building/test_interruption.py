"""Killed, stopped, out of disk or crashed by a decoder: nothing is lost, and nothing is left."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from tests.project import COMMAND, Project, contents

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals and limits")

BUILD = ["build", "photos", "--state", "state", "--jobs", "2", "--leaf-size", "8", "--json"]
DYING = [sys.executable, str(Path(__file__).with_name("dying_build.py"))]


def start(project, command, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, cwd=project.root, start_new_session=True, **pipes, **options)


def assert_no_process_left(leader):
    def alive(process):
        try:
            return os.getsid(process.pid) == leader.pid and process.status() != "zombie"
        except (OSError, psutil.Error):
            return False

    for _ in range(200):
        if not any(map(alive, psutil.process_iter())):
            return
        time.sleep(0.1)
    pytest.fail("a worker is still running")


class Scenario:
    """A build that can be started again and again from one state, and its right result."""

    def __init__(self, root, *, rebuild):
        self.project = project = Project(root)
        old = project.add_many(30, size=(480, 320))
        if rebuild:
            project.run(*BUILD, check=True)
            project.add_many(10, size=(480, 320))
            for file in old[:10]:
                file.unlink()
        self.before = {name: contents(root / name) for name in ("site", "state")}
        began = time.monotonic()
        written = json.loads(project.run(*BUILD, check=True).stdout)["files_written"]
        self.duration = time.monotonic() - began
        self.after = contents(project.site)
        self.changes = written + len(self.before["site"].keys() - self.after.keys())

    def reset(self):
        for name, files in self.before.items():
            shutil.rmtree(self.project.root / name)
            for path, data in files.items():
                (self.project.root / name / path).parent.mkdir(parents=True, exist_ok=True)
                (self.project.root / name / path).write_bytes(data)

    def assert_readable_then_mended(self):
        now = contents(self.project.site)
        if now.get("index.html") != self.before["site"].get("index.html"):
            assert self.after.items() <= now.items()
        else:
            needed = {n: data for n, data in self.before["site"].items() if "json" not in n}
            assert needed.items() <= now.items()
        self.project.run(*BUILD, check=True)
        assert contents(self.project.site) == self.after
        folders = [path for path in self.project.site.rglob("*") if path.is_dir()]
        assert all(any(folder.iterdir()) for folder in folders)


@pytest.fixture(scope="module", params=["first build", "rebuild"])
def scenario(request, tmp_path_factory):
    return Scenario(tmp_path_factory.mktemp("killed"), rebuild=request.param == "rebuild")


@pytest.mark.parametrize("seed", range(10))
def test_a_killed_build_leaves_a_whole_site_and_the_next_one_finishes(scenario, seed):
    scenario.reset()
    share = (seed + random.Random(seed).random()) / 10
    if seed % 3 == 2:
        build = start(scenario.project, COMMAND + BUILD)
        time.sleep(0.7 * share * scenario.duration)
        build.kill()
    else:
        build = start(scenario.project, [*DYING, str(1 + int(share * scenario.changes)), *BUILD])
        assert build.wait() == -signal.SIGKILL
    build.wait()
    assert_no_process_left(build)
    build.communicate()
    scenario.assert_readable_then_mended()


def test_a_build_that_cannot_write_says_so_and_loses_nothing(scenario):
    import resource

    scenario.reset()
    result = scenario.project.run(
        *BUILD, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50_000, 50_000))
    )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1), result.stderr
    scenario.assert_readable_then_mended()


@pytest.mark.parametrize(("name", "last_words"), [("SIGINT", "Stopped."), ("SIGKILL", "")])
def test_busy_workers_are_stopped_and_the_work_done_is_kept(project, name, last_words):
    project.add_many(400)
    stall = """
import time
def hook(path):
    if path.endswith('.jpg') and 'photos' in path:
        time.sleep(0.01)
        if 'IMG_0399' in path:
            open('stalled', 'w').close()
            time.sleep(600)
"""
    command = [*COMMAND, "build", "photos", "--jobs", "1"]
    build = start(project, command, env=project.environment_with(stall))
    while not (project.root / "stalled").exists():
        assert build.poll() is None
        time.sleep(0.05)

    os.killpg(build.pid, signal.Signals[name])

    assert build.communicate(timeout=60)[1].strip() == last_words
    assert_no_process_left(build)
    report = project.build()
    assert report.photos == 400
    assert report.decoded < 400


def test_a_file_that_crashes_its_worker_is_skipped_and_named(project):
    project.add_many(60)
    project.add("IMG_0030 crash.jpg")
    crash = "def hook(path): path.endswith('crash.jpg') and os.kill(os.getpid(), 9)"

    result = project.run(*BUILD, env=project.environment_with(crash))

    report = json.loads(result.stdout)
    assert (result.returncode, report["photos"], report["skipped"]) == (0, 60, 1)
    assert result.stderr.startswith("Skipped IMG_0030 crash.jpg: it crashed the decoder")
