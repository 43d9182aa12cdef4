"""A Sold together question's answer."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from core.answer.estimate import Estimate
from core.answer.model import Answer, Basis, Note, Problem, Standing
from core.baskets.deal import deal_of, pair_of
from core.baskets.deal_estimates import deal_estimates
from core.baskets.deal_findings import deal_findings
from core.baskets.findings import findings
from core.baskets.layout import layout_for, suits
from core.baskets.part import Part
from core.baskets.question import Aim, BasketsQuestion, Layout, Shape
from core.baskets.rates import Rates
from core.baskets.rules import least_baskets
from core.baskets.study import Study, study
from core.baskets.suggesting import suggestions
from core.errors import InputError
from core.names import counted, listed, name_key, quoted, some_of
from core.numbers.style import NumberStyle, Unit
from core.project.context import Context
from core.tables.sheet import source_of

_METHOD = (
    "Frequent itemsets and rules as Apriori defines them. “Of all sales” is support, “how often” "
    "is confidence and “times the usual” is lift. The short list passes Cochran-Mantel-Haenszel "
    "tests by basket size at a 5% false discovery rate. Ranges are 90% Jeffreys intervals."
)
_COUNTED = "Plain counts of sales, with 90% Jeffreys ranges."
_NOT_YET = "The table has no sales of the deal from {} on, so its take-up is still assumed."


@dataclass(frozen=True, eq=False, kw_only=True)
class BasketsAnswer(Answer):
    """Tells the panel which items and prices there are."""

    study: Study
    pair: tuple[str, str] | None
    """For a deal, until the user chooses."""


def answer(question: BasketsQuestion, context: Context) -> Answer:
    suitable = filter(suits, context.tables)
    table = context.table(question.table) if question.table else next(suitable, None)
    if table is None:
        return Answer("Add a table of sales to begin.", standing=Standing.WAITING)
    layout, style = question.layout or layout_for(table), context.style
    found = study(table, layout, question, context.progress)
    sales, patterns = found.takings.sales, found.patterns
    source, takings = source_of(table), found.takings
    if takings.last_day and not source.date:
        days = (style.show(each, Unit.DATE) for each in (takings.first_day, takings.last_day))
        source = replace(source, date=" to ".join(dict.fromkeys(days)))
    rates = Rates(sales, replace(source, sample_size=len(sales), counts="sale"))
    problems: tuple[Problem, ...] = ()
    try:
        part = _part(question, found, rates, style)
    except InputError as error:  # The panel still needs the items, to offer a way out.
        part = Part(str(error), standing=Standing.BAD_INPUT)
        problems = (Problem(error.place, str(error)),)
    estimates = {each.key: each for each in part.estimates}
    for each in _linked(question, found, rates, context):
        estimates.setdefault(each.key, each)
    on_patterns = () if question.aim is Aim.DEAL else _on_patterns(found, style)
    assumptions = (*_assumptions(found, layout, style), *on_patterns, *part.assumptions)
    method = _COUNTED if question.aim is Aim.DEAL else _METHOD
    pair = pair_of(replace(question, pair=None), found)
    return BasketsAnswer(
        part.headline,
        part.detail,
        part.standing,
        values={
            "baskets": len(sales),
            "items": len(sales.names),
            "itemsets": patterns.itemset_count,
            "rules": patterns.rule_count,
            "worth_acting_on": len(found.habits),
            "support": patterns.support,
            "confidence": patterns.confidence,
            "lines_left_out": sum(found.takings.skipped.values()),
            **part.values,
        },
        sections=part.sections,
        notes=tuple(_notes(question, found, style)) if question.aim is Aim.PATTERNS else part.notes,
        basis=Basis((rates.source,), assumptions, part.arithmetic, method),
        estimates=tuple(estimates.values()),
        problems=problems,
        advice=part.advice,
        unmoved_by_data=part.unmoved_by_data,
        study=found,
        pair=(sales.names[pair[0]], sales.names[pair[1]]) if pair else None,
    )


def _part(question: BasketsQuestion, found: Study, rates: Rates, style: NumberStyle) -> Part:
    if question.aim is Aim.PATTERNS:
        return findings(found, question.listed, rates, style)
    if question.aim is Aim.SUGGEST:
        return suggestions(question.has, rates, style)
    if deal := deal_of(question, found, style):
        part = deal_findings(deal, rates, style)
        if question.deal_from and not deal.periods.is_deal:
            not_yet = _NOT_YET.format(style.show(question.deal_from, Unit.DATE))
            return replace(part, notes=(not_yet, *part.notes))
        return part
    sales, pair = rates.sales, pair_of(question, found) or ()
    both = len(sales.holding(pair))
    return Part(
        f"Give the prices of {listed(sales.short_names[item] for item in pair)}.",
        f"{style.fixed(both)} of {style.fixed(len(sales))} sales already have both, and would get "
        "the discount too.",
        Standing.WAITING,
    )


def _linked(
    question: BasketsQuestion, found: Study, rates: Rates, context: Context
) -> Iterator[Estimate]:
    """Whatever a decision links to stays live while the user looks at something else."""
    yield from rates.wanted(sorted(context.wanted))
    with suppress(InputError):
        if context.wanted and (deal := deal_of(question, found, context.style)):
            estimates = deal_estimates(deal, rates, context.style)
            yield from (each for each in estimates if each.key in context.wanted)


def _percent(share: float, style: NumberStyle) -> str:
    return f"{style.number(100 * share)}%"


def _left_out(found: Study, style: NumberStyle) -> str:
    skipped = (
        f"{style.fixed(n)} {counted(n, 'line')} {what}" for what, n in found.takings.skipped.items()
    )
    return f"Left out: {listed(skipped)}."


def _notes(question: BasketsQuestion, found: Study, style: NumberStyle) -> Iterator[str]:
    patterns = found.patterns
    if patterns.largest:
        yield (
            "The same very large baskets repeat, so there are too many patterns at any threshold. "
            f"Only {'pairs' if patterns.largest == 2 else 'single items'} were counted."
        )
    elif patterns.support > found.asked_support and question.support is not None:
        yield (
            f"A threshold of {_percent(found.asked_support, style)} of sales gives too many "
            f"patterns to list. This is everything at {_percent(patterns.support, style)} "
            f"(support {style.number(patterns.support)}), which is workable."
        )
    unticked = set(map(name_key, question.left_out))
    extras = [quoted(name) for name in found.takings.extras if name_key(name) not in unticked]
    sentences = [_left_out(found, style)] if found.takings.skipped else []
    if absent := found.takings.absent:
        sentences.append(f"There is no {listed(map(quoted, absent), 'or')} to leave out.")
    them = counted(len(extras), "it", "them")
    if extras:
        sentences.append(f"{some_of(extras)} may not be goods.")
    if sentences:
        yield Note(" ".join(sentences), f"Untick {them} to leave {them} out." * bool(extras))


def _assumptions(found: Study, layout: Layout, style: NumberStyle) -> Iterator[str]:
    sales = found.takings.sales
    how = "Each row is a sale"
    if layout.shape is Shape.ROWS:
        if layout.basket:
            how = f"Rows with the same {listed(map(quoted, layout.basket))} are one sale"
        how += f", and {quoted(layout.item)} names the items"
    yield (
        f"{how}. That gives {style.fixed(len(sales))} {counted(len(sales), 'sale')} of "
        f"{style.fixed(len(sales.names))} different {counted(len(sales.names), 'item')}. "
        "An item counts once in a sale, however many were bought."
    )
    if last := found.takings.last_day:
        first, until = (style.show(day, Unit.DATE) for day in (found.takings.first_day, last))
        yield f"The sales run from {first} to {until}."
    if found.takings.skipped:
        yield _left_out(found, style)


def _on_patterns(found: Study, style: NumberStyle) -> Iterator[str]:
    sales, patterns = found.takings.sales, found.patterns
    least = least_baskets(patterns.support, len(sales))
    yield (
        f"A pattern is in at least {style.fixed(least)} {counted(least, 'sale')} "
        f"({_percent(patterns.support, style)}), and holds at least "
        f"{_percent(patterns.confidence, style)} of the time. It is worth acting on if neither "
        "chance, big baskets nor a simpler pattern explains it."
    )
    yield "Being bought together does not show that one item causes the other to be bought."
