"""Finding the column that says how each case turned out, and reading it."""

import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.errors import InputError
from core.names import name_key, quoted
from core.numbers.style import NumberStyle
from core.tables.measures import amounts_in
from core.tables.sheet import Column, ColumnType, Sheet

Codes = NDArray[np.intp]

MOST_VALUES = 20
_YES = {"yes", "y", "true", "1", "1.0"}
_NO = {"no", "n", "false", "0", "0.0"}
_SOUNDS_LIKE_ONE = re.compile(
    r"\b(outcome|result|target|churn(ed)?|left|leaves?|attrition|cancell?ed|renew(ed|s)?|bought"
    r"|purchased|converted|responded|joined|returned|survived|injured|won|default(ed)?)\b"
)


@dataclass(frozen=True, eq=False)
class Outcome:
    name: str
    values: tuple[str, ...]
    is_halved: bool = False
    """It is an amount, and its values are named after its middle."""

    @property
    def yes(self) -> int | None:
        """Which value means yes, if it is a yes/no outcome."""
        keys = [name_key(value) for value in self.values]
        if len(keys) == 2 and set(keys) & _YES and set(keys) & _NO:
            return int(keys[1] in _YES)
        return None

    def label(self, at: int) -> str:
        return self.name if at == self.yes else f"{self.name}: {self.values[at]}"


def likely_outcomes(sheet: Sheet) -> list[str]:
    """The columns that hold a few repeating values, the likeliest outcome first."""
    scores = {}
    for column in sheet.columns:
        if len(column.blank) > 4 * MOST_VALUES or column.type is ColumnType.DATE:
            continue
        values = set(map(name_key, column.cells.spellings[~column.blank]))
        filled = int(np.count_nonzero(~column.blank[column.cells.codes]))
        if 2 <= len(values) <= min(MOST_VALUES, filled // 2) and 3 * filled >= len(sheet):
            named = bool(_SOUNDS_LIKE_ONE.search(name_key(column.name.replace("_", " "))))
            last = column is sheet.columns[-1] and len(values) <= 3
            yes_no = values <= _YES | _NO
            scores[column.name] = (named, last, yes_no, len(values) == 2, column.position)
    return sorted(scores, key=lambda name: scores[name], reverse=True)


def read_outcome(column: Column, style: NumberStyle) -> tuple[Outcome, Codes]:
    """Each row's value, with -1 for a blank. Amounts are split at their middle."""
    if column.resembles is ColumnType.NUMBER:
        known = np.isfinite(column.numbers)
        amounts = np.unique(column.numbers[known])
        if len(amounts) > MOST_VALUES:
            numbers = amounts_in(column, "about")
            middle = min(np.quantile(numbers[known], 0.5, method="lower"), amounts[-2])
            edge = style.number(float(middle), 9)
            halves = np.where(known, numbers <= middle, -1)
            return Outcome(column.name, (f"over {edge}", f"up to {edge}"), is_halved=True), halves
    values = tuple(column.labels.categories)
    if len(values) < 2:
        held = f"is {quoted(values[0])} wherever it is filled in" if values else "is empty"
        raise InputError(
            f"The column {quoted(column.name)} {held}, so there is nothing to explain. "
            "Choose a column with two or more values.",
            "about",
        )
    if len(values) > MOST_VALUES:
        raise InputError(
            f"The column {quoted(column.name)} has {style.fixed(len(values))} different values. "
            f"Choose one with at most {MOST_VALUES}, such as a yes/no column.",
            "about",
        )
    return Outcome(column.name, values), column.labels.codes.astype(np.intp)
