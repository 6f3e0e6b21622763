"""Replace a repository's Pages branch with the site."""

import os
import stat
from collections.abc import Callable
from pathlib import Path

import msgspec

from photogrove.errors import PhotogroveError
from photogrove.publish.github import check_limits, github_repository
from photogrove.publish.remote import RemoteBranch, open_branch
from photogrove.publish.snapshot import (
    Tree,
    began_with_us,
    commit_tree,
    has_history,
    hash_files,
    read_tree,
)
from photogrove.report import counted, one_line, readable_size
from photogrove.site.listing import is_site_file, site_files
from photogrove.site.marker import MARKER, Marker, read_marker
from photogrove.state.folder import locked
from photogrove.state.scope import beyond_published, note_published
from photogrove.text_file import read_text

_CNAME = "CNAME"


def publish(
    site: Path,
    state: Path,
    *,
    remote: str,
    branch: str,
    force: bool,
    dry_run: bool,
    confirm: Callable[[str], bool],
) -> str:
    """Push the site as the branch's only commit, and return what to tell the user.

    `confirm` is shown what will become public: the first time, and when that includes a new kind
    of metadata, or what the last published build kept out.
    `force` replaces a branch that photogrove did not make.
    """
    site = site.resolve()
    with locked(site):
        marker = read_marker(site)
        sizes = _file_sizes(site)
        check_limits(sizes)
        with open_branch(site, remote, branch) as target:
            git = target.git
            tip = target.fetch()
            old = read_tree(git, tip) if tip else {}
            ours = tip is not None and MARKER in old and began_with_us(git, tip)
            if tip and not ours and not force:
                raise PhotogroveError(
                    f"photogrove did not make {target}: choose another --branch, "
                    "or pass --force to replace it and its history."
                )

            new = {name: old[name] for name in _kept(old, ours=ours)}
            new |= hash_files(git, site, list(sizes), store=False)
            address = _address(target, site, new, first=not ours)
            if tip and ours and new == old and not has_history(git, tip):
                advice = "If photos have changed, run `photogrove build` first."
                return f"Nothing to publish: {target} has the last build. {advice}{address}"
            sent = [name for name in sizes if new[name] != old.get(name)]
            size, removed = sum(sizes[name] for name in sent), len(old.keys() - new.keys())
            change = f"{len(sent):,} new or changed ({readable_size(size)}), {removed:,} removed"
            wider = beyond_published(state)
            is_news = not ours or wider or not {*marker.published} <= {*_published(target, old)}
            notice = _notice(target, marker, wider, replacing=tip is not None and not ours)
            if dry_run:
                return f"{notice}\nFiles: {change}. This was a dry run: nothing was pushed."
            if is_news and not confirm(notice):
                raise PhotogroveError("Nothing was published. To agree in advance, pass --yes.")

            new |= hash_files(git, site, sent, store=True)
            photos = counted(marker.photos, "photo")
            target.replace(tip, commit_tree(git, new, f"Publish {photos}"))
            note_published(state)
            return f"Published {photos} to {target}.\nFiles: {change}.{address}"


def _kept(old: Tree, *, ours: bool) -> list[str]:
    """What the owner added to the branch, but no copy of a site: removed photos would live on."""
    copies = tuple(name.removesuffix(MARKER) for name in old if name.endswith(f"/{MARKER}"))
    added = (name for name in old if not is_site_file(name) and not name.startswith(copies))
    return [name for name in added if ours or name == _CNAME]


def _file_sizes(site: Path) -> dict[str, int]:
    sizes = {}
    for name in site_files(site) + [_CNAME] * (site / _CNAME).exists():
        status = os.lstat(site / name)
        if not stat.S_ISREG(status.st_mode):  # a link could lead to an original
            raise PhotogroveError(f"{site / name} is not a plain file: remove it and build again.")
        sizes[name] = status.st_size
    return sizes


def _published(target: RemoteBranch, tree: Tree) -> list[str]:
    """The kinds of metadata that are already public."""
    text = target.git.run("cat-file", "blob", tree[MARKER].id)
    try:
        return msgspec.json.decode(os.fsencode(text), type=Marker).published
    except msgspec.DecodeError:
        return []


def _notice(target: RemoteBranch, marker: Marker, wider: list[str], *, replacing: bool) -> str:
    lines = [
        f"This makes {counted(marker.photos, 'photo')} public, on {target}.",
        f"Metadata that goes with them: {', '.join(marker.published) or 'none'}.",
        "Anyone can see a GitHub Pages site, even if its repository is private.",
    ]
    if wider:
        lines.append(one_line(f"It may show more than the last publish: {'; '.join(wider)}."))
    if replacing:
        lines.append("It replaces all that the branch holds now, and its history.")
    return "\n".join(lines)


def _address(target: RemoteBranch, site: Path, tree: Tree, *, first: bool) -> str:
    """Lines that say where to see the site, if that is known."""
    domain = ""
    if (site / _CNAME).exists():
        domain = read_text(site / _CNAME)
    elif _CNAME in tree:
        domain = target.git.run("cat-file", "blob", tree[_CNAME].id)
    repository = github_repository(target.url)
    lines = []
    if domain.strip():
        lines.append(f"Address: https://{domain.split()[0]}/")
    elif repository:
        lines.append(f"Address: {repository.site_address}")
    if repository and first:
        lines.append(
            f"If it is not there in a few minutes, choose the branch {target.branch} at "
            + repository.settings_address
        )
    return "".join(f"\n{line}" for line in lines)
