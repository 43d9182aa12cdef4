"""A Reweight question's answer."""

from collections.abc import Iterator
from dataclasses import replace

from core.answer.charts import Bar, Bars
from core.answer.estimate import RANGE_LEVEL, Estimate, Outcome, Source, Spread
from core.answer.model import Answer, Basis, Section, Standing
from core.answer.rounding import roughly
from core.errors import InputError
from core.names import capitalised, listed, name_key, quoted
from core.numbers.style import NumberStyle, Unit
from core.project.context import Context
from core.reweight.average import Average, average_of
from core.reweight.breakdown import matched_groups, sized_groups
from core.reweight.question import ReweightQuestion
from core.reweight.raking import sums
from core.reweight.rows import weighted_rows
from core.reweight.sample import Sample, sample_of
from core.tables.sheet import source_of

ROWS_IN_AN_ANSWER = 20_000
"""A longer table's rows are made only when they are asked for."""

_SHORT_BY = 0.02
_HEAVY = 5.0
_FEW = 30
_MOSTLY_MISSING = 0.5


def answer(question: ReweightQuestion, context: Context) -> Answer:
    if not question.table or not question.figure:
        return Answer("Choose a table, and what to average.", standing=Standing.WAITING)
    sample, style = _sample(question, context), context.style
    plain = replace(sample, start=sample.start**0)
    before = average_of(sample if sample.margins else plain, (), context.progress)
    after = average_of(sample, sample.margins, context.progress)
    low, high = after.range
    doubt = None if low is None or high is None else (high - low) / 2 or None
    was, now = (roughly(each.value, sample.unit, style, doubt) for each in (before, after))
    sources = _sources(sample)
    unknown = max((sum(s for _, s in margin.missing) for margin in sample.margins), default=0)
    sections = [Section(charts=(_before_and_after(sample, before, after, was, now),))]
    if sample.margins:
        sections.append(matched_groups(sample, after, style))
    elif sample.grouped:
        sections += sized_groups(sample, after, style)
    if len(sample.used) <= ROWS_IN_AN_ANSWER:
        sections.append(Section(tables=(weighted_rows(sample, after.weights),)))
    headline = _headline(sample, was, now, after.value - before.value)
    if unknown >= _MOSTLY_MISSING:
        headline = (
            f"Not enough information: the sample has nobody from {style.chance(unknown)} of the "
            f"population. For the rest it is {now}."
        )
    return Answer(
        headline,
        " ".join(_details(sample, after, doubt, style)),
        Standing.UNSURE if unknown >= _MOSTLY_MISSING else Standing.ANSWERED,
        values={
            "mean": after.value,
            "unweighted": float(sample.y.mean()),
            "effective_sample": after.effective_sample,
            "low": low,
            "high": high,
            "standard_error": after.error,
            "total": float(after.weights @ sample.y) if sample.weights_name else None,
            "rows": len(sample.y),
        },
        sections=tuple(sections),
        notes=(*_cautions(sample, after, style), *sample.notes),
        basis=_basis(sample, after, sources, style),
        estimates=tuple(_estimates(sample, after, sources)),
        spreads=(
            (Spread(sample.label, (Outcome("Yes", "share"), Outcome("No", "rest"))),)
            if sample.is_share
            else ()
        ),
    )


def rows_alone(question: ReweightQuestion, context: Context) -> Answer:
    """Just the rows and their weights, which export as one plain table."""
    sample = _sample(question, context)
    rows = weighted_rows(sample, average_of(sample, sample.margins, context.progress).weights)
    sections = (Section(tables=(replace(rows, shown=True),)),)
    return Answer(f"{rows.title}.", sections=sections, notes=sample.notes, style=context.style)


def _sample(question: ReweightQuestion, context: Context) -> Sample:
    columns = [name_key(each.column) for each in question.matches]
    for match in question.matches:
        if match.column and columns.count(name_key(match.column)) > 1:
            raise InputError(f"{quoted(match.column)} is matched twice. Remove one.", "matches")
    return sample_of(question, context)


def _sources(sample: Sample) -> tuple[Source, ...]:
    own = source_of(sample.table)
    if not (own.sample_size or sample.grouped):
        own = replace(own, sample_size=len(sample.y))
    return own, *dict.fromkeys(source_of(margin.table) for margin in sample.margins)


def _headline(sample: Sample, was: str, now: str, shift: float) -> str:
    if not sample.margins:
        if not sample.weights_name:
            return f"The {sample.subject} is {now}."
        return f"Weighted by {quoted(sample.weights_name)}, the {sample.subject} is {now}."
    scarce = max(_scarce_groups(sample, shift), default=None)
    if scarce is None:
        return f"Your sample is much like your population, where the {sample.subject} is {now}."
    *_, attribute, group = scarce
    return (
        f"For your population, the {sample.subject} is {now}. Your sample says "
        f"{'the same, though' if was == now else f'{was}, but'} it has too few whose {attribute} "
        f"is {quoted(group)}."
    )


