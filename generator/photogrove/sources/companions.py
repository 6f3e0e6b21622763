"""Which files of one folder make up one photo."""

from collections.abc import Sequence

from photogrove.metadata.sidecar_names import match_sidecars
from photogrove.photos.formats import RAW_SUFFIXES


def photos_and_sidecars(images: list[str], sidecars: list[str]) -> dict[str, Sequence[str]]:
    """Each photo's sidecars, the most authoritative first.

    A RAW file beside a developed one of the same name is the same photo. It hands on its sidecars,
    as people rate and reject the RAW file.
    """
    matches = match_sidecars(images, sidecars)
    photos: dict[str, Sequence[str]] = {name: matches.get(name, ()) for name in images}
    raws = {name for name in images if name[name.rfind(".") :].lower() in RAW_SUFFIXES}
    developed: dict[str, list[str]] = {}
    for name in images if raws else ():
        if name not in raws:
            developed.setdefault(_stem(name), []).append(name)
    for raw in sorted(raws):
        if twins := developed.get(_stem(raw)):
            inherited = photos.pop(raw)
            for twin in twins:
                photos[twin] = list(dict.fromkeys([*photos[twin], *inherited]))
    return photos


def _stem(name: str) -> str:
    return name.rpartition(".")[0].lower()
