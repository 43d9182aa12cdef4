"""What a gamble is worth to someone who minds risk, for many gambles at once."""

from collections import defaultdict

import numpy as np

from core.answer.estimate import Floats
from core.decide.figures import Figures, suppliers
from core.decide.formula.evaluation import Value
from core.decide.moved import Moved, drawn

_SLICES, _DRAWS_IN_A_SLICE = 32, 128


class Doubts:
    """An amount that has a range is a gamble too, of so many equally likely slices.

    Each branch is taken by itself, which is exact unless one figure moves two on the same path.
    """

    def __init__(self, figures: Figures, sign: float, rate: float) -> None:
        nodes = figures.question.nodes
        amounts = [
            *(amount for node in nodes for amount in (node.payoff, node.second)),
            *(each.value for each in figures.inputs.values()),
        ]
        used = {each for amount in set(amounts) for each in suppliers(amount)}
        values = drawn(figures, _SLICES * _DRAWS_IN_A_SLICE, used)
        moved = Moved(figures, values)
        alike: dict[object, list[int]] = defaultdict(list)
        for at in sorted(moved.users - figures.faults.keys()):
            alike[nodes[at].payoff, nodes[at].second if rate else None].append(at)
        self.gambles: list[tuple[list[int], Floats]] = []
        """Branches, and how far their score lies from its mean in each slice."""
        with np.errstate(all="ignore"):
            moved.take(values)
            for places in alike.values():
                node = nodes[places[0]]
                scores = moved.value(node.payoff, 0.0)
                scores = sign * (scores + rate * moved.value(node.second, 0.0) if rate else scores)
                if len(possible := np.sort(np.extract(np.isfinite(scores), scores))) >= _SLICES:
                    slices = np.array([e.mean() for e in np.array_split(possible, _SLICES)])
                    self.gambles.append((places, slices - slices.mean()))

    @property
    def largest(self) -> float:
        return max((float(np.abs(slices).max()) for _, slices in self.gambles), default=0.0)

    def charges(self, tolerance: Floats) -> dict[int, Floats]:
        """What caution takes off each branch's score, at each risk tolerance."""
        evenly = np.full((_SLICES, 1), 1 / _SLICES)
        found: dict[int, Floats] = {}
        for places, slices in self.gambles:
            found |= dict.fromkeys(places, -sure_worth(evenly, slices[:, None], tolerance))
        return found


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
