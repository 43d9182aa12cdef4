"""A finished tree, with what all its analyses share."""

from functools import cached_property

from core.answer.estimate import EACH_CASE, Floats
from core.decide.analysis.levers import Lever, levers
from core.decide.period import is_a_length, period_of, unit_of
from core.decide.question import Goal, Rule
from core.decide.recurring import counted_once
from core.decide.rollback import Rollback
from core.decide.uncertainties import Uncertainty, uncertainties
from core.names import quoted
from core.numbers.style import POINTS
from core.progress import Progress
from core.project.question import Link

MOST_LISTED = 50
OPTIONS_CHARTED = 5
AS_GIVEN = ", if each figure is exactly as given"
"""For the title of what leaves the ranges out."""


class Study:
    def __init__(self, rollback: Rollback, progress: Progress) -> None:
        self.rollback = rollback
        self.progress = progress
        self.figures = rollback.figures
        self.outline = rollback.outline
        self.question = rollback.figures.question
        self.style = rollback.figures.style
        self.is_cost = self.question.goal is Goal.COST
        self.is_scored = self.question.unit == POINTS
        self.notes: list[str] = []
        """What had to be left out, for the answer to say."""

    @cached_property
    def ranked(self) -> list[int]:
        """The first decision's options, best first."""
        best = self.rollback.picks.get(0, [])
        return sorted(
            self.rollback.options,
            key=lambda at: (at not in best, -self.rollback.worth[at] * (at not in best)),
        )

    @cached_property
    def uncertainties(self) -> list[Uncertainty]:
        self.progress.report()
        return uncertainties(self.figures)

    @cached_property
    def levers(self) -> list[Lever]:
        return levers(self.rollback, self.uncertainties, self.progress)

    @property
    def worth_title(self) -> str:
        if self.rollback.tolerance or self.rollback.rate:
            return "Cost to you" if self.is_cost else "Worth to you"
        return "Cost" if self.is_cost else "Worth"

    @cached_property
    def is_plain_average(self) -> bool:
        """Options are judged by their average amounts, and by nothing else."""
        rollback = self.rollback
        return rollback.rule is Rule.AVERAGE and not (rollback.tolerance or rollback.rate)

    @cached_property
    def gambled_on(self) -> set[Link]:
        """The links that are a branch's chance by themselves."""
        return {node.chance for node in self.outline.nodes if isinstance(node.chance, Link)}

    @cached_property
    def per(self) -> str:
        """What the amounts are for one of, such as `month`, if that is known and agreed."""
        linked = (  # A rate that only enters a sum is likely to be for many cases at once.
            each.per
            for link, each in self.figures.estimates.items()
            if each.per != EACH_CASE or link in self.gambled_on
        )
        period = period_of(self.question)
        units = {unit_of(period), *linked} - {""}
        if period and not unit_of(period):
            return ""
        return units.pop() if len(units) == 1 else ""

    @cached_property
    def span(self) -> str:
        """To follow an amount, such as ` a month` or ` over 3 years`."""
        period, linked = period_of(self.question), self.figures.estimates.values()
        if self.per and not (period and counted_once(self.figures)):  # A fit-out is not yearly.
            return f" a {self.per}" * (self.per != EACH_CASE)
        is_agreed = all(each.per in ("", unit_of(period)) for each in linked)
        return f" over {period}" * (is_a_length(period) and is_agreed)

    def worth_knowing(self, what: str, gain: str, is_an_outcome: bool = False) -> str:
        if is_an_outcome and self.per == EACH_CASE:
            return (
                f"If you could tell, for each case, {what}, you would gain {gain} a case. That is "
                "more than a trial can give, as it shows only the rate."
            )
        each = f" a {self.per}" * bool(self.per)
        lasting = f" for each {self.per} that the choice will last" * bool(self.per)
        if self.per == EACH_CASE:
            lasting = " for each case"
        return (
            f"Knowing {what} would gain you {gain}{each}, through a better choice. So a check, "
            f"such as a survey or a small trial, is worth at most that much{lasting}."
        )

    def named(self, at: int) -> str:
        return quoted(self.outline.label(at))

    def in_money(self, scores: Floats) -> Floats:
        return self.rollback.sign * scores

    @property
    def can_lose(self) -> bool:
        """Talk of a loss would read oddly of points that are never below zero."""
        return self.question.is_money or min(self.rollback.so_far) < 0

    @cached_property
    def sign_as_told(self) -> int:
        """-1 where a tree of gains holds nothing but losses, which are then told as costs."""
        only_losses = max(self.figures.payoffs) <= 0 > min(self.figures.payoffs)
        is_plain = self.question.is_money and not self.question.second_measure
        return -1 if only_losses and is_plain and not self.is_cost else 1

    @property
    def is_all_cost(self) -> bool:
        return self.is_cost or self.sign_as_told < 0

    def lead_as_shown(self, rival: int) -> float:
        """The best option's, so that it agrees with the rounded figures beside it."""
        ours, theirs = (self.rollback.worth[at] for at in (self.ranked[0], rival))
        shown = self.style.money_as_shown
        return round(shown(ours) - shown(theirs), 9) or ours - theirs
