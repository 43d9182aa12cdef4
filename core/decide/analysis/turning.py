"""Where a linked chance turns the advice, and what that means for its source's groups."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from core.answer.estimate import EACH_CASE, Estimate, Group
from core.answer.model import AnswerTable, Heading, Section
from core.answer.rounding import roughly
from core.answer.turning import TurningPoint
from core.decide.analysis.sensitivity import nearest_guess, switch_in_words
from core.decide.analysis.study import Study
from core.decide.analysis.switches import Switch
from core.decide.figures import Figures
from core.decide.rollback import TIE, Rollback
from core.decide.variation import Variation
from core.names import quoted
from core.numbers.style import Unit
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
    def is_a_toss_up(self) -> bool:
        """Level, but no exact tie, which has its own wording."""
        return self.point.is_level and len(self.study.rollback.picks[0]) == 1

    def headline(self, usual: str) -> str:
        """Pennies must not pass for a policy, and a summary shows nothing of the groups below."""
        study, point, groups = self.study, self.point, self._groups_told
        best, rival = study.named(study.ranked[0]), self.switch.instead
        lead = f"{best} is just {study.style.money(study.lead_as_shown(rival))} ahead"
        if self._own_group:
            whole = f"for this case’s whole group, {quoted(self._own_group.name)}{self._gain}"
            alone = f"For this case alone, either will do: {lead}."
            return f"Choose {quoted(point.above)} {whole}. {alone}"
        if self.is_a_toss_up:
            usual = f"Either will do {point.whom}".strip() + f": {lead} of {study.named(rival)}."
        if not groups:
            return usual
        who = f"the group {quoted(groups[0].name)}" if len(groups) == 1 else f"{len(groups)} groups"
        rule = f"{'As' if point.is_level else 'But as'} a rule for {who}"
        return f"{usual} {rule}, choose {quoted(point.above)}{self._gain}."

    def why_apart(self) -> str:
        if not (groups := self._groups_told):
            return ""
        own, theirs = map(self.study.style.fine_chance, (self.point.rate.value, _pooled(groups)))
        whose = "that whole group" if len(groups) == 1 else "those groups"
        return f"The rate is {own} {self.point.whom}, and {theirs} for {whose}."

    def for_whom(self) -> Section:
        point, style, above = self.point, self.study.style, self.point.groups_above
        sizes, figures = [each.cases for each in above], [each.rate for each in above]
        last, said = Heading("", "Rate", Unit.CHANCE), [point.rule(style)]
        said.append(point.unlike_the_groups(style))
        if not above:
            said.append(f"No group under {quoted(point.rate.groups_title)} is above it.")
        elif self._gains:
            last, figures = Heading("", "Gain each", Unit.MONEY), list(self._gains.values())
            total = float(np.dot(sizes, figures))
            said.append(
                f"For the {style.fixed(sum(sizes))} cases below, {quoted(point.above)} gains about "
                f"{roughly(total, Unit.MONEY, style, total)} in all."
            )
        if above and (guess := self._pooled_guess):
            said.append(f"For them as a whole, {switch_in_words(self._for_the_groups, guess)}")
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
    def _others_above(self) -> list[Group]:
        """The tree's own rate may be a group's."""
        return [each for each in self.point.groups_above if each.rate != self.point.rate.value]

    @property
    def _own_group(self) -> Group | None:
        """The case's, where the case itself cannot settle the choice and the group can."""
        own = (each for each in self._others_above if each.name == self.point.rate.own_group)
        return next(own, None) if self.is_a_toss_up else None

    @property
    def _groups_told(self) -> list[Group]:
        point = self.point
        if self._own_group:
            return [self._own_group]
        return self._others_above if point.is_level or point.rate.value < point.at else []

    @property
    def _gain(self) -> str:
        if not self._gains:
            return ""
        groups, guess = self._groups_told, self._pooled_guess
        each = np.average([self._gains[e] for e in groups], weights=[e.cases for e in groups])
        is_close = all(map(self.point.is_close_for, groups)) or (guess and guess.is_slight)
        gains = "though it gains only" if is_close else "where it gains"
        return f", {gains} {self.study.style.money(float(each))} a case"

    @property
    def _sides(self) -> tuple[int, int]:
        best, rival = self.study.ranked[0], self.switch.instead
        return (best, rival) if self.switch.rises else (rival, best)

    @cached_property
    def _gains(self) -> dict[Group, float]:
        """For each group above the turn, where amounts add up."""
        study, groups, (below, above) = self.study, self.point.groups_above, self._sides
        if not (groups and study.is_plain_average):
            return {}
        rates = self.switch.lever.moved_to(np.array([each.rate for each in groups]))
        worth = Variation(study.rollback, rates, study.progress).run(rates).worth
        gains = np.broadcast_to(worth[above] - worth[below], len(groups)).tolist()
        return dict(zip(groups, gains, strict=True))

    @cached_property
    def _for_the_groups(self) -> Study:
        """The same tree, for all the groups above the turn."""
        figures = self.study.figures
        rate = replace(self.point.rate, value=_pooled(self.point.groups_above))
        pooled = Figures(figures.question, {**figures.estimates, self.link: rate}, figures.style)
        return Study(Rollback(pooled), self.study.progress)

    @cached_property
    def _pooled_guess(self) -> Switch | None:
        return (
            nearest_guess(self._for_the_groups)
            if self._for_the_groups.rollback.is_complete
            else None
        )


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


def _pooled(groups: list[Group]) -> float:
    return float(np.average([e.rate for e in groups], weights=[e.cases for e in groups]))


def _is_near(rate: Estimate, turn: float) -> bool:
    """A wide range alone would only show that the rate is poorly known."""
    is_open = (rate.low or 0) < turn < (rate.high or 0)
    return is_open and abs(rate.value - turn) < _NEAR * min(turn, 1 - turn)
