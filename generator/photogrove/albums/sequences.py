"""Albums and trips from order and content alone."""

import numpy as np

from photogrove.albums.novelty import novelty
from photogrove.albums.runs import Features, Rows, Story, cut_at_peaks, spans


def albums_by_content(rows: Rows, vectors: Features, size: int) -> list[Story]:
    strength = novelty(rows, vectors)
    starts = cut_at_peaks(strength, size * 0.75, size * 2.25)
    albums = [rows[span.start : span.stop] for span in spans(starts, len(rows))]
    trips = cut_at_peaks(np.asarray(strength[starts]), size * 3, size * 8, starts)
    return [albums[span.start : span.stop] for span in spans(trips, len(albums))]
