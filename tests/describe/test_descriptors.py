import pickle
import subprocess
import sys
from typing import get_args

import numpy as np
import pytest
from PIL import Image
from scipy.fft import dctn
from scipy.spatial.distance import pdist

from benchmarks.look_alikes import at_night, copy_of, frames_of, in_fog, pages
from benchmarks.similarity import precision_at_10, stack_numbers
from photogrove.describe.descriptor import DescriptorName, load_descriptor
from photogrove.describe.texture import describe_lines, describe_patterns
from photogrove.describe.visual import DIMENSIONS
from tests.describe.scenes import sample_of, scene

every_descriptor = pytest.mark.parametrize("name", get_args(DescriptorName))
our_descriptors = pytest.mark.parametrize("name", ["visual", "semantic"])


def vectors_of(descriptor, pictures):
    return np.array([descriptor.describe(sample_of(picture)) for picture in pictures])


@pytest.mark.parametrize(
    ("name", "length"), [("visual", DIMENSIONS), ("colour-layout", 192), ("semantic", 512)]
)
@pytest.mark.parametrize("size", [(1, 1), (256, 17), (3, 256), (256, 256)])
@pytest.mark.filterwarnings("error")
def test_any_sample_gives_a_finite_vector(name, length, size):
    flat = [Image.new("RGB", size, colour) for colour in ("black", "white", "red")]
    for sample in [*flat, scene(0, size), scene(0, size).convert("1").convert("RGB")]:
        vector = load_descriptor(name).describe(sample)
        assert (vector.shape, vector.dtype) == ((length,), np.float32)
        assert np.isfinite(vector).all()


@every_descriptor
def test_a_vector_depends_on_its_photo_alone(name):
    descriptor, sample = load_descriptor(name), sample_of(scene(1))
    vectors_of(descriptor, [scene(2), scene(3, (200, 300))])
    script = (
        "import pickle, sys; descriptor, sample = pickle.load(sys.stdin.buffer);"
        "sys.stdout.buffer.write(descriptor.describe(sample).tobytes())"
    )
    task = pickle.dumps((descriptor, sample))
    fresh = subprocess.check_output([sys.executable, "-c", script], input=task)
    assert descriptor.describe(sample).tobytes() == fresh
    assert len(pickle.dumps(descriptor)) < 500


@every_descriptor
def test_copies_stack_with_their_originals_only(name):
    descriptor, scenes = load_descriptor(name), [scene(seed) for seed in range(12)]
    copies = [copy_of(each, scale, 0) for scale in (1, 0.6) for each in scenes]
    samples = [*map(sample_of, scenes), *(sample_of(copy, 70) for copy in copies)]
    vectors = np.array([descriptor.describe(sample) for sample in samples])
    assert stack_numbers(vectors, descriptor).tolist() == [*range(12)] * 3


@our_descriptors
def test_a_burst_is_one_stack(name):
    descriptor = load_descriptor(name)
    burst = [copy_of(each, 1, step / 400) for step, each in enumerate(frames_of(scene(0), 6))]
    vectors = vectors_of(descriptor, [*burst, scene(0).rotate(180), scene(1)])
    assert stack_numbers(vectors, descriptor).tolist() == [0] * 6 + [6, 7]


@our_descriptors
def test_different_pages_nights_and_fogs_stay_apart(name):
    descriptor, scenes = load_descriptor(name), [scene(seed) for seed in range(8)]
    pictures = [*pages(8), *map(at_night, scenes), *map(in_fog, scenes)]
    assert pdist(vectors_of(descriptor, pictures)).min() > descriptor.threshold


@our_descriptors
def test_noise_does_not_part_blank_frames(name):
    descriptor, wall = load_descriptor(name), Image.new("RGB", (256, 192), (120, 120, 120))
    assert not stack_numbers(vectors_of(descriptor, frames_of(wall, 10)), descriptor).any()


def test_views_of_one_scene_look_alike():
    wide = [scene(seed, (640, 400)) for seed in range(3)]
    views = [
        each.crop((x, x // 2, x + 384, x // 2 + 256)) for each in wide for x in range(0, 240, 20)
    ]
    assert precision_at_10(vectors_of(load_descriptor("visual"), views), np.arange(36) // 12) > 0.9


def test_colour_layout_is_the_dct_of_the_grid():
    sample = scene(0, (21, 13)).point(lambda level: 120 + level // 20)  # where the curves are lines
    eightfold = np.asarray(sample.convert("YCbCr"), float).repeat(8, 0).repeat(8, 1)
    grid = eightfold.reshape(8, 13, 8, 21, 3).mean(axis=(1, 3)).transpose(2, 0, 1)
    expected = dctn(grid, axes=(1, 2), norm="ortho").reshape(3, 64) / [[16], [8], [8]] + 16
    expected[:, 0] = (grid.mean(axis=(1, 2)) - 128) * [0.5, 1, 1] + 32
    vector = load_descriptor("colour-layout").describe(sample)
    np.testing.assert_allclose(vector, expected.ravel(), atol=1e-3)


def test_patterns_equal_a_count_pixel_by_pixel():
    grey = np.random.default_rng(0).integers(100, 140, (12, 12)).astype(np.float32)
    ring = [(-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1)]
    counts = np.zeros((2, 10))
    for y, x, side, step in np.ndindex(10, 10, 2, 2):
        steps = [grey[y + 1 + down, x + 1 + across] - grey[y + 1, x + 1] for down, across in ring]
        bits = [(1, -1)[side] * each > (4, 12)[step] for each in steps]
        changes = sum(bits[at] != bits[at - 1] for at in range(8))
        counts[side, sum(bits) if changes <= 2 else 9] += 1
    np.testing.assert_allclose(describe_patterns(grey) ** 2, counts.ravel() / 200 + 0.001, 1e-5)


def test_lines_have_a_direction_and_noise_has_none():
    y, x = np.indices((64, 64))
    stripes = [100 * np.sin(phase / 2, dtype=np.float32) for phase in (y, x - y, x, x + y)]
    assert [describe_lines(each).argmax() for each in stripes] == [0, 2, 4, 6]
    noise = 100 * np.random.default_rng(0).random((64, 64), np.float32)
    assert describe_lines(noise).max() < describe_lines(stripes[0]).max() / 4
