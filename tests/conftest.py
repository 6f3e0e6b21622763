import pytest

from tests.browser.fixtures import browser
from tests.project import Project

__all__ = ["browser"]


@pytest.fixture(scope="session", autouse=True)
def private_data_directory(tmp_path_factory):
    """No test leaves state in the real one."""
    folder = str(tmp_path_factory.mktemp("data"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", folder)
        patch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", folder)
        yield


@pytest.fixture
def project(tmp_path, monkeypatch):
    """An empty `photos` folder in the current one."""
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)
