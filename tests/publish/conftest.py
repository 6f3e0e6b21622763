import pytest

from tests.publish.repository import Repository


@pytest.fixture
def repository(project, monkeypatch):
    """The project as a git checkout. git has no settings but ours, and reaches only local files."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(project.root / "no-such-gitconfig"))
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    monkeypatch.setenv("GIT_ALLOW_PROTOCOL", "file")
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(project.root.parent))
    return Repository(project)
