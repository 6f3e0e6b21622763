import pytest

from tests.browser.fixtures import served
from tests.project import contents, id_of, xmp, xmp_list
from tests.publish.repository import git


def test_a_clone_works_under_a_sub_path_and_has_no_deleted_photo(project, repository, browser):
    project.add_many(8)
    deleted = project.add("embarrassing.jpg")
    deleted_id = id_of(deleted)
    project.build()
    refused = project.run("publish", input="")
    assert (refused.returncode, "--yes" in refused.stderr) == (1, True)
    assert "Published 9 photos" in project.run("publish", "--yes").stdout
    assert deleted_id in git(repository.origin, "rev-list", "--all", "--objects")

    deleted.unlink()
    added_id = id_of(project.add("new.jpg"))
    project.build()
    assert project.run("publish", input="").returncode == 0
    assert deleted_id not in git(repository.origin, "rev-list", "--all", "--objects")
    clone = repository.clone()
    files = {name: data for name, data in contents(clone).items() if not name.startswith(".git/")}
    assert files == contents(project.site)
    assert not any(b"embarrassing" in data for data in files.values())

    problems = []
    with served(clone.parent) as root, browser.new_page() as page:
        address = f"{root}{clone.name}/"
        page.on("pageerror", problems.append)
        page.on("console", lambda line: line.type == "error" and problems.append(line.text))
        page.on("request", lambda r: r.url.startswith(address) or problems.append(r.url))
        page.goto(address)
        page.wait_for_selector("[data-node]")
        page.goto(f"{address}#/photo/{added_id}")
        image = page.locator(f'img[src*="{added_id}"]').last
        assert image.evaluate("image => image.decode().then(() => image.naturalWidth)") == 96
    assert problems == []


def test_adding_one_photo_to_a_thousand_sends_under_a_twentieth(project, repository):
    def received():
        return sum(pack.stat().st_size for pack in repository.origin.glob("objects/pack/*.pack"))

    git(repository.origin, "config", "receive.unpackLimit", "1")  # keep each push as it arrived
    project.add_many(1000)
    project.build()
    repository.publish()
    whole = received()
    project.add("new.jpg")
    project.build()
    # From a fresh clone, which must first fetch what is already there.
    (project.root / ".git").rename(repository.outside / "first")
    git(project.root, "init")
    repository.publish(remote=str(repository.origin))
    sent = received() - whole
    print(f"sent {sent:,} bytes, {sent / whole:.1%} of the first push")
    assert 0 < sent < 0.05 * whole


@pytest.mark.parametrize(
    ("narrow", "wide", "cause"),
    [
        ({"exclude": ["private/"]}, {}, "--exclude private/ is gone"),
        ({"exclude_keyword": ["home"]}, {}, "--exclude-keyword home is gone"),
        ({"keyword": ["best"]}, {"keyword": ["best", "home"]}, "--keyword was best"),
        ({"min_rating": 4}, {"min_rating": 1}, "--min-rating was 4"),
        ({"photos": "photos/public"}, {}, "photos is new"),
    ],
)
def test_a_forgotten_flag_publishes_nothing_unasked(
    project, repository, capsys, narrow, wide, cause
):
    for name, stars, keyword in [("public/a.jpg", 5, "best"), ("private/b.jpg", 2, "home")]:
        rating = f"<xmp:Rating>{stars}</xmp:Rating>"
        project.add(name, xmp=xmp(rating + xmp_list("dc:subject", keyword)))
    assert project.build(**narrow).photos == 1
    repository.publish()

    assert project.build(**wide).photos == 2
    assert cause in capsys.readouterr().err
    project.build(**wide, title="A later build")
    repository.publish()
    assert cause in repository.notices[1]

    project.build(**narrow)
    repository.publish()
    assert len(repository.notices) == 2
