"""The length of time that a tree's amounts are for, and the rates that are counted over it.

The period is a sentence in the tree's own note. A rate, such as a rent by the month, is an
input with `per` set. Another, `per` the whole period, multiplies it by the number of months.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from core.decide.editing import changed
from core.decide.question import DecideQuestion, Input
from core.names import name_key
from core.numbers.typed import COUNTING

WHOLE_PERIOD = "period"

_NOTE = re.compile(r"(?:^|(?<=[.!?]\s))amounts are for (.+?)(?:\.(?:\s+|$)|\n|$)", re.I | re.M)
_UNITS = "day|week|month|quarter|year"
_COUNTS = {word: at for at, word in enumerate(COUNTING, 1)} | dict.fromkeys(("a", "each", "per"), 1)
_LENGTH = re.compile(rf"(?:(\d{{1,3}}(?:\.\d\d?)?|{'|'.join(_COUNTS)})[ -]*)?({_UNITS})s?")
_IN_A_YEAR = {"week": 52, "month": 12, "quarter": 4, "year": 1}
"""Days are not here, since businesses open on more or fewer."""


def period_of(question: DecideQuestion) -> str:
    return _parts(question)[0]


def rest_of_the_note(question: DecideQuestion) -> str:
    return _parts(question)[1].strip()


def with_period(question: DecideQuestion, period: str) -> DecideQuestion:
    if period == period_of(question):
        return question
    note = f"{period and f'Amounts are for {period}.'} {_parts(question)[1]}".strip()
    return recounted(replace(question, nodes=changed(question.nodes, 0, note=note).nodes))


def is_a_length(period: str) -> bool:
    return bool(_length(period)[0])


def unit_of(period: str) -> str:
    """Such as `year`, if it is just one of those."""
    count, unit = _length(period)
    return unit if count == 1 else ""


def counted_over(period: str, rate: Input) -> str:
    """The formula for all that a rate comes to. Empty if that cannot be told."""
    count, unit = _length(period)
    if not count or (unit != rate.per and not {unit, rate.per} <= _IN_A_YEAR.keys()):
        return ""
    if unit != rate.per:
        count *= Fraction(_IN_A_YEAR[rate.per], _IN_A_YEAR[unit])
    return f"{rate.name} * {count.numerator}" + f" / {count.denominator}" * (count.denominator > 1)


def totals_and_rates(question: DecideQuestion) -> Iterator[tuple[Input, Input]]:
    rates = {name_key(each.name): each for each in question.inputs if each.per}
    for each in rates.values():
        rate = rates.get(name_key(str(each.value).partition(" * ")[0]))
        if each.per == WHOLE_PERIOD and rate and rate.per != WHOLE_PERIOD:
            yield each, rate


def recounted(question: DecideQuestion) -> DecideQuestion:
    """After any edit. A rate that cannot be counted over the period keeps its last count."""
    period = period_of(question)
    counted = {
        total: replace(total, value=formula)
        for total, rate in totals_and_rates(question)
        if (formula := counted_over(period, rate)) and formula != total.value
    }
    if not counted:
        return question
    return replace(question, inputs=tuple(counted.get(each, each) for each in question.inputs))


def _parts(question: DecideQuestion) -> tuple[str, str]:
    """The period, and the rest of the note."""
    note = question.nodes[0].note
    noted = _NOTE.search(note)
    return (noted[1].strip(), note.replace(noted[0], "", 1)) if noted else ("", note)


def _length(period: str) -> tuple[Fraction, str]:
    found = _LENGTH.fullmatch(period.strip().lower().replace(",", "."))
    if not found:
        return Fraction(), ""
    return Fraction(_COUNTS.get(found[1], found[1] or 1)), found[2]
