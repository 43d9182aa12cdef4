"""Finds the day from which a pair has sold together far more often, as it would under a deal."""

import math

import numpy as np
from scipy.special import xlogy

from core.answer.estimate import Floats
from core.baskets.sales import Numbers
from core.baskets.tally import BOTH, FIRST, NEITHER, SECOND

_LEAST_DAYS_BEFORE, _LEAST_SHARE_BEFORE = 7, 0.2
_LEAST_RISE = 1.25
_RECENT_SHARE, _STEEP_RISE = 1 / 3, 0.1
"""Tastes drift, so a gentle rise that fills more of the table than this is usual trade."""
_SURE_ERRORS = 4.0
"""Far more than for one test, since every day is tried."""
_CLOSER_ERRORS = 2.0


def find_jump(kinds: Numbers, days: Floats, after: float = -math.inf) -> float | None:
    """The first day of the higher rate, which must be later than `after`."""
    firsts = [days[(kinds & item > 0) & ~np.isnan(days)] for item in (FIRST, SECOND)]
    if not all(map(len, firsts)):
        return None
    on_sale = days >= max(each.min() for each in firsts)  # A new item is no jump.
    dates, at = np.unique(days[on_sale], return_inverse=True)
    counts = np.bincount(4 * at + kinds[on_sale], minlength=4 * len(dates)).reshape(-1, 4)
    buying = counts[:, FIRST:].any(axis=1)
    dates, daily = dates[buying], counts[buying].astype(np.float64)
    before = np.cumsum(daily, axis=0) - daily
    since = daily.sum(axis=0) - before
    possible = np.flatnonzero(
        (np.arange(len(dates)) >= _LEAST_DAYS_BEFORE)
        & (_buyers(before) >= _LEAST_SHARE_BEFORE * _buyers(daily).sum())
        & (_rate(since) >= _LEAST_RISE * _rate(before))
    )
    if not len(possible):
        return None
    fits = _fit(before[possible]) + _fit(since[possible])
    best = possible[fits.argmax()]
    evidence = 2 * (fits.max() - _fit(daily.sum(axis=0)))
    if evidence < _SURE_ERRORS**2 * _unsteadiness(daily[:best]):
        return None
    if not _are_closer(before[best], since[best]):
        return None
    is_recent = _buyers(since[best]) <= _RECENT_SHARE * _buyers(daily).sum()
    is_steep = _rate(since[best]) - _rate(before[best]) >= _STEEP_RISE
    if dates[best] > after and (is_recent or is_steep):
        return float(dates[best])
    newer = days >= dates[best]  # That rise was no deal, but there may be one on top of it.
    return find_jump(kinds[newer], days[newer], after)


def _buyers(counts: Floats) -> Floats:
    return np.asarray(counts[..., FIRST:].sum(axis=-1))


def _rate(counts: Floats) -> Floats:
    """Of those who buy either item, the share who buy both."""
    return np.asarray(counts[..., BOTH] / np.maximum(_buyers(counts), 1))


def _fit(counts: Floats) -> Floats:
    """The log likelihood of one steady rate."""
    both, rate = counts[..., BOTH], _rate(counts)
    return np.asarray(xlogy(both, rate) + xlogy(_buyers(counts) - both, 1 - rate))


def _unsteadiness(daily: Floats) -> float:
    """How many times more the days vary than chance alone would make them."""
    rate = float(_rate(daily.sum(axis=0)))
    if not 0 < rate < 1:
        return 1.0
    expected = rate * _buyers(daily)
    return max(1.0, float(np.mean((daily[:, BOTH] - expected) ** 2 / (expected * (1 - rate)))))


def _are_closer(before: Floats, since: Floats) -> bool:
    """Whether the odds ratio rose, which it does not when one item just comes into season."""
    if not (before[NEITHER] and since[NEITHER] and before[FIRST:BOTH].all()):
        return True  # There is nobody to compare with.
    cells = np.array([before, since]) + 0.5
    earlier, later = np.log(cells) @ np.array([1, -1, -1, 1])
    return bool(later - earlier > _CLOSER_ERRORS * math.sqrt((1 / cells).sum()))
