"""The semantic model's published weights: from the Hugging Face hub, or from the user's folder."""

import hashlib
import logging
from pathlib import Path

from photogrove.errors import PhotogroveError, UsageError

REPOSITORY = "facebook/dinov2-small"
REVISION = "ed25f3a31f01632728cabb09d1542f84ab7b0056"
FILE_NAME = "model.safetensors"
_SIZE = 88_249_960
_SHA256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"
_PAGE = f"https://huggingface.co/{REPOSITORY}"


def find_weights(folder: Path | None) -> Path:
    """The file of weights, with its hash checked."""
    if folder:
        if not _is_intact(file := weights_in(folder)):
            raise UsageError(f"{file} is damaged (its hash differs): get it again from {_PAGE}")
        return file
    for afresh in (False, True):  # the hub's own cache may hold a damaged copy
        if _is_intact(file := _download(afresh)):
            return file
    raise PhotogroveError(f"the download of {REPOSITORY} is damaged (its hash differs): try again")


def weights_in(folder: Path) -> Path:
    """The file in the user's folder, after a glance that is quick enough for every build."""
    file = folder if folder.is_file() else folder / FILE_NAME
    if not file.is_file():
        raise UsageError(f"{folder} holds no {FILE_NAME}: get it from {_PAGE}")
    if file.stat().st_size != _SIZE:
        raise UsageError(f"{file} is cut short, or is another model: get it from {_PAGE}")
    return file


def _is_intact(file: Path) -> bool:
    with file.open("rb") as weights:
        return hashlib.file_digest(weights, "sha256").hexdigest() == _SHA256


def _download(afresh: bool) -> Path:
    from huggingface_hub import hf_hub_download

    # Its notes on retries and tokens would bury our one line. The progress bar stays.
    log = logging.getLogger("huggingface_hub")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        return Path(
            hf_hub_download(
                REPOSITORY, FILE_NAME, revision=REVISION, force_download=afresh, token=False
            )
        )
    except Exception as error:  # the hub passes on the errors of whichever transport it uses
        on_disk = isinstance(error, OSError) and error.filename
        cause = error if on_disk else type(error).__name__
        raise PhotogroveError(
            f"cannot download {REPOSITORY} ({cause}): go online once, or put {FILE_NAME}"
            f" from {_PAGE} in a folder, and name that with --model-folder"
        ) from error
    finally:
        log.setLevel(level)
