"""One photo's details, from the file, its sidecars and where it lies."""

import re
from collections.abc import Sequence
from datetime import UTC, timedelta, timezone

from msgspec.structs import replace

from photogrove.metadata.keywords import all_keywords
from photogrove.metadata.merge import merge
from photogrove.metadata.name_dates import date_in_name
from photogrove.metadata.naming import fold
from photogrove.photo import Details, Taken

# Takeout names its folders in the account's language.
_TRASH = re.compile(
    r"trash|bin|papierkorb|corbeille|papelera|cestino|prullenbak|lixeira|lixo|kosz|koš"
    r"|papperskorgen|papirkurv|roskakori|корзина|кошик|ゴミ箱|휴지통|回收站|垃圾桶"
)
_GOOGLE_PHOTOS = re.compile(r"google\s(?:photo|foto|фото|フォト|포토|相[册簿])\S*")
_ZONE_STEP = timedelta(minutes=15)
_SAVING_DELAY = timedelta(seconds=30)  # between the shutter and the naming of the file


def resolve(relative_path: str, embedded: Details, sidecars: Sequence[Details]) -> Details:
    """Sidecars hold later edits, so they win over the file, and the first over the rest."""
    *folders, name = relative_path.split("/")
    details = merge(*sidecars, embedded)
    dates = {side.taken.source: side.taken for side in reversed(sidecars) if side.taken}
    corrected, fallback = dates.get("xmp"), dates.get("sidecar")
    takeout = fallback if fallback and fallback.moment.tzinfo == UTC else None
    if corrected and not _repeats(corrected, embedded.taken):
        taken: Taken | None = replace(corrected, source="sidecar")
    elif embedded.taken:
        taken = embedded.taken
    else:
        named = date_in_name(name)
        taken = _in_zone_of(takeout, named) if takeout else fallback or named

    title, caption = details.title, details.caption
    if title or caption:
        # Software fills these with the file's name or the camera's, and Windows fills both alike.
        echoes = {fold(name), fold(name.rpartition(".")[0]), fold(details.camera)}
        caption = "" if fold(caption) in echoes else caption
        title = "" if fold(title) in echoes or title == caption else title
    return replace(
        details,
        taken=taken,
        title=title,
        caption=caption,
        keywords=all_keywords(*sidecars, embedded) if sidecars else details.keywords,
        trashed=details.trashed or _in_trash(folders, from_takeout=takeout is not None),
    )


def _repeats(copy: Taken, original: Taken | None) -> bool:
    """Whether a sidecar only copies the file's date, perhaps less exactly or in another zone."""
    if original is None:
        return False
    if copy.moment.tzinfo and original.moment.tzinfo:
        return abs(copy.moment - original.moment) < timedelta(seconds=1)
    return original.isoformat().startswith(copy.isoformat()[:19])


def _in_zone_of(instant: Taken, named: Taken | None) -> Taken:
    """Takeout's UTC as local time, if the name holds the same moment on a local clock."""
    if named is None or named.precision != "time":
        return instant
    gap = named.moment.replace(tzinfo=None) - instant.moment.replace(tzinfo=None)
    offset = round(gap / _ZONE_STEP) * _ZONE_STEP
    if abs(offset) > timedelta(hours=14) or abs(gap - offset) > _SAVING_DELAY:
        return instant
    return replace(instant, moment=instant.moment.astimezone(timezone(offset)))


def _in_trash(folders: list[str], *, from_takeout: bool) -> bool:
    """Anyone may call a folder `Bin`, so it takes a sign of Takeout as well."""
    if not folders or not _TRASH.fullmatch(fold(folders[-1])):
        return False
    return from_takeout or any(
        folder.startswith("takeout") or _GOOGLE_PHOTOS.fullmatch(folder)
        for folder in map(fold, folders[-3:-1])
    )
