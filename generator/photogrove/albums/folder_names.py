"""What a folder's name says about its photos, if anything."""

import re
import unicodedata
from functools import lru_cache

from photogrove.albums.periods import MONTHS

_STORAGE_WORDS = (
    "album albums all and android app archive backup backups bilder cam camera card cloud copy "
    "data dcim default desktop digital documents download downloads drive dropbox edited edits "
    "export exported exports files final folder foto fotos from full gallery google heic "
    "icloud image images img imgs import imported imports inbox input jpeg jpegs jpg jpgs "
    "library lightroom masters media misc mobile my new of old onedrive original originals other "
    "output phone photo photos photoslibrary pic pics picture pictures png raw raws resized roll "
    "saved sd sdcard sent small sorted source src stuff sync takeout temp the tmp to undated "
    "unknown unsorted untitled upload uploads whatsapp"
)
_CAMERA_WORDS = (
    "apple canon eos fuji fujifilm galaxy gopro ipad iphone leica lumix nikon olympus panasonic "
    "pentax pixel pro samsung sony"
)
_MONTH_WORDS = {*(month.lower() for month in MONTHS), *(month[:3].lower() for month in MONTHS)}
_EMPTY_WORDS = {*_STORAGE_WORDS.split(), *_CAMERA_WORDS.split(), *_MONTH_WORDS, "sept"}

_MACHINE_MADE = re.compile(
    r"[0-9]{3}[A-Z0-9_]{5}"  # the camera file system's 100CANON
    r"|(?i:[0-9]{3}(canon|nikon|apple|msdcf|olymp|gopro|media|andro|_fuji|_pana))"
    r"|(?i:(?=.*[0-9])[0-9a-f-]{8,}|[0-9a-f]{1,2})"  # hashes and their shards
)
_WORD = re.compile(r"[^\W\d_]+")
_LEADING_DATE = re.compile(r"^(1[89]|20)\d\d([-_. ]?\d\d){1,2}(?!\d)[-–_., ]*")
_MONTH = rf"\b(?:{'|'.join(sorted(_MONTH_WORDS))}|sept)\b"
_ANY_DATE = re.compile(
    rf"(?:\b\d\d?(?:st|nd|rd|th)? (?:of )?)?{_MONTH}(?: \d\d?(?:st|nd|rd|th)?\b)?"
    r"|\d+(?:[-–./ ]\d+)+|\d{4,}s?|['’]\d\d\b",
    re.IGNORECASE,
)
_SECTION = re.compile(r"(day|week|part|page|box|disc|film|reel) ?\d+", re.IGNORECASE)


@lru_cache(maxsize=4096)
def folder_names(folder: str, *, dates: bool = True) -> tuple[str, ...]:
    """The parts of a folder's path that carry meaning, tidied, outermost first."""
    names: list[str] = []
    for part in folder.split("/"):
        if name := _tidy(part, dates):
            # "Day 2" means little without the folder that holds it.
            names.append(f"{names[-1]}, {name}" if names and _SECTION.fullmatch(name) else name)
    return tuple(names)


def _tidy(part: str, dates: bool) -> str:
    if _MACHINE_MADE.fullmatch(part):
        return ""
    name = _LEADING_DATE.sub("", unicodedata.normalize("NFC", part)).replace("_", " ")
    if not dates:
        name = re.sub(r"[(\[][\s,–-]*[)\]]", "", _ANY_DATE.sub("", name))
    if name.islower() and " " not in name:
        name = re.sub(r"(?<!\d)-|-(?!\d)", " ", name)
    name = " ".join(name.split()).strip("-–., ")
    words = _WORD.findall(name.lower())
    if all(word in _EMPTY_WORDS or (len(word) == 1 and word.isascii()) for word in words):
        return ""
    return name[0].upper() + name[1:] if name.islower() else name
