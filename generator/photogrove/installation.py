"""Where the program's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel has templates/ and static/ in the package; a checkout has them at its top.
_HOME = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parents[1]
STATIC = _HOME / "static"
TEMPLATES = _HOME / "templates"