def _scarce_groups(sample: Sample, shift: float) -> Iterator[tuple[float, float, str, str]]:
    """Each with how much of the shift in the average it accounts for, and its shortfall."""
    shares = sample.start / sample.start.sum()
    offsets = shares * (sample.y - shares @ sample.y)
    for margin in sample.margins:
        held, pull = (sums(margin.codes, each, len(margin.groups)) for each in (shares, offsets))
        for at, gap in enumerate((margin.targets - held).tolist()):
            if gap >= _SHORT_BY:
                yield gap * pull[at] / held[at] * shift, gap, margin.attribute, margin.groups[at]


def _details(
    sample: Sample, after: Average, doubt: float | None, style: NumberStyle
) -> Iterator[str]:
    low, high = after.range
    if doubt and low is not None and high is not None:
        ends = listed(roughly(end, sample.unit, style, doubt) for end in (low, high))
        yield f"It is likely between {ends}."
    if not (sample.margins or sample.weights_name):
        yield "Every row counts alike so far. Choose group sizes, or a population to match."
    elif not sample.grouped:
        rows, worth = style.fixed(len(sample.y)), style.fixed(after.effective_sample)
        yield f"With these weights, the {rows} rows are worth about {worth} equal ones."
    elif not sample.margins:
        plain = roughly(float(sample.y.mean()), sample.unit, style)
        yield f"Counting every row alike, whatever its size, would give {plain}."


def _before_and_after(sample: Sample, before: Average, after: Average, was: str, now: str) -> Bars:
    names = ("Your sample", "Your population") if sample.margins else ("Rows alike", "Weighted")
    bars = tuple(
        Bar(name, each.value, each.range[0], each.range[1], strong=each is after, text=text)
        for name, each, text in zip(names, (before, after), (was, now), strict=True)
    )
    weighted = sample.margins or sample.weights_name
    title = f"The {sample.subject}{', before and after' if weighted else ''}"
    return Bars(title, bars if weighted else bars[:1], sample.unit)


def _cautions(sample: Sample, after: Average, style: NumberStyle) -> Iterator[str]:
    for margin in sample.margins:
        if margin.missing:
            names = listed((quoted(name) for name, _ in margin.missing), "or")
            share = sum(share for _, share in margin.missing)
            yield (
                f"The sample has nobody in {names} ({margin.attribute}), which is "
                f"{style.chance(share)} of the population. The answer is for the rest only."
            )
    if sample.grouped:
        return
    heaviest = float(after.weights.max() / after.weights.mean())
    if heaviest > _HEAVY:
        yield (
            f"Some rows count {style.number(heaviest, 2)} times as much as the average one, so a "
            "few answers sway the result. Ask more people in the scarce groups."
        )
    if after.error is None:
        yield "With only one row for each group, there is no telling how sure this is."
    elif after.effective_sample < _FEW:
        yield "This rests on few rows, so even the range is rough."


def _estimates(sample: Sample, after: Average, sources: tuple[Source, ...]) -> Iterator[Estimate]:
    low, high = after.range
    draw = None if after.error is None else after.draw
    label = capitalised(sample.label)
    # A percentage such as growth can be negative or over 100%, and is then no chance.
    is_chance = sample.unit is Unit.CHANCE and 0 <= after.bounds[0] <= after.bounds[1] <= 1
    unit = Unit.NUMBER if sample.unit is Unit.CHANCE and not is_chance else sample.unit
    key = "share" if sample.is_share else "mean"
    yield Estimate(key, label, after.value, unit, low, high, sources, draw)
    if sample.is_share:
        least, most = (None if end is None else 1 - end for end in (high, low))
        rest = (lambda count: 1 - after.draw(count)) if draw else None
        yield Estimate(
            "rest", f"{label}: the rest", 1 - after.value, unit, least, most, sources, rest
        )


def _basis(
    sample: Sample, after: Average, sources: tuple[Source, ...], style: NumberStyle
) -> Basis:
    assumptions = []
    if sample.margins:
        matched = listed(quoted(margin.attribute) for margin in sample.margins)
        assumptions += [
            f"Within each group of {matched}, those in the sample are like those who are not. "
            "Weights cannot mend any other difference between them.",
            "The population’s shares are taken as exact.",
        ]
    assumptions.append(
        "Each row sums up a whole group, so there is no range."
        if sample.grouped
        else "Rows were sampled one by one. If they came in clusters, such as whole classes or "
        "households, the true range is wider."
    )
    weighted, total = (
        style.number(float(x), 8) for x in (after.weights @ sample.y, after.weights.sum())
    )
    arithmetic = [
        f"Figures × weights add up to {weighted}, and the weights to {total}. One over the other "
        f"is {style.number(after.value, 8)}."
    ]
    if after.error is not None:
        arithmetic.append(
            f"The standard error is {style.number(after.error, 4)}, and the range covers "
            f"{style.chance(RANGE_LEVEL)}. The effective sample size, (sum of weights)² ÷ sum of "
            f"squared weights, is {style.number(after.effective_sample, 5)}."
        )
    methods = ("Weighted mean.", "Post-stratification.", "Raking (iterative proportional fitting).")
    return Basis(
        sources, tuple(assumptions), tuple(arithmetic), methods[min(len(sample.margins), 2)]
    )
