"""The shapes that an uncertain number can take."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import special

from core.answer.estimate import Floats

RAREST, SUREST = 1e-300, 1 - 2**-53
"""What is merely unlikely never comes out as 0, nor what is merely likely as 1."""

_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False)
class Listed:
    """Values in rising order, each with its chance: a count, or a column standing for itself."""

    values: Floats
    chances: Floats
    possible: tuple[float, float] | None = None
    """For a count, the least and the most, however slight the chance of either."""

    @classmethod
    def certain(cls, value: float) -> Listed:
        return cls(np.array([value]), np.ones(1))

    @classmethod
    def counts(cls, ratios: Floats, most: float, first: int = 0) -> Listed:
        """From `first` up, given how many times as likely each count is as the one before it."""
        logs = np.append(1, ratios)
        np.log(np.maximum(logs, RAREST, out=logs), out=logs).cumsum(out=logs)
        logs -= logs.max()
        matter = logs > math.log(RAREST)
        start, stop = int(matter.argmax()), len(logs) - int(matter[::-1].argmax())
        chances = np.exp(logs[start:stop], out=logs[start:stop])
        chances /= chances.sum()
        return cls(np.arange(first + start, first + stop, dtype=float), chances, (0, most))

    @cached_property
    def mean(self) -> float:
        # Not a dot product: waking BLAS's threads costs more than a long sum takes.
        return float((self.values * self.chances).sum())

    @cached_property
    def spread(self) -> float:
        return math.sqrt(((self.values - self.mean) ** 2 * self.chances).sum())

    @cached_property
    def _running(self) -> Floats:
        return _running_total(self.chances)

    def between(self, low: float, high: float) -> float:
        """Both ends count."""
        chance = float(self.chances[(low <= self.values) & (self.values <= high)].sum())
        least, most = self.possible or (self.values[0], self.values[-1])
        if low <= least and most <= high:
            return 1.0
        reachable = self.possible and np.ceil(max(low, least)) <= min(high, most)
        return min(max(chance, RAREST if reachable else 0.0), SUREST)

    def below(self, values: Floats) -> Floats:
        """The chance of less than each value, with a tie counting half."""
        ends = np.searchsorted(self.values, values), np.searchsorted(self.values, values, "right")
        return (self._running[ends[0]] + self._running[ends[1]]) / 2

    def percentile(self, shares: Floats) -> Floats:
        at = np.searchsorted(self._running[1:], shares - _ROUNDING)
        return self.values[np.minimum(at, len(self.values) - 1)]

    def part_of_mean(self, shares: Floats) -> Floats:
        """How much of the mean comes from that lowest share of the outcomes."""
        parts = _running_total(self.values * self.chances)
        return np.asarray(np.interp(shares, self._running, parts))

    def converted(self, times: float, plus: float) -> Listed:
        # Rounded, or 3 × 0.1 would be more than 0.3.
        values = self.values * times + plus
        digits = 12 - math.floor(math.log10(np.abs(values).max() or 1))
        return Listed(values.round(min(digits, 300)), self.chances)


@dataclass(frozen=True)
class Bell:
    """A normal distribution or, if skewed, a lognormal one moved along by `shift`."""

    centre: float
    width: float
    skewed: bool = False
    shift: float = 0.0

    @property
    def mean(self) -> float:
        return (
            self.shift + math.exp(self.centre + self.width**2 / 2) if self.skewed else self.centre
        )

    @property
    def spread(self) -> float:
        if self.skewed:
            return math.exp(self.centre + self.width**2 / 2) * math.sqrt(math.expm1(self.width**2))
        return self.width

    def deviations(self, values: Floats) -> Floats:
        if self.skewed:
            with np.errstate(divide="ignore"):
                values = np.log(np.maximum(values - self.shift, 0))
        return (values - self.centre) / self.width

    def between(self, low: float, high: float) -> float:
        start, end = self.deviations(np.array([low, high])).tolist()
        if start > 0:  # Mirrored, since only the lower tail keeps its precision.
            start, end = -end, -start
        if start >= end or (start, end) == (-math.inf, math.inf):
            return float(start < end)
        return min(max(float(special.ndtr(end) - special.ndtr(start)), RAREST), SUREST)

    def below(self, values: Floats) -> Floats:
        return special.ndtr(self.deviations(values))

    def percentile(self, shares: Floats) -> Floats:
        values = self.centre + self.width * special.ndtri(shares)
        return self.shift + np.exp(values) if self.skewed else values

    def density(self, values: Floats) -> Floats:
        heights: Floats = _bell_height(self.deviations(values)) / self.width
        return heights / np.maximum(values - self.shift, RAREST) if self.skewed else heights

    def part_of_mean(self, shares: Floats) -> Floats:
        deviations = special.ndtri(shares)
        if self.skewed:
            part: Floats = (self.mean - self.shift) * special.ndtr(deviations - self.width)
            return self.shift * shares + part
        return self.centre * shares - self.width * _bell_height(deviations)

    def converted(self, times: float, plus: float) -> Bell:
        if self.skewed:
            return replace(
                self, centre=self.centre + math.log(times), shift=self.shift * times + plus
            )
        return Bell(self.centre * times + plus, self.width * times)


Distribution = Listed | Bell


def bell(centre: float, width: float, skewed: bool = False) -> Distribution:
    if width <= _ROUNDING * abs(centre) / 1000:
        return Listed.certain(math.exp(centre) if skewed else centre)
    return Bell(centre, width, skewed)


def _running_total(amounts: Floats) -> Floats:
    """Starts at 0, so it is one longer."""
    total = np.zeros(len(amounts) + 1)
    amounts.cumsum(out=total[1:])
    return total


def _bell_height(deviations: Floats) -> Floats:
    heights: Floats = np.exp(-(deviations.clip(-50, 50) ** 2) / 2)
    return heights / math.sqrt(2 * math.pi)
