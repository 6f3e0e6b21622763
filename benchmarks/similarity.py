"""How good each descriptor's neighbours are, and what its default T stacks.

python -m benchmarks.similarity precision PHOTOS/wang PHOTOS/flowers
python -m benchmarks.similarity stacks PHOTOS/wang
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

import numpy as np
from PIL import Image, ImageOps
from sklearn.neighbors import NearestNeighbors

from benchmarks.inputs import photos_in
from benchmarks.look_alikes import COPIES, at_night, copy_of, frames_of, in_fog, pages
from benchmarks.timing import print_table
from photogrove import Index
from photogrove.describe.descriptor import Descriptor, DescriptorName, load_descriptor
from photogrove.photos.develop import develop
from photogrove.photos.recipe import Recipe

_PLANTED = 100
_FRAMES = 2000


def describe(files: Iterable[Path], descriptors: Sequence[Descriptor]) -> list[np.ndarray]:
    """One (photos, d) array a descriptor, made as a build makes it."""
    samples = (
        develop(str(file), Recipe(), preview=False, thumbnail=False).sample for file in files
    )
    rows = [[descriptor.describe(sample) for descriptor in descriptors] for sample in samples]
    return [np.array(vectors) for vectors in zip(*rows, strict=True)]


def saved(pictures: Iterable[Image.Image], quality: int = 85) -> Iterator[Path]:
    """Each picture in turn as a JPEG file, which lasts until the next."""
    with TemporaryDirectory() as folder:
        for picture in pictures:
            picture.save(file := Path(folder, "picture.jpg"), quality=quality)
            yield file


def opened(files: Iterable[Path]) -> Iterator[Image.Image]:
    for file in files:
        with Image.open(file) as photo:
            yield ImageOps.exif_transpose(photo).convert("RGB")


def precision_at_10(vectors: np.ndarray, classes: np.ndarray) -> float:
    nearest = NearestNeighbors(n_neighbors=10).fit(vectors).kneighbors(return_distance=False)
    return float((classes[nearest] == classes[:, None]).mean())


def stack_numbers(vectors: np.ndarray, descriptor: Descriptor) -> np.ndarray:
    """For each vector, a number that it shares with just the others of its stack."""
    index = Index(threshold=descriptor.threshold)
    index.add(map(str, range(len(vectors))), vectors)
    numbers = np.arange(len(vectors))
    for graph in index.export()["graphs"].values():
        if graph["kind"] == "cluster":
            members = [int(node["representatives"][0]) for node in graph["nodes"]]
            numbers[members] = min(members)
    return numbers


def stacked_share(numbers: np.ndarray) -> str:
    """Of these photos, the share that is in a stack with another of them."""
    return f"{sum(size for size in Counter(numbers).values() if size > 1) / len(numbers):.1%}"


def precision_rows(folders: Sequence[Path], descriptors: Sequence[Descriptor]) -> Iterator[list]:
    for folder in folders:
        files = photos_in(folder)
        classes = np.array([str(file.parent) for file in files])
        scores = (precision_at_10(vectors, classes) for vectors in describe(files, descriptors))
        yield [folder.name, *(f"{score:.3f}" for score in scores)]


def stack_rows(folder: Path, descriptors: Sequence[Descriptor]) -> Iterator[list]:
    files = photos_in(folder)
    originals, count = describe(files, descriptors), len(files)
    chosen = np.sort(np.random.default_rng(0).permutation(count)[:_PLANTED])
    sources = [files[number] for number in chosen]

    def stack(*sets: list[np.ndarray]) -> list[np.ndarray]:
        by_descriptor = zip(descriptors, *sets, strict=True)
        return [stack_numbers(np.vstack(parts), descriptor) for descriptor, *parts in by_descriptor]

    planted = []
    for kind, (scale, quality, cut) in COPIES.items():
        copies = (copy_of(photo, scale, cut) for photo in opened(sources))
        planted.append(describe(saved(copies, quality), descriptors))
        shares = (np.mean(each[count:] == each[chosen]) for each in stack(originals, planted[-1]))
        yield [f"With its original: {kind}", *(f"{share:.0%}" for share in shares)]
    shares = (stacked_share(each[:count]) for each in stack(originals, *planted))
    yield ["Photos stacked with another photo, with all those copies present", *shares]

    different = {
        "the photos, darkened to night": map(at_night, opened(sources)),
        "the photos, faded to fog": map(in_fog, opened(sources)),
        "pages of one book": pages(_PLANTED),
    }
    for kind, pictures in different.items():
        shares = map(stacked_share, stack(describe(saved(pictures), descriptors)))
        yield [f"Wrongly stacked: {kind}", *shares]

    # Mirrored, the scene has the colours and textures of a photo in the set, yet is not that photo.
    scene = ImageOps.mirror(ImageOps.contain(next(opened(sources)), (256, 256)))
    stacks = stack(originals, describe(saved(frames_of(scene, _FRAMES)), descriptors))
    yield [f"Stacks made of {_FRAMES:,} look-alike frames", *(len(set(x[count:])) for x in stacks)]
    yield ["Photos that joined them", *(np.isin(x[:count], x[count:]).sum() for x in stacks)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("measure", choices=("precision", "stacks"))
    parser.add_argument("folders", nargs="+", type=Path, help="each subfolder is a class")
    names = get_args(DescriptorName)
    parser.add_argument("--descriptors", nargs="+", choices=names, default=names)
    arguments = parser.parse_args()
    descriptors = [load_descriptor(name) for name in arguments.descriptors]
    if arguments.measure == "precision":
        rows = precision_rows(arguments.folders, descriptors)
        print_table(["Precision at 10", *arguments.descriptors], rows)
    else:
        for folder in arguments.folders:
            print_table([folder.name, *arguments.descriptors], stack_rows(folder, descriptors))


if __name__ == "__main__":
    main()
