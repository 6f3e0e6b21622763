"""What GitHub Pages allows, and where it shows a site."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from photogrove.errors import PhotogroveError

MAX_SITE_BYTES = 10**9
MAX_FILE_BYTES = 100 * 2**20

_REPOSITORY = re.compile(
    r"(?:\w+://)?(?:[^/]*@)?(?:www\.|ssh\.)?github\.com(?::\d+(?=/.+/.))?[:/]"
    r"(?P<owner>[\w-]+)/(?P<name>[\w.-]+?)(?:\.git)?/?",
    re.IGNORECASE,
)


class Repository(NamedTuple):
    owner: str
    name: str

    @property
    def site_address(self) -> str:
        host = f"{self.owner.lower()}.github.io"
        return f"https://{host}/" + ("" if self.name.lower() == host else f"{self.name}/")

    @property
    def settings_address(self) -> str:
        return f"https://github.com/{self.owner}/{self.name}/settings/pages"


def github_repository(url: str) -> Repository | None:
    match = _REPOSITORY.fullmatch(url)
    return Repository(match["owner"], match["name"]) if match else None


def check_limits(sizes: Mapping[str, int]) -> None:
    if (total := sum(sizes.values())) > MAX_SITE_BYTES:
        raise PhotogroveError(
            f"The site is {total / 10**6:,.0f} MB, and GitHub Pages takes at most 1 GB: "
            "build it again with `photogrove build --max-size 1GB`."
        )
    for name, size in sizes.items():
        if size > MAX_FILE_BYTES:
            raise PhotogroveError(f"{name} is over 100 MiB, the most that GitHub takes in a file.")
