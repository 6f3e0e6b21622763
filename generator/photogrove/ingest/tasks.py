"""What a worker does. It reads one file, returns a record, and writes nothing."""

import os
import signal
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import Any, TypeVar

from msgspec import Struct

from photogrove.collector import collector_paused
from photogrove.describe.descriptor import Descriptor
from photogrove.errors import BadFileError, PhotogroveError
from photogrove.photo import Picture, Reading
from photogrove.photos.recipe import Recipe, Rendition
from photogrove.settings.values import printable
from photogrove.sources.photo_file import PhotoFile, stamp_of
from photogrove.version import __version__

R = TypeVar("R")

HISTOGRAM = "chromaticity-1"
"""The kind under which AutoAlbum's histograms are stored, beside the descriptors."""


class Failure(Struct, frozen=True):
    reason: str
    unreadable: bool = False
    """The system would not give the file's bytes, so it may work next time."""


class Needs(Struct, frozen=True, gc=False):
    """What is still missing of one photo."""

    recipe: Recipe
    preview: bool
    thumbnail: bool
    descriptor: Descriptor | None = None
    measures: bool = False


class Made(Struct, frozen=True, gc=False):
    picture: Picture
    images: dict[Rendition, bytes]
    vectors: dict[str, bytes]
    """By kind, as little-endian float32."""


@collector_paused()
def load_libraries() -> None:
    import_module("photogrove.photos.survey")
    import_module("photogrove.photos.develop")


def read_file(file: PhotoFile) -> Reading:
    from photogrove.metadata.resolve import resolve
    from photogrove.metadata.sidecars import read_sidecar
    from photogrove.photos.survey import survey

    path = os.fsdecode(file.location)
    photo, embedded = survey(path)
    sidecars, warnings = [], []
    for sidecar in map(os.fsdecode, file.sidecars):
        try:
            sidecars.append(read_sidecar(sidecar))
        except BadFileError as error:
            warnings.append(printable(f"its sidecar {os.path.basename(sidecar)}: {error}"))
    details = resolve(printable(path).replace(os.sep, "/"), embedded, sidecars)
    return Reading(photo, details, tuple(warnings))


def make_missing(file: PhotoFile, needs: Needs) -> Made:
    from photogrove.albums.chromaticity import chromaticity_histogram
    from photogrove.photos.develop import develop

    path = os.fsdecode(file.location)
    developed = develop(path, needs.recipe, preview=needs.preview, thumbnail=needs.thumbnail)
    if not file.stamp.startswith(stamp_of(os.stat(path))):
        raise BadFileError("it changed while it was being read")
    vectors = {}
    if needs.descriptor:
        vectors[needs.descriptor.version] = needs.descriptor.describe(developed.sample)
    if needs.measures:
        vectors[HISTOGRAM] = chromaticity_histogram(developed.sample)
    stored = {kind: vector.astype("<f4").tobytes() for kind, vector in vectors.items()}
    return Made(developed.picture, developed.images, stored)


def run_batch(
    version: str, task: Callable[..., R], batch: Sequence[tuple[Any, ...]]
) -> list[R | Failure]:
    if version != __version__:
        raise PhotogroveError(f"A worker has photogrove {__version__}: install {version} on it.")
    results: list[R | Failure] = []
    for arguments in batch:
        try:
            results.append(task(*arguments))
        except BadFileError as error:
            results.append(Failure(printable(str(error))))
        except OSError as error:
            results.append(Failure(f"it cannot be read ({error.strerror})", unreadable=True))
    return results


def start_worker(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does, even if it is killed."""
    import psutil

    def follow() -> None:
        with suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow, daemon=True).start()
