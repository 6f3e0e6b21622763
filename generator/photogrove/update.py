"""The stages of a build that has work to do: ingest, index, albums, write."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing
from functools import partial

from photogrove.albums.arrange import arrange
from photogrove.describe.descriptor import SUPPLIED_THRESHOLD, Descriptor, load_descriptor
from photogrove.errors import PhotogroveError
from photogrove.index.index import Index
from photogrove.ingest.ingest import Ingest
from photogrove.ingest.selection import choose
from photogrove.ingest.tasks import HISTOGRAM
from photogrove.ingest.workers import Workers
from photogrove.metadata.catalogue import read_catalogue
from photogrove.photo import Details, Photo
from photogrove.photos.recipe import Recipe, Rendition, image_name
from photogrove.progress import with_progress
from photogrove.report import Report
from photogrove.settings.options import Settings
from photogrove.settings.values import printable
from photogrove.site.content import Appearance, SiteContent
from photogrove.site.marker import Marker
from photogrove.site.output import ENTRY_PAGE, SiteFolder
from photogrove.site.privacy import publishable, published_kinds
from photogrove.site.render import render_site
from photogrove.sources.scan import Scan
from photogrove.state.catalogue import Catalogue
from photogrove.state.collection import Collection, previous_ids, store_collection
from photogrove.state.tree import SUPPLIED, TreeSettings, load_vectors, update_index
from photogrove.text_file import read_text


def update_site(
    settings: Settings, found: Scan, catalogue: Catalogue, site: SiteFolder
) -> tuple[Report, bool]:
    """Also tells whether the same inputs would give the same result again."""
    appearance = _appearance(settings)
    descriptor = None if settings.vectors else load_descriptor(settings.descriptor, settings.model)
    rows = _catalogue_rows(settings, found)
    recipe = _recipe(settings)

    with closing(Workers(settings.jobs, settings.scheduler, len(found.files))) as workers:
        ingest = Ingest(catalogue, site, workers)
        readings = with_progress(ingest.read(found.files), "Reading", len(found.files))
        chosen = choose(readings, rows, settings, found.left_out)
        photos = ingest.develop(chosen, recipe, descriptor)
    found.files.clear()
    if not photos and not (settings.allow_removal and site.files):
        raise PhotogroveError(_why_no_photos(settings, found, ingest))

    old_photos, old_albums = previous_ids(catalogue)
    index = _index(settings, descriptor, photos, catalogue, found.warnings)
    arranged = arrange(
        photos,
        method=settings.albums,
        gap=settings.album_gap,
        size=settings.album_size,
        histograms=partial(load_vectors, catalogue, HISTOGRAM),
        vectors=index.vectors,
        edits=settings.album,
        previous_ids=old_albums,
        hidden=settings.hide,
    )
    public = publishable(photos, settings.hide, settings.show)
    aliases = {o: n for o, n in catalogue.aliases().items() if n in public and o not in public}
    content = SiteContent(
        appearance, recipe, public, index, arranged.albums, arranged.trips, aliases
    )

    needed = set(_images(photos, recipe))

    def put(name: str, data: bytes) -> None:
        needed.add(name)
        site.put(name, data)

    page = render_site(content, put)
    site.finish(
        page, Marker(photos=len(photos), published=published_kinds(public.values())), needed
    )

    skipped = sorted(ingest.skipped)
    store_collection(
        catalogue, Collection(recipe, photos, arranged.albums, arranged.trips, skipped)
    )
    catalogue.forget(ingest.vanished, keep=ingest.known)
    catalogue.commit()
    report = Report(
        site=printable(str(site.path / ENTRY_PAGE)),
        photos=len(photos),
        albums=len(arranged.albums),
        trips=len(arranged.trips),
        added=len(public.keys() - old_photos),
        removed=len(old_photos - public.keys()),
        decoded=ingest.decoded,
        skipped=len(skipped),
        files_written=site.files_written,
        size=site.size_of(site.files),
        images=f"{recipe.preview.format.upper()} of {recipe.preview.size} px at quality {recipe.preview.quality}",
        skipped_files=skipped,
        left_out=dict(sorted(found.left_out.items())),
        warnings=found.warnings + sorted(ingest.warnings) + arranged.warnings,
    )
    return report, not ingest.met_unreadable


def _appearance(settings: Settings) -> Appearance:
    folders = " & ".join(dict.fromkeys(printable(each.resolve().name) for each in settings.photos))
    return Appearance(
        title=settings.title or ("names" not in settings.hide and folders) or "Photos",
        description=settings.description,
        author=settings.author,
        licence=settings.licence,
        accent=settings.accent,
        start=settings.start,
        indexable=settings.indexable,
        url=settings.url,
        extra_css=read_text(settings.css) if settings.css else "",
        templates=settings.templates,
    )


def _recipe(settings: Settings) -> Recipe:
    quality = settings.quality or {"jpeg": 82, "webp": 78, "avif": 58}[settings.image_format]
    return Recipe(
        Rendition(settings.preview_size, settings.image_format, quality),
        Rendition(min(400, settings.preview_size), settings.image_format, quality),
    )


def _catalogue_rows(settings: Settings, found: Scan) -> Mapping[str, Details]:
    if settings.metadata is None:
        return {}
    paths = [file.path for file in found.files]
    catalogue = read_catalogue(settings.metadata, paths, settings.columns)
    found.warnings += catalogue.warnings
    return catalogue.rows


def _index(
    settings: Settings,
    descriptor: Descriptor | None,
    photos: Sequence[Photo],
    catalogue: Catalogue,
    warnings: list[str],
) -> Index:
    vectors = None
    if settings.vectors and photos:
        from photogrove.describe.supplied import read_vectors

        supplied = read_vectors(settings.vectors, {photo.id: photo.paths for photo in photos})
        vectors = supplied.vectors
        warnings += supplied.warnings
    threshold = descriptor.threshold if descriptor else SUPPLIED_THRESHOLD
    tree = TreeSettings(
        settings.branching,
        settings.leaf_size,
        threshold if settings.threshold is None else settings.threshold,
        settings.tree,
        descriptor.name if descriptor else SUPPLIED,
        descriptor.version if descriptor else SUPPLIED,
    )
    return update_index(catalogue, tree, [photo.id for photo in photos], vectors)


def _images(photos: Sequence[Photo], recipe: Recipe) -> Iterator[str]:
    for photo in photos:
        yield image_name(photo.id, recipe.thumbnail)
        yield image_name(photo.id, recipe.preview_of(photo.picture.width, photo.picture.height))


def _why_no_photos(settings: Settings, found: Scan, ingest: Ingest) -> str:
    causes = [f"{count:,} {cause}" for cause, count in found.left_out.items()]
    if ingest.skipped:
        first = min(ingest.skipped)
        causes.append(f"{len(ingest.skipped):,} skipped, such as {first.path}: {first.reason}")
    folders = ", ".join(map(str, settings.photos))
    return f"No photos to show in {folders}" + (
        f" (left out: {'; '.join(causes)})." if causes else "."
    )
