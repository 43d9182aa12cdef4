"""What a gamble is worth to someone who minds risk, for many gambles at once."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from core.answer.estimate import Floats
from core.answer.tree_chart import Shape
from core.decide.figures import Figures
from core.decide.formula.evaluation import Value
from core.decide.formula.suppliers import suppliers
from core.decide.moved import Moved, drawn

_SLICES, _DRAWS = 32, 4096


class Doubts:
    """An end whose total has a range is a gamble too, of so many equally likely slices.

    They are measured from their mean, or from the tree's own figure if that is worse. So caution
    never makes an end better than the tree has it, nor worse than its range allows.
    """

    def __init__(self, figures: Figures, sign: float, rate: float) -> None:
        alike: dict[object, list[int]] = defaultdict(list)
        slices = []
        with np.errstate(all="ignore"):
            for at, formulas, usual, totals in _ranged_ends(figures, rate):
                if formulas not in alike:
                    if len(possible := np.sort(totals[np.isfinite(totals)])) < _SLICES:
                        continue
                    edges = np.arange(_SLICES + 1) * len(possible) // _SLICES
                    means = np.add.reduceat(possible, edges[:-1]) / np.diff(edges)
                    slices.append(sign * means - min(sign * means.mean(), sign * usual))
                alike[formulas].append(at)
        self.ends = list(alike.values())
        """Those that the same formulas lead to are grouped."""
        self._slices = np.reshape(slices, (-1, _SLICES))
        self.largest = float(np.abs(self._slices).max(initial=0))

    def charges(self, tolerance: Floats) -> dict[int, Floats]:
        """What caution takes off each end's score, at each risk tolerance."""
        evenly = np.full((_SLICES, 1, 1), 1 / _SLICES)
        worths = np.minimum(sure_worth(evenly, self._slices.T[:, :, None], tolerance), 0)
        return {at: -each for ends, each in zip(self.ends, worths, strict=True) for at in ends}


def _ranged_ends(figures: Figures, rate: float) -> Iterator[tuple[int, int, float, Floats]]:
    """Each with a number for the formulas on the way to it, their usual total, and draws of it."""
    nodes = figures.question.nodes
    amounts = {amount for node in nodes for amount in (node.payoff, node.second)}
    amounts.update(each.value for each in figures.inputs.values())
    values = drawn(figures, _DRAWS, {each for amount in amounts for each in suppliers(amount)})
    moved = Moved(figures, values)
    moved.take(values)
    numbers: dict[object, int] = {}
    way: list[tuple[int, float, Value]] = [(0, 0.0, 0.0)]
    for at, node in enumerate(nodes if values else ()):
        del way[node.depth + 1 :]
        formulas, usual, total = way[-1]
        if at in moved.users and at not in figures.faults:
            payoff, second = figures.payoffs[at], figures.seconds[at]
            usual += payoff + rate * second
            total = total + moved.value(node.payoff, payoff)
            total = total + rate * moved.value(node.second, second) if rate else total
            formulas = numbers.setdefault((formulas, node.payoff, node.second), len(numbers) + 1)
        way.append((formulas, usual, total))
        if node.shape is Shape.END and isinstance(total, np.ndarray):
            yield at, formulas, usual, total


def sure_worth(chances: Floats, worths: Floats, tolerance: Value) -> Floats:
    """The certainty equivalent under exponential utility. The first axis is the outcomes."""
    with np.errstate(all="ignore"):
        # Measured from the worst outcome, no exponent is positive, so none can overflow.
        worst = np.where(chances > 0, worths, np.inf).min(axis=0)
        exponents = np.minimum(worst - worths, 0) / tolerance
        # Under a vast tolerance each exponential rounds to 1, and only its shortfall is precise.
        shortfall = (chances * np.expm1(exponents)).sum(axis=0)
        whole = (chances * np.exp(exponents)).sum(axis=0)
        return np.asarray(
            worst - tolerance * np.where(shortfall > -0.5, np.log1p(shortfall), np.log(whole))
        )
