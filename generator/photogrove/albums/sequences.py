"""Albums and trips from order and content alone.

Content is weak evidence: left to itself it makes scraps and giants, and loses to blind cuts. So it
only chooses where to cut, within bounds on length that are multiples of AutoAlbum's album size.
"""

from collections.abc import Iterator

import numpy as np

from photogrove.albums.novelty import novelty
from photogrove.albums.runs import Features, Rows, Story, cut_at_peaks, spans

ALBUM_REACH = 2
_TRIP_REACH = 24
_ALBUM_LENGTH = (0.5, 2)
_TRIP_LENGTH = (2, 10)
_SMOOTHER = 0.95
_ORDER_SAMPLE = 1000


def stories_by_content(rows: Rows, vectors: Features, size: int) -> Iterator[Story]:
    """Cut trips where the content changes for long, and their albums where it changes at all."""
    if len(rows) <= size * _ALBUM_LENGTH[1]:
        yield [rows]
        return
    fine, coarse = novelty(rows, vectors, ALBUM_REACH, _TRIP_REACH)
    album_bounds = [size * factor for factor in _ALBUM_LENGTH]
    trip_bounds = [size * factor for factor in _TRIP_LENGTH]
    for trip in spans(cut_at_peaks(coarse, *trip_bounds), len(rows)):
        members = rows[trip.start : trip.stop]
        starts = cut_at_peaks(fine[trip.start : trip.stop], *album_bounds)
        yield [members[album.start : album.stop] for album in spans(starts, len(members))]


def smoother_order(usual: Rows, other: Rows, vectors: Features) -> Rows:
    """`usual`, unless neighbours are clearly more alike in the `other` order."""

    def roughness(rows: Rows) -> float:
        return float(np.linalg.norm(np.diff(vectors(rows[:_ORDER_SAMPLE]), axis=0), axis=1).sum())

    return other if other != usual and roughness(other) < _SMOOTHER * roughness(usual) else usual
