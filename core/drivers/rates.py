"""The rate of one value of the outcome, in any group of cases."""

from dataclasses import dataclass, replace

import numpy as np

from core.answer.counted import counted_range, counted_share
from core.answer.estimate import Estimate, Floats, Source
from core.answer.model import Heading
from core.drivers.outcome import Outcome
from core.drivers.question import rate_key
from core.drivers.splits import Split
from core.names import quoted
from core.numbers.style import NumberStyle, Unit

RATE_HEADINGS = (
    Heading("cases", "Cases", Unit.COUNT),
    Heading("rate", "Rate", Unit.CHANCE),
    Heading("low", "Likely from", Unit.CHANCE),
    Heading("high", "To", Unit.CHANCE),
)


@dataclass(frozen=True)
class Rates:
    outcome: Outcome
    value: int
    source: Source
    style: NumberStyle

    @property
    def name(self) -> str:
        return quoted(self.outcome.label(self.value))

    def rate(self, counts: Floats) -> float:
        return float(counts[self.value] / counts.sum())

    def spelt(self, counts: Floats) -> str:
        return self.style.chance(self.rate(counts))

    def cells(self, counts: Floats) -> tuple[int, float, float, float]:
        """Under `RATE_HEADINGS`."""
        low, high = counted_range(counts, self.value)
        return round(counts.sum()), self.rate(counts), float(low), float(high)

    def extremes(self, split: Split) -> tuple[int, int]:
        """The groups that are most surely high and low, so that a tiny one is not quoted."""
        sizes = split.counts.sum(axis=1)
        expected = sizes * self.rate(split.counts.sum(axis=0))
        order = np.argsort((split.counts[:, self.value] - expected) / np.sqrt(sizes), kind="stable")
        return int(order[-1]), int(order[0])

    def key(self, *group: str) -> str:
        return rate_key(self.outcome.name, self.outcome.values[self.value], *group)

    def estimate(self, counts: Floats, whom: str, *group: str) -> Estimate:
        label = f"{self.outcome.label(self.value)} {whom}"
        among = repr((self.outcome.name, *group))
        share = counted_share(self.key(*group), label, counts, self.value, self.source, among)
        return replace(share, whom=whom)
