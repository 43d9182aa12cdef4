"""A ranged input averages the value that was typed, even if its range reaches further one way.

Someone who meant that value as only the likeliest is told if it makes a difference.
"""

from dataclasses import replace

import numpy as np

from core.answer.estimate import Floats
from core.answer.model import Note
from core.decide.analysis.levers import input_units
from core.decide.figures import Figures, suppliers
from core.decide.question import Rule
from core.decide.rollback import Rollback
from core.names import name_key, quoted, some_of


def drawn_around(
    generator: np.random.Generator, low: float, value: float, high: float, count: int
) -> Floats:
    """A triangle whose sides are weighted to balance at the value, unless that is at one end."""
    if not low < value < high:
        return generator.triangular(low, value, high, count)
    under, at = (high - value) / (high - low), generator.random(count)
    below = low + (value - low) * np.sqrt(at / under)
    above = high - (high - value) * np.sqrt((1 - at) / (1 - under))
    return np.where(at < under, below, above)


def if_only_the_likeliest(rollback: Rollback) -> list[str]:
    figures, question = rollback.figures, rollback.figures.question
    means = {
        key: (each.low + figures.values[key] + each.high) / 3
        for key, each in figures.inputs.items()
        if each.low is not None and each.high is not None and not suppliers(each.value)
    }
    means = {key: mean for key, mean in means.items() if not np.isclose(mean, figures.values[key])}
    if not (means and 0 in rollback.picks and question.rule is Rule.AVERAGE):
        return []
    inputs = (replace(e, value=means.get(name_key(e.name), e.value)) for e in question.inputs)
    moved = replace(question, inputs=tuple(inputs))
    other = Rollback(Figures(moved, figures.estimates, figures.style))
    if not other.is_complete or other.picks[0][0] in rollback.picks[0]:
        return []
    units = input_units(figures)
    averages = some_of(
        f"{quoted(figures.inputs[key].name)} would average {figures.style.show(mean, units[key])}"
        for key, mean in means.items()
        if key not in figures.unused_inputs
    )
    fact = (
        f"Each figure is taken as an average. If yours are only the likeliest in their ranges, "
        f"{averages}, and {quoted(other.outline.label(other.picks[0][0]))} would be better."
    )
    return [Note(fact, "To see that, type those averages under Inputs.")]
