"""What the settings mean to each stage, with the defaults that depend on other settings."""

from photogrove.describe.descriptor import SUPPLIED_THRESHOLD, Descriptor
from photogrove.errors import UsageError
from photogrove.photos.recipe import Recipe, Rendition
from photogrove.settings.options import Settings
from photogrove.settings.values import printable
from photogrove.site.content import Appearance
from photogrove.state.tree import SUPPLIED, TreeRecipe
from photogrove.text_file import read_text

_USUAL = Recipe()
_QUALITIES = {"jpeg": _USUAL.preview.quality, "webp": 78, "avif": 58}


def check_named_files(settings: Settings) -> None:
    """These are read after the photos, which may take hours."""
    if settings.vectors and not settings.vectors.is_file():
        raise UsageError(f"The vectors file {settings.vectors} does not exist.")
    if settings.templates and not settings.templates.is_dir():
        raise UsageError(f"The templates folder {settings.templates} does not exist.")


def appearance_of(settings: Settings) -> Appearance:
    names = [printable(folder.resolve().name) for folder in settings.photos]
    folders = "" if "names" in settings.hide else " & ".join(dict.fromkeys(names))
    return Appearance(
        title=settings.title or folders or "Photos",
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


def recipe_of(settings: Settings) -> Recipe:
    quality = settings.quality or _QUALITIES[settings.image_format]
    sizes = settings.preview_size, min(settings.preview_size, _USUAL.thumbnail.size)
    return Recipe(*(Rendition(size, settings.image_format, quality) for size in sizes))


def tree_of(settings: Settings, descriptor: Descriptor | None) -> TreeRecipe:
    usual_threshold = descriptor.threshold if descriptor else SUPPLIED_THRESHOLD
    return TreeRecipe(
        settings.branching,
        settings.leaf_size,
        usual_threshold if settings.threshold is None else settings.threshold,
        settings.tree,
        descriptor.name if descriptor else SUPPLIED,
        descriptor.version if descriptor else SUPPLIED,
    )
