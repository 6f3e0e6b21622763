"""Turn a folder of photos into a static site: a map of likeness, and albums."""

from importlib import import_module
from typing import TYPE_CHECKING

from photogrove.errors import PhotogroveError, UsageError
from photogrove.version import __version__

if TYPE_CHECKING:
    from photogrove.index.index import Index
    from photogrove.index.neighbourhood import neighbourhood_graph
    from photogrove.pipeline import build
    from photogrove.report import Report

__all__ = [
    "Index",
    "PhotogroveError",
    "Report",
    "UsageError",
    "__version__",
    "build",
    "neighbourhood_graph",
]

# Imported on first use: numpy takes longer to load than `--help` takes to answer.
_MODULES = {
    "Index": "index.index",
    "neighbourhood_graph": "index.neighbourhood",
    "build": "pipeline",
    "Report": "report",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'photogrove' has no attribute {name!r}")
    return getattr(import_module(f"photogrove.{_MODULES[name]}"), name)
