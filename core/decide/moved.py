"""A tree's amounts once some of its inputs and links take many values at once."""

from collections import ChainMap
from collections.abc import Collection, Iterable, Mapping
from typing import Any

import numpy as np

from core.answer.estimate import Floats, generator_for
from core.decide.figures import Figures
from core.decide.formula.evaluation import Value, evaluate
from core.decide.formula.suppliers import Supplier, suppliers
from core.decide.question import Amount
from core.project.question import Link


class Moved:
    def __init__(self, figures: Figures, moved: Iterable[Supplier]) -> None:
        self._figures = figures
        self._moved = set(moved)
        self._derived = []
        for key, each in figures.inputs.items() if self._moved else ():
            if key not in self._moved and self._moved.intersection(suppliers(each.value)):
                self._moved.add(key)
                self._derived.append(key)
        self.users = {at for each in self._moved for at in figures.users.get(each, ())}
        """The nodes that have an amount or a chance which moves."""

    def take(self, values: Mapping[Any, Floats]) -> None:
        self._given = values
        self._inputs: ChainMap[str, Value] = ChainMap({}, self._figures.values)  # type: ignore[arg-type]
        self._inputs.update({key: value for key, value in values.items() if isinstance(key, str)})
        for key in self._derived:
            self._inputs[key] = self.value(self._figures.inputs[key].value, 0.0)

    def value(self, amount: Amount, usual: float) -> Value:
        if isinstance(amount, Link):
            return self._given.get(amount, usual)
        if isinstance(amount, str) and self._moved.intersection(suppliers(amount)):
            return evaluate(amount, self._inputs)
        return usual


def drawn(figures: Figures, count: int, links: Collection[Supplier]) -> dict[Supplier, Floats]:
    """Seeded draws of every input that has a range, and of those links that do."""
    values: dict[Supplier, Floats] = {
        link: estimate.draw(count)
        for link, estimate in figures.estimates.items()
        if estimate.draw and link in links
    }
    for key, each in figures.inputs.items():
        value, (low, high) = figures.values[key], ends_of(figures, key)
        if (
            low < high
            and key not in figures.input_faults
            and not values.keys() & suppliers(each.value)
        ):
            mode = min(max(value, low), high)
            values[key] = _triangular(key, low, mode, high, count)
    return values


def ends_of(figures: Figures, key: str) -> list[float]:
    each = figures.inputs[key]
    return [figures.values[key] if end is None else end for end in (each.low, each.high)]


def _triangular(key: str, low: float, mode: float, high: float, count: int) -> Floats:
    """One from each of so many equally likely slices, so that their mean is not left to luck."""
    shares = (generator_for(key, low, mode, high).permutation(count) + 0.5) / count
    width, peak = high - low, (mode - low) / (high - low)
    rising, falling = np.sqrt(shares * peak), np.sqrt((1 - shares) * (1 - peak))
    return np.where(shares < peak, low + width * rising, high - width * falling)
