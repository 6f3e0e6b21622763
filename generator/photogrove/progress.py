"""The progress bar. It draws on standard error, and only on a terminal."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tqdm import tqdm


@contextmanager
def progress_bar(label: str, total: int) -> Iterator[Callable[[], object]]:
    """Gives a function to call as each photo is done. Work of under a second shows nothing."""
    with tqdm(desc=label, total=total, unit=" photos", delay=1, leave=False, disable=None) as bar:
        yield bar.update
