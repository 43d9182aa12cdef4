import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.narrow.same_cases import SameCases
from core.progress import Progress


@given(st.integers(0, 10_000), st.integers(1, 200), st.sets(st.sampled_from("abd")))
def test_matches_are_those_that_a_loop_finds(seed, size, in_common):
    generator = np.random.default_rng(seed)
    outcome, *codes = generator.integers(-1, 3, (5, size))
    columns = dict(zip("abcd", codes, strict=True))
    cases = dict(zip("abc", generator.integers(-1, 3, (3, 6)), strict=True))
    common = {name: generator.permutation([0, 0.2, 0.8]) for name in sorted(in_common)}
    expected = np.zeros((6, 3))
    for case, row in np.ndindex(6, size):
        weight = float(outcome[row] >= 0)
        for name, column in columns.items():
            if name in cases and cases[name][case] >= 0:
                weight *= column[row] == cases[name][case]
            elif name in common:
                weight *= common[name][column[row]] / 0.8 if column[row] >= 0 else 0
        expected[case, outcome[row]] += weight

    def labels(codes):
        return pd.Categorical.from_codes(codes, list("xyz"))

    same = SameCases(labels(outcome), {name: labels(each) for name, each in columns.items()})
    assert same.counts(cases, common, 6, Progress()) == pytest.approx(expected, rel=0.03)
