"""The length of time that a tree's amounts are for, which is kept as the tree's own note."""

import re

_NOTE = re.compile(r"(?:Amounts are for (.+)\.)?")
_ONE = re.compile(r"(?:(?:an?|1|one|each|per) +)?(day|week|month|quarter|year)", re.I)
_IN_A_YEAR = {"week": 52, "month": 12, "quarter": 4, "year": 1}
"""No two businesses open on the same number of days."""


def period_in(note: str) -> str | None:
    """None if the note says something else."""
    noted = _NOTE.fullmatch(note)
    return (noted[1] or "") if noted else None


def note_for(period: str) -> str:
    return period and f"Amounts are for {period}."


def unit_of(period: str) -> str:
    """Such as `year`, if it is one of those."""
    found = _ONE.fullmatch(period.strip())
    return found[1].lower() if found else ""


def scaling(rate: str, period: str) -> tuple[int, int] | None:
    """What an amount for one `rate` is multiplied and then divided by, to be for the `period`."""
    rate, period = unit_of(rate), unit_of(period)
    if rate and rate == period:
        return 1, 1
    if not {rate, period} <= _IN_A_YEAR.keys():
        return None
    return _IN_A_YEAR[rate], _IN_A_YEAR[period]
