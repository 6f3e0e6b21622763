"""The progress bar. It draws on standard error, and only on a terminal."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def with_progress(photos: Iterable[T], label: str, total: int) -> Iterable[T]:
    """Shows the rate and the time left, once the work has taken a second."""
    if not (sys.stderr and sys.stderr.isatty()):
        return photos
    from tqdm import tqdm

    return tqdm(photos, label, total, unit=" photos", delay=1, miniters=1, leave=False)
