"""A table with a row for each case, as the values that its columns take."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import pandas as pd
from pandas.api.types import union_categoricals

from core.bands import (
    Banding,
    Bands,
    band_names,
    banded,
    bands_for,
    is_figures,
    needs_bands,
    usual_bands,
)
from core.names import name_key
from core.statistics.statement import OTHER
from core.tables.column import Column
from core.tables.sheet import read_sheet
from core.tables.table import Table
from core.tables.values import ColumnType

MOST_VALUES = 30
MOST_COLUMNS = 250

_LEAST_TO_BE_A_NAME = 8
_NAMES_A_CASE = "id|name|visitor|customer|member|person|respondent"

Columns = dict[str, pd.Categorical]


@dataclass(frozen=True, eq=False)
class Records:
    columns: Columns
    bands: dict[str, Banding]
    spread: dict[str, list[str]] = field(default_factory=dict)
    """Wide bands that were shared among a published table's narrower ones."""


@lru_cache(maxsize=8)
def records_of(table: Table, chosen: tuple[Bands, ...]) -> Records:
    """Leaves out names, identifiers and dates, which say nothing about the next case."""
    columns, all_bands = {}, {}
    for column in read_sheet(table).columns[:MOST_COLUMNS]:
        if column.resembles is ColumnType.DATE or column.doubt or _is_identifier(column):
            continue
        name, bands = renamed_column(table, column), bands_for(column, chosen)
        labels = renamed_labels(table, column, banded(column, bands))
        if len(labels.categories):
            columns[name] = _commonest(labels)
            if bands:
                names = [renamed_value(table, column, n) for n in band_names(bands, column)]
                all_bands[name] = Banding(column, bands, names)
    return Records(columns, all_bands)


def common_bands(tables: Sequence[Table]) -> Iterator[Bands]:
    """For numbers that several tables hold, so that their cases can be counted together."""
    alike = defaultdict(list)
    for table in tables if len(tables) > 1 else ():
        for column in filter(is_figures, read_sheet(table).columns[:MOST_COLUMNS]):
            alike[name_key(renamed_column(table, column)), column.resembles].append(column)
    for first, *others in alike.values():
        if others and any(map(needs_bands, (first, *others))):
            edges = usual_bands(first, others=others).edges
            yield from (Bands(each.name, edges) for each in (first, *others))


def stacked(tables: Sequence[Columns]) -> Columns:
    """The largest, with the rows of those that share more than one column with it."""

    def height(columns: Columns) -> int:
        return len(next(iter(columns.values())))

    def blank(like: pd.Categorical, rows: int) -> pd.Categorical:
        return pd.Categorical.from_codes(np.full(rows, -1), like.categories)

    largest = max(tables, key=height)
    alike = [each for each in tables if len(each.keys() & largest.keys()) > 1]
    if len(alike) < 2:
        return largest
    return {
        name: union_categoricals(
            [each[name] if name in each else blank(labels, height(each)) for each in alike]
        )
        for name, labels in largest.items()
    }


def renamed_column(table: Table, column: Column) -> str:
    names = {name_key(old): new for old, new in table.reading.attribute_names}
    return names.get(name_key(column.name), column.name)


def as_asked(table: Table, name: str) -> str:
    """The user's own heading reads better than one option of a published tick-all question."""
    own = (old for old, new in table.reading.attribute_names if new == name and ": " in new)
    return next(own, name)


def renamed_labels(table: Table, column: Column, labels: pd.Categorical) -> pd.Categorical:
    if not table.reading.value_names:
        return labels
    return _merged(labels, [renamed_value(table, column, value) for value in labels.categories])


def renamed_value(table: Table, column: Column, value: str) -> str:
    key = name_key(column.name), name_key(value)
    names = (
        new for of, old, new in table.reading.value_names if (name_key(of), name_key(old)) == key
    )
    return next(names, value)


def _is_identifier(column: Column) -> bool:
    used = np.unique(column.cells.codes)
    distinct, filled = (
        int((~column.blank[used]).sum()),
        int((~column.blank[column.cells.codes]).sum()),
    )
    if distinct == filled > 2 and re.fullmatch(_NAMES_A_CASE, name_key(column.name)):
        return True
    if column.resembles is ColumnType.TEXT:
        return distinct >= _LEAST_TO_BE_A_NAME and distinct > filled * (
            0.5 if distinct > MOST_VALUES else 0.9
        )
    figures = column.likely_numbers
    counts_up = column.is_whole and distinct == len(figures) and bool(np.all(np.diff(figures) > 0))
    return distinct >= _LEAST_TO_BE_A_NAME and (
        counts_up or name_key(column.name).replace("_", " ").split()[-1:] == ["id"]
    )


def _commonest(labels: pd.Categorical) -> pd.Categorical:
    if len(labels.categories) <= MOST_VALUES:
        return labels
    counts = np.bincount(labels.codes[labels.codes >= 0], minlength=len(labels.categories))
    kept = set(np.argsort(-counts, kind="stable")[: MOST_VALUES - 1].tolist())
    return _merged(labels, [n if at in kept else OTHER for at, n in enumerate(labels.categories)])


def _merged(labels: pd.Categorical, names: list[str]) -> pd.Categorical:
    firsts: dict[str, tuple[int, str]] = {}
    codes = [firsts.setdefault(name_key(name), (len(firsts), name))[0] for name in names]
    categories = pd.Index([name for _, name in firsts.values()], dtype=object)
    return pd.Categorical.from_codes(np.array([*codes, -1])[labels.codes], categories)
