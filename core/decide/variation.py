"""Rolling a tree back for many values of some of its figures at once.

Only the nodes that those figures can affect are worked out again.
"""

from collections.abc import Collection, Iterable, Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np

from core.answer.estimate import Floats, range_of
from core.answer.tree_chart import Shape, Slot
from core.decide.caution import sure_worth
from core.decide.figures import SLACK
from core.decide.formula.evaluation import Value
from core.decide.formula.suppliers import Supplier
from core.decide.moved import Moved
from core.decide.question import REST, Rule
from core.decide.rollback import TIE, Rollback
from core.progress import Progress

_NODES_BETWEEN_REPORTS = 200


class Spot(NamedTuple):
    """One branch's chance or payoff."""

    node: int
    slot: Slot


Target = Supplier | Spot


class Outcome(NamedTuple):
    worth: Mapping[int, Floats]
    """Of the root, and of the branches of the nodes that were watched."""
    valid: np.ndarray
    """False where the values give chances that cannot be."""


class Endings(NamedTuple):
    """Of a plan whose figures are drawn from their ranges."""

    chance_of_loss: float
    low: float
    """The low end of the range of its lowest total."""
    high: float
    least: float
    """The lowest total in any draw."""
    most: float


class Variation:
    def __init__(
        self,
        rollback: Rollback,
        targets: Iterable[Target],
        progress: Progress,
        whole: bool = False,
        as_trials: bool = False,
    ) -> None:
        """In trials every figure with a range is drawn, so caution takes nothing off for those."""
        self._charges = {} if as_trials else rollback.charges
        self._rollback = rollback
        self._figures = figures = rollback.figures
        self._progress = progress
        moving = set(targets)
        self._moved = Moved(figures, (each for each in moving if not isinstance(each, Spot)))
        self._touched = self._moved.users | {e.node for e in moving if isinstance(e, Spot)}
        self.affected = set(range(len(rollback.outline))) if whole else set()
        for at in self._touched | (rollback.charges.keys() if as_trials else set()):
            while at >= 0 and at not in self.affected:
                self.affected.add(at)
                at = rollback.outline.parents[at]
        self._order = sorted(self.affected, reverse=True)
        self.cost = sum(1 + len(rollback.outline.children[at]) for at in self._order)

    def run(
        self,
        values: Mapping[Target, Floats],
        watched: Collection[int] = (0,),
        tolerance: Floats | None = None,
    ) -> Outcome:
        """All the arrays are equally long. `tolerance` varies the risk tolerance too."""
        rollback, children = self._rollback, self._rollback.outline.children
        count = len(next(iter(values.values())) if tolerance is None else tolerance)
        worth: dict[int, Value] = {}
        kept: dict[int, Value] = {}
        with np.errstate(all="ignore"):
            self._take(values, count)
            charges = self._charges if tolerance is None else rollback.doubts.charges(tolerance)
            for step, at in enumerate(self._order):
                if step % _NODES_BETWEEN_REPORTS == 0:
                    self._progress.report()
                below = [worth.pop(child, rollback.worth[child]) for child in children[at]]
                if at in watched:
                    kept.update(zip(children[at], below, strict=True))
                worth[at] = self._score(at) + (
                    self._combine(at, below, tolerance) if below else 0.0
                )
                if at in charges:
                    worth[at] = worth[at] - charges[at]
        for at in watched:
            for child in children[at]:
                kept.setdefault(child, rollback.worth[child])
        kept[0] = worth.get(0, rollback.worth[0])
        nothing = np.zeros(count)
        spread = {at: value + nothing for at, value in kept.items()}
        return Outcome(spread, self._valid & np.isfinite(spread[0]))

    def endings(self, values: Mapping[Target, Floats], start: int) -> Endings | None:
        """Of the best plan from there, over all the values. None if they give it no new totals."""
        rollback, outline = self._rollback, self._rollback.outline
        losing, moves, usual = 0.0, False, self._figures.chances
        lowest: Value = np.inf
        highest: Value = -np.inf
        waiting: list[tuple[int, Value, Value]] = [(start, 1.0, 0.0)]
        with np.errstate(all="ignore"):
            self._take(values, len(next(iter(values.values()))))
            while waiting:
                at, reach, before = waiting.pop()
                total = before + self._payoff(at)
                if outline.shapes[at] is Shape.END:
                    moves = moves or isinstance(total, np.ndarray)
                    losing += float(np.nanmean(reach * (total < -TIE * rollback.largest)))
                    if np.any(reach):
                        lowest, highest = np.fmin(lowest, total), np.fmax(highest, total)
                elif outline.shapes[at] is Shape.DECISION:
                    waiting.append((rollback.picks[at][0], reach, total))
                else:
                    self._progress.report()
                    branches = list(zip(outline.children[at], self._chances(at), strict=True))
                    # Such as an outcome that none of the counted cases had.
                    moves = moves or any(np.any(c) for i, c in branches if not usual[i])
                    waiting += [(child, reach * chance, total) for child, chance in branches]
            if not moves:
                return None
            low, high = range_of(np.atleast_1d(lowest))[0], range_of(np.atleast_1d(highest))[1]
        ends = (low, high, np.min(lowest), np.max(highest))
        return Endings(round(losing, 12), *map(float, ends))

    def _take(self, values: Mapping[Target, Floats], count: int) -> None:
        self._given = values
        self._valid = np.ones(count, dtype=bool)
        self._moved.take(values)

    def _payoff(self, at: int) -> Value:
        figures, spot = self._figures, Spot(at, Slot.AMOUNT)
        if spot in self._given:
            return self._given[spot]
        return self._moved.value(figures.question.nodes[at].payoff, figures.payoffs[at])

    def _score(self, at: int) -> Value:
        rollback, figures = self._rollback, self._figures
        if at not in self._touched:
            return rollback.scores[at]
        node, score = figures.question.nodes[at], self._payoff(at)
        if rollback.rate:
            score = score + rollback.rate * self._moved.value(node.second, figures.seconds[at])
        return score if rollback.sign > 0 else -score

    def _combine(self, at: int, below: list[Value], tolerance: Value | None) -> Value:
        rollback = self._rollback
        if rollback.outline.shapes[at] is Shape.DECISION or rollback.rule is Rule.BEST_CASE:
            return reduce(np.maximum, below)
        if rollback.rule is Rule.WORST_CASE:
            return reduce(np.minimum, below)
        pairs = list(zip(self._chances(at), below, strict=True))
        tolerance = rollback.tolerance if tolerance is None else tolerance
        if tolerance is None:
            return reduce(np.add, (chance * worth for chance, worth in pairs))
        rows = np.broadcast_arrays(tolerance, *(each for pair in pairs for each in pair))
        return sure_worth(np.array(rows[1::2]), np.array(rows[2::2]), tolerance)

    def _chances(self, parent: int) -> list[Value]:
        """The rest takes up the slack while it can. Then the unmoved branches do, in proportion."""
        children, nodes = self._rollback.outline.children[parent], self._figures.question.nodes
        usual = self._figures.chances
        moved = {}
        for at in self._touched.intersection(children):
            spot = Spot(at, Slot.CHANCE)
            chance = (
                self._given[spot]
                if spot in self._given
                else self._moved.value(nodes[at].chance, usual[at])
            )
            if isinstance(chance, np.ndarray):
                moved[at] = np.clip(chance, 0, 1)
                self._valid &= np.abs(moved[at] - chance) <= SLACK
        if not moved:
            return [usual[at] for at in children]
        room = 1 - reduce(np.add, moved.values())
        others = [at for at in children if at not in moved]
        self._valid &= (room if others else -np.abs(room)) >= -1000 * SLACK
        resting = [at for at in others if nodes[at].chance == REST]
        fixed = sum(usual[at] for at in others if at not in resting)
        left = np.maximum(room, 0)
        kept = np.minimum(left, fixed) if resting else left
        for at in others:
            if at in resting:
                moved[at] = (left - kept) / len(resting)
            else:
                moved[at] = kept * (
                    usual[at] / fixed if fixed else 1 / (len(others) - len(resting))
                )
        total = 1 - room + (left if others else 0)
        return [moved[at] / total for at in children]
