"""Choose the best recipe whose site fits a given size."""

import math
from bisect import bisect_left
from collections.abc import Callable

from photogrove.errors import PhotogroveError
from photogrove.photos.recipe import Recipe, Rendition

# Each step saves at most about a quarter. Small photos feel only the quality, and large ones
# mostly the size, so the two fall together.
_PREVIEWS = (
    *(Rendition(1600, "jpeg", quality) for quality in (82, 76)),
    *(Rendition(1600, "webp", quality) for quality in (82, 78, 72)),
    *(Rendition(1600, "avif", quality) for quality in (58, 54, 50)),
    Rendition(1440, "avif", 50),
    Rendition(1280, "avif", 50),
    Rendition(1280, "avif", 47),
    Rendition(1152, "avif", 46),
    Rendition(1024, "avif", 45),
    Rendition(960, "avif", 43),
    Rendition(880, "avif", 41),
    Rendition(800, "avif", 39),
)
# Below those, a thumbnail would be too large a share, and one image does for both.
_ONLY_IMAGES = (
    Rendition(720, "avif", 46),
    Rendition(690, "avif", 43),
    Rendition(650, "avif", 39),
    Rendition(610, "avif", 36),
    Rendition(570, "avif", 33),
    Rendition(520, "avif", 30),
    Rendition(500, "avif", 27),
    *(Rendition(round(460 * 0.89**step), "avif", 24) for step in range(14)),
)


def ladder(best: Recipe) -> list[Recipe]:
    """Recipes from `best` down to the smallest. None has a larger image than `best` has."""

    def at_most(size: int, step: Rendition) -> Rendition:
        return Rendition(min(size, step.size), step.format, step.quality)

    recipes = [best]
    size = best.preview.size
    while (size := round(size * 0.89)) > _PREVIEWS[0].size:
        recipes.append(Recipe(at_most(size, best.preview), best.thumbnail))
    for step in _PREVIEWS:
        recipes.append(Recipe(at_most(best.preview.size, step), at_most(best.thumbnail.size, step)))
    for step in _ONLY_IMAGES:
        only = at_most(best.preview.size, step)
        recipes.append(Recipe(only, only))
    return list(dict.fromkeys(recipes))


def choose_recipe(budget_bytes: int, measure: Callable[[Recipe], int], best: Recipe) -> Recipe:
    """A recipe that fits, one step below one that does not. It takes about seven measurements.

    `measure` gives the size of the whole site with a recipe.
    """
    recipes = ladder(best)
    if measure(best) <= budget_bytes:
        return best
    least = measure(recipes[-1])
    if least > budget_bytes:
        raise PhotogroveError(
            f"The site cannot be made that small. The least is --max-size {_rounded_up(least)}."
        )
    last = len(recipes) - 1
    return recipes[bisect_left(recipes, True, 1, last, key=lambda r: measure(r) <= budget_bytes)]


def _rounded_up(size: int) -> str:
    unit, name = (10**9, "GB") if size >= 10**9 else (10**6, "MB")
    return f"{math.ceil(size * 100 / unit) / 100:g}{name}"
