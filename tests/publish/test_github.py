import pytest

from photogrove.errors import PhotogroveError
from photogrove.publish.github import check_limits, github_repository


@pytest.mark.parametrize(
    ("url", "address"),
    [
        ("git@github.com:Owner/my.photos.git", "https://owner.github.io/my.photos/"),
        ("git@github.com:123/photos", "https://123.github.io/photos/"),
        ("ssh://git@ssh.github.com:443/owner/photos.git", "https://owner.github.io/photos/"),
        ("https://github.com/Owner/owner.github.io/", "https://owner.github.io/"),
        ("https://example.org/github.com/owner/photos", None),
    ],
)
def test_addresses(url, address):
    repository = github_repository(url)
    assert (repository and repository.site_address) == address


def test_one_file_over_the_limit_is_named():
    with pytest.raises(PhotogroveError, match=r"b\.js is over 100 MiB"):
        check_limits({"a.js": 100 * 2**20, "b.js": 100 * 2**20 + 1})
