"""A bar for each figure, as long as its effect on the result."""

from collections.abc import Mapping
from functools import reduce

import numpy as np

from core.answer.charts import Bar, Bars, Mark
from core.answer.estimate import Floats
from core.answer.rounding import roughly
from core.decide.analysis.levers import Lever
from core.decide.analysis.study import Study
from core.decide.variation import Variation
from core.numbers.style import Unit

_MOST_BARS = 8
_USUAL_SWING, _USUAL_CHANCE_SWING = 0.2, 0.1


def swing(lever: Lever) -> tuple[float, float]:
    if lever.span:
        return lever.span
    if lever.unit is Unit.CHANCE:
        return max(lever.base - _USUAL_CHANCE_SWING, 0), min(lever.base + _USUAL_CHANCE_SWING, 1)
    return lever.base - _USUAL_SWING * abs(lever.base), lever.base + _USUAL_SWING * abs(lever.base)


def tornado(study: Study, tried: list[tuple[Lever, Variation]]) -> Bars:
    """Of the best option's lead, so that a bar which crosses zero changes the advice."""
    best, *rivals = study.ranked or [0]
    noise = 1e-9 * study.rollback.largest

    def result(worth: Mapping[int, Floats]) -> Floats:
        if not rivals:
            return study.in_money(worth[best])
        return np.asarray(worth[best] - reduce(np.maximum, (worth[at] for at in rivals)))

    now = float(result({at: np.array(study.rollback.worth[at]) for at in (best, *rivals)}))
    bars = []
    for lever, variation in tried:
        worth, valid = variation.run(lever.moved_to(np.linspace(*swing(lever), 9)))
        reached = [now, *result(worth)[valid].tolist()]
        least, most = min(reached), max(reached)
        if most - least > noise:
            is_behind = bool(rivals) and least < -noise
            text = _reach_in_words(study, least, most, noise)
            bars.append(Bar(_label(study, lever), most, strong=is_behind, start=least, text=text))
    bars = sorted(bars, key=lambda bar: bar.start - bar.value)[:_MOST_BARS]
    if not (rivals and bars):
        title = "How far each figure moves the result"
        return Bars(title, tuple(bars), Unit.MONEY, (Mark(now, "Now"),))
    span = min(0.0, *(bar.start for bar in bars)), max(bar.value for bar in bars)
    mark = Mark(0, "The advice turns") if span[0] < 0 else Mark(now, "Now")
    title = f"Does {study.named(best)} stay ahead if one figure is wrong?"
    return Bars(title, tuple(bars), Unit.MONEY, (mark,), span=span)


def _label(study: Study, lever: Lever) -> str:
    """A range that the user never gave is told as a step, or it would pass for theirs."""
    (low, high), style = swing(lever), study.style
    said, ends = (lever.cost, (-high, -low)) if lever.as_a_cost else (lever, (low, high))
    if lever.span:
        return f"{said.name}, from {' to '.join(said.show(end, style) for end in ends)}"
    step = _USUAL_CHANCE_SWING if lever.unit is Unit.CHANCE else _USUAL_SWING * abs(lever.base)
    if lever.unit is Unit.CHANCE or lever.is_percentage:
        return f"{said.name}, give or take {style.number(100 * step, 2)} points"
    return f"{said.name}, give or take {style.chance(_USUAL_SWING)}"


def _reach_in_words(study: Study, least: float, most: float, noise: float) -> str:
    def money(amount: float) -> str:
        return roughly(amount, Unit.MONEY, study.style, min((most - least) / 10, abs(amount)))

    if len(study.ranked) < 2:
        return f"{money(least)} to {money(most)}"
    if abs(least) <= noise:
        return "at worst level"
    return f"at worst {money(abs(least))} {'behind' if least < 0 else 'ahead'}"
