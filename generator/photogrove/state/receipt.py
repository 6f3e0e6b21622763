"""A digest of all that the last build read and left. Where it still holds, there is no work."""

import hashlib
import os
from collections.abc import Iterator
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

import msgspec

from photogrove.installation import PACKAGE, STATIC, TEMPLATES
from photogrove.report import Report
from photogrove.settings.options import Settings
from photogrove.site.output import SiteFolder
from photogrove.sources.photo_file import stamp_of
from photogrove.sources.scan import Scan
from photogrove.state.folder import DATABASE, RECEIPT, read_record


class Receipt(msgspec.Struct, frozen=True):
    inputs: str | None
    """None where a file was unreadable, as nothing would show that it is back."""
    site: str
    database: str
    report: Report


def load_receipt(state: Path) -> Receipt | None:
    return read_record(state / RECEIPT, Receipt)


def store_receipt(state: Path, inputs: str | None, site: SiteFolder, report: Report) -> None:
    receipt = Receipt(inputs, site.digest(), database_stamp(state), report)
    (state / RECEIPT).write_bytes(msgspec.json.encode(receipt))


def database_stamp(state: Path) -> str:
    return "".join(_stamps(state / DATABASE))


def inputs_digest(settings: Settings, scan: Scan) -> str:
    """Of the photos, the settings, the files that they name, and this program itself."""
    lasting = replace(
        settings, open=False, json=False, strict=False, allow_removal=False, jobs=None
    )
    named = [
        settings.metadata,
        settings.vectors,
        settings.css,
        settings.templates,
        settings.model_folder,
    ]
    program = [PACKAGE, STATIC, TEMPLATES]
    stamps = [stamp for path in named + program if path for stamp in _stamps(path)]
    facts = [ascii(lasting), ascii(stamps), find_spec("rawpy") is None, scan]
    return hashlib.sha256(msgspec.msgpack.encode(facts)).hexdigest()


def _stamps(path: Path) -> Iterator[str]:
    if path.is_file():
        yield stamp_of(path.stat())
    for folder, subfolders, names in os.walk(path):
        subfolders[:] = sorted(set(subfolders) - {"__pycache__"})
        for name in sorted(names):
            if os.path.exists(file := os.path.join(folder, name)):
                yield name + stamp_of(os.stat(file))
