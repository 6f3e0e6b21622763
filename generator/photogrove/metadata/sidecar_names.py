"""Which sidecars belong to which photos, from the names in one folder.

Google Takeout names a sidecar `<photo>.json` or `<photo>.supplemental-metadata.json`, cuts the part
before `.json` to 46 characters, and moves the number of `a(1).jpg` to the end: `a.jpg(1).json`.
An edited copy shares the sidecar of its original.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence

from photogrove.metadata.naming import fold

SIDECAR_SUFFIXES = (".xmp", ".json")
"""In lower case."""

_SUPPLEMENTAL = "supplemental-metadata"
_CUT_LENGTHS = (46, 47)
_NUMBERED = re.compile(r"(.+)(\(\d+\))", re.DOTALL)
_EDITED = {
    *("edited", "effects", "smile", "mix", "bearbeitet", "bewerkt", "edytowane", "modificato"),
    *("modifié", "ha editado", "editado", "editat", "redigerad", "redigeret", "redigert"),
    *("muokattu", "upraveno", "измененный", "編集済み", "已修改"),
}

_Key = tuple[str, str]  # a folded name, and its `(1)` if it has one


def match_sidecars(
    photo_names: Sequence[str], sidecar_names: Sequence[str]
) -> dict[str, list[str]]:
    """The sidecars of each photo that has any, the most authoritative first."""
    if not sidecar_names:
        return {}
    xmp: dict[str, list[str]] = {}
    takeout: dict[_Key, list[str]] = {}
    for name in sorted(sidecar_names):
        stem, suffix = _split(fold(name))
        if suffix == ".xmp":
            xmp.setdefault(stem, []).append(name)
        elif suffix == ".json":
            takeout.setdefault(_takeout_key(stem), []).append(name)

    folded = {photo: fold(photo) for photo in photo_names}
    matches: dict[str, list[str]] = {}
    for photo, name in folded.items() if xmp else ():
        for stem in (name, name.rpartition(".")[0]):
            if stem in xmp:
                matches.setdefault(photo, []).append(_same_case(photo, xmp[stem]))
    if takeout:
        for photo, key in _match_takeout(folded, takeout).items():
            matches.setdefault(photo, []).append(_same_case(photo, takeout[key]))
    return _without_borrowed(matches) if len(set(folded.values())) < len(folded) else matches


def _split(name: str) -> tuple[str, str]:
    stem, dot, suffix = name.rpartition(".")
    return (stem, dot + suffix) if stem else (name, "")


def _numbered(stem: str) -> _Key:
    match = _NUMBERED.fullmatch(stem) if stem.endswith(")") else None
    return (match[1], match[2]) if match else (stem, "")


def _takeout_key(stem: str) -> _Key:
    name, number = _numbered(stem)
    before, suffix = _split(name)
    if suffix and _SUPPLEMENTAL.startswith(suffix[1:]):
        return before, number
    return (name, number)


def _match_takeout(photos: dict[str, str], sidecars: dict[_Key, list[str]]) -> dict[str, _Key]:
    # An edit of `a.heic` is `a-edited.jpg`, so its original is known only by its stem.
    by_stem = {(_split(name)[0], number): (name, number) for name, number in sidecars}

    def first_present(candidates: Iterable[_Key]) -> _Key | None:
        folded = ((fold(name), number) for name, number in candidates)
        return next((key for key in folded if key in sidecars), None)

    keys = {}
    claims: Counter[_Key] = Counter()
    for photo, folded in photos.items():
        if (folded, "") in sidecars:
            keys[photo] = folded, ""
            continue
        stem, suffix = _split(unicodedata.normalize("NFC", photo))
        plain, number = _numbered(stem)
        key = first_present([(plain + suffix, number), (plain, number)])
        if not key and (original := _original(plain, suffix)):
            first, earlier = _numbered(original)
            whole = [(first + suffix, earlier or number), (original + suffix, number)]
            key = first_present(whole + _cuts(original + suffix, number))
            key = key or by_stem.get((fold(original), number))
        if not key and (key := first_present(_cuts(plain + suffix, number))):
            claims[key] += 1
        if key:
            keys[photo] = key

    # Names that differ only after the cut get numbered sidecars, in an order that is unknown.
    return {
        photo: key
        for photo, key in keys.items()
        if claims.get(key, 0) < 2 or (key[0], "(1)") not in sidecars
    }


def _original(stem: str, suffix: str) -> str:
    """The stem that an edited copy was made from, if this is one. A long name loses its end."""
    original, _, word = stem.rpartition("-")
    word, was_cut = fold(word), len(stem + suffix) > _CUT_LENGTHS[0]
    is_edit = word in _EDITED or (was_cut and any(edit.startswith(word) for edit in _EDITED))
    return original if is_edit else ""


def _cuts(name: str, number: str) -> list[_Key]:
    """What is left of a long name, counted in characters or in bytes."""
    encoded = name.encode(errors="replace")
    return [
        (left.removesuffix("."), number)
        for length in _CUT_LENGTHS
        if len(encoded) > length
        for left in (name[:length], encoded[:length].decode(errors="ignore"))
    ]


def _same_case(photo: str, sidecars: list[str]) -> str:
    if len(sidecars) == 1:
        return sidecars[0]
    return max(
        sidecars, key=lambda name: (name.startswith(photo), name.startswith(_split(photo)[0]))
    )


def _without_borrowed(matches: dict[str, list[str]]) -> dict[str, list[str]]:
    """`a.jpg.xmp` is not also the sidecar of `a.JPG`, where both photos exist."""
    owners = {
        sidecar: photo
        for photo, sidecars in matches.items()
        for sidecar in sidecars
        if sidecar.startswith(photo)
    }

    def belongs(sidecar: str, photo: str) -> bool:
        owner = owners.get(sidecar, photo)
        return owner == photo or fold(owner) != fold(photo)

    kept = {
        photo: [sidecar for sidecar in sidecars if belongs(sidecar, photo)]
        for photo, sidecars in matches.items()
    }
    return {photo: sidecars for photo, sidecars in kept.items() if sidecars}
