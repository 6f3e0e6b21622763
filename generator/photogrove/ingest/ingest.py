"""Brings the catalogue and the site's images up to date with the files."""

import time
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import chain

from photogrove.describe.descriptor import Descriptor
from photogrove.ingest.selection import Chosen
from photogrove.ingest.tasks import HISTOGRAM, Failure, Made, Needs, make_missing, read_file
from photogrove.ingest.workers import Workers
from photogrove.metadata.catalogue import overlay
from photogrove.photo import Photo, Picture, Reading
from photogrove.photos.recipe import Recipe
from photogrove.report import Skipped
from photogrove.site.output import SiteFolder
from photogrove.sources.photo_file import PhotoFile
from photogrove.state.catalogue import Catalogue

_COMMIT_SECONDS = 0.5
"""The most work that a killed build loses."""


class Ingest:
    """`read` feeds `develop` lazily, so a file is decoded while it is still in the disk cache."""

    def __init__(
        self, files: Sequence[PhotoFile], catalogue: Catalogue, site: SiteFolder, workers: Workers
    ) -> None:
        self._catalogue, self._site, self.workers = catalogue, site, workers
        self._committed = time.monotonic()
        self.decoded = 0
        self.skipped: set[Skipped] = set()
        self.warnings: list[str] = []
        self.met_unreadable = False
        self._vanished: list[bytes] = []
        """The locations that the catalogue has, and the scan has not."""
        self._known: list[str] = []
        """The id of each file that is still there, chosen or not."""
        self._unused: set[str] = set()
        """The photos that the catalogue has, and the site has not."""
        self._unread = {file.location: file for file in files}
        self._unchanged: list[tuple[PhotoFile, Reading]] = []
        self._earlier_ids: dict[bytes, str] = {}
        for location, stamp, reading in catalogue.readings():
            if location not in self._unread:
                self._vanished.append(location)
            elif self._unread[location].stamp == stamp:
                self._unchanged.append((self._unread.pop(location), reading))
            else:
                self._earlier_ids[location] = reading.id
        if self._unread:
            workers.warm_up(len(self._unread))

    def read(self) -> Iterator[tuple[PhotoFile, Reading]]:
        """Each file's id and details, once. Only a new or changed file is opened."""
        for file, reading in chain(self._unchanged, self._read_afresh()):
            self._known.append(reading.id)
            if reading.warnings:
                self.warnings += [f"{file.path}: {warning}" for warning in reading.warnings]
            yield file, reading
        self._unchanged, self._unread = [], {}

    def _read_afresh(self) -> Iterator[tuple[PhotoFile, Reading]]:
        for (file, *_), result in self.workers.map(read_file, zip(self._unread.values())):
            if isinstance(result, Failure):
                self._skip(file, result)
                if file.location in self._earlier_ids:  # perhaps half saved: keep its links
                    self._known.append(self._earlier_ids[file.location])
            else:
                self._catalogue.store_reading(file.location, file.stamp, result)
                self._commit_now_and_then()
                yield file, result

    def develop(
        self, chosen: Iterable[Chosen], recipe: Recipe, descriptor: Descriptor | None
    ) -> list[Photo]:
        """The photos, in no set order. Only one that lacks an image or a vector is decoded."""
        pictures = self._catalogue.pictures()
        unmeasured = self._catalogue.lacking(HISTOGRAM)
        undescribed = self._catalogue.lacking(descriptor.version) if descriptor else set()
        copies: dict[str, list[Chosen]] = {}
        decoding: dict[bytes, str] = {}

        def jobs() -> Iterator[tuple[PhotoFile, Needs]]:
            for each in chosen:
                (same := copies.setdefault(each.id, [])).append(each)
                if len(same) > 1:
                    continue
                picture = pictures.get(each.id)
                preview, thumbnail = self._missing_images(each.id, picture, recipe)
                describe = descriptor if picture is None or each.id in undescribed else None
                measure = picture is None or each.id in unmeasured
                if preview or thumbnail or describe or measure:
                    decoding[each.file.location] = each.id
                    yield each.file, Needs(recipe, preview, thumbnail, describe, measure)

        failures = {}
        for (file, *_), result in self.workers.map(make_missing, jobs()):
            photo = decoding.pop(file.location)
            if isinstance(result, Failure):
                failures[photo] = result
            else:
                pictures[photo] = result.picture
                self._keep(photo, result)
        self._catalogue.commit()
        for photo, failure in failures.items():
            for each in copies.pop(photo):
                self._skip(each.file, failure)
        photos = [_one_photo(same, pictures.pop(photo)) for photo, same in copies.items()]
        self._unused = set(pictures)
        return photos

    def forget_what_is_gone(self) -> None:
        if gone := self._unused.union(self._catalogue.aliases().values()):
            gone.difference_update(self._known)
        self._catalogue.forget(self._vanished, gone)

    def _missing_images(
        self, photo: str, picture: Picture | None, recipe: Recipe
    ) -> tuple[bool, bool]:
        preview = recipe.preview_of(picture.width, picture.height) if picture else recipe.preview
        images = self._site.files.images
        return photo not in images[preview.ending], photo not in images[recipe.thumbnail.ending]

    def _keep(self, photo: str, made: Made) -> None:
        for rendition, data in made.images.items():
            self._site.put_image(photo, rendition, data)
        self._catalogue.store_picture(photo, made.picture)
        self._catalogue.store_vectors((kind, photo, data) for kind, data in made.vectors.items())
        self.decoded += 1
        self._commit_now_and_then()

    def _skip(self, file: PhotoFile, failure: Failure) -> None:
        self.skipped.add(Skipped(file.path, failure.reason))
        self.met_unreadable |= failure.unreadable

    def _commit_now_and_then(self) -> None:
        if time.monotonic() - self._committed > _COMMIT_SECONDS:
            self._catalogue.commit()
            self._committed = time.monotonic()


def _one_photo(copies: list[Chosen], picture: Picture) -> Photo:
    """Copies may differ in their names and sidecars. The first by path wins; others fill gaps."""
    if len(copies) == 1:
        return Photo(copies[0].id, (copies[0].file.path,), picture, copies[0].details)
    copies.sort(key=lambda each: each.file.path)
    details = reduce(overlay, [each.details for each in reversed(copies)])
    return Photo(copies[0].id, tuple(each.file.path for each in copies), picture, details)
