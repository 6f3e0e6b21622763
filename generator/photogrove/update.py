"""A build that has work to do: ingest the photos, draft the site, switch to it, store the state."""

from collections.abc import Iterable

from photogrove.describe.descriptor import load_descriptor
from photogrove.draft import Draft, Drafter
from photogrove.errors import PhotogroveError
from photogrove.ingest.ingest import Ingest
from photogrove.ingest.selection import Chosen, choose
from photogrove.ingest.sizing import Sizing
from photogrove.metadata.catalogue import read_catalogue
from photogrove.photos.recipe import Recipe, image_name
from photogrove.progress import with_progress
from photogrove.report import Report
from photogrove.settings.derived import appearance_of, check_named_files, recipe_of, tree_of
from photogrove.settings.options import Settings
from photogrove.settings.values import printable
from photogrove.site.listing import ENTRY_PAGE
from photogrove.site.marker import Fit, Marker, stored_marker
from photogrove.site.output import SiteFolder
from photogrove.sources.scan import Scan
from photogrove.state.catalogue import Catalogue
from photogrove.state.collection import Collection, previous_ids, store_collection
from photogrove.state.tree import store_index


class Update:
    def __init__(
        self,
        settings: Settings,
        found: Scan,
        catalogue: Catalogue,
        site: SiteFolder,
        ingest: Ingest,
    ) -> None:
        check_named_files(settings)
        self._settings, self._found, self._catalogue, self._site = settings, found, catalogue, site
        self._descriptor = None
        if not settings.vectors:
            self._descriptor = load_descriptor(settings.descriptor, settings.model_folder)
        self._tree = tree_of(settings, self._descriptor)
        self._old_photos, old_albums = previous_ids(catalogue)
        self._ingest = ingest
        self._drafter = Drafter(
            settings, appearance_of(settings), self._tree, old_albums, catalogue, site
        )

    def run(self) -> Report:
        chosen, recipe = self._choose(), recipe_of(self._settings)
        if self._settings.max_size:
            draft = self._draft_within(self._settings.max_size, list(chosen), recipe)
        else:
            draft = self._draft(chosen, recipe, None)

        size = self._site.finish(draft.entry_page, draft.marker, draft.data_files, draft.images())

        albums, trips = draft.arrangement.albums, draft.arrangement.trips
        collection = Collection(draft.recipe, albums, trips, sorted(self._ingest.skipped))
        store_collection(self._catalogue, collection, draft.photos)
        store_index(self._catalogue, self._tree, draft.index)
        self._ingest.forget_what_is_gone()
        self._catalogue.commit()
        return self._report(collection, draft, size)

    def _choose(self) -> Iterable[Chosen]:
        files, rows = self._found.files, {}
        if self._settings.metadata:
            paths = [file.path for file in files]
            owners = read_catalogue(self._settings.metadata, paths, self._settings.columns)
            rows = owners.rows
            self._found.warnings += owners.warnings
        readings = with_progress(self._ingest.read(), "Reading", len(files))
        return choose(readings, rows, self._settings, self._found.left_out)

    def _draft(self, chosen: Iterable[Chosen], recipe: Recipe, fit: Fit | None) -> Draft:
        photos = self._ingest.develop(chosen, recipe, self._descriptor)
        # Indexing needs the memory that these hold.
        self._ingest.workers.close()
        self._found.files.clear()
        if not photos and not (self._settings.allow_removal and self._site.files.others):
            raise PhotogroveError(self._why_no_photos())
        return self._drafter.draft(photos, recipe, fit)

    def _draft_within(self, limit: int, chosen: list[Chosen], best: Recipe) -> Draft:
        last = stored_marker(self._site.path) or Marker()
        sizing = Sizing(
            limit, best, last.fit, chosen, self._ingest.workers, self._drafter.empty_size()
        )
        while True:
            photos = with_progress(chosen, "Encoding", len(chosen))
            draft = self._draft(photos, sizing.recipe, sizing.fit)
            images = (image_name(id, each) for each, ids in draft.images().items() for id in ids)
            others = self._site.size_of(draft.data_files)
            others += len(draft.entry_page + draft.marker.encode())
            if sizing.accepts(self._site.size_of(images), others):
                return draft

    def _why_no_photos(self) -> str:
        causes = [f"{count:,} {cause}" for cause, count in self._found.left_out.items()]
        if skipped := self._ingest.skipped:
            first = min(skipped)
            causes.append(f"{len(skipped):,} skipped, such as {first.path}: {first.reason}")
        message = f"No photos to show in {', '.join(map(str, self._settings.photos))}"
        message += f" (left out: {'; '.join(causes)})." if causes else "."
        return message + (" To empty the site, use --allow-removal." if self._old_photos else "")

    def _report(self, collection: Collection, draft: Draft, size: int) -> Report:
        kept = sum(photo.id in self._old_photos for photo in draft.photos)
        preview = draft.recipe.preview
        return Report(
            site=printable(str(self._site.path / ENTRY_PAGE)),
            photos=len(draft.photos),
            albums=len(collection.albums),
            trips=len(collection.trips),
            added=len(draft.photos) - kept,
            removed=len(self._old_photos) - kept,
            decoded=self._ingest.decoded,
            skipped=len(collection.skipped),
            files_written=self._site.files_written,
            size=size,
            images=f"{preview.format.upper()}, {preview.size:,} px, quality {preview.quality}",
            skipped_files=collection.skipped,
            left_out=dict(sorted(self._found.left_out.items())),
            warnings=self._found.warnings + sorted(self._ingest.warnings) + draft.warnings,
        )
