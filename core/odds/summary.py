"""A distribution's average, spread and percentiles, and its branches for a decision."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from core.answer.estimate import RANGE_LEVEL, Estimate, Floats, Outcome, Spread, generator_for
from core.answer.model import AnswerTable, Heading
from core.answer.rounding import roughly
from core.numbers.style import NumberStyle, Unit
from core.odds.distributions import Bell
from core.odds.model import Model

_ENDS = np.array([1 - RANGE_LEVEL, 1 + RANGE_LEVEL]) / 2
_PERCENTILES = {
    0.05: "Very low: 1 in 20 is lower",
    0.25: "Low: 1 in 4 is lower",
    0.5: "Middle: half are lower",
    0.75: "High: 1 in 4 is higher",
    0.95: "Very high: 1 in 20 is higher",
}
_BRANCHES = ("Low", "Middle", "High")
_BRANCH_EDGES = np.array([0, 0.25, 0.75, 1])


def fine_unit(model: Model) -> Unit:
    """Counts are whole, but their average is not."""
    return Unit.NUMBER if model.unit is Unit.COUNT else model.unit


def spoken(value: float, model: Model, style: NumberStyle) -> str:
    shape = model.distribution
    # The low end of a long tail is far smaller than the spread, and must not round to zero.
    is_skewed = isinstance(shape, Bell) and shape.skewed and value != 0
    doubt = min(shape.spread, abs(value)) if is_skewed else shape.spread
    return roughly(value, fine_unit(model), style, doubt)


def span_in_words(model: Model, style: NumberStyle) -> str:
    low, high = (spoken(end, model, style) for end in likely_range(model))
    return low if low == high else f"between {low} and {high}"


def likely_range(model: Model) -> tuple[float, float]:
    low, high = model.distribution.percentile(_ENDS).tolist()
    return low, high


def geometric_mean(model: Model) -> float | None:
    shape = model.distribution
    has_one = isinstance(shape, Bell) and shape.skewed and not shape.shift
    return float(shape.percentile(np.array([0.5]))[0]) if has_one else None


def summary_values(model: Model) -> dict[str, float | None]:
    low, high = likely_range(model)
    shape = model.distribution
    return {
        "mean": shape.mean,
        "spread": shape.spread,
        "low": low,
        "high": high,
        "geometric_mean": geometric_mean(model),
    }


def summary_in_words(model: Model, style: NumberStyle) -> str:
    shape = model.distribution
    mean, spread = (spoken(each, model, style) for each in (shape.mean, shape.spread))
    if not shape.spread:
        return f"It is always {mean}."
    typical = geometric_mean(model)
    return (
        f"The average is {mean}, with a spread of {spread}. "
        f"It is likely {span_in_words(model, style)}."
        + (f" A typical one is {spoken(typical, model, style)}." if typical else "")
    )


def summary_table(*models: Model) -> AnswerTable:
    columns = [
        [
            m.distribution.mean,
            m.distribution.spread,
            *(
                int(each) if m.unit is Unit.COUNT and each.is_integer() else each
                for each in m.distribution.percentile(np.array([*_PERCENTILES], float)).tolist()
            ),
        ]
        for m in models
    ]
    headings = (
        Heading("figure", "Figure"),
        Heading("percentile", ""),
        *(
            Heading(k, m.name, fine_unit(m))
            for k, m in zip(("value", "second"), models, strict=False)
        ),
    )
    names = ["Average", "Spread", *_PERCENTILES.values()]
    rows = list(zip(names, [None, None, *_PERCENTILES], *columns, strict=True))
    return AnswerTable("summary", "", headings, rows)


def amount_estimates(model: Model, key: str) -> Iterator[Estimate]:
    """The amount, and three branches. Each is its share's own average, so they keep the mean."""
    shape, sources = model.distribution, model.basis.sources
    unit = Unit.NUMBER if model.unit is Unit.CHANCE else fine_unit(model)
    low, high = likely_range(model)
    yield Estimate(key, model.name, shape.mean, unit, low, high, sources, partial(_draw, model))
    chances = np.diff(_BRANCH_EDGES)
    amounts = np.diff(shape.part_of_mean(_BRANCH_EDGES)) / chances
    for name, chance, amount in zip(_BRANCHES, chances.tolist(), amounts.tolist(), strict=True):
        branch, label = f"{key} {name.lower()}", f"{model.name}: {name.lower()}"
        yield Estimate(branch, label, amount, unit, sources=sources)
        yield Estimate(f"{branch} chance", f"{label}, its chance", chance, Unit.CHANCE)


def branches(model: Model, key: str) -> Spread:
    outcomes = (
        Outcome(name, f"{key} {name.lower()} chance", f"{key} {name.lower()}") for name in _BRANCHES
    )
    return Spread(f"{model.name}: low, middle or high", tuple(outcomes))


def _draw(model: Model, count: int) -> Floats:
    shape = model.distribution
    random = generator_for("amount", model.name, shape.mean, shape.spread)
    return shape.percentile(random.uniform(1e-9, 1 - 1e-9, count))
