"""From photos to a site that lacks only its entry page: index, albums, data files."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from photogrove.albums.arrange import Arrangement, arrange
from photogrove.index.index import Index
from photogrove.ingest.tasks import HISTOGRAM
from photogrove.photo import Photo
from photogrove.photos.recipe import Recipe, Rendition
from photogrove.settings.options import Settings
from photogrove.site.content import Appearance, SiteContent
from photogrove.site.marker import Fit, Marker
from photogrove.site.output import SiteFolder
from photogrove.site.privacy import publishable, published_kinds
from photogrove.site.render import render_site
from photogrove.state.catalogue import Catalogue
from photogrove.state.tree import TreeRecipe, load_vectors, update_index


@dataclass(frozen=True)
class Draft:
    photos: list[Photo]
    recipe: Recipe
    index: Index
    arrangement: Arrangement
    marker: Marker
    entry_page: bytes
    data_files: list[str]
    warnings: list[str]

    def images(self) -> dict[Rendition, list[str]]:
        """The photos that need each rendition."""
        recipe, photos = self.recipe, self.photos
        large = [
            photo.id
            for photo in photos
            if recipe.preview_of(photo.picture.width, photo.picture.height) is recipe.preview
        ]
        return {recipe.preview: large, recipe.thumbnail: [photo.id for photo in photos]}


@dataclass(frozen=True)
class Drafter:
    settings: Settings
    appearance: Appearance
    tree: TreeRecipe
    previous_albums: set[str]
    catalogue: Catalogue
    site: SiteFolder

    def draft(self, photos: list[Photo], recipe: Recipe, fit: Fit | None) -> Draft:
        index, warnings = self._index(photos)
        arrangement = self._arrange(photos, index)
        public = publishable(photos, self.settings.hide, self.settings.show)
        aliases = self.catalogue.aliases()
        content = SiteContent(
            self.appearance, recipe, public, index, arrangement.albums, arrangement.trips, aliases
        )
        data_files = []

        def put(name: str, data: bytes) -> None:
            data_files.append(name)
            self.site.put(name, data)

        page = render_site(content, put)
        marker = Marker(photos=len(photos), published=published_kinds(public.values()), fit=fit)
        warnings += arrangement.warnings
        return Draft(photos, recipe, index, arrangement, marker, page, data_files, warnings)

    def empty_size(self) -> int:
        """The bytes of this site with no photos. Nothing is written."""
        sizes: list[int] = []
        content = SiteContent(self.appearance, Recipe(), {}, Index(), [], [])
        page = render_site(content, lambda _, data: sizes.append(len(data)))
        return len(page) + sum(sizes)

    def _index(self, photos: Sequence[Photo]) -> tuple[Index, list[str]]:
        ids = [photo.id for photo in photos]
        if not (self.settings.vectors and photos):
            return update_index(self.catalogue, self.tree, ids, None), []
        from photogrove.describe.supplied import read_vectors

        supplied = read_vectors(self.settings.vectors, {photo.id: photo.paths for photo in photos})
        return update_index(self.catalogue, self.tree, ids, supplied.vectors), [*supplied.warnings]

    def _arrange(self, photos: Sequence[Photo], index: Index) -> Arrangement:
        return arrange(
            photos,
            method=self.settings.albums,
            gap=self.settings.album_gap,
            size=self.settings.album_size,
            histograms=partial(load_vectors, self.catalogue, HISTOGRAM),
            vectors=index.vectors,
            edits=self.settings.album,
            previous_ids=self.previous_albums,
            hidden=self.settings.hide,
        )
