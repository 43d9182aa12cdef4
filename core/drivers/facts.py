"""What someone types or picks about a new case."""

from core.bands import read_figure
from core.drivers.factors import is_measured
from core.drivers.question import Fact
from core.drivers.splits import BLANK
from core.numbers.style import NumberStyle
from core.tables.sheet import Column


def names_in(column: Column) -> list[str]:
    return [*column.labels.categories, *[BLANK] * bool(column.labels.codes.min() < 0)]


def read_fact(column: Column, text: str, style: NumberStyle) -> Fact:
    text = text.strip()
    if text == BLANK or not is_measured(column):
        return Fact(column.name, text)
    return Fact(column.name, text, read_figure(text, column, style))
