"""The published methods, against the paper's text."""

import math
from datetime import timedelta

import numpy as np
import pytest
from PIL import Image

from benchmarks.album_scores import f1_score
from photogrove.albums.chromaticity import chromaticity_histogram
from photogrove.albums.model_merging import merge_models
from tests.albums.library import DAY, HOUR, START, Library


def naive_histogram(image):
    counts = np.full((16, 16), 10 / 256)
    for pixel in np.asarray(image).reshape(-1, 3) / 255:
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in pixel)
        x = 0.4124 * r + 0.3576 * g + 0.1805 * b
        y = 0.2126 * r + 0.7152 * g + 0.0722 * b
        z = 0.0193 * r + 0.1192 * g + 0.9505 * b
        tents = []
        for term, low, high in ((4 * x, 0.1612, 0.2883), (9 * y, 0.4361, 0.5361)):
            width = (high - low) / 16
            centres = low + width * (np.arange(16) + 0.5)
            value = np.clip(term / (x + 15 * y + 3 * z), centres[0], centres[-1])
            tents.append(np.maximum(0, 1 - abs(value - centres) / width))
        counts += np.outer(*tents)
    return counts.ravel()


def naive_merge(histograms, clusters):
    def likelihood(counts):
        return sum(count * math.log(count / sum(counts)) for count in counts)

    models = list(histograms.astype(float))
    starts = list(range(len(models)))
    while len(models) > clusters:
        best = max(
            range(len(models) - 1),
            key=lambda i: (
                likelihood(models[i] + models[i + 1])
                - likelihood(models[i])
                - likelihood(models[i + 1])
            ),
        )
        models[best : best + 2] = [models[best] + models[best + 1]]
        del starts[best + 1]
    return starts


@pytest.mark.parametrize("darkest", [1, 150])
def test_the_histogram_equals_a_naive_one(darkest):
    pixels = np.random.default_rng(0).integers(darkest, 256, (20, 30, 3), dtype=np.uint8)
    image = Image.fromarray(pixels)
    np.testing.assert_allclose(chromaticity_histogram(image), naive_histogram(image), atol=1e-3)


@pytest.mark.parametrize(
    ("size", "pixels"), [((240, 192), 80 * 64), ((192, 240), 64 * 80), ((1, 1), 1), ((256, 1), 256)]
)
def test_a_photo_is_reduced_to_about_80_by_64(size, pixels):
    counts = chromaticity_histogram(Image.new("RGB", size, "teal"))
    assert (counts.dtype, counts.shape) == (np.float32, (256,))
    assert counts.sum() == pytest.approx(pixels + 10)


def test_luminance_is_ignored():
    black, white = (chromaticity_histogram(Image.new("RGB", (9, 9), c)) for c in ("black", "white"))
    np.testing.assert_allclose(black, white, atol=1e-2)


@pytest.mark.parametrize("seed", range(40))
def test_the_priority_queue_merge_equals_a_naive_one(seed):
    rng = np.random.default_rng(seed)
    count = rng.integers(1, 40)
    histograms = (rng.gamma(0.5, 100, (count, 6)) + 10 / 256).astype(np.float32)
    clusters = rng.integers(1, count + 1)
    assert merge_models(histograms.copy(), clusters) == naive_merge(histograms, clusters)


def test_duplicates_merge_first_across_batches():
    rng = np.random.default_rng(0)
    repeats = rng.integers(1, 9, 150)
    histograms = np.repeat(rng.gamma(1, 20, (150, 256)) + 0.1, repeats, axis=0)
    assert merge_models(histograms, 150) == [0, *np.cumsum(repeats)[:-1]]


def test_time_splits_after_more_than_the_gap_and_by_undated_folder():
    library = Library()
    scans = library.add([None] * 3, folder="b"), library.add([None] * 2, folder="a")
    first = library.add([START, START + HOUR, START + 2 * HOUR])
    second = library.add([START + 3 * HOUR + timedelta(seconds=1)])
    assert library.albums("time") == [first, second, scans[1], scans[0]]
    assert library.albums("time", gap=DAY)[0] == first + second


def test_content_finds_scenes_whatever_the_time():
    library = Library()
    lengths = (5, 11, 9, 7)
    scenes = [
        library.add([START + (20 * n + i) * DAY for i in range(length)], spread=0.1)
        for n, length in enumerate(lengths)
    ]
    assert library.albums("content") == scenes
    assert len(library.albums("content", size=4)) == 8


def test_combined_splits_clusters_of_48_or_more():
    library = Library()
    whole = library.outing(START, 47, minutes=1)
    library.outing(START + DAY, 48, minutes=1)
    result = library.arrange("combined")
    assert result.albums[0].photos == whole
    assert len(result.albums) == 1 + 48 // 8
    assert all(album.cover == album.photos[len(album.photos) // 2] for album in result.albums)
    assert result.trips == []


def test_f1_takes_every_photo_as_a_query():
    events = dict(zip("abcdef", "xxxxyy", strict=True))
    groups = ["ab", "cde", "f"]
    returned = {(query, photo) for group in groups for query in group for photo in group}
    relevant = {(a, b) for a in events for b in events if events[a] == events[b]}
    precision, recall = (len(returned & relevant) / len(pairs) for pairs in (returned, relevant))
    assert f1_score(groups, events) == pytest.approx(200 / (1 / precision + 1 / recall))
