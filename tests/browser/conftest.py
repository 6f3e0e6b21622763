"""A test that takes `visitor` runs on a laptop and a phone, each from a disk and from a server."""

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import served
from tests.browser.library import Site, add_look_alikes, family_library
from tests.browser.visitor import LAPTOP, PHONE, SIDEWAYS, TABLET, Visitor
from tests.project import Project

DEVICES = {"laptop": LAPTOP, "phone": PHONE, "sideways": SIDEWAYS, "tablet": TABLET}
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return family_library(tmp_path_factory.mktemp("family"))


@pytest.fixture(scope="session")
def time_lapse(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("time-lapse"))
    add_look_alikes(project, "frames", 2000)
    return Site(project)


@pytest.fixture(scope="session")
def origins(tmp_path_factory):
    """Ways to give a folder an address. On the server, every site is under a sub-path."""
    top = tmp_path_factory.getbasetemp()
    with served(top) as address:
        yield {
            "file": lambda folder: folder.as_uri(),
            "http": lambda folder: address + folder.relative_to(top).as_posix(),
        }


@pytest.fixture
def arrive(browser, origins):
    """Makes visitors, and fails the test if any of them met a fault."""
    visitors = []

    def make(device="laptop", origin="file", **options):
        context = browser.new_context(**{"reduced_motion": "reduce", **DEVICES[device], **options})
        visitors.append(Visitor(context.new_page(), origins[origin], device != "laptop"))
        return visitors[-1]

    yield make
    for each in visitors:
        each.page.context.close()
    assert [fault for each in visitors for fault in each.faults] == []


@pytest.fixture(params=["laptop-file", "laptop-http", "phone-file", "phone-http"])
def way(request):
    """A device and an origin, for `arrive`."""
    return request.param.split("-")


@pytest.fixture
def visitor(arrive, way):
    return arrive(*way)
