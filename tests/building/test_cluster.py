"""A real Dask scheduler and worker processes, on loopback."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

from distributed import Client

from tests.project import contents

DASK = [sys.executable, "-m", "dask"]
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
HEALTHY = "def hook(path): pass"


@contextmanager
def cluster(project, *hooks):
    """One worker for each hook. Gives the scheduler's address and the workers."""
    contact = project.root / "scheduler.json"
    common = [*LOOPBACK, "--scheduler-file", str(contact)]
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    processes = [subprocess.Popen([*DASK, "scheduler", "--port", "0", *common], **quiet)]
    try:
        for hook in hooks:
            command = [*DASK, "worker", "--no-nanny", "--nthreads", "1", *common]
            processes.append(subprocess.Popen(command, env=project.environment_with(hook), **quiet))
        while not (contact.exists() and contact.read_text().endswith("}")):
            assert processes[0].poll() is None
            time.sleep(0.1)
        address = json.loads(contact.read_text())["address"]
        with Client(address) as client:
            client.wait_for_workers(len(hooks), timeout=120)
        yield address, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_gives_the_same_site_even_when_a_worker_is_killed(project):
    project.add_many(400)
    project.build()
    local = contents(project.site)
    doomed = """
opened = []
def hook(path):
    if path.endswith('.jpg') and 'after' in os.listdir():
        opened.append(path)
        if len(opened) == 70:
            os.kill(os.getpid(), 9)
"""
    with cluster(project, HEALTHY, doomed) as (address, workers):
        for name, dead in [("before", 0), ("after", 1)]:
            project.site = project.root / name
            project.site.mkdir()
            assert project.build(scheduler=address).decoded == 400
            assert contents(project.site) == local
            assert sum(worker.poll() is not None for worker in workers) == dead


def test_a_worker_that_cannot_see_the_photos_stops_the_build(project):
    project.add_many(3)
    blind = """
def hook(path):
    if path.endswith('.jpg'):
        raise FileNotFoundError(2, 'No such file or directory')
"""
    with cluster(project, blind) as (address, _):
        result = project.run("build", "photos", "--scheduler", address)
    assert result.returncode == 1
    assert "Mount the photos at that same path on every worker" in result.stderr
    assert not project.site.exists()
