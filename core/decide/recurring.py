"""Which amounts follow the tree's period, and what to say of those that do not."""

from core.answer.estimate import EACH_CASE
from core.answer.model import Note
from core.decide.figures import Figures
from core.decide.formula.suppliers import suppliers
from core.decide.naming import name_and_phrase
from core.decide.period import (
    WHOLE_PERIOD,
    counted_over,
    is_a_length,
    period_of,
    totals_and_rates,
    unit_of,
)
from core.decide.question import Input
from core.decide.ranges import typed_range_on
from core.errors import InputError
from core.names import counted, name_key, quoted, some_of


def linked_units(figures: Figures) -> list[str]:
    """The lengths of time, such as `month`, that linked figures are for."""
    return sorted({each.per for each in figures.estimates.values()} - {"", EACH_CASE})


def notes_on_the_period(figures: Figures) -> list[str]:
    return [*_miscounted(figures), *_out_of_step(figures)]


def counted_once(figures: Figures) -> list[str]:
    """The amounts that have no rate, and so stay as they are in any period, each in quotes."""
    following = {name_key(e.name) for pair in totals_and_rates(figures.question) for e in pair}
    for key, each in figures.inputs.items():  # Each comes after those that it is worked out from.
        following |= {key} if following.intersection(suppliers(each.value)) else set()
    repeated = {name_key(figures.inputs[key].item) for key in following & figures.inputs.keys()}
    rows = dict.fromkeys(
        name_and_phrase(figures, key)[1] if name_key(each.item) in repeated else quoted(each.item)
        for key, each in figures.inputs.items()
        if each.item and each.value and not each.is_percentage and each.per in ("", WHOLE_PERIOD)
        if key not in following and key not in figures.unused_inputs
    )
    nodes = enumerate(figures.outline.nodes)
    return list(rows) + [
        quoted(figures.outline.trail(at, 2))
        for at, node in nodes
        if node.payoff and (not suppliers(node.payoff) or typed_range_on(figures, at, "payoff"))
    ]


def must_count(period: str, rate: Input) -> str:
    if formula := counted_over(period, rate):
        return formula
    mend = "Type it like 500 a day, 6 days a week." if rate.per == "day" else "Type it by the day."
    if not is_a_length(period):
        mend = "Say below what time the amounts are all for, such as a year or 18 months."
    name = quoted(rate.item or rate.name)
    raise InputError(f"{name} is by the {rate.per}, so it cannot be added up. {mend}")


def _miscounted(figures: Figures) -> list[str]:
    """As when the note that gives the period is edited by hand."""
    period = period_of(figures.question)
    names = [
        name_and_phrase(figures, name_key(total.name))[1]
        for total, rate in totals_and_rates(figures.question)
        if total.value != counted_over(period, rate)
        and name_key(total.name) not in figures.unused_inputs
    ]
    fact = f"{some_of(names)} {counted(len(names), 'is', 'are')} not counted over "
    fact += f"{period or 'a stated time'}."
    return [Note(fact, "Open a list of gains and costs, and say what time they are for.")] * bool(
        names
    )


def _out_of_step(figures: Figures) -> list[str]:
    period = period_of(figures.question)
    return [
        f"The linked figures are for a {unit}, but the tree’s amounts are for {period}. Unless "
        "they are multiplied up, the options cannot be compared."
        for unit in linked_units(figures)
        if period and unit != unit_of(period)
    ]
