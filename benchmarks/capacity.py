"""How many camera photos fit in 1 GB at each step that --max-size may choose.

python -m benchmarks.capacity PHOTOS/camera
"""

import argparse
from io import BytesIO
from pathlib import Path
from statistics import mean

from benchmarks.inputs import photos_in
from benchmarks.picture_quality import ssim, upright_luma
from benchmarks.timing import print_table
from photogrove.photos.develop import develop
from photogrove.photos.fit import ladder
from photogrove.photos.recipe import Recipe


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("camera", type=Path, help="a folder of camera photos")
    parser.add_argument("--least-size", type=int, default=800, help="where the table stops")
    options = parser.parse_args()

    recipes = [recipe for recipe in ladder(Recipe()) if recipe.preview.size >= options.least_size]
    by_photo = [measure(path, recipes) for path in photos_in(options.camera)]
    print_table(
        ["preview", "format", "quality", "SSIM", "with thumbnail", "photos in 1 GB"],
        map(row, recipes, zip(*by_photo, strict=True)),
    )


def measure(path: Path, recipes: list[Recipe]) -> list[tuple[float, int]]:
    """For each recipe: the preview's SSIM, and the bytes of both images."""
    original, measures = upright_luma(path), []
    for recipe in recipes:
        images = develop(str(path), recipe, preview=True, thumbnail=True).images
        preview = upright_luma(BytesIO(images[recipe.preview_of(*original.size)]))
        measures.append((ssim(original, preview), sum(map(len, images.values()))))
    return measures


def row(recipe: Recipe, measures: tuple[tuple[float, int], ...]) -> list[object]:
    score, weight = map(mean, zip(*measures, strict=True))
    preview = recipe.preview
    settings = [f"{preview.size:,} px", preview.format, preview.quality]
    return [
        *settings,
        f"{score:.3f}",
        f"{weight / 1000:.0f} kB",
        f"{1e9 // weight // 100 * 100:,.0f}",
    ]


if __name__ == "__main__":
    main()
