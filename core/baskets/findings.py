"""What sells together, as it is read."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.answer.charts import Bar, Bars
from core.answer.model import AnswerTable, Heading, Section, Standing
from core.baskets.part import Part
from core.baskets.rates import Rates
from core.baskets.rules import Patterns
from core.baskets.sales import Sales
from core.baskets.study import SHORT_LIST, Study
from core.baskets.worth import Habit
from core.names import counted, listed
from core.numbers.style import NumberStyle, Unit
from core.tables.notes import IF_SPACED

BARS_SHOWN = 6

_BUNDLES_LISTED, _ITEMS_LISTED = 12, 12
_RULE_HEADINGS = (
    Heading("if", "People who buy"),
    Heading("then", "Also take"),
    Heading("baskets", "Sales", Unit.COUNT),
    Heading("support", "Of all sales", Unit.CHANCE),
    Heading("confidence", "How often", Unit.CHANCE),
    Heading("lift", "Times the usual", Unit.NUMBER),
)

Bundle = tuple[list[int], int]


def findings(found: Study, listed_rules: int, rates: Rates, style: NumberStyle) -> Part:
    sales, habits = rates.sales, found.habits[:SHORT_LIST]
    bundles = commonest_bundles(found.patterns)
    sections = [
        _every_rule(sales, found.patterns, listed_rules, style)
        if listed_rules
        else _short_list(found, rates, style),
        _bundles(sales, bundles, charted=not habits),
        _items(sales),
    ]
    estimates = (*map(rates.of_habit, habits), *(rates.of_bundle(items) for items, _ in bundles))
    if not habits:
        headline, detail = _nothing_stands_out(found, bundles, style)
        return Part(headline, detail, Standing.UNSURE, tuple(sections), estimates)
    first, sure = habits[0], estimates[0]
    who = listed(sales.short_names[item] for item in first.ifs)
    headline = (
        f"People who buy {who} take {sales.short_names[first.then]}{_how_much_more(first, style)} "
        f"({style.fixed(first.count)} sales)."
    )
    detail = (
        f"{style.chance(first.rate)} of them do (likely between {style.chance(sure.low or 0)} and "
        f"{style.chance(sure.high or 0)}), against {style.chance(first.other_rate)} of the others."
    )
    return Part(headline, detail, sections=tuple(sections), estimates=estimates)


def habit_bar(label: str, habit: Habit, rates: Rates, strong: bool, style: NumberStyle) -> Bar:
    sure = rates.of_habit(habit)
    text = f"{style.chance(habit.rate)} against {style.chance(habit.other_rate)}"
    return Bar(label, habit.rate, sure.low, sure.high, strong, text=text, usual=habit.other_rate)


def commonest_bundles(patterns: Patterns) -> list[Bundle]:
    bundles = [
        (members[at].tolist(), int(counts[at]))
        for members, counts in patterns.itemsets[1:5]
        for at in np.argsort(-counts, kind="stable")[:_BUNDLES_LISTED]
    ]
    bundles.sort(key=lambda bundle: -bundle[1])
    return [(sorted(items), count) for items, count in bundles[:_BUNDLES_LISTED]]


def _how_much_more(habit: Habit, style: NumberStyle) -> str:
    if habit.ratio is None:
        return ", and nobody else does"
    return f" {style.number(habit.ratio, 2)} times as often as others"


def _nothing_stands_out(found: Study, bundles: list[Bundle], style: NumberStyle) -> tuple[str, str]:
    sales = found.takings.sales
    if sales.sizes.max() == 1:
        advice = "Check which columns give the sale and the item."
        if any(" " in name for name in sales.names):
            advice += f" {IF_SPACED}"
        return "Not enough information: no sale holds more than one item.", advice
    if not bundles:
        return (
            "Not enough information: no pair has been sold often enough.",
            "Add more sales, or lower the threshold.",
        )
    items, count = bundles[0]
    return (
        f"The commonest bundle is {sales.bundle_name(items)} ({style.fixed(count)} of "
        f"{style.fixed(len(sales))} {counted(len(sales), 'sale')}), but no pairing clearly "
        "beats chance.",
        "Popular items and big baskets meet anyway. More sales could show a real habit.",
    )


def _short_list(found: Study, rates: Rates, style: NumberStyle) -> Section:
    sales, habits = rates.sales, found.habits[:SHORT_LIST]
    rows = []
    for habit in habits:
        sure = rates.of_habit(habit)
        rows.append(
            (
                sorted(sales.names[item] for item in habit.ifs),
                sales.names[habit.then],
                habit.count,
                habit.count / len(sales),
                habit.rate,
                habit.rate * len(sales) / int(sales.counts[habit.then]),
                habit.other_rate,
                habit.ratio,
                sure.low,
                sure.high,
            )
        )
    headings = (
        *(replace(h, title="") if h.key in ("support", "lift") else h for h in _RULE_HEADINGS),
        Heading("others", "Others do", Unit.CHANCE),
        Heading("times", "Times as often", Unit.NUMBER),
        Heading("low", ""),
        Heading("high", ""),
    )
    total, worthy = found.patterns.rule_count, len(found.habits)
    title = (
        f"Worth acting on: {style.fixed(worthy)} of {style.fixed(total)} "
        f"{counted(total, 'pattern')}. "
    ) + (
        f"Only the {len(rows)} that account for the most extra sales are listed."
        if worthy > len(rows)
        else "Those that account for the most extra sales come first."
    )
    bars = tuple(
        habit_bar(
            f"{sales.bundle_name(h.ifs)} → {sales.short_names[h.then]}",
            h,
            rates,
            h is habits[0],
            style,
        )
        for h in habits[:BARS_SHOWN]
    )
    chart = Bars(
        "How often buyers of the first take the second, against everyone else (◆). "
        "The pairs that add most sales are at the top",
        bars,
        Unit.CHANCE,
    )
    table = AnswerTable("rules", title, headings, rows, shown=bool(rows))
    return Section(charts=(chart,) if bars else (), tables=(table,))


def _every_rule(sales: Sales, patterns: Patterns, most: int, style: NumberStyle) -> Section:
    names = np.array(sales.names, dtype=object)
    rows: list[tuple[Any, ...]] = []
    for rules in patterns.rules:
        lifts = rules.counts * len(sales) / (rules.if_counts * sales.counts[rules.thens])
        kept = np.lexsort((-rules.counts, -lifts))[:most]
        counts = rules.counts[kept]
        figures = (counts, counts / len(sales), counts / rules.if_counts[kept], lifts[kept])
        ifs, thens = map(sorted, names[rules.ifs[kept]].tolist()), names[rules.thens[kept]]
        rows += zip(ifs, thens, *(each.tolist() for each in figures), strict=True)
    rows.sort(key=lambda row: (-row[5], -row[2], -row[4], row[0], row[1]))
    title = "Every pattern that meets the thresholds, including those that could be chance"
    if patterns.rule_count > most:
        title = f"The strongest {style.fixed(most)} of {style.fixed(patterns.rule_count)} patterns"
    return Section(tables=(AnswerTable("rules", title, _RULE_HEADINGS, rows[:most]),))


def _bundles(sales: Sales, bundles: list[Bundle], charted: bool) -> Section:
    rows = [
        ([sales.names[at] for at in items], sales.bundle_name(items), count, count / len(sales))
        for items, count in bundles
    ]
    headings = (Heading("items", ""), Heading("bundle", "Bundle"), *_RULE_HEADINGS[2:4])
    table = AnswerTable("bundles", "", headings, rows, shown=bool(rows))
    if not rows:
        return Section(tables=(table,))
    bars = tuple(
        Bar(sales.bundle_name(items), count / len(sales)) for items, count in bundles[:BARS_SHOWN]
    )
    chart = Bars("The share of sales that hold each bundle", bars, Unit.CHANCE)
    return Section("Commonest bundles", charts=(chart,) if charted else (), tables=(table,))


def _items(sales: Sales) -> Section:
    counts = sales.counts[:_ITEMS_LISTED].tolist()
    rows = [(name, n, n / len(sales)) for name, n in zip(sales.names, counts, strict=False)]
    table = AnswerTable("items", "", (Heading("item", "Item"), *_RULE_HEADINGS[2:4]), rows)
    return Section("Best sellers", tables=(table,), folded=True)
