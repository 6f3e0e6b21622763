import pytest

from tests.browser.fixtures import browser
from tests.project import Project
from tests.publish.repository import Repository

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


@pytest.fixture
def repository(project, monkeypatch):
    """The project as a git checkout. git has no settings but ours, and reaches only local files."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(project.root / "no-such-gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(project.root.parent))
    return Repository(project)
