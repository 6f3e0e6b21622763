"""Mends a trip that was torn in two when the camera's clock was reset, or set again."""

import numpy as np

from photogrove.albums.file_names import file_number
from photogrove.albums.novelty import novelty
from photogrove.albums.runs import Features, Story, flatten
from photogrove.albums.timeline import Timeline

_Place = tuple[str, str, int]
"""A camera, a series of file names, and a number in it."""

_FEWEST = 16
"""A few undated files among a camera's numbers are more likely edited copies."""
_MOST_DELETED = 3
_REACH = 8
_MARKED = 1.25
"""Within one event, the content hardly ever changes by this many times the usual."""


def mend_trips(
    timed: list[Story], untimed: list[list[Story]], timeline: Timeline, vectors: Features
) -> list[int]:
    """Move the story at either end of an `untimed` run into the `timed` one that it touches.

    It takes the same camera, the next file number, and no marked change of content. Albums stay
    as they are, so none mixes the two kinds of photo. Returns the photos that moved.
    """

    def place(row: int, step: int = 0) -> _Place | None:
        numbered = file_number(timeline.paths[row])
        return numbered and (timeline.photos[row].details.camera, numbered[0], numbered[1] + step)

    def touching(row: int, direction: int, ends: dict[_Place, Story]) -> Story | None:
        places = (place(row, direction * step) for step in range(1, _MOST_DELETED + 2))
        return next((ends.pop(found) for found in places if found and found in ends), None)

    runs = [run for run in untimed if sum(len(rows) for s in run for rows in s) >= _FEWEST]
    if not runs:
        return []
    starts = {found: story for story in timed if (found := place(story[0][0]))}
    stops = {found: story for story in timed if (found := place(story[-1][-1]))}
    moved = []
    for run in runs:
        after, before = touching(run[-1][-1][-1], 1, starts), touching(run[0][0][0], -1, stops)
        if after and _runs_on(run[-1], after, vectors):
            moved += flatten(run[-1])
            after[:0] = run.pop()
        if before and run and _runs_on(before, run[0], vectors):
            moved += flatten(run[0])
            before += run.pop(0)
    return moved


def _runs_on(first: Story, second: Story, vectors: Features) -> bool:
    left, right = flatten(first)[-4 * _REACH :], flatten(second)[: 4 * _REACH]
    strength = novelty(left + right, vectors, _REACH)[0]
    return bool(strength[len(left)] <= _MARKED * np.median(strength[1:]))
