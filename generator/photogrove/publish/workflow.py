"""The GitHub Actions workflow that builds and deploys a repository of photos."""

import json
from contextlib import suppress
from importlib import metadata, resources
from importlib.util import find_spec
from pathlib import Path
from string import Template

from photogrove.errors import PhotogroveError
from photogrove.publish.git import without_credentials
from photogrove.publish.github import github_repository

_EXTRAS = {"raw": "rawpy", "semantic": "onnxruntime"}


class _Template(Template):
    delimiter = "%"  # a workflow has its own uses for `$`


def write_workflow(project: Path) -> Path:
    """Write the workflow for the photogrove.toml in `project`. An existing one is an error."""
    project = project.resolve()
    # GitHub looks for workflows only at the top of a repository.
    top = next((path for path in (project, *project.parents) if (path / ".git").exists()), project)
    folder = project.relative_to(top)
    extras = ",".join(extra for extra, module in _EXTRAS.items() if find_spec(module))
    template = resources.files("photogrove.publish").joinpath("workflow.yml.in").read_text("utf-8")
    text = _Template(template).substitute(
        source=_quoted(installed_source()),
        package=f"photogrove[{extras}]" if extras else "photogrove",
        folder=_quoted(folder.as_posix()),
        site=(folder / "_site").as_posix(),
        quoted_site=_quoted((folder / "_site").as_posix()),
        state=(folder / ".photogrove-state").as_posix(),
    )
    file = top / ".github" / "workflows" / "photogrove.yml"
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8", newline="\n") as output:
            output.write(text)
    except FileExistsError:
        raise PhotogroveError(f"{file} already exists: remove it to get a new one.") from None
    except OSError as error:
        raise PhotogroveError(f"{file} cannot be written: {error.strerror}.") from None
    return file


def workflow_advice() -> str:
    """What to tell someone who has just been given the workflow."""
    lines = [
        "Originals in a public repository are public, with their GPS positions.",
        'In the repository\'s Settings > Pages, set Source to "GitHub Actions".',
    ]
    if not installed_source():
        lines.append("At the top of the workflow, set PHOTOGROVE_SOURCE to photogrove's git URL.")
    return "\n".join(lines)


def installed_source() -> str:
    """The commit that this copy was installed from, if GitHub's machines could fetch it too."""
    with suppress(metadata.PackageNotFoundError, ValueError, KeyError):
        origin = json.loads(metadata.distribution("photogrove").read_text("direct_url.json") or "")
        url = without_credentials(origin["url"])
        if repository := github_repository(url):  # perhaps over SSH, for which they have no key
            url = f"https://github.com/{repository.owner}/{repository.name}"
        if origin["vcs_info"]["vcs"] == "git" and url.startswith("https://"):
            return f"git+{url}@{origin['vcs_info']['commit_id']}"
    return ""


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
