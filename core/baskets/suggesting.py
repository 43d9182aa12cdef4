"""A customer has these. What else do such customers take?"""

import numpy as np

from core.answer.advice import Advice
from core.answer.charts import Bars
from core.answer.model import AnswerTable, Heading, Section, Standing
from core.baskets.findings import BARS_SHOWN, habit_bar
from core.baskets.part import Part
from core.baskets.rates import Rates
from core.baskets.sales import Sales
from core.baskets.till import may_not_be_goods
from core.baskets.worth import LEAST_RATIO, LEVEL, Habit, chance_of_so_many
from core.names import counted, listed
from core.numbers.style import NumberStyle, Unit

_ENOUGH_SALES = 20
_LISTED = 10
_HEADINGS = (
    Heading("item", "Suggest"),
    Heading("baskets", "Sales", Unit.COUNT),
    Heading("confidence", "How often", Unit.CHANCE),
    Heading("others", "Others do", Unit.CHANCE),
    Heading("stands_out", "Clearly more?"),
)


def suggestions(has: tuple[str, ...], rates: Rates, style: NumberStyle) -> Part:
    sales = rates.sales
    if not has:
        return Part("Add what the customer has, to see what to suggest.", standing=Standing.WAITING)
    held = list(dict.fromkeys(sales.find(name, "has") for name in has))
    basis = _with_enough_sales(sales, held)
    ranked = _ranked(sales, basis, held)
    whom = listed(sales.short_names[item] for item in basis)
    if not ranked:
        headline = f"Not enough information: nothing else has been sold with {whom}."
        return Part(headline, standing=Standing.UNSURE, values={"suggestion": None})
    best, clear = ranked[0]
    who = f"{style.chance(best.rate)} of those"
    if best.if_count < _ENOUGH_SALES:
        who = f"{best.count} of the {best.if_count}"
    headline = (
        f"Suggest {sales.short_names[best.then]}: {who} who buy {whom} take it, against "
        f"{style.chance(best.other_rate)} of the others."
    )
    detail = f"This goes by {style.fixed(best.if_count)} {counted(best.if_count, 'sale')}."
    if len(basis) < len(held):
        detail += " Too few hold everything that this customer has."
    if not clear:
        detail += " It is simply the likeliest: any edge that it has is slight or could be chance."
    bars = tuple(
        habit_bar(sales.short_names[habit.then], habit, rates, habit is best, style)
        for habit, _ in ranked[:BARS_SHOWN]
    )
    chart = Bars("How often they take each item, against everyone else (◆)", bars, Unit.CHANCE)
    rows = [(sales.names[h.then], h.count, h.rate, h.other_rate, sure) for h, sure in ranked]
    table = AnswerTable("suggestions", "", _HEADINGS, rows)
    return Part(
        headline,
        detail,
        sections=(Section(charts=(chart,), tables=(table,)),),
        estimates=tuple(rates.of_habit(habit) for habit, _ in ranked),
        values={"suggestion": sales.names[best.then]},
        advice=Advice(sales.names[best.then]),
    )


def _with_enough_sales(sales: Sales, held: list[int]) -> tuple[int, ...]:
    """As many of the items as leave enough sales. The rarest tell most, and are tried first."""
    enough = min(_ENOUGH_SALES, max(2, len(sales) // 4))
    kept: list[int] = []
    for item in sorted(held, reverse=True):
        if len(sales.holding([*kept, item])) >= enough:
            kept.append(item)
    return tuple(item for item in held if item in kept) or (min(held),)


def _ranked(sales: Sales, basis: tuple[int, ...], held: list[int]) -> list[tuple[Habit, bool]]:
    """Items taken clearly more often than by others come first, by how much more."""
    baskets = sales.holding(basis)
    cases, others = len(baskets), len(sales) - len(baskets)
    counts = sales.counts_within(baskets)
    counts[held] = 0
    items = np.flatnonzero(counts)
    hits = counts[items].astype(float)
    other_hits = sales.counts[items] - hits
    strata = np.broadcast_arrays(hits[:, None], float(cases), other_hits[:, None], float(others))
    chances, _ = chance_of_so_many(*strata)
    rate, other_rate = hits / cases, other_hits / max(others, 1)
    clear = (chances * len(sales.names) <= LEVEL) & (rate >= LEAST_RATIO * other_rate)
    order = np.lexsort((-np.where(clear, rate - other_rate, rate), ~clear))[: 2 * _LISTED]
    return [
        (
            Habit(basis, int(items[at]), int(hits[at]), cases, int(other_hits[at]), others),
            bool(clear[at]),
        )
        for at in order
        if not may_not_be_goods(sales.names[items[at]])
    ][:_LISTED]
