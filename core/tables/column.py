"""One named, typed column."""

import datetime
import re
import unicodedata
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import pandas as pd

from core.answer.estimate import Floats
from core.errors import InputError
from core.names import name_key, quoted
from core.tables.grid import PADDING, Flags, Positions, Strip, Texts
from core.tables.table import ReadAs
from core.tables.times import DAY
from core.tables.values import ColumnType

_ROWS_TO_A_STRAY = 50


@dataclass(frozen=True)
class Doubt:
    """A column that can truly be read two ways, shown by one of its cells."""

    row: int
    """Among the sheet's rows."""
    cell: str
    readings: tuple[tuple[ReadAs, str], ...]
    """Each way, with what it makes of the cell."""

    def __str__(self) -> str:
        return f"{quoted(self.cell)} could be {' or '.join(words for _, words in self.readings)}."


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    position: int
    """Where it is in the grid, from 0."""
    type: ColumnType
    cells: Strip
    values: Floats
    """For each of the cells' spellings."""
    not_known: Flags
    """For each spelling: whether it is blank, or a mark such as `n/a` or `-`."""
    grid_rows: Positions
    table: str = ""
    way: ReadAs | None = None
    unit: str = ""
    """What its cells have beside their numbers, such as "$", "%", "km" or "mi"."""
    inferred: bool = False
    """Its own cells allow either way, and the rest of the file settled it."""
    doubt: Doubt | None = None
    resembles: ColumnType = ColumnType.TEXT
    """Its type, or the type that it would have but for its `unreadable` cells."""

    @property
    def blank(self) -> Flags:
        """For each spelling. Among names, `NA` is a name."""
        return ~self.cells.written if self.type is ColumnType.TEXT else self.not_known

    @property
    def is_remarks(self) -> bool:
        return says(self.name, "notes?|comments?|remarks?")

    @cached_property
    def text(self) -> Texts:
        """Each cell as written."""
        return self.cells.text()

    @property
    def numbers(self) -> Floats:
        """NaN where blank or unreadable. 45% is 0.45; dates are days from 1970; durations, seconds.

        A column in doubt raises `InputError` here, so it holds up only the tools that use it.
        """
        if doubt := self.doubt:
            options = " or ".join(f"--read-as {way}" for way, _ in doubt.readings)
            mend = f"Choose on the table's page or, on the command line, add {options}."
            raise self.error(doubt.row, f"{doubt} {mend}")
        return self.likely_numbers

    @cached_property
    def likely_numbers(self) -> Floats:
        """Never raises, and so is for recognising a column, never for computing with it."""
        return self.values[self.cells.codes]

    @cached_property
    def is_whole(self) -> bool:
        """Whether it holds whole numbers only, as years, counts and identifiers do."""
        known = self.values[~np.isnan(self.values)]
        return self.type is ColumnType.NUMBER and not self.doubt and bool(np.all(known % 1 == 0))

    @cached_property
    def unreadable(self) -> Positions:
        """The rows that hold something, but no figure."""
        return np.flatnonzero((np.isnan(self.values) & ~self.not_known)[self.cells.codes])

    @property
    def has_strays(self) -> bool:
        """Whether it is figures but for the odd cell. A `5+` in every tenth row is no stray."""
        is_spoilt = self.type is ColumnType.TEXT and self.resembles is not ColumnType.TEXT
        return is_spoilt and 0 < len(self.unreadable) <= max(1, len(self.cells) / _ROWS_TO_A_STRAY)

    @cached_property
    def labels(self) -> pd.Categorical:
        """Each cell as a name, with spellings of one name merged and blanks missing."""
        by_value = self.type is not ColumnType.TEXT and not self.doubt
        numbering: dict[object, int] = {}
        names: list[str] = []
        merged = np.full(len(self.blank), -1, np.intp)
        used = pd.unique(self.cells.codes)
        used = used[~self.blank[used]]
        found = []
        for text, value in zip(self.cells.spellings[used], self.values[used].tolist(), strict=True):
            is_figure = by_value and value == value
            found.append(numbering.setdefault(value if is_figure else name_key(text), len(names)))
            if len(numbering) > len(names):
                name = tidy(text)
                names.append(name.removesuffix(".0") if is_figure and self.is_whole else name)
        merged[used] = found
        return pd.Categorical.from_codes(merged[self.cells.codes], pd.Index(names, dtype=object))

    def error(self, row: int, cause: str) -> InputError:
        """Names a cell as the user would find it in the file. Its place is "row,column"."""
        line = self.grid_rows[row]
        return InputError(
            f"{self.table}, row {line + 1}, column {quoted(self.name)}: {cause}",
            place=f"{line},{self.position}",
        )


def tidy(text: str) -> str:
    """A name without the padding, line breaks and loose accents that it picked up on its way."""
    return " ".join(unicodedata.normalize("NFC", text.strip(PADDING)).split())


def moment(days: float) -> datetime.datetime:
    return datetime.datetime(1970, 1, 1) + datetime.timedelta(seconds=round(days * DAY))


def says(name: str, words: str) -> bool:
    """Whether a heading has one of these words."""
    return bool(re.search(rf"(?<![a-z])({words})(?![a-z])", name_key(name)))
