"""Choose the best recipe whose site fits a given size."""

import math
from bisect import bisect_left
from collections.abc import Callable

from msgspec.structs import replace

from photogrove.errors import PhotogroveError
from photogrove.photos.recipe import Recipe, Rendition

# AVIF gives the best picture for its bytes. Each step saves at most about a quarter.
# Small photos feel only the quality, and large ones mostly the size, so the two fall together.
_STEPS = (
    *(Rendition(1600, "avif", quality) for quality in (70, 66, 62, 58, 54, 50)),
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
    *(Rendition(round(460 * 0.89**step), "avif", 24) for step in range(18)),
)
# From its usual quality, another format takes one step of its own, then goes on at this AVIF.
_OWN_STEP = 6
_AVIF_AFTER = {"jpeg": 70, "webp": 58}


def ladder(best: Recipe) -> list[Recipe]:
    """Recipes from `best` down to the smallest. None has a larger image than `best` has."""
    first = best.preview
    previews, size = [], first.size
    while (size := round(size * 0.89)) > _STEPS[0].size:
        previews.append(replace(first, size=size))
    if first.format in _AVIF_AFTER:
        previews.append(replace(first, size=_STEPS[0].size, quality=first.quality - _OWN_STEP))
    ceiling = _AVIF_AFTER.get(first.format, first.quality)
    previews += [step for step in _STEPS if step.quality <= ceiling]
    pairs = [Recipe(_within(step, first), _within(step, best.thumbnail)) for step in previews]
    singles = [Recipe(_within(step, first), _within(step, first)) for step in _ONLY_IMAGES]
    return list(dict.fromkeys([best, *pairs, *singles]))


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


def _within(step: Rendition, limit: Rendition) -> Rendition:
    return replace(step, size=min(step.size, limit.size))


def _rounded_up(size: int) -> str:
    unit, name = (10**9, "GB") if size >= 10**9 else (10**6, "MB")
    return f"{math.ceil(size * 100 / unit) / 100:g}{name}"
