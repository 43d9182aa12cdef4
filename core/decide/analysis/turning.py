"""Where a linked chance turns the advice, and what that means for its source's groups."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.answer.estimate import EACH_CASE, Estimate
from core.answer.model import AnswerTable, Heading, Section
from core.answer.rounding import roughly
from core.answer.turning import TurningPoint
from core.decide.analysis.sensitivity import nearest_guess
from core.decide.analysis.study import Study
from core.decide.analysis.switches import Switch
from core.decide.figures import Figures
from core.decide.rollback import Rollback
from core.decide.variation import Variation
from core.names import quoted
from core.numbers.style import Unit
from core.project.question import Link

_NEAR = 0.05
"""Of the way from the turn to the nearer of 0% and 100%."""


@dataclass(frozen=True)
class Turn:
    study: Study
    link: Link
    switch: Switch

    @cached_property
    def point(self) -> TurningPoint:
        study, rate = self.study, self.study.figures.estimates[self.link]
        is_plain = study.per == EACH_CASE and study.is_plain_average
        is_level = is_plain and _is_near(rate, self.switch.at)
        below, above = map(study.outline.label, self._sides)
        return TurningPoint(rate, self.switch.at, below, above, is_level)

    def either(self) -> str:
        """A headline, since pennies must not pass for a policy."""
        study, rival = self.study, self.switch.instead
        lead = f"just {study.style.money(study.lead_as_shown(rival))} ahead of {study.named(rival)}"
        whom = f" {self.point.whom}".rstrip()
        return f"Either will do{whom}: {study.named(study.ranked[0])} is {lead}."

    def for_the_groups(self) -> str:
        """To follow a headline that is not for them, since a summary shows no more."""
        point, above = self.point, self.point.groups_above
        if not (above and (point.is_level or point.rate.value < point.at)):
            return ""
        who = f"the group {quoted(above[0].name)}" if len(above) == 1 else f"{len(above)} groups"
        said = f"{'But ' * (not point.is_level)}{quoted(point.above)} is best for {who}"
        if not self._gains:
            return f"{said}."
        each = float(np.average(self._gains, weights=[group.cases for group in above]))
        only = "only " * all(map(point.is_close_for, above))
        return f"{said}, by {only}{self.study.style.money(each)} a case."

    def for_whom(self) -> Section:
        point, style, above = self.point, self.study.style, self.point.groups_above
        sizes, figures = [each.cases for each in above], [each.rate for each in above]
        last, said = Heading("", "Rate", Unit.CHANCE), [point.rule(style)]
        said.append(point.unlike_the_groups(style))
        if not above:
            said.append(f"No group under {quoted(point.rate.groups_title)} is above it.")
        elif self._gains:
            last, figures = Heading("", "Gain each", Unit.MONEY), self._gains
            total = float(np.dot(sizes, figures))
            said.append(
                f"For the {style.fixed(sum(sizes))} cases below, {quoted(point.above)} gains about "
                f"{roughly(total, Unit.MONEY, style, total)} in all."
            )
        if above:
            said.append(self._guess_that_turns_them() or "Each figure is a group’s average.")
        close = list(map(point.is_close_for, above))
        sure = Heading("", "How sure" * any(close))
        headings = (Heading("", "Who"), Heading("", "Cases", Unit.COUNT), last, sure)
        calls = ("close call" if each else "clear" for each in close)
        rows = list(zip((each.name for each in above), sizes, figures, calls, strict=True))
        table = AnswerTable("", "", headings, rows, bool(rows))
        return Section("For whom?", " ".join(filter(None, said)), tables=(table,))

    @property
    def _sides(self) -> tuple[int, int]:
        best, rival = self.study.ranked[0], self.switch.instead
        return (best, rival) if self.switch.rises else (rival, best)

    @cached_property
    def _gains(self) -> list[float]:
        """For each group above the turn, where amounts add up."""
        study, groups, (below, above) = self.study, self.point.groups_above, self._sides
        if not (groups and study.is_plain_average):
            return []
        rates = self.switch.lever.moved_to(np.array([each.rate for each in groups]))
        worth = Variation(study.rollback, rates, study.progress).run(rates).worth
        return list(map(float, np.broadcast_to(worth[above] - worth[below], len(groups))))

    def _guess_that_turns_them(self) -> str:
        study, groups = self.study, self.point.groups_above
        pooled = np.average([e.rate for e in groups], weights=[e.cases for e in groups])
        rate = replace(self.point.rate, value=float(pooled))
        figures = Figures(study.question, {**study.figures.estimates, self.link: rate}, study.style)
        rollback = Rollback(figures)
        guess = nearest_guess(Study(rollback, study.progress)) if rollback.is_complete else ""
        return guess and f"For {'them' if len(groups) == 1 else 'them as a whole'}, {guess}"


def turns_of(study: Study, switches: list[Switch]) -> list[Turn]:
    """For each question's only linked chance, where it turns the first choice, if it does once."""
    sources = Counter(link.question for link in study.figures.estimates)
    return [
        Turn(study, link, each)
        for each in switches
        if isinstance(link := each.lever.targets[0], Link)
        and link in study.gambled_on
        and sources[link.question] == 1 == sum(other.lever is each.lever for other in switches)
    ]


def _is_near(rate: Estimate, turn: float) -> bool:
    """A wide range alone would only show that the rate is poorly known."""
    is_open = (rate.low or 0) < turn < (rate.high or 0)
    return is_open and abs(rate.value - turn) < _NEAR * min(turn, 1 - turn)
