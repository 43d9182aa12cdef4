"""Where a linked chance turns the advice, and what that means for its source's groups."""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.answer.estimate import EACH_CASE, Estimate
from core.answer.model import AnswerTable, Heading, Section
from core.answer.rounding import roughly
from core.answer.turning import TurningPoint
from core.decide.analysis.sensitivity import nearest_guess, switch_in_words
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
        is_a_pair = set(study.rollback.picks[0]) <= set(self._sides)
        is_level = is_plain and is_a_pair and _is_near(rate, self.switch.at)
        below, above = map(study.outline.label, self._sides)
        return TurningPoint(rate, self.switch.at, below, above, is_level)

    def either(self) -> str:
        """A headline, since pennies must not pass for a policy."""
        study, rival = self.study, self.switch.instead
        lead = f"just {study.style.money(study.lead_as_shown(rival))} ahead of {study.named(rival)}"
        whom = f" {self.point.whom}".rstrip()
        return f"Either will do{whom}: {study.named(study.ranked[0])} is {lead}."

    def for_the_groups(self) -> tuple[str, str]:
        """To follow a headline that is not for them, as a summary shows no more, and then why."""
        point, above, style = self.point, self.point.groups_above, self.study.style
        if not (above and (point.is_level or point.rate.value < point.at)):
            return "", ""
        is_one = len(above) == 1
        who = f"the group {quoted(above[0].name)}" if is_one else f"{len(above)} groups"
        said = (
            f"{'As' if point.is_level else 'But as'} a rule for {who}, choose {quoted(point.above)}"
        )
        if self._gains:
            each = float(np.average(self._gains, weights=[group.cases for group in above]))
            guess = self._pooled_guess
            is_close = all(map(point.is_close_for, above)) or bool(guess and guess.is_slight)
            gains = "though it gains only" if is_close else "which gains"
            said += f", {gains} {style.money(each)} a case"
        own, theirs = map(style.fine_chance, (point.rate.value, self._pooled_rate))
        whose = "that whole group" if is_one else "those groups"
        return f"{said}.", f"The rate is {own} {point.whom}, and {theirs} for {whose}."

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
        if above and (guess := self._pooled_guess):
            said.append(f"For them as a whole, {switch_in_words(self._pooled, guess)}")
        elif above:
            said.append("Each figure is a group’s average.")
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

    @property
    def _pooled_rate(self) -> float:
        groups = self.point.groups_above
        return float(np.average([e.rate for e in groups], weights=[e.cases for e in groups]))

    @cached_property
    def _pooled(self) -> Study:
        """The same tree, for all the groups above the turn."""
        figures, rate = self.study.figures, replace(self.point.rate, value=self._pooled_rate)
        pooled = Figures(figures.question, {**figures.estimates, self.link: rate}, figures.style)
        return Study(Rollback(pooled), self.study.progress)

    @cached_property
    def _pooled_guess(self) -> Switch | None:
        return nearest_guess(self._pooled) if self._pooled.rollback.is_complete else None


def turns_of(study: Study, switches: list[Switch]) -> list[Turn]:
    """For each question's only linked chance, where it turns the first choice, if it does once."""
    sources = Counter(link.question for link in study.figures.estimates)
    found = switches or list(_at_a_tie(study))
    return [
        Turn(study, link, each)
        for each in found
        if isinstance(link := each.lever.targets[0], Link)
        and link in study.gambled_on
        and sources[link.question] == 1 == sum(other.lever is each.lever for other in found)
    ]


def _at_a_tie(study: Study) -> Iterator[Switch]:
    """Two options that are exactly level turn just where a linked chance stands."""
    if len(study.ranked) == 2 == len(study.rollback.picks[0]):
        for lever in (each for each in study.levers if each.targets[0] in study.gambled_on):
            rates = lever.moved_to(np.array([(lever.base + 1) / 2]))
            worth = Variation(study.rollback, rates, study.progress).run(rates).worth
            ours, theirs = (worth[at].item() for at in study.ranked)
            if not math.isclose(ours, theirs):
                yield Switch(lever, lever.base, theirs > ours, 0, study.ranked[1])


def _is_near(rate: Estimate, turn: float) -> bool:
    """A wide range alone would only show that the rate is poorly known."""
    is_open = (rate.low or 0) < turn < (rate.high or 0)
    return is_open and abs(rate.value - turn) < _NEAR * min(turn, 1 - turn)
