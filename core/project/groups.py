"""A list of groups beside a decision that rests on their rate, or it would seem to overrule it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core.answer.advice import TurningPoint
from core.answer.model import AnswerTable, Heading, Section
from core.answer.rounding import roughly
from core.names import listed, quoted
from core.numbers.style import NumberStyle, Unit

Row = Sequence[Any]
"""A group's name comes first. It also has `cases` and a `rate`, likely from `low` to `high`."""


def with_choices(section: Section, turn: TurningPoint, title: str, style: NumberStyle) -> Section:
    """Its table gains a column with that `title`, of the best option for each group."""
    (table,) = section.tables

    def choice(row: Row) -> str:
        best = turn.above if _cell(table, row, "rate") > turn.at else turn.below
        return best + " (close call)" * _is_close(table, row, turn)

    rows = [(*row, choice(row)) for row in table.rows]
    table = replace(table, headings=(*table.headings, Heading("", title)), rows=rows)
    return replace(section, text=f"{section.text} {_rule(turn, style)}", tables=(table,))


def for_whom(section: Section, turn: TurningPoint, rate: float, style: NumberStyle) -> Section:
    """For the decision's own page, whose advice is for that `rate`: the groups above its turn."""
    (table,) = section.tables
    above = [row for row in table.rows if _cell(table, row, "rate") > turn.at]
    none = f" No group under {quoted(section.title)} is above that."
    text = _rule(turn, style) + (" The table has each group above that." if above else none)
    figures = [_cell(table, row, "rate") for row in above]
    last = Heading("", "Rate", Unit.CHANCE)
    if above and turn.gains:
        figures = np.interp(figures, np.linspace(0, 1, len(turn.gains)), turn.gains).tolist()
        last = Heading("", "Gain each", Unit.MONEY)
    rows = [(row[0], _cell(table, row, "cases"), e) for row, e in zip(above, figures, strict=True)]
    if last.unit is Unit.MONEY:
        total = sum(cases * gain for _, cases, gain in rows)
        text += f" In all, that gains about {roughly(total, Unit.MONEY, style, total)}."
    pairs = zip(above, figures, strict=True)
    if close := [style.show(e, last.unit) for row, e in pairs if _is_close(table, row, turn)]:
        text += f" At {listed(close, 'or')}, it is a close call."
    text += (
        f" A group goes by its average, so some within it can call for the other choice. The "
        f"advice above goes by a rate of {style.chance(rate)}."
    ) * bool(above)
    headings = (table.headings[0], Heading("", "Cases", Unit.COUNT), last)
    return Section("For whom?", text, tables=(AnswerTable("", "", headings, rows, bool(rows)),))


def _rule(turn: TurningPoint, style: NumberStyle) -> str:
    return (
        f"{quoted(turn.above)} is best where the rate is above {style.fine_chance(turn.at)}, "
        f"and {quoted(turn.below)} elsewhere."
    )


def _is_close(table: AnswerTable, row: Row, turn: TurningPoint) -> bool:
    return _cell(table, row, "low") < turn.at < _cell(table, row, "high")


def _cell(table: AnswerTable, row: Row, key: str) -> float:
    return float(row[[each.key for each in table.headings].index(key)])
