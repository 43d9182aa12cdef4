"""That none of 40 gave an answer does not rule it out, so a zero counts as half a case."""

import numpy as np

from core.answer.estimate import Floats

HALF_A_CASE = 0.5


def with_half_cases(counts: Floats) -> Floats:
    """Shares along the last axis."""
    cases = np.where(counts == 0, HALF_A_CASE, counts)
    return np.asarray(cases / cases.sum(axis=-1, keepdims=True))
