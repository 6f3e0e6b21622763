"""Which sidecars belong to which photos, from the names in one folder.

Google Takeout names a sidecar `<photo>.json` or `<photo>.supplemental-metadata.json`, cuts the part
before `.json` to 46 characters, and moves the number of `a(1).jpg` to the end: `a.jpg(1).json`.
An edited copy shares the sidecar of its original.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from photogrove.metadata.naming import fold

SIDECAR_SUFFIXES = (".xmp", ".json")
"""In lower case."""

_SUPPLEMENTAL = "supplemental-metadata"
_CUT_LENGTHS = (46, 47)
_NUMBERED = re.compile(r"(.+)(\(\d+\))", re.DOTALL)
_EDITED = re.compile(
    r"-(?:edited|effects|smile|mix|bearbeitet|bewerkt|edytowane|modificato|modifié|ha editado"
    r"|editado|editat|redigerad|redigeret|redigert|muokattu|upraveno|измененный|編集済み|已修改)$"
)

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

    keys = _match_takeout(photo_names, takeout) if takeout else {}
    matches = {}
    for photo in photo_names:
        name = fold(photo)
        groups = [xmp.get(name), xmp.get(_split(name)[0])]
        if photo in keys:
            groups.append(takeout[keys[photo]])
        if found := [_same_case(photo, group) for group in groups if group]:
            matches[photo] = list(dict.fromkeys(found))
    return _without_borrowed(matches)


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


def _match_takeout(photos: Sequence[str], sidecars: dict[_Key, list[str]]) -> dict[str, _Key]:
    # An edit of `a.heic` is `a-edited.jpg`, so its original is known only by its stem.
    by_stem = {(_split(name)[0], number): (name, number) for name, number in sidecars}
    keys = {}
    cut = set()
    for photo in photos:
        stem, suffix = _split(fold(photo))
        plain, number = _numbered(stem)
        original = _EDITED.sub("", plain)
        whole = [(stem + suffix, ""), (plain + suffix, number), (plain, number)]
        if original != plain:
            first, earlier = _numbered(original)
            whole += [(original + suffix, number), (first + suffix, earlier or number)]
            whole.append(by_stem.get((original, number), whole[0]))
        if key := next((key for key in whole if key in sidecars), None):
            keys[photo] = key
        elif key := next(
            (key for key in _cuts(original + suffix, number) if key in sidecars), None
        ):
            keys[photo] = key
            if original == plain:
                cut.add(photo)

    # Names that differ only after the cut get numbered sidecars, in an order that is unknown.
    claims = Counter(keys[photo] for photo in cut)
    return {
        photo: key
        for photo, key in keys.items()
        if claims[key] < 2 or (key[0], "(1)") not in sidecars
    }


def _cuts(name: str, number: str) -> Iterator[_Key]:
    """What is left of a long name, counted in characters or in bytes."""
    encoded = name.encode(errors="replace")
    for length in _CUT_LENGTHS:
        if len(encoded) > length:
            yield name[:length].removesuffix("."), number
            yield encoded[:length].decode(errors="ignore").removesuffix("."), number


def _same_case(photo: str, sidecars: list[str]) -> str:
    return next((name for name in sidecars if name.startswith(photo)), None) or next(
        (name for name in sidecars if name.startswith(_split(photo)[0])), sidecars[0]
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
