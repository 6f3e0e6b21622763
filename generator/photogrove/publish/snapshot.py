"""A site as one git commit without parents, made without the user's index or working tree."""

import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from photogrove.publish.git import Git

# Our own name marks the commit as ours, and keeps the user's name and address off a public branch.
_AUTHOR = "photogrove@photogrove.invalid"
_IDENTITY = {
    **{f"GIT_{role}_NAME": "photogrove" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": _AUTHOR for role in ("AUTHOR", "COMMITTER")},
}


class Blob(NamedTuple):
    mode: str
    id: str


Tree = Mapping[str, Blob]
"""Files, by their path."""


def read_tree(git: Git, commit: str) -> Tree:
    entries = git.run("ls-tree", "-r", "-z", "--full-tree", commit).split("\0")
    fields = (entry.replace("\t", " ", 1).split(" ", 3) for entry in entries if entry)
    return {path: Blob(mode, blob) for mode, _, blob, path in fields}


def began_with_us(git: Git, commit: str) -> bool:
    """Others may have added to it since: GitHub commits a CNAME when a domain is set."""
    roots = git.run("rev-list", "--max-parents=0", "--format=%ae", commit, "--")
    return set(roots.splitlines()[1::2]) == {_AUTHOR}


def has_history(git: Git, commit: str) -> bool:
    return git.ask("rev-parse", "--verify", "--quiet", f"{commit}^") is not None


def hash_files(git: Git, site: Path, names: Sequence[str], *, store: bool) -> Tree:
    """The files as they are on disk: no line ends are converted, and none goes to LFS."""
    ids = git.run(
        *("-c", "core.looseCompression=0", "hash-object", "--no-filters", "--stdin-paths"),
        *(["-w"] if store else []),
        feed="".join(f"{site.as_posix()}/{name}\n" for name in names),
    )
    return {name: Blob("100644", blob) for name, blob in zip(names, ids.split(), strict=True)}


def commit_tree(git: Git, tree: Tree, message: str) -> str:
    plain_index = ("-c", "core.splitIndex=false", "-c", "core.sparseCheckout=false")
    with tempfile.TemporaryDirectory(prefix="photogrove-") as folder:
        env = {"GIT_INDEX_FILE": str(Path(folder, "index"))}
        entries = "".join(f"{mode} {blob}\t{path}\0" for path, (mode, blob) in sorted(tree.items()))
        git.run(*plain_index, "update-index", "-z", "--index-info", feed=entries, env=env)
        root = git.run(*plain_index, "write-tree", env=env)
    return git.run("commit-tree", "-m", message, root, env=_IDENTITY)
