"""The share of those who buy one of a pair that a deal brings to both: assumed, or measured."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.answer.estimate import RANGE_DRAWS, Floats, generator_for, range_of
from core.baskets.question import TAKE_UP, BasketsQuestion
from core.baskets.tally import Tally
from core.errors import InputError


@dataclass(frozen=True)
class TakeUp:
    share: float
    low: float
    high: float
    draw: Callable[[int], Floats]


def assumed(question: BasketsQuestion) -> TakeUp:
    """Spread evenly on each side, so as to average the figure: then a tree and the deal agree."""
    share = question.take_up
    if not 0 <= share <= 1:
        raise InputError("The share who would take it must lie between 0% and 100%.", "take_up")
    low, high = question.take_up_range
    if not 0 <= low <= share:
        raise InputError("The lowest take-up must lie between 0% and the one assumed.", "take_up")
    if not share <= high <= 1:
        raise InputError(
            "The highest take-up must lie between the one assumed and 100%.", "take_up"
        )

    under = (high - share) / (high - low) if low < share < high else 0.5

    def draw(count: int) -> Floats:
        return np.interp(generator_for(TAKE_UP).random(count), (0, under, 1), (low, share, high))

    return TakeUp(share, low, high, draw)


def measured(usual: Tally, during: Tally, has: int) -> TakeUp:
    """By how much the share of an item's buyers who go without the other has shrunk."""

    def draw(count: int) -> Floats:
        generator = generator_for(TAKE_UP, usual, during, has)
        before, since = (
            generator.beta(each.alone[has] + 0.5, each.both + 0.5, count)
            for each in (usual, during)
        )
        return np.maximum(1 - since / before, 0)

    without = 1 - usual.rate(has)
    share = max(1 - (1 - during.rate(has)) / without, 0.0) if without else 0.0
    low, high = map(float, range_of(draw(RANGE_DRAWS)))
    return TakeUp(share, min(low, share), max(high, share), draw)
