"""The branch that a site is published to: finding it, reading it and replacing it."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from photogrove.errors import PhotogroveError, UsageError
from photogrove.publish.git import Git, GitError, repository_at, without_credentials

_ADDRESS = re.compile(r"[^/\\]+:")  # https://…, or git@github.com:…


@dataclass(frozen=True)
class RemoteBranch:
    git: Git
    remote: str
    """A remote's name, a URL or a path."""
    branch: str
    url: str
    """As the user wrote it, before any `insteadOf`."""

    def __str__(self) -> str:
        return f"the branch {self.branch} of {without_credentials(self.url)}"

    def fetch(self) -> str | None:
        """The branch's commit, if it exists. Holding it lets a push send only what changed."""
        commit = self._tip()
        if commit and self.git.ask("rev-list", "--objects", "--quiet", commit, "--") is None:
            try:
                self.git.run(
                    *("fetch", "--no-tags", "--no-write-fetch-head", "--refmap="),
                    *("--no-recurse-submodules", "--no-auto-gc", "--", self._source, self._ref),
                    show_progress=True,
                )
            except GitError as error:
                raise PhotogroveError(f"Cannot fetch {self}: {error}") from None
            if self.git.ask("cat-file", "-e", commit) is None:
                raise self._raced()
        return commit

    def replace(self, old: str | None, new: str) -> None:
        """Push `new`, but only if the branch is still at `old`."""
        # git leaves out the files of a commit that is no ancestor only if it thinks itself shallow.
        # An empty list of shallow commits has that effect alone, and saves sending the whole site.
        is_shallow = self.git.run("rev-parse", "--is-shallow-repository") == "true"
        env = {} if is_shallow else {"GIT_SHALLOW_FILE": os.devnull}
        try:
            self.git.run(
                *("-c", "core.bigFileThreshold=32k"),  # images have no deltas: do not look for any
                *("push", "--porcelain", "--thin", "--no-follow-tags", "--recurse-submodules=no"),
                f"--force-with-lease={self._ref}:{old or ''}",
                *("--", self.remote, f"{new}:{self._ref}"),
                env=env,
                show_progress=True,
            )
        except GitError as error:
            if "(stale info)" in str(error) or "cannot lock ref" in str(error):
                raise self._raced() from None
            raise PhotogroveError(f"The push to {self} failed: {error}") from None

    @property
    def _ref(self) -> str:
        return f"refs/heads/{self.branch}"

    @property
    def _source(self) -> str:
        """A remote may fetch from one place and push to another, and the second is what counts."""
        pushes_to = self.git.ask("remote", "get-url", "--push", "--", self.remote)
        fetches_from = self.git.ask("remote", "get-url", "--", self.remote)
        return pushes_to if pushes_to and pushes_to != fetches_from else self.remote

    def _tip(self) -> str | None:
        try:
            listing = self.git.run("ls-remote", "--", self._source, self._ref)
        except GitError as error:
            raise PhotogroveError(
                f"Cannot reach {without_credentials(self.url)}: {error}"
            ) from None
        tips = {ref: commit for commit, ref in map(str.split, listing.splitlines())}
        return tips.get(self._ref)

    def _raced(self) -> PhotogroveError:
        return PhotogroveError(
            f"Someone else pushed to {self} just now, so nothing was changed: "
            "look at their push, then publish again."
        )


@contextmanager
def open_branch(site: Path, remote: str, branch: str) -> Iterator[RemoteBranch]:
    """Work in the current folder's repository or the site's, or in none if given an address."""
    if Git(site).ask("check-ref-format", f"refs/heads/{branch}") is None:
        raise UsageError(f'"{branch}" cannot be the name of a branch.')
    repositories = [git for folder in (Path.cwd(), site) if (git := repository_at(folder))]
    for git in repositories:
        for key in ("pushurl", "url"):
            if url := git.ask("config", "--get", f"remote.{remote}.{key}"):
                yield RemoteBranch(git, remote, branch, url)
                return

    if remote and Path(remote).is_dir():
        remote = str(Path(remote).resolve())
    elif not _ADDRESS.match(remote):
        raise PhotogroveError(_no_remote(remote, repositories))
    if repositories:
        yield RemoteBranch(repositories[0], remote, branch, remote)
        return
    with tempfile.TemporaryDirectory(prefix="photogrove-") as folder:
        git = Git(Path(folder))
        git.run("init", "--quiet")
        yield RemoteBranch(git, remote, branch, remote)


def _no_remote(remote: str, repositories: list[Git]) -> str:
    if "/" in remote or "\\" in remote:
        return f"There is no repository at {remote}. A web address starts with https://."
    if not repositories:
        return (
            f'This folder is not in a git repository, so it has no remote "{remote}": '
            "run publish in a clone, or give the repository's URL as --remote."
        )
    return (
        f'The repository {repositories[0].folder} has no remote "{remote}": '
        f"add it with `git remote add {remote} URL`, or give another as --remote."
    )
