"""How many sales held both of a pair, one of it or neither, over some days."""

from dataclasses import dataclass

import numpy as np

from core.answer.estimate import Floats
from core.baskets.sales import Numbers, Sales
from core.tables.grid import Flags

NEITHER, FIRST, SECOND, BOTH = range(4)
_LONG_GAP, _USUAL_GAPS = 14, 5


@dataclass(frozen=True)
class Tally:
    sales: int
    both: int
    alone: tuple[int, int]
    days: int | None
    dated: float = 1.0
    """The share of the sales that have a date, and so fall in those days."""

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
    among = np.ones(len(kinds), bool) if among is None else among
    counts = np.bincount(kinds[among], minlength=4).tolist()
    span = None if days is None else _days_covered(days, among) or None
    dated = float(np.isfinite(days[among]).mean()) if span and days is not None else 1.0
    return Tally(int(among.sum()), counts[BOTH], (counts[FIRST], counts[SECOND]), span, dated)


def newest(days: Floats, count: int) -> Flags:
    """The sales in the last so many of the days that are covered."""
    trading, gaps = _trading_days(days)
    since = np.cumsum(gaps[::-1])[::-1] - gaps
    return np.isin(np.floor(days), trading[since < count])


def _days_covered(days: Floats, among: Flags) -> int:
    trading, gaps = _trading_days(days)
    return int(gaps[np.isin(trading, np.floor(days[among]))].sum())


def _trading_days(days: Floats) -> tuple[Floats, Floats]:
    """Each with the days that it covers.

    Closed days count. A long gap, as between two exports or after a mistyped date, does not.
    """
    trading = np.unique(np.floor(days[~np.isnan(days)]))
    gaps = np.diff(trading, prepend=trading[:1] - 1)
    usual = np.quantile(gaps, 0.5, method="lower") if len(gaps) else 1
    gaps[gaps > max(_LONG_GAP, _USUAL_GAPS * usual)] = usual
    return trading, gaps
