import re
from functools import cache
from itertools import pairwise

import pytest

from photogrove.errors import PhotogroveError
from photogrove.photos.fit import choose_recipe, ladder
from photogrove.photos.recipe import Recipe, Rendition
from photogrove.settings.values import byte_size
from tests.photos.pictures import developed, save, scene

BEST = Recipe()


@pytest.fixture(scope="module", params=[(1600, 400), (500, 375), (192, 144)], ids=str)
def measure(request, tmp_path_factory):
    """The real size of a site of 1,000 such photos."""
    path = save(scene(request.param), tmp_path_factory.mktemp("fit") / "a.png")
    return cache(lambda recipe: 1000 * sum(map(len, developed(path, recipe).images.values())))


@pytest.mark.parametrize("share", [0.9, 0.7, 0.5, 0.35, 0.2, 0.15])
def test_the_choice_uses_most_of_the_budget(measure, share):
    budget = round(share * measure(BEST))
    assert 0.7 * budget <= measure(choose_recipe(budget, measure, BEST)) <= budget


def test_a_site_that_fits_is_left_alone(measure):
    assert choose_recipe(measure(BEST), measure, BEST) == BEST


def test_the_least_size_is_named_and_can_be_met(measure):
    with pytest.raises(PhotogroveError, match="The least is") as error:
        choose_recipe(1000, measure, BEST)
    least = byte_size(re.search(r"--max-size (\S+B)", str(error.value))[1])
    assert 0.95 * least < measure(choose_recipe(least, measure, BEST)) <= least


@pytest.mark.parametrize("size", [200, 800, 1600, 4000])
def test_the_ladder_starts_at_the_users_size_and_only_shrinks(size):
    best = Recipe(Rendition(size))
    recipes = ladder(best)
    assert recipes[0] == best
    for larger, smaller in pairwise(recipe.preview.size for recipe in recipes):
        assert 0.85 * larger <= smaller <= larger


def test_no_step_has_a_higher_quality_than_the_users():
    best = Recipe(Rendition(1600, "avif", 58), Rendition(400, "avif", 58))
    assert max(recipe.preview.quality for recipe in ladder(best)) == 58
