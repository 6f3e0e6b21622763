"""AutoAlbum's Table 1 and our rows, for folders whose subfolders are events.

Each set is flattened: its photos are numbered in the order taken, in one folder, so the events
reach no method. A set given with --trips is scored against our trips; the others against albums.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from statistics import mean
from typing import get_args

import numpy as np
from msgspec.structs import replace

from benchmarks.timing import print_table
from photogrove.albums.album import AlbumMethod
from photogrove.albums.arrange import arrange
from photogrove.albums.chromaticity import chromaticity_histogram
from photogrove.albums.model_merging import merge_models
from photogrove.albums.runs import Floats, spans
from photogrove.albums.timeline import make_timeline
from photogrove.describe.descriptor import Descriptor, DescriptorName, load_descriptor
from photogrove.errors import BadFileError
from photogrove.metadata.dates import capture_date
from photogrove.metadata.resolve import resolve
from photogrove.photo import Photo, Taken
from photogrove.photos.develop import develop
from photogrove.photos.recipe import Recipe
from photogrove.photos.survey import survey

Groups = Sequence[Sequence[str]]
Clock = Callable[[Sequence[Taken | None]], Sequence[Taken | None]]

CORRUPT_SHARE = 294 / 1320
"""Of the paper's set R."""
BLIND_ALBUM, BLIND_TRIP = 12, 50


@dataclass(frozen=True)
class EventSet:
    name: str
    against_trips: bool
    photos: list[Photo]
    events: dict[str, str]
    histograms: dict[str, Floats]
    vectors: dict[str, Floats]


def f1_score(groups: Groups, events: Mapping[str, str]) -> float:
    """The paper's micro-averaged F1, in per cent: each photo is a query that returns its group."""
    right = sum(n * n for group in groups for n in Counter(map(events.get, group)).values())
    returned = sum(len(group) ** 2 for group in groups)
    relevant = sum(n * n for n in Counter(events.values()).values())
    return 200 * right / (returned + relevant)


def load_set(folder: Path, against_trips: bool, descriptor: Descriptor) -> EventSet:
    photos, events, histograms, vectors = {}, {}, {}, {}
    for path in sorted(path for path in folder.glob("*/**/*") if path.is_file()):
        try:
            photo_id, embedded = survey(str(path))
            developed = develop(str(path), Recipe(), preview=False, thumbnail=False)
        except BadFileError:
            continue
        relative = path.relative_to(folder)
        details = resolve(path.name, embedded, [])
        photos[photo_id] = Photo(photo_id, (relative.as_posix(),), developed.picture, details)
        events[photo_id] = relative.parts[0]
        histograms[photo_id] = chromaticity_histogram(developed.sample)
        vectors[photo_id] = descriptor.describe(developed.sample)
    if not photos:
        raise SystemExit(f"{folder} has no subfolders of photos")
    taken = make_timeline(list(photos.values())).photos
    flat = [replace(photo, paths=(f"IMG_{n:04}.jpg",)) for n, photo in enumerate(taken)]
    return EventSet(folder.name, against_trips, flat, events, histograms, vectors)


def corrupt(stamp: Callable[[int, timedelta], datetime]) -> Clock:
    """Restamp the first photos, from their number and the true time since the first."""

    def clock(dates: Sequence[Taken | None]) -> list[Taken | None]:
        count = round(CORRUPT_SHARE * len(dates))
        moments = [date.moment.replace(tzinfo=None) for date in dates[:count] if date]
        stamps = (stamp(number, moment - moments[0]) for number, moment in enumerate(moments))
        return [*(capture_date("exif", s.isoformat()) for s in stamps), *dates[len(moments) :]]

    return clock


CLOCKS: dict[str, Clock] = {
    "true clocks": lambda dates: dates,
    "22% stamped by a download": corrupt(
        lambda number, _: datetime(2005, 3, 9, 20) + timedelta(seconds=2 * number)
    ),
    "22% at a factory date": corrupt(lambda *_: datetime(2000, 1, 1)),
    "22% running on from 2000": corrupt(lambda _, since: datetime(2000, 1, 1) + since),
    "no dates": lambda dates: [None] * len(dates),
}


def scores(events: EventSet, clock: Clock) -> Iterator[tuple[str, float]]:
    dates = clock([photo.details.taken for photo in events.photos])
    photos = [
        replace(photo, details=replace(photo.details, taken=taken))
        for photo, taken in zip(events.photos, dates, strict=True)
    ]
    ids = [photo.id for photo in events.photos]

    def groups(method: AlbumMethod) -> Groups:
        result = arrange(
            photos,
            method=method,
            gap=timedelta(hours=1),
            size=8,
            histograms=lambda ids: np.array([events.histograms[i] for i in ids]),
            vectors=lambda ids: np.array([events.vectors[i] for i in ids]),
        )
        albums = {album.id: album.photos for album in result.albums}
        trips = result.trips if events.against_trips else []
        return [*([p for a in t.albums for p in albums.pop(a)] for t in trips), *albums.values()]

    def cut(starts: Sequence[int]) -> Groups:
        return [ids[span.start : span.stop] for span in spans(starts, len(ids))]

    by_time = groups("time")
    # With no dates the time method has one album, and the paper's average size takes its place.
    count = len(by_time) if any(dates) else max(1, round(len(ids) / 8))
    blind = BLIND_TRIP if events.against_trips else BLIND_ALBUM
    rows = {
        "Time clustering": by_time,
        "Content clustering": cut(
            merge_models(np.array([events.histograms[i] for i in ids]), count)
        ),
        "Combined clustering": groups("combined"),
        "Equal-sized clusters": cut([n * len(ids) // count for n in range(count)]),
        f"Blind cuts of {BLIND_ALBUM} or {BLIND_TRIP}": cut(range(0, len(ids), blind)),
        "**auto**": groups("auto"),
    }
    return ((name, f1_score(found, events.events)) for name, found in rows.items())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", type=Path, help="sets whose events are outings")
    parser.add_argument("--trips", nargs="+", type=Path, default=[], help="sets of longer events")
    parser.add_argument("--descriptor", choices=get_args(DescriptorName), default="visual")
    arguments = parser.parse_args()
    if not arguments.sets and not arguments.trips:
        parser.error("name at least one folder of event folders")
    descriptor = load_descriptor(arguments.descriptor)
    sets = [load_set(folder, False, descriptor) for folder in arguments.sets]
    sets += [load_set(folder, True, descriptor) for folder in arguments.trips]
    names = [f"{s.name} ({'trips' if s.against_trips else 'albums'})" for s in sets]
    for title, clock in CLOCKS.items():
        columns = [dict(scores(events, clock)) for events in sets]
        rows = {method: [column[method] for column in columns] for method in columns[0]}
        print_table(
            [f"F1, {title}", *names, "mean"],
            ([method, *(f"{f1:.1f}" for f1 in (*row, mean(row)))] for method, row in rows.items()),
        )


if __name__ == "__main__":
    main()
