"""One yes/no question about a column, put to the records or to a new case."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.drivers.factors import is_measured
from core.drivers.outcome import Codes
from core.drivers.question import Fact
from core.drivers.splits import BLANK, Cut
from core.names import name_key, quoted
from core.numbers.style import NumberStyle
from core.spelling import is_bare
from core.tables.sheet import Column

Flags = NDArray[np.bool_]


@dataclass(frozen=True, eq=False)
class Ask:
    """Does the column hold this name? Or, with a cut, is it on the lower side?"""

    column: Column
    name: str = ""
    cut: Cut | None = None
    or_blank: bool = False
    """Blanks go with the lower side."""
    saw_blanks: bool = False
    others: tuple[str, ...] = ()
    """The names that a no leaves open, if they are few enough to list."""

    def of_rows(self, rows: Codes) -> Flags:
        replies: Flags
        if self.cut:
            numbers = self.column.numbers[rows]
            replies = (numbers <= self.cut.edge) | (np.isnan(numbers) & self.or_blank)
        elif self.name == BLANK and is_measured(self.column):
            replies = np.isnan(self.column.numbers[rows])
        else:
            labels = self.column.labels
            code = -1 if self.name == BLANK else labels.categories.get_loc(self.name)
            replies = labels.codes[rows] == code
        return replies

    def of_case(self, fact: Fact) -> bool | None:
        """None if the fact does not say."""
        if self.cut:
            if fact.number is None:
                return self.or_blank if fact.name == BLANK else None
            return fact.number <= self.cut.edge
        return name_key(fact.name) == name_key(self.name)

    def reply(self, yes: bool, style: NumberStyle) -> str:
        """What a yes or a no says of the column."""
        if self.cut:
            blanks_too = self.saw_blanks and self.or_blank == yes
            return self.cut.in_words(style)[not yes] + " or blank" * blanks_too
        if yes:
            return self.name
        if self.name == BLANK:
            return "filled in"
        if len(self.others) > 1:  # “DSL or No” reads as a question.
            return " or ".join(quoted(each) if is_bare(each) else each for each in self.others)
        return self.others[0] if self.others else f"not {quoted(self.name)}"


Path = tuple[tuple[Ask, bool], ...]
"""Questions with their replies."""


def path_in_words(path: Path, style: NumberStyle) -> str:
    """Replies about one column are put together, less those that a later one makes needless."""
    by_column: dict[str, list[tuple[Ask, bool]]] = {}
    for ask, yes in path:
        earlier = by_column.get(ask.column.name, [])
        if ask.cut:
            earlier = [each for each in earlier if not (each[0].cut and each[1] == yes)]
        elif yes or ask.others:
            earlier = []
        by_column[ask.column.name] = [*earlier, (ask, yes)]
    return "; ".join(
        f"{name}: {' and '.join(ask.reply(yes, style) for ask, yes in replies)}"
        for name, replies in by_column.items()
    )
