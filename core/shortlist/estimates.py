"""Counted shares that a decision can link to."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from core.answer.counted import counted_share
from core.answer.estimate import Estimate, Floats, Outcome, Source, Spread, generator_for
from core.names import name_key
from core.shortlist.lists import Trait
from core.tables.grid import Positions

_OFFERED = 12


@dataclass(frozen=True, eq=False)
class Shares:
    """How many of some pages, or of some visitors, have each of a trait's values."""

    trait: Trait
    counts: Positions
    cases: int
    of: str
    """The cases, in the plural. Links tell shares of pages from shares of visitors by it."""
    source: Source
    exclusive: bool

    def estimate(self, at: int) -> Estimate:
        """`at` one past the last value is the rest: the cases that have none."""
        values = [*self.trait.values, "none of these"]
        label = f"Share of {self.of}, {self.trait.name}: {values[at]}"
        among = f"{self.source.table} {self.trait.name}"
        counts = np.append(self.counts, self.cases - self.counts.sum())
        # Against all the rest as one, so that the same count has the same range in any column.
        pair = [counts[at], self.cases - counts[at]]
        share = counted_share(self._key(at), label, pair, 0, self.source, f"{among} {values[at]}")
        share = replace(share, is_share=True)
        if not self._is_spread:
            return share
        outcomes = counts if counts[-1] or at == len(self.counts) else counts[:-1]

        def draw(count: int) -> Floats:
            """Together, so that they add up to one, and with the same one imagined case in all."""
            generator = generator_for(among, outcomes.tolist())
            return generator.dirichlet(outcomes + 1 / len(outcomes), count)[:, at]

        return replace(share, draw=draw)

    def estimates(self, wanted: Iterable[str]) -> list[Estimate]:
        """Those worth offering, and any that a decision already links to."""
        leading = np.argsort(-self.counts, kind="stable")[:_OFFERED].tolist()
        chosen = self._outcomes() or [at for at in leading if self.counts[at]]
        if wanted := set(wanted):
            last = len(self.counts) + self.exclusive
            chosen += [at for at in range(last) if at not in chosen and self._key(at) in wanted]
        return [self.estimate(at) for at in chosen]

    def spreads(self) -> list[Spread]:
        values = [*self.trait.values, "none of these"]
        outcomes = tuple(Outcome(values[at], self._key(at)) for at in self._outcomes())
        return [Spread(self.trait.name, outcomes)] if len(outcomes) > 1 else []

    @property
    def _is_spread(self) -> bool:
        return self.exclusive and 1 < len(self.counts) <= _OFFERED

    def _outcomes(self) -> list[int]:
        has_rest = bool(self.counts.sum() < self.cases)
        return list(range(len(self.counts) + has_rest)) if self._is_spread else []

    def _key(self, at: int) -> str:
        names = (self.of, self.trait.name, *self.trait.values[at : at + 1])
        return json.dumps([name_key(name) for name in names], ensure_ascii=False)
