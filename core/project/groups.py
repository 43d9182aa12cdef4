"""A list of groups beside a decision that rests on their rate, or it would seem to overrule it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.answer.advice import TurningPoint
from core.answer.model import AnswerTable, Section
from core.names import counted, quoted, some_of
from core.numbers.style import NumberStyle

Row = Sequence[Any]
"""A group's name comes first. It also has `cases` and a `rate`, likely from `low` to `high`."""

_NAMED = 2


def split_by(section: Section, turn: TurningPoint, style: NumberStyle) -> Section:
    """Readers get a table for each side of the turning point. Programs keep the whole."""
    *others, whole = section.tables
    above, option = _above(whole, turn), quoted(turn.above)
    below = [row for row in whole.rows if row not in above]
    parts = (
        AnswerTable("", f"Best choice: {best}", whole.headings, rows, shown=bool(rows))
        for best, rows in ((turn.above, above), (turn.below, below))
    )
    least = style.fine_chance(turn.at)
    text = f"{section.text} {option} is best only where the rate is above {least}"
    text += f", and that leaves {_cases(whole, above, style)}." if above and below else "."
    close = [
        quoted(row[0])
        for row in whole.rows
        if _cell(whole, row, "low") < turn.at < _cell(whole, row, "high")
    ]
    text += f" That could go either way for {some_of(close, _NAMED + 1)}." * bool(close)
    return replace(section, text=text, tables=(*others, *parts, replace(whole, shown=False)))


def for_whom(section: Section, turn: TurningPoint, style: NumberStyle) -> str:
    """For the decision's own page."""
    rows = _above(whole := section.tables[-1], turn)
    least = style.fine_chance(turn.at)
    said = f"{quoted(turn.above)} is best for anyone whose own chance is above {least}."
    if not rows:
        return f"{said} No group under {quoted(section.title)} is that high."
    names = some_of((quoted(row[0]) for row in rows), _NAMED + 1)
    return f"{said} Of the groups to target, that is {names}: {_cases(whole, rows, style)}."


def _cases(table: AnswerTable, rows: list[Row], style: NumberStyle) -> str:
    count = round(sum(_cell(table, row, "cases") for row in rows))
    return f"{style.fixed(count)} {counted(count, 'case')}"


def _above(table: AnswerTable, turn: TurningPoint) -> list[Row]:
    return [row for row in table.rows if _cell(table, row, "rate") > turn.at]


def _cell(table: AnswerTable, row: Row, key: str) -> float:
    return float(row[[each.key for each in table.headings].index(key)])
