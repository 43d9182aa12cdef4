"""How many sales held both of a pair, one of it or neither, over some days."""

from dataclasses import dataclass

import numpy as np

from core.answer.estimate import Floats
from core.baskets.sales import Numbers, Sales
from core.tables.grid import Flags

NEITHER, FIRST, SECOND, BOTH = range(4)


@dataclass(frozen=True)
class Tally:
    sales: int
    both: int
    alone: tuple[int, int]
    days: int | None

    def rate(self, has: int) -> float:
        """The share of one item's buyers who take the other too."""
        return self.both / max(self.both + self.alone[has], 1)


def kinds_of(sales: Sales, pair: tuple[int, int]) -> Numbers:
    """For each sale: `NEITHER`, `FIRST`, `SECOND` or `BOTH`."""
    kinds = np.zeros(len(sales), np.int8)
    for item, kind in zip(pair, (FIRST, SECOND), strict=True):
        kinds[sales.holding([item])] += kind
    return kinds


def tally(kinds: Numbers, days: Floats | None, among: Flags | None = None) -> Tally:
    if among is not None:
        kinds, days = kinds[among], None if days is None else days[among]
    counts = np.bincount(kinds, minlength=4).tolist()
    span = None
    if days is not None and not np.isnan(days).all():
        span = int(np.nanmax(days) - np.nanmin(days)) + 1
    return Tally(len(kinds), counts[BOTH], (counts[FIRST], counts[SECOND]), span)
