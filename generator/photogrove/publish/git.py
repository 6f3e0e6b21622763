"""The user's own git, with their configuration and credentials."""

import os
import re
import subprocess
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from photogrove.errors import PhotogroveError


class GitError(PhotogroveError):
    """A git command failed. The message is git's reason, in one line."""


@dataclass(frozen=True)
class Git:
    folder: Path

    def run(
        self,
        *arguments: str,
        feed: str = "",
        env: Mapping[str, str] | None = None,
        show_progress: bool = False,
    ) -> str:
        """What the command prints. A transfer shows its progress, if there is a terminal."""
        try:
            result = subprocess.run(
                ["git", *arguments],
                cwd=self.folder,
                env={**os.environ, **(env or {})},
                input=os.fsencode(feed),
                stdout=subprocess.PIPE,
                stderr=None if show_progress and sys.stderr.isatty() else subprocess.PIPE,
            )
        except FileNotFoundError:
            raise PhotogroveError("Publishing needs git: see https://git-scm.com.") from None
        if result.returncode:
            raise GitError(_reason(result.stdout, result.stderr or b""))
        return os.fsdecode(result.stdout).rstrip("\r\n")

    def ask(self, *arguments: str) -> str | None:
        """For commands that answer no by failing."""
        try:
            return self.run(*arguments)
        except GitError:
            return None


def repository_at(folder: Path) -> Git | None:
    """The checkout that holds a folder."""
    top = Git(folder).ask("rev-parse", "--show-toplevel")
    return Git(Path(top)) if top else None


def without_credentials(text: str) -> str:
    return re.sub(r"(?<=://)[^/\s]*@", "", text)


def _reason(output: bytes, errors: bytes) -> str:
    lines = errors.decode(errors="replace").splitlines()
    # `push --porcelain` prints a refusal as "!", the refs and the reason.
    refusals = re.findall(r"^!\t.*\t(.*)", output.decode(errors="replace"), re.MULTILINE)
    said = [line for line in lines if line.strip() and not line.startswith("hint:")][:3]
    return without_credentials("; ".join(line.strip() for line in refusals + said)) or "see above"
