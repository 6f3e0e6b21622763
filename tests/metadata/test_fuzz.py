import random

import pytest

from tests.metadata.fuzz import TARGETS


@pytest.mark.parametrize("target", TARGETS)
def test_damaged_input_gives_details_or_a_clear_error(target, tmp_path):
    for seed in range(1000):
        target(random.Random(seed), tmp_path)
