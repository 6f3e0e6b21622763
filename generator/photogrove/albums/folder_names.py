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
_MONTH_WORDS = [name.lower() for month in MONTHS for name in (month, month[:3])]
_EMPTY_WORDS = {*_STORAGE_WORDS.split(), *_CAMERA_WORDS.split(), *_MONTH_WORDS}

_MACHINE_MADE = re.compile(
    r"[0-9]{3}[A-Z_][A-Z0-9_]{4}"  # the camera file system's 100CANON
    r"|(?i:[0-9]{3}(canon|nikon|apple|msdcf|olymp|gopro|media|andro|_fuji|_pana))"
    r"|(?i:(?=.*[0-9])(?=.*[a-f])([0-9a-f-]{8,}|..))"  # hashes and their shards
)
_WORD = re.compile(r"[^\W\d_]+")
_YEAR = r"(?<!\d)(?:1[89]|20)\d\d(?:\d{4}|\d\d|s)?(?!\d)"
_MONTH = rf"\b(?:sept|{'|'.join(_MONTH_WORDS)})\b"
_DAY = r"\b\d\d?(?:st|nd|rd|th)?\b"
_DATE = re.compile(
    rf"(?:{_DAY} (?:of )?)?{_MONTH}(?: {_DAY})?,? ?{_YEAR}"
    rf"|(?:\d\d?[-.]){{0,2}}{_YEAR}(?:[-–. ]\d\d?\b){{0,3}}(?: {_MONTH})?"
    rf"|{_DAY} (?:of )?{_MONTH}|{_MONTH} {_DAY}"
    r"|\b\d\d?[-.]\d\d?[-.]\d\d\b|\b\d{6}\b|['’]\d\d\b",
    re.IGNORECASE,
)
_EMPTY_BRACKETS = re.compile(r" ?[(\[][\s,–-]*[)\]]")
_SECTION = re.compile(r"(day|week|part|page|box|disc|film|reel) ?\d+", re.IGNORECASE)


@lru_cache(maxsize=4096)
def folder_names(folder: str, *, dates: bool = True) -> tuple[str, ...]:
    """The parts of a folder's path that carry meaning, tidied, outermost first.

    Without `dates`, `2019-07 Italy` is `Italy`, and `2019` has no meaning.
    """
    names: list[str] = []
    for part in folder.split("/"):
        if name := _tidy(part, dates):
            # "Day 2" means little without the folder that holds it.
            names.append(f"{names[-1]}, {name}" if names and _SECTION.fullmatch(name) else name)
    return tuple(names)


def _tidy(part: str, dates: bool) -> str:
    if _MACHINE_MADE.fullmatch(part):
        return ""
    name = unicodedata.normalize("NFC", part).replace("_", " ")
    if name.islower() and " " not in name:
        name = re.sub(r"(?<!\d)-|-(?!\d)", " ", name)
    if not dates:
        name = _EMPTY_BRACKETS.sub("", _DATE.sub("", name))
    name = " ".join(name.split()).strip("-–., ")
    words = _WORD.findall(name.lower())
    empty = all(word in _EMPTY_WORDS or (len(word) == 1 and word.isascii()) for word in words)
    if empty and not re.search(_YEAR, name):
        return ""
    return name[0].upper() + name[1:] if name.islower() else name
