"""Rolling a tree back from its ends: what each node is worth, and the best choice at each."""

import math
from collections.abc import Iterator
from functools import cached_property

import numpy as np

from core.answer.tree_chart import Shape
from core.decide.caution import Doubts
from core.decide.figures import Figures
from core.decide.question import Goal, Rule

TIE = 1e-12
"""Options closer than this part of their largest payoff differ only by rounding."""


class Rollback:
    """Works in scores, where more is always better: a cost scores its negative."""

    def __init__(self, figures: Figures, rule: Rule | None = None) -> None:
        """Given a `rule` other than the tree's own, it passes over what cannot happen."""
        question = figures.question
        self.figures = figures
        self.outline = outline = figures.outline
        self.rule = rule or question.rule
        cautious = self.rule is Rule.AVERAGE and (question.risk_tolerance or 0) > 0
        self.tolerance = question.risk_tolerance if cautious else None
        self.sign = -1.0 if question.goal is Goal.COST else 1.0
        self.rate = question.exchange_rate if question.second_measure else 0.0
        self.scores = [
            self.sign * (payoff + self.rate * second)
            for payoff, second in zip(figures.payoffs, figures.seconds, strict=True)
        ]
        self.largest = max((abs(score) for score in self.scores if score == score), default=0.0)
        self.worth = worth = list(self.scores)
        """Of each branch with all that follows it."""
        self.charges: dict[int, float] = {}
        """What caution takes off an end because its total has a range."""
        if self.tolerance:
            for at, charge in self.doubts.charges(np.array([self.tolerance])).items():
                if charge[0]:
                    self.charges[at] = float(charge[0])
                    worth[at] -= self.charges[at]
        self.picks: dict[int, list[int]] = {}
        """The branches taken wherever they are picked rather than averaged. Ties list several."""
        for at in reversed(range(len(outline))):
            shape = outline.shapes[at]
            if shape is Shape.END:
                continue
            if not outline.children[at] or (at in figures.faults and not figures.faults[at].slot):
                worth[at] = math.nan
            elif shape is Shape.CHANCE:
                worth[at] += self._weigh(at)
            else:
                worth[at] += self._pick(at, outline.children[at], 1)

    @property
    def is_complete(self) -> bool:
        return not self.figures.faults and not math.isnan(self.worth[0])

    @property
    def options(self) -> list[int]:
        """The first decision's branches. None if the tree starts with chance."""
        return self.outline.children[0] if self.outline.shapes[0] is Shape.DECISION else []

    @cached_property
    def doubts(self) -> Doubts:
        return Doubts(self.figures, self.sign, self.rate)

    @cached_property
    def so_far(self) -> list[float]:
        """Payoffs added up along the way to each node."""
        return self._added_up(self.figures.payoffs)

    @cached_property
    def seconds_so_far(self) -> list[float]:
        return self._added_up(self.figures.seconds)

    @cached_property
    def expected(self) -> list[float]:
        """The payoff of each branch with all that follows, on average under the best plan."""
        if self.tolerance is None and not self.rate:
            return [self.sign * worth + 0.0 for worth in self.worth]
        return self._averaged(self.figures.payoffs)

    @cached_property
    def expected_seconds(self) -> list[float]:
        return self._averaged(self.figures.seconds)

    @cached_property
    def on_best_plan(self) -> list[bool]:
        best = [False] * len(self.outline)
        best[0] = not math.isnan(self.worth[0])
        for at, children in enumerate(self.outline.children):
            if best[at] and children:
                is_choice = self.outline.shapes[at] is Shape.DECISION
                for child in self.picks[at] if is_choice else children:
                    best[child] = True
        return best

    def total(self, at: int) -> float:
        """What reaching this node comes to in the end, counting what came before."""
        return self.expected[at] + (self.so_far[self.outline.parents[at]] if at else 0.0)

    def worth_to_you(self, at: int) -> float:
        """`total`, after allowing for risk and the second measure."""
        parent = self.outline.parents[at]
        before = self.so_far[parent] + self.rate * self.seconds_so_far[parent] if at else 0.0
        return self.sign * self.worth[at] + before

    def follow(self, start: int = 0) -> Iterator[tuple[int, float]]:
        """Each node that the best plan can reach, with its chance. A tie goes to the first."""
        waiting = [(start, 1.0)]
        while waiting:
            at, chance = waiting.pop()
            yield at, chance
            if self.outline.shapes[at] is Shape.DECISION:
                waiting.append((self.picks[at][0], chance))
            else:
                chances = self.figures.chances
                children = reversed(self.outline.children[at])
                waiting += [(each, chance * chances[each]) for each in children if chances[each]]

    def _weigh(self, at: int) -> float:
        children, chances, worth = self.outline.children[at], self.figures.chances, self.worth
        average = 0.0
        for child in children:
            average += chances[child] * worth[child]
        if math.isnan(average) or (self.rule is Rule.AVERAGE and self.tolerance is None):
            return average
        if self.tolerance is None:
            if self.rule is not self.figures.question.rule:
                children = [child for child in children if chances[child]]
            return self._pick(at, children, -1 if self.rule is Rule.WORST_CASE else 1)
        # Measured from the worst outcome, no exponent is positive, so none can overflow.
        possible = [(chances[child], worth[child]) for child in children if chances[child]]
        worst = min(each for _, each in possible)
        exponents = [(chance, (worst - each) / self.tolerance) for chance, each in possible]
        shortfall = math.fsum(chance * math.expm1(each) for chance, each in exponents)
        if shortfall > -0.5:
            return worst - self.tolerance * math.log1p(shortfall)
        return worst - self.tolerance * math.log(math.fsum(c * math.exp(e) for c, e in exponents))

    def _pick(self, at: int, children: list[int], direction: int) -> float:
        values = [direction * self.worth[child] for child in children]
        if math.isnan(sum(values)):
            return math.nan
        top = max(values)
        close = TIE * self.largest
        picks = [
            child for child, value in zip(children, values, strict=True) if top - value <= close
        ]
        if len(picks) > 1 and any(direction * self.worth[child] != top for child in picks):
            own = max(max(map(abs, self.scores[each : self.outline.ends[each]])) for each in picks)
            picks = [each for each in picks if top - direction * self.worth[each] <= TIE * own]
        self.picks[at] = picks
        return direction * top

    def _added_up(self, amounts: list[float]) -> list[float]:
        totals = list(amounts)
        for at, parent in enumerate(self.outline.parents):
            if at:
                totals[at] += totals[parent]
        return totals

    def _averaged(self, amounts: list[float]) -> list[float]:
        means, chances = list(amounts), self.figures.chances
        for at in reversed(range(len(means))):
            if math.isnan(self.worth[at]):
                means[at] = math.nan
            elif picks := self.picks.get(at):
                # As in `follow`, except that SilverDecisions blends options tied on two measures.
                picks = picks if self.rate else picks[:1]
                means[at] += sum(means[child] for child in picks) / len(picks)
            else:
                means[at] += sum(
                    chances[child] * means[child] for child in self.outline.children[at]
                )
        return means
