"""The commented photogrove.toml that `photogrove init` writes."""

import json
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from photogrove.settings.options import OPTIONS, spelt


def starter_settings(photos: Sequence[Path]) -> str:
    lines = [
        "# Settings for `photogrove build`. Remove the # before a line to use it; the values are",
        "# examples. Paths start from this file's folder.",
    ]
    for section, options in groupby(OPTIONS.items(), lambda item: item[1].section):
        lines += ["", f"## {section}"]
        for name, option in options:
            lines += ["", f"## {option.help}"]
            if name == "photos":
                folders = [folder.as_posix() for folder in photos]
                lines.append(f"photos = {json.dumps(folders, ensure_ascii=False)}")
            elif name == "album":
                lines += [f"# {line}" for line in option.example.splitlines()]
            else:
                lines.append(f"# {spelt(name)} = {option.example}")
    return "\n".join(lines) + "\n"
