"""AutoAlbum's three methods, as published (Platt 2000, sections 2.1 and 4)."""

import numpy as np
from numpy.typing import NDArray

from photogrove.albums.chromaticity import BINS
from photogrove.albums.model_merging import merge_models
from photogrove.albums.runs import Features, Floats, spans, starts_where

LARGE_CLUSTER = 48
_BATCH = 4096


def by_time(instants: Floats, folders: NDArray[np.intp], gap: float) -> list[range]:
    """Start an album after a pause of more than `gap` seconds.

    Undated photos come last, with an infinite instant, and make one album a folder.
    """
    dated = int(np.isfinite(instants).sum())
    differs = np.diff(folders) != 0
    if dated:
        differs[:dated] = np.diff(instants[: dated + 1]) > gap
    return spans(starts_where(differs), len(instants))


def by_content(rows: range, histograms: Features, size: int) -> list[range]:
    """Merge neighbours of like colour until the average album has `size` photos."""
    counts = np.empty((len(rows), BINS), np.float32)
    for start in range(0, len(rows), _BATCH):
        counts[start : start + _BATCH] = histograms(rows[start : start + _BATCH])
    starts = merge_models(counts, round(len(rows) / size))
    return spans((rows[start] for start in starts), rows.stop)


def combined(time_clusters: list[range], histograms: Features, size: int) -> list[range]:
    """Split the large time clusters by content."""
    albums = []
    for rows in time_clusters:
        albums += by_content(rows, histograms, size) if len(rows) >= LARGE_CLUSTER else [rows]
    return albums
