import shutil

import pytest

from photogrove.errors import PhotogroveError, UsageError
from photogrove.site.listing import site_files
from photogrove.state.folder import locked
from tests.project import contents
from tests.publish.repository import git, image_name, write_site


@pytest.fixture(autouse=True)
def site(repository):
    write_site(repository.site, 1, 2)
    return repository.site


def test_the_branch_is_one_commit_of_our_own_files(repository, site):
    (site / "README.md").write_text("private")
    (site / "images" / "original.jpg").write_text("private")
    assert "Published 2 photos" in repository.publish()
    write_site(site, 2, 3)
    assert "2 new or changed (0 kB), 1 removed" in repository.publish()
    assert repository.files() == set(site_files(site))
    assert git(repository.origin, "log", "--format=%an", "gh-pages") == "photogrove"
    assert image_name(1) not in git(repository.origin, "rev-list", "--all", "--objects")


def test_the_users_checkout_is_unchanged(repository):
    root = repository.root
    (root / "notes.txt").write_text("staged")
    git(root, "add", "notes.txt")
    (root / "notes.txt").write_text("edited")
    git(root, "branch", "gh-pages")
    git(root, "tag", "-m", "Private", "private")
    git(root, "config", "push.followTags", "true")

    def checkout():
        ours = (".git/objects/", ".git/refs/remotes/", ".git/logs/refs/remotes/")
        return {name: data for name, data in contents(root).items() if not name.startswith(ours)}

    before = checkout()
    repository.publish()
    repository.push_from_elsewhere("CNAME", "photos.example.org")
    repository.publish()
    assert checkout() == before
    assert "private" not in repository.refs()
    assert repository.files("main") == {"notes.txt"}


def test_bytes_are_sent_as_they_are(repository):
    (repository.root / ".gitattributes").write_text("* text=auto\n")
    (repository.root / ".gitignore").write_text("site\n*.jpg\n")
    git(repository.root, "config", "core.autocrlf", "true")
    repository.publish()
    assert (repository.clone() / image_name(1)).read_bytes() == b"photo 1\r\n"


def test_cname_and_other_additions_are_kept(repository, site):
    repository.publish()
    repository.push_from_elsewhere("CNAME", "photos.example.org\n")
    repository.push_from_elsewhere("404.html", "Not here")
    write_site(site, 2)
    assert "https://photos.example.org/" in repository.publish()
    assert repository.files() == {*site_files(site), "CNAME", "404.html"}
    assert git(repository.origin, "rev-list", "--count", "gh-pages") == "1"
    (site / "CNAME").write_text("new.example.org")
    assert "https://new.example.org/" in repository.publish()
    assert git(repository.origin, "show", "gh-pages:CNAME") == "new.example.org"


def test_a_copy_of_the_site_that_was_committed_to_the_branch_is_dropped(repository, site):
    repository.publish()
    clone = repository.clone()
    shutil.copytree(site, clone / "site")
    for command in (["add", "."], ["commit", "-m", "Everything"], ["push"]):
        git(clone, *command)
    write_site(site, 2)
    repository.publish()
    assert repository.files() == set(site_files(site))


def test_init_keeps_the_site_out_of_the_history(project, repository):
    (project.root / ".gitignore").write_text("*.txt")
    project.run("init", "photos")
    untracked = git(project.root, "ls-files", "--others", "--exclude-standard")
    assert untracked.split() == [".gitignore", "photogrove.toml"]


def test_it_asks_at_first_and_when_more_would_be_public(repository, site):
    repository.publish()
    [notice] = repository.notices
    assert all(words in notice for words in ("2 photos", "dates", "repository is private"))
    write_site(site, 1, 2, 3)
    repository.publish()
    assert len(repository.notices) == 1
    write_site(site, 1, 2, 3, published=["dates", "keywords"])
    repository.publish()
    assert "keywords" in repository.notices[1]


def test_a_dry_run_or_a_no_changes_nothing(repository):
    before = repository.refs(), contents(repository.root)
    assert "5 new or changed" in repository.publish(dry_run=True)
    with pytest.raises(PhotogroveError, match="Nothing was published"):
        repository.publish(confirm=lambda notice: False)
    assert (repository.refs(), contents(repository.root)) == before


def test_an_unchanged_site_is_not_pushed(repository):
    repository.publish()
    before = repository.refs()
    assert "Nothing to publish" in repository.publish()
    assert repository.refs() == before


