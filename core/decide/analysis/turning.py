"""Where a linked chance turns the advice, and what each group gains beyond that."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.answer.estimate import EACH_CASE, Estimate, Group
from core.answer.turning import TurningPoint
from core.decide.analysis.study import Study
from core.decide.analysis.switches import Search, Switch
from core.decide.figures import Figures
from core.decide.rollback import TIE, Rollback
from core.decide.variation import Variation
from core.project.question import Link

_NEAR = 0.05
"""Of the way from the turn to the nearer of 0% and 100%."""
_NUDGE = 1e-3


@dataclass(frozen=True)
class Turn:
    study: Study
    link: Link
    switch: Switch

    @cached_property
    def point(self) -> TurningPoint:
        study, rate = self.study, self.study.figures.estimates[self.link]
        is_plain = study.per == EACH_CASE and study.is_plain_average
        is_a_pair = set(study.rollback.picks[0]) <= set(self._sides)
        is_level = is_plain and is_a_pair and _is_near(rate, self.switch.at)
        below, above = map(study.outline.label, self._sides)
        return TurningPoint(rate, self.switch.at, below, above, is_level)

    @property
    def _sides(self) -> tuple[int, int]:
        best, rival = self.study.ranked[0], self.switch.instead
        return (best, rival) if self.switch.rises else (rival, best)

    @cached_property
    def gains(self) -> dict[Group, float]:
        """For each group above the turn, where amounts add up."""
        study, groups, (below, above) = self.study, self.point.groups_above, self._sides
        if not (groups and study.is_plain_average):
            return {}
        rates = self.switch.lever.moved_to(np.array([each.rate for each in groups]))
        worth = Variation(study.rollback, rates, study.progress).run(rates).worth
        gains = np.broadcast_to(worth[above] - worth[below], len(groups)).tolist()
        return dict(zip(groups, gains, strict=True))

    def guess_for(self, groups: list[Group]) -> tuple[Study, Switch] | None:
        """The same tree at their rate, and how far a typed chance can move before it turns."""
        figures, rate = self.study.figures, replace(self.point.rate, value=pooled_rate(groups))
        pooled = Figures(figures.question, {**figures.estimates, self.link: rate}, figures.style)
        study = Study(Rollback(pooled), self.study.progress)
        guess = Search(study).nearest_guess if study.rollback.is_complete else None
        return (study, guess) if guess else None


def the_one_to_tell(turns: list[Turn]) -> Turn | None:
    grouped = (each for each in turns if each.point.rate.groups)
    return next(grouped, next((each for each in turns if each.point.is_level), None))


def turns_of(study: Study, switches: list[Switch]) -> list[Turn]:
    """For each question's only linked chance, where it turns the first choice, if it does once."""
    sources = Counter(link.question for link in study.figures.estimates)
    found = [*_at_a_tie(study), *switches]
    return [
        Turn(study, link, each)
        for each in found
        if isinstance(link := each.lever.targets[0], Link)
        and link in study.gambled_on
        and sources[link.question] == 1 == sum(other.lever is each.lever for other in found)
    ]


def _at_a_tie(study: Study) -> Iterator[Switch]:
    """Two options that are exactly level turn just where a linked chance stands."""
    if len(picks := study.rollback.picks.get(0, [])) == 2 and study.ranked:
        for lever in (each for each in study.levers if each.targets[0] in study.gambled_on):
            rates = lever.moved_to(np.clip(lever.base + np.array([-_NUDGE, _NUDGE]), 0, 1))
            worth = Variation(study.rollback, rates, study.progress).run(rates).worth
            lower, higher = np.broadcast_to(worth[picks[1]] - worth[picks[0]], 2)
            if min(abs(lower), abs(higher)) > TIE * study.rollback.largest and lower * higher < 0:
                yield Switch(lever, lever.base, bool(higher > 0), 0, picks[1])


def pooled_rate(groups: list[Group]) -> float:
    return float(np.average([e.rate for e in groups], weights=[e.cases for e in groups]))


def _is_near(rate: Estimate, turn: float) -> bool:
    """A wide range alone would only show that the rate is poorly known."""
    is_open = (rate.low or 0) < turn < (rate.high or 0)
    return is_open and abs(rate.value - turn) < _NEAR * min(turn, 1 - turn)
