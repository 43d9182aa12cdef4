"""The outcome to explain, and the one case to walk through the tree."""

import json
from dataclasses import dataclass

from core.names import name_key
from core.project.question import Question

CASE = "case"


@dataclass(frozen=True)
class Fact:
    """One thing known about a new case."""

    column: str
    name: str = ""
    """As it was picked or typed."""
    number: float | None = None
    """As a column holds it: dates are days from 1970, and durations are seconds."""


@dataclass(frozen=True, kw_only=True)
class DriversQuestion(Question):
    """What is left empty is chosen from the table."""

    tool = "drivers"

    table: str = ""
    about: str = ""
    value: str = ""
    """The value of the outcome whose rate is shown."""
    closer: str = ""
    """The factor whose groups are charted."""
    left_out: tuple[str, ...] = ()
    kept: tuple[str, ...] = ()
    """Columns to compare although they would be set aside."""
    facts: tuple[Fact, ...] = ()

    def uses(self, table_id: str) -> bool:
        return self.table in ("", table_id)


def rate_key(outcome: str, value: str, *group: str) -> str:
    """Of the estimate for one value of the outcome, in a group such as `CASE`."""
    return json.dumps([name_key(name) for name in (outcome, value, *group)], ensure_ascii=False)
