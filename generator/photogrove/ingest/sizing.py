"""`--max-size`: estimates from a sample which recipe fits, then checks it on the real site."""

import math
from collections.abc import Sequence
from functools import cache
from operator import attrgetter

from photogrove.ingest.selection import Chosen
from photogrove.ingest.tasks import Failure, Needs, make_missing
from photogrove.ingest.workers import Workers
from photogrove.photos.fit import choose_recipe
from photogrove.photos.recipe import Recipe
from photogrove.progress import with_progress
from photogrove.site.marker import Fit

_DATA_BYTES_A_PHOTO = 650
_MARGIN = 1.05
"""For the sample's error, and for a few more photos before every image is made again."""
_WASTEFUL = 0.7
"""A first choice that uses less of the limit was a poor estimate, and is made again."""


class Sizing:
    def __init__(
        self,
        limit: int,
        best: Recipe,
        last: Fit | None,
        chosen: Sequence[Chosen],
        workers: Workers,
        empty_site: int,
    ) -> None:
        """`empty_site` is the size of the page, scripts and styles."""
        files = sorted(
            {each.id: each.file for each in chosen}.values(), key=attrgetter("size", "path")
        )
        count = min(len(files), max(16, min(200, len(files) // 20)))
        self._sample = [files[(2 * i + 1) * len(files) // (2 * count)] for i in range(count)]
        self._scale = len(files) / max(count, 1)
        self._other_bytes = empty_site + _DATA_BYTES_A_PHOTO * len(files)
        self._limit, self._best, self._workers = limit, best, workers
        self._sampled_bytes = cache(self._encode_sample)
        self._actual: dict[Recipe, int] = {}
        kept = last.chosen if last and (last.limit, last.best) == (limit, best) else None
        self._is_kept = kept is not None
        self.recipe = kept or choose_recipe(limit, self._estimate, best)

    @property
    def fit(self) -> Fit:
        return Fit(self._limit, self._best, self.recipe)

    def accepts(self, image_bytes: int, other_bytes: int) -> bool:
        """Judge the site that `recipe` made. If it will not do, `recipe` is the next to try."""
        total, tried = image_bytes + other_bytes, self.recipe
        may_grow = not (self._is_kept or self._actual or tried == self._best)
        if total <= self._limit and not (may_grow and total < _WASTEFUL * self._limit):
            return True
        self._actual[tried], self._other_bytes = total, other_bytes
        self._scale = image_bytes / max(self._sampled_bytes(tried), 1)
        self.recipe = choose_recipe(self._limit, self._estimate, self._best)
        return self.recipe == tried

    def _estimate(self, recipe: Recipe) -> int:
        if recipe in self._actual:
            return self._actual[recipe]
        margin = 1 / _MARGIN if recipe == self._best else _MARGIN  # the best is worth a try
        return math.ceil(margin * self._scale * self._sampled_bytes(recipe)) + self._other_bytes

    def _encode_sample(self, recipe: Recipe) -> int:
        jobs = [(file, Needs(recipe, preview=True, thumbnail=True)) for file in self._sample]
        made = with_progress(self._workers.map(make_missing, jobs), "Trying a size", len(jobs))
        images = [each.images for _, each in made if not isinstance(each, Failure)]
        return sum(len(data) for each in images for data in each.values())
