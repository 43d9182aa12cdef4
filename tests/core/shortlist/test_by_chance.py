from itertools import combinations

import numpy as np
import pytest
from scipy.sparse import csr_array

from core.progress import Progress
from core.shortlist.lists import Trait
from core.shortlist.tally import tally


@pytest.mark.parametrize("threshold", [None, 0.67, 0.75])
def test_visitors_who_open_every_set_of_pages_favour_a_kind_just_as_chance_says(threshold):
    is_open = np.arange(8) < 6
    trait = Trait("kind", ["open", "closed"], csr_array(np.c_[is_open, ~is_open].astype(int)), None)
    sets = [each for size in (1, 3, 4) for each in combinations(range(8), size)]
    opened = csr_array(np.array([np.isin(range(8), each) for each in sets]).astype(int))
    shares = np.array([is_open[list(each)].mean() for each in sets]).round(2)
    enough = shares > 0.5 if threshold is None else shares >= threshold
    assert tally(trait, opened, Progress()).mostly_by_chance(0, threshold) == pytest.approx(
        enough.mean()
    )
