"""A checkout with a bare repository as its origin."""

import subprocess
import tempfile
from pathlib import Path

from photogrove.photos.recipe import Rendition
from photogrove.publish.publish import publish
from photogrove.site.marker import Marker
from photogrove.site.output import SiteFolder
from photogrove.state.folder import state_folder


def git(folder, *arguments):
    identity = ["-c", "user.name=Owner", "-c", "user.email=owner@example.org"]
    command = ["git", *identity, *map(str, arguments)]
    return subprocess.check_output(command, cwd=folder, text=True, stderr=subprocess.PIPE).strip()


THUMBNAIL = Rendition(400, quality=80)


def image_name(number):
    return f"images/000/{number:016x}-400q80v1.jpg"


def write_site(site, *numbers, published=("dates",)):
    """A site with a made-up image for each number, far quicker than a build."""
    folder = SiteFolder(site)
    for number in numbers:
        folder.put_image(f"{number:016x}", THUMBNAIL, b"photo %d\r\n" % number)
    photos = [f"{number:016x}" for number in numbers]
    marker = Marker(photos=len(numbers), published=list(published))
    folder.finish(f"<p>{numbers}".encode(), marker, [], {THUMBNAIL: photos})


class Repository:
    def __init__(self, project):
        self.root, self.site = project.root, project.site
        self.outside = Path(tempfile.mkdtemp(dir=project.root.parent))
        self.origin = self.outside / "origin.git"
        self.notices = []
        git(self.outside, "init", "--bare", "--initial-branch=main", self.origin)
        git(self.root, "init", "--initial-branch=main")
        git(self.root, "remote", "add", "origin", self.origin)
        (self.root / "notes.txt").write_text("notes")
        git(self.root, "add", "notes.txt")
        git(self.root, "commit", "-m", "Begin")
        git(self.root, "push", "origin", "main")

    def publish(self, **options):
        defaults = {"remote": "origin", "branch": "gh-pages", "force": False, "dry_run": False}
        return publish(
            self.site,
            state_folder(self.site, None),
            **defaults | {"confirm": self._agree} | options,
        )

    def files(self, branch="gh-pages"):
        return set(git(self.origin, "ls-tree", "-r", "--name-only", branch).splitlines())

    def refs(self):
        return git(self.origin, "for-each-ref")

    def clone(self, branch="gh-pages"):
        folder = Path(tempfile.mkdtemp(dir=self.outside), "album")
        git(self.outside, "clone", "--no-local", "--branch", branch, self.origin, folder)
        return folder

    def push_from_elsewhere(self, name, text):
        clone = self.clone()
        (clone / name).write_text(text)
        git(clone, "add", name)
        git(clone, "commit", "-m", f"Create {name}")
        git(clone, "push")

    def _agree(self, notice):
        self.notices.append(notice)
        return True
