from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st
from xxhash import xxh32_intdigest

from photogrove.site.table import cut

SEEDED = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def slow_starts(names, reach):
    hashes = [xxh32_intdigest(name.encode()) for name in names]
    return [
        at
        for at in range(reach, len(names) - reach)
        if hashes[at] == min(hashes[at - reach : at + reach + 1])
    ]


@SEEDED
@given(st.integers(1, 400), st.integers(2, 40), st.text(max_size=3))
def test_spans_start_at_each_least_hash(count, size, prefix):
    names = [f"{prefix}{number}" for number in range(count)]
    assert cut(names, size) == list(pairwise([0, *slow_starts(names, size // 2), count]))


def test_numbered_names_give_spans_of_about_the_size():
    lengths = [end - start for start, end in cut([f"g{n}" for n in range(50_000)], 32)]
    assert 28 < sum(lengths) / len(lengths) < 40
    assert max(lengths) < 32 * 4


@SEEDED
@given(st.integers(0, 3000))
def test_a_new_row_changes_only_the_spans_beside_it(position):
    def pieces(names):
        return {tuple(names[start:end]) for start, end in cut(names, 32)}

    names = [f"photo {number}" for number in range(3000)]
    assert 1 <= len(pieces([*names[:position], "new", *names[position:]]) - pieces(names)) <= 3
