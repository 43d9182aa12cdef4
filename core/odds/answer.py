"""An Odds question's answer."""

from collections.abc import Iterator
from dataclasses import replace

from core.answer.estimate import Estimate
from core.answer.model import Answer, Section, Standing
from core.numbers.style import NumberStyle
from core.odds.amounts import amount_model, in_other_units
from core.odds.chance import chance_estimates, happens_or_not
from core.odds.charts import shaded_chart
from core.odds.compare import compared
from core.odds.distributions import RAREST, SUREST, Listed
from core.odds.event import Event, event_of, odds_in_words
from core.odds.model import IncompleteError, Model
from core.odds.period import period_model
from core.odds.question import Form, OddsQuestion
from core.odds.summary import (
    amount_estimates,
    branches,
    span_in_words,
    spoken,
    summary_in_words,
    summary_table,
    summary_values,
)
from core.odds.total import total_model
from core.odds.tries import tries_model
from core.odds.vote import close_vote
from core.project.context import Context


def answer(question: OddsQuestion, context: Context) -> Answer:
    try:
        if question.form is Form.COMPARE:
            return compared(question, context)
        if question.form is Form.VOTE:
            return close_vote(question, context.style)
        model = _model(question, context)
        return _answer(question, model, event_of(question, model, context.style), context.style)
    except IncompleteError as request:
        return Answer(str(request), standing=Standing.WAITING)


def _model(question: OddsQuestion, context: Context) -> Model:
    if question.form is Form.TRIES:
        return tries_model(question, context.style)
    if question.form is Form.PERIOD:
        return period_model(question, context)
    if question.form is Form.TOTAL:
        model = total_model(question, context)
    else:
        model = amount_model(question.amount, "amount", "Amount", question.money, context)
    return in_other_units(model, question, context.style)


def _answer(
    question: OddsQuestion, model: Model, event: Event | None, style: NumberStyle
) -> Answer:
    shape, summary = model.distribution, summary_in_words(model, style)
    headline = f"Expect about {spoken(shape.mean, model, style)}."
    doubts: list[str] = []
    estimates, spreads = list(amount_estimates(model, "amount")), [branches(model, "amount")]
    chance = if_exact = None
    if event:
        chance = _chance(model, event)
        if_exact = model.if_exact.between(event.low, event.high) if model.if_exact else None
        estimates[:0] = chance_estimates(model, event, chance, "chance")
        spreads.append(happens_or_not(event, "chance"))
        out_of = f" out of {style.fixed(question.tries or 0)}" * (question.form is Form.TRIES)
        headline = f"The chance of {event.words}{out_of} is {odds_in_words(chance, style)}."
        doubts += _how_sure(estimates[0], style)
    main = Section(
        text=" ".join([*doubts, *_if_exact(model, if_exact, style)]),
        charts=(shaded_chart(model, event, style),),
        tables=(summary_table(model),),
    )
    return Answer(
        headline,
        summary,
        values={"chance": chance, "chance_if_exact": if_exact, **summary_values(model)},
        sections=(main, *model.sections),
        notes=model.notes,
        basis=model.basis,
        estimates=tuple(estimates),
        spreads=tuple(spreads),
    )


def _chance(model: Model, event: Event) -> float:
    """What past figures never or always did counts as half a case short of that."""
    chance = model.distribution.between(event.low, event.high)
    if model.cases and isinstance(model.distribution, Listed) and chance in (0, 1):
        return abs(chance - 0.5 / (model.cases + 1))
    return chance


def _how_sure(chance: Estimate, style: NumberStyle) -> Iterator[str]:
    if 0 < chance.value < 1 and chance.low is not None and chance.high is not None:
        low, high = style.chance(max(chance.low, RAREST)), style.chance(min(chance.high, SUREST))
        if low != high:
            yield f"Your figures are uncertain, so the true chance is likely {low} to {high}."


def _if_exact(model: Model, chance: float | None, style: NumberStyle) -> Iterator[str]:
    if model.if_exact:
        span = span_in_words(replace(model, distribution=model.if_exact), style)
        yield "If the rate were taken as exact,"
        if chance is not None:
            yield f"the chance would be {odds_in_words(chance, style)}, and"
        yield f"the count would likely be {span}."
