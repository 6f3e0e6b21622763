"""`--max-size` fits the site, and keeps its choice."""

import re
import shutil

import numpy as np
import pytest
from PIL import Image

from photogrove import PhotogroveError
from photogrove.state.folder import state_folder
from tests.project import contents


def add_grainy(project, seeds):
    for seed in seeds:
        grain = np.random.default_rng(seed).integers(0, 256, (110, 160, 3), np.uint8)
        image = Image.fromarray(grain).resize((720, 495), Image.Resampling.BICUBIC)
        image.save(project.photos / f"{seed}.jpg", quality=92)


def size_of(project):
    return sum(map(len, contents(project.site).values()))


def test_the_site_lands_under_the_limit_and_keeps_its_choice_while_it_fits(project):
    add_grainy(project, range(20))
    natural = project.build()
    assert project.build(max_size=natural.size + 1000).decoded == 0

    limit = int(natural.size * 0.7)
    fitted = project.build(max_size=limit)
    assert 0.7 * limit <= size_of(project) == fitted.size <= limit
    assert fitted.images != natural.images

    (project.photos / "0.jpg").unlink()
    project.add("small.jpg")
    assert project.build(max_size=limit).decoded == 1
    shutil.rmtree(state_folder(project.site, None))
    assert project.build(max_size=limit).images == fitted.images

    add_grainy(project, range(20, 30))
    assert project.build(max_size=limit).images != fitted.images
    assert 0.7 * limit <= size_of(project) <= limit


def test_a_size_that_cannot_be_met_fails_at_once_with_one_that_can(project):
    add_grainy(project, range(3))
    with pytest.raises(PhotogroveError, match="The least is") as failure:
        project.build(max_size="10kB")
    assert not project.site.exists()
    least = re.search(r"--max-size ([\d.]+)MB", str(failure.value))[1]
    assert project.build(max_size=f"{least}MB").size <= float(least) * 1e6
