"""A list of groups beside a decision that rests on their rate, or it would seem to overrule it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.answer.advice import TurningPoint
from core.answer.model import AnswerTable, Section
from core.names import quoted, some_of
from core.numbers.style import NumberStyle

Row = Sequence[Any]
"""A group's name comes first. It also has a `rate`, likely from `low` to `high`."""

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
    text = f"{section.text} {option} is best only where the rate is above {least}."
    close = [
        quoted(row[0])
        for row in whole.rows
        if _cell(whole, row, "low") < turn.at < _cell(whole, row, "high")
    ]
    text += f" That could go either way for {some_of(close, _NAMED + 1)}." * bool(close)
    return replace(section, text=text, tables=(*others, *parts, replace(whole, shown=False)))


def for_whom(section: Section, turn: TurningPoint, style: NumberStyle) -> str:
    """For the decision's own page."""
    above = [quoted(row[0]) for row in _above(section.tables[-1], turn)]
    least = style.fine_chance(turn.at)
    said = f"{quoted(turn.above)} is best for any group whose rate is above {least}"
    if not above:
        return f"{said}, and none under {quoted(section.title)} is."
    return f"{said}, such as {some_of(above, _NAMED + 1)}."


def _above(table: AnswerTable, turn: TurningPoint) -> list[Row]:
    return [row for row in table.rows if _cell(table, row, "rate") > turn.at]


def _cell(table: AnswerTable, row: Row, key: str) -> float:
    return float(row[[each.key for each in table.headings].index(key)])
