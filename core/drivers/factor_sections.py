"""The ranking, as it is read."""

from collections.abc import Iterable
from dataclasses import replace

from core.answer.charts import Bar, Bars, Mark
from core.answer.model import AnswerTable, Gist, Heading, Section
from core.drivers.ranking import Ranked, Ranking
from core.drivers.rates import RATE_HEADINGS, Rates
from core.drivers.splits import Split, spelt
from core.names import quoted, some_of
from core.numbers.style import NumberStyle, Unit

_BARS_SHOWN = 8
_GROUPS_LISTED = 100
_ENOUGH_TO_TELL = 500
"""With so many cases, two groups with the same counts are the same cases."""


def contrast(split: Split, rates: Rates) -> str:
    labels = split.labels(rates.style)
    high, low = (
        f"{rates.spelt(split.counts[at])} for {labels[at] if split.cut else quoted(labels[at])}"
        for at in rates.extremes(split)
    )
    return f"{high}, against {low}"


def _shortest_names(splits: Iterable[Split]) -> dict[bytes, int]:
    """By a group's counts, the length of the shortest name that any factor gives it."""
    groups = (
        (c.tobytes(), len(n)) for s in splits for c, n in zip(s.counts, s.groups, strict=True)
    )
    return dict(sorted(groups, reverse=True))


def _own_contrast(split: Split, shortest: dict[bytes, int], rates: Rates) -> str:
    """Without a group such as "No internet service", which is just another factor's "No"."""
    own = [
        at for at, n in enumerate(split.groups) if len(n) == shortest[split.counts[at].tobytes()]
    ]
    if (
        split.cut
        or len(own) < 2
        or {*rates.extremes(split)} <= {*own}
        or split.counts.sum() < _ENOUGH_TO_TELL
    ):
        return contrast(split, rates)
    rest = replace(split, counts=split.counts[own], groups=tuple(split.groups[at] for at in own))
    apart = some_of(quoted(name) for name in split.groups if name not in rest.groups)
    return f"{contrast(rest, rates)}, leaving out {apart}"


def largest_groups(split: Split, most: int = _GROUPS_LISTED) -> list[int]:
    sizes = split.counts.sum(axis=1)
    return sorted(sorted(range(len(sizes)), key=lambda at: -sizes[at])[:most])


def closer_look(factor: Ranked, rates: Rates) -> Section:
    split, style = factor.split, rates.style
    labels, top = split.labels(style), rates.extremes(split)[0]
    shown = sorted({*largest_groups(split, _BARS_SHOWN), *rates.extremes(split)})
    if not split.cut:
        shown.sort(key=lambda at: -rates.rate(split.counts[at]))
    bars = tuple(
        Bar(labels[at], *rates.cells(split.counts[at])[1:], strong=factor.matters and at == top)
        for at in shown
    )
    everyone = split.counts.sum(axis=0)
    mark = Mark(rates.rate(everyone), f"overall: {rates.spelt(everyone)}")
    title = f"{rates.name} by {quoted(split.factor)}"
    title += ", largest groups" * (len(shown) < len(labels))
    title += " (could be chance)" * (not factor.matters)
    return Section(charts=(Bars(title, bars, Unit.CHANCE, (mark,)),))


def ranking_section(ranking: Ranking, rates: Rates) -> Section:
    bars = tuple(
        Bar(
            each.split.factor,
            100 * each.split.explained,
            strong=each.matters and each is ranking.factors[0],
            text="" if each.matters else "could be chance",
        )
        for each in ranking.factors[:_BARS_SHOWN]
    )
    chart = Bars(
        "Each factor’s strength, from 0 (tells nothing) to 100 (tells all)",
        bars,
        Unit.COUNT,
        span=(0, 100),
    )
    headings = (
        Heading("factor", "Factor"),
        Heading("split", ""),
        Heading("finding", "Highest and lowest rates"),
        Heading("purity", "", Unit.NUMBER),
        Heading("gain", "", Unit.NUMBER),
        Heading("p_value", ""),
        Heading("adjusted_p_value", ""),
        Heading("could_be_chance", ""),
        Heading("verdict", "Verdict"),
    )
    shortest = _shortest_names(each.split for each in ranking.factors)
    rows = [
        (
            each.split.factor,
            _split_in_signs(each.split),
            _own_contrast(each.split, shortest, rates),
            each.split.purity,
            each.split.gain,
            each.p_value,
            each.adjusted_p_value,
            not each.matters,
            "matters" if each.matters else "could be chance",
        )
        for each in ranking.factors
    ]
    table = AnswerTable("factors", "", headings, rows)
    return Section(
        "The factors, strongest first", charts=(chart,), tables=(table,), gist=Gist.CHART
    )


def purities_table(ranking: Ranking) -> AnswerTable:
    headings = (
        Heading("factor", "Factor"),
        Heading("purity", "Gini purity", Unit.NUMBER),
        Heading("gain", "Gain", Unit.NUMBER),
    )
    rows = [(each.split.factor, each.split.purity, each.split.gain) for each in ranking.factors]
    return AnswerTable("purities", "", headings, rows)


def groups_section(ranking: Ranking, rates: Rates) -> Section:
    rows = []
    for split in (each.split for each in ranking.factors):
        labels = split.labels(rates.style)
        rows += [
            (split.factor, labels[at], *rates.cells(split.counts[at]))
            for at in largest_groups(split)
        ]
    headings = (Heading("factor", "Factor"), Heading("group", "Group"), *RATE_HEADINGS)
    table = AnswerTable("groups", "", headings, rows)
    return Section("Every group’s rate", tables=(table,), folded=True)


def set_aside_section(ranking: Ranking) -> Section:
    headings = (Heading("column", "Column"), Heading("reason", "Why"))
    rows = [(name, f"It {reason}") for name, reason in ranking.set_aside.items()]
    table = AnswerTable("set_aside", "", headings, rows, shown=bool(rows))
    return Section("Columns set aside" if rows else "", tables=(table,), folded=True)


def _split_in_signs(split: Split) -> str:
    if split.cut:
        return f"≤ {spelt(split.cut.midpoint, split.cut.type, NumberStyle(group=''))}"
    return " / ".join(split.groups[at] for at in largest_groups(split, _BARS_SHOWN))
