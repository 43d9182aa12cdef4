"""The length of time that a tree's amounts are for, and the rates that are counted over it.

The period is kept as the tree's own note. A rate, such as a rent by the month, is an input with
`per` set, and its row's input multiplies that by the number of months.
"""

import re
from dataclasses import replace
from fractions import Fraction

from core.decide.editing import changed
from core.decide.question import DecideQuestion, Input
from core.errors import InputError
from core.names import quoted
from core.numbers.typed import COUNTING

UNITS = "day|week|month|quarter|year"

_NOTE = re.compile(r"(?:Amounts are for (.+)\.)?")
_COUNTS = {word: at for at, word in enumerate(COUNTING, 1)} | dict.fromkeys(("a", "each", "per"), 1)
_LENGTH = re.compile(rf"(?:([1-9]\d{{0,2}}(?:\.\d)?|{'|'.join(_COUNTS)}) *)?({UNITS})s?")
_IN_A_YEAR = {"week": 52, "month": 12, "quarter": 4, "year": 1}
"""Days are not here, since businesses open on more or fewer."""


def period_of(question: DecideQuestion) -> str | None:
    """None if the tree's note says something else."""
    noted = _NOTE.fullmatch(question.nodes[0].note)
    return (noted[1] or "") if noted else None


def unit_of(period: str | None) -> str:
    """Such as `year`, if it is just one of those."""
    count, unit = _length(period)
    return unit if count == 1 else ""


def counted_over(period: str | None, rate: Input) -> str:
    """The formula for all that a rate comes to. Empty if that cannot be told."""
    count, unit = _length(period)
    if unit != rate.per:
        if not {unit, rate.per} <= _IN_A_YEAR.keys():
            return ""
        count *= Fraction(_IN_A_YEAR[rate.per], _IN_A_YEAR[unit])
    return f"{rate.name} * {count.numerator}" + f" / {count.denominator}" * (count.denominator > 1)


def must_count_over(period: str | None, rate: Input) -> str:
    if formula := counted_over(period, rate):
        return formula
    mend = f"Multiply it by the number of {rate.per}s instead."
    if period is not None and not _length(period)[1]:
        mend = "Say below what time the amounts are all for, such as a year or 18 months."
    raise InputError(f"{quoted(rate.item)} is by the {rate.per}, so it cannot be added up. {mend}")


def rates_of(question: DecideQuestion) -> dict[Input, Input]:
    """By the input of the row that multiplies it."""
    rates = {(each.name, each.item): each for each in question.inputs if each.per and each.item}
    return {
        row: rate
        for row in question.inputs
        if (rate := rates.get((str(row.value).partition(" * ")[0], row.item)))
    }


def with_period(question: DecideQuestion, period: str) -> DecideQuestion:
    """Every rate that was counted over the old period is counted over the new."""
    old, rates = period_of(question), rates_of(question)
    inputs = (
        replace(each, value=must_count_over(period, rates[each]))
        if each in rates and each.value == counted_over(old, rates[each])
        else each
        for each in question.inputs
    )
    nodes = changed(question.nodes, 0, note=period and f"Amounts are for {period}.").nodes
    return replace(question, nodes=nodes, inputs=tuple(inputs))


def _length(period: str | None) -> tuple[Fraction, str]:
    found = _LENGTH.fullmatch((period or "").strip().lower())
    if not found:
        return Fraction(), ""
    return Fraction(_COUNTS.get(found[1], found[1] or 1)), found[2]