@pytest.mark.parametrize("holds_a_site", [False, True])
def test_a_foreign_branch_needs_force(repository, site, holds_a_site):
    if holds_a_site:
        shutil.copytree(site, repository.root, dirs_exist_ok=True)
    (repository.root / "CNAME").write_text("photos.example.org")
    git(repository.root, "add", ".")
    git(repository.root, "commit", "-m", "By hand")
    git(repository.root, "push", "origin", "main:gh-pages")
    before = repository.refs()
    with pytest.raises(PhotogroveError, match=r"did not make the branch gh-pages.*--force"):
        repository.publish()
    assert repository.refs() == before
    repository.publish(force=True)
    assert "It replaces" in repository.notices[0]
    assert repository.files() == {*site_files(site), "CNAME"}


@pytest.mark.parametrize("first", [True, False])
def test_a_push_that_raced_loses_nothing(repository, site, first):
    if not first:
        repository.publish()
        write_site(site, 3, published=["captions"])

    def push_meanwhile(notice):
        git(repository.origin, "branch", "--force", "gh-pages", "main")
        return True

    with pytest.raises(PhotogroveError, match="Someone else pushed"):
        repository.publish(confirm=push_meanwhile)
    assert repository.files() == {"notes.txt"}


def test_a_rejected_push_gives_the_servers_reason(repository, site):
    repository.publish()
    before = repository.refs()
    hook = repository.origin / "hooks" / "pre-receive"
    hook.write_bytes(b"#!/bin/sh\necho The branch is protected >&2\nexit 1\n")
    hook.chmod(0o755)
    write_site(site, 3)
    with pytest.raises(PhotogroveError, match=r"^The push .* failed: .*The branch is protected.*$"):
        repository.publish()
    assert repository.refs() == before


def test_from_a_shallow_clone(repository, site, monkeypatch):
    repository.publish()
    git(repository.root, "commit", "--allow-empty", "-m", "Go on")
    git(repository.root, "push", "origin", "main")
    git(repository.outside, "clone", "--depth=1", repository.origin.as_uri(), "shallow")
    monkeypatch.chdir(repository.outside / "shallow")
    write_site(site, 3)
    repository.publish()
    assert repository.files() == set(site_files(site))


def test_a_missing_remote(repository):
    with pytest.raises(PhotogroveError, match='no remote "upstream": add it with'):
        repository.publish(remote="upstream")
    git(repository.root, "remote", "set-url", "origin", repository.outside / "gone.git")
    with pytest.raises(PhotogroveError, match=r"^Cannot reach .*gone\.git.*$"):
        repository.publish()


def test_without_a_checkout_it_takes_an_address(repository, site):
    (repository.root / ".git").rename(repository.outside / "moved")
    with pytest.raises(PhotogroveError, match="not in a git repository"):
        repository.publish()
    repository.publish(remote=str(repository.origin))
    write_site(site, 3)
    repository.publish(remote=repository.origin.as_uri())
    assert repository.files() == set(site_files(site))


@pytest.mark.parametrize("start", ["photos", ".."])
def test_from_another_folder(repository, site, monkeypatch, start):
    monkeypatch.chdir(repository.root / start)
    repository.publish(branch="pages/new")
    assert repository.files("pages/new") == set(site_files(site))


def test_the_address_is_printed_without_the_token(repository):
    url = "https://token@github.com/Owner/Photos.git"
    git(repository.root, "config", f"url.{repository.origin.as_uri()}.insteadOf", url)
    git(repository.root, "remote", "set-url", "origin", url)
    text = repository.publish()
    assert "https://owner.github.io/Photos/" in text
    assert "token" not in text + repository.notices[0]


def test_what_cannot_be_published_is_refused_first(repository, site):
    before = repository.refs()
    with pytest.raises(UsageError, match="name of a branch"):
        repository.publish(branch="a b")
    with locked(site), pytest.raises(PhotogroveError, match="Another photogrove"):
        repository.publish()
    with (site / image_name(1)).open("r+b") as file:
        file.truncate(10**9)
    with pytest.raises(PhotogroveError, match="build --max-size 1GB"):
        repository.publish()
    (site / image_name(1)).unlink()
    (site / image_name(1)).symlink_to(repository.root / "notes.txt")
    with pytest.raises(PhotogroveError, match="not a plain file"):
        repository.publish()
    shutil.rmtree(site)
    with pytest.raises(PhotogroveError, match="not a photogrove site"):
        repository.publish()
    assert repository.refs() == before
