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
_AVERAGE = "Each gain is a whole group’s average, so it may not hold for a part of one."


def with_choices(section: Section, turn: TurningPoint, title: str, style: NumberStyle) -> Section:
    """Its table gains a column with that `title`, of the best option for each group."""
    (table,) = section.tables

    def choice(row: Row) -> str:
        best = turn.above if _cell(table, row, "rate") > turn.at else turn.below
        return best + " (close call)" * _is_close(table, row, turn)

    rows = [(*row, choice(row)) for row in table.rows]
    table = replace(table, headings=(*table.headings, Heading("", title)), rows=rows)
    return replace(section, text=f"{section.text} {_rule(turn, style)}", tables=(table,))


def for_whom(section: Section, turn: TurningPoint, style: NumberStyle) -> Section:
    """For the decision's own page: the groups that are above its turning point."""
    (table,) = section.tables
    above = [row for row in table.rows if _cell(table, row, "rate") > turn.at]
    steps = np.linspace(0, 1, len(turn.gains))

    gains = np.interp([_cell(table, row, "rate") for row in above], steps, turn.gains).tolist()
    rows = [
        (row[0], _cell(table, row, "cases"), gain) for row, gain in zip(above, gains, strict=True)
    ]
    headings = (
        table.headings[0],
        Heading("", "Cases", Unit.COUNT),
        Heading("", "Gain each", Unit.MONEY),
    )
    close = [
        style.money(gain)
        for row, gain in zip(above, gains, strict=True)
        if _is_close(table, row, turn)
    ]
    which = "These groups are" if len(rows) > 1 else "This group is"
    which = which if rows else f"No group under {quoted(section.title)} is"
    text = f"{_rule(turn, style)} {which} above that."
    total = sum(cases * gain for _, cases, gain in rows)
    in_all = roughly(total, Unit.MONEY, style, total)
    text += f" In all, that gains about {in_all}. {_AVERAGE}" * bool(rows)
    text += f" A gain of {listed(close, 'or')} is a close call, and could be a loss." * bool(close)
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
