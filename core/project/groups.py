"""A list of groups beside a decision that rests on their rate, or it would seem to overrule it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.answer.advice import TurningPoint
from core.answer.estimate import Estimate
from core.answer.model import Answer, AnswerTable, Heading, Section
from core.answer.rounding import roughly
from core.names import capitalised, quoted, without_a_long_aside
from core.numbers.style import NumberStyle, Unit

_NEARLY = 0.95

Row = Sequence[Any]
"""A group's name comes first. It also has `cases` and a `rate`, likely from `low` to `high`."""


def with_choices(
    section: Section, turn: TurningPoint, rate: Estimate, title: str, style: NumberStyle
) -> Section:
    """Its table gains a column with that `title`, of the best option for each group."""
    (table,) = section.tables

    def choice(row: Row) -> str:
        best = turn.above if _cell(table, row, "rate") > turn.at else turn.below
        return best + " (close call)" * _is_close(table, row, turn)

    rows = [(*row, choice(row)) for row in table.rows]
    table = replace(table, headings=(*table.headings, Heading("", title)), rows=rows)
    said = (section.text, _rule(turn, style), _falling_short(table, turn, rate, style))
    return replace(section, text=" ".join(filter(None, said)), tables=(table,))


def _for_whom(section: Section, turn: TurningPoint, rate: Estimate, style: NumberStyle) -> Section:
    """For the decision's own page, whose advice is for that `rate`: the groups above its turn."""
    (table,) = section.tables
    above = _above(table, turn)
    sizes, figures = ([_cell(table, row, key) for row in above] for key in ("cases", "rate"))
    last, said = Heading("", "Rate", Unit.CHANCE), [_rule(turn, style)]
    if not above:
        said.append(f"No group under {quoted(section.title)} is above that.")
    elif turn.gains:
        figures = np.interp(figures, np.linspace(0, 1, len(turn.gains)), turn.gains).tolist()
        last, total = Heading("", "Gain each", Unit.MONEY), float(np.dot(sizes, figures))
        said.append(
            f"For the {style.fixed(sum(sizes))} cases below, {quoted(turn.above)} gains about "
            f"{roughly(total, Unit.MONEY, style, total)} in all."
        )
    if above:
        said.append(_falling_short(table, turn, rate, style) or "Each figure is a group’s average.")
    close = [_is_close(table, row, turn) for row in above]
    sure = Heading("", "How sure" * any(close))
    headings = (table.headings[0], Heading("", "Cases", Unit.COUNT), last, sure)
    calls = ("close call" if each else "clear" for each in close)
    rows = list(zip((row[0] for row in above), sizes, figures, calls, strict=True))
    return Section(
        "For whom?", " ".join(said), (), (AnswerTable("", "", headings, rows, bool(rows)),)
    )


def with_groups(decision: Answer, section: Section, turn: TurningPoint, rate: Estimate) -> Answer:
    """The headline tells of groups that call for the other choice, as a summary shows no more.

    Where that `rate` all but breaks even, they are the advice: pennies must not reverse a policy.
    """
    first, *rest = decision.sections
    made = replace(
        decision, sections=(first, _for_whom(section, turn, rate, decision.style), *rest)
    )
    above = _choosing_otherwise(section.tables[0], turn, rate)
    if not (above and decision.advice):
        return made
    groups = f"the group {quoted(above[0][0])}" if len(above) == 1 else f"{len(above)} groups"
    best, whom = f"{quoted(turn.above)} is best for {groups}.", without_a_long_aside(rate.whom)
    if not _is_near(rate, turn):
        return replace(made, headline=f"{decision.headline} But {best}")
    ahead = f"On the tree, {quoted(turn.below)} is only just ahead. {rate.caution}".strip()
    return replace(
        made,
        headline=f"{best} {capitalised(whom)}, either choice will do, so go by the group.",
        detail=f"{ahead}\n{decision.detail}",
        advice=replace(decision.advice, what=turn.above, is_close=True),
    )


def _is_near(rate: Estimate, turn: TurningPoint) -> bool:
    """A wide range alone would only show that the rate is poorly known."""
    return rate.value > _NEARLY * turn.at and (rate.high or 0) > turn.at


def _above(table: AnswerTable, turn: TurningPoint) -> list[Row]:
    return [row for row in table.rows if _cell(table, row, "rate") > turn.at]


def _choosing_otherwise(table: AnswerTable, turn: TurningPoint, rate: Estimate) -> list[Row]:
    """The groups above the turn, where the decision's own rate is below it."""
    return _above(table, turn) if rate.value < turn.at else []


def _rule(turn: TurningPoint, style: NumberStyle) -> str:
    return (
        f"{quoted(turn.above)} is best where the rate is above {style.fine_chance(turn.at)}, "
        f"and {quoted(turn.below)} elsewhere."
    )


def _falling_short(
    table: AnswerTable, turn: TurningPoint, rate: Estimate, style: NumberStyle
) -> str:
    """Why the decision, which is for that `rate`, can go against a group."""
    if not _choosing_otherwise(table, turn, rate):
        return ""
    said = f"The rate {without_a_long_aside(rate.whom)} is {style.fine_chance(rate.value)}"
    if _is_near(rate, turn):
        return f"{said}, so near that line that either choice will do. You can go by the group."
    return f"{said}, so there the advice is {quoted(turn.below)}."


def _is_close(table: AnswerTable, row: Row, turn: TurningPoint) -> bool:
    return _cell(table, row, "low") < turn.at < _cell(table, row, "high")


def _cell(table: AnswerTable, row: Row, key: str) -> float:
    return float(row[[each.key for each in table.headings].index(key)])
