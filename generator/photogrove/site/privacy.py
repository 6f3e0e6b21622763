"""What of a photo's record may be published."""

from collections.abc import Collection, Iterable
from typing import Any

from msgspec.structs import replace

from photogrove.photo import Photo

_BLANKS: dict[str, dict[str, Any]] = {
    "dates": {"taken": None},
    "captions": {"title": "", "caption": ""},
    "camera": {"camera": "", "lens": "", "exposure": ""},
    "keywords": {"keywords": ()},
}


def publishable(
    photos: Iterable[Photo], hide: Collection[str], show: Collection[str]
) -> dict[str, Photo]:
    """The photos by id, without the hidden fields. The site is made from these alone."""
    hidden = {*hide, "keywords"}.difference(show)
    blanks = {field: blank for kind in hidden for field, blank in _BLANKS.get(kind, {}).items()}
    usual = hidden <= {"keywords"}
    return {
        photo.id: photo
        if usual and not photo.details.keywords
        else Photo(
            photo.id,
            () if "names" in hidden else photo.paths,
            photo.picture,
            replace(photo.details, **blanks),
        )
        for photo in photos
    }


def published_kinds(photos: Collection[Photo]) -> list[str]:
    """The kinds of metadata that these photos hold, in words for the owner."""
    details = [photo.details for photo in photos]
    kinds = {
        "file and folder names": any(photo.paths for photo in photos),
        "dates": any(each.taken for each in details),
        "captions": any(each.title or each.caption for each in details),
        "camera and exposure": any(each.camera or each.lens or each.exposure for each in details),
        "ratings": any(each.rating for each in details),
        "keywords": any(each.keywords for each in details),
        "credits": any(each.credit for each in details),
        "catalogue columns": any(each.fields for each in details),
    }
    return [kind for kind, present in kinds.items() if present]
