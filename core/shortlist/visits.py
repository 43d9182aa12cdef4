"""A visit log: who opened which pages, and which table describes those pages."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.sparse import csr_array

from core.errors import InputError
from core.names import name_key, quoted
from core.shortlist.lists import Lists, incidence, positions_in
from core.shortlist.question import Shape
from core.shortlist.shapes import could_name, list_column, shape_of, visitor_column
from core.tables.column import Column
from core.tables.grid import Positions
from core.tables.sheet import ColumnType, read_sheet
from core.tables.table import Table


@dataclass(frozen=True, eq=False)
class Visits:
    table: Table
    visitors: list[str]
    opened: csr_array
    """Ones, with a row for each visitor and a column for each page."""
    unknown: list[str]
    """Pages that the pages' table lacks."""
    unknown_rows: int
    unsigned_rows: int
    """Rows with no visitor."""


def read_visits(log: Table, visitor: str, page: str, lists: Lists) -> Visits:
    sheet = read_sheet(log)
    who = sheet.column(visitor, "visitor_column").labels
    column = sheet.column(page, "page_column")
    found = _pages(column, lists)
    if (found < 0).all():
        raise InputError(
            f"Nothing under {quoted(column.name)} in {log.name} is in {lists.table.name}. "
            "Choose the column that names the page "
            "opened or, under “Table”, the table that lists those pages.",
            "page_column",
        )
    cells = column.labels
    pages = np.append(found, -1)[cells.codes]
    opened = incidence(who.codes.astype(np.intp), pages, (len(who.categories), len(lists.names)))
    return Visits(
        log,
        list(who.categories),
        opened,
        list(cells.categories[found < 0]),
        int(((pages < 0) & (cells.codes >= 0)).sum()),
        int((who.codes < 0).sum()),
    )


@lru_cache(maxsize=64)
def page_column(log: Table, pages: Table) -> tuple[str, int]:
    """The log's column that names these pages, and how many of them it names."""
    sheet = read_sheet(log)
    if log is pages:
        return list_column(sheet).name, 0
    best, visitor = ("", 0), visitor_column(sheet)
    for column in filter(could_name, sheet.columns):
        cells = column.labels
        for names in _names_of_pages(pages, column) if column is not visitor else ():
            found = positions_in(names, cells.categories) >= 0
            # A real log has its home page and searches too, so a third of the rows is enough.
            if 3 * np.append(found, False)[cells.codes].sum() >= len(cells):
                best = max(best, (column.name, int(found.sum())), key=lambda each: each[1])
    return best


def _names_of_pages(pages: Table, column: Column) -> list[list[str]]:
    sheet, shape = read_sheet(pages), shape_of(pages)
    if shape is not Shape.ENTRIES:
        return [sheet.names, list(sheet.columns[0].labels.categories)]
    keys = _keys(pages, list_column(sheet).labels.codes.astype(np.intp), column)
    return [list(key.labels.categories) for key in keys]


def _keys(pages: Table, rows: Positions, column: Column) -> list[Column]:
    """The columns that tell the pages apart, as a name, an address and a serial number all do."""
    keys = []
    for key in filter(could_name, read_sheet(pages).columns):
        # Small numbers match each other by accident.
        by_number = ColumnType.NUMBER in (key.type, column.type)
        if by_number and not name_key(column.name).endswith(name_key(key.name)):
            continue
        shape = len(key.labels.categories), int(rows.max(initial=0)) + 1
        if shape[0] == incidence(key.labels.codes.astype(np.intp), rows, shape).nnz:
            keys.append(key)
    return keys


def _pages(column: Column, lists: Lists) -> Positions:
    """The page that each of the column's labels stands for, or -1."""
    wanted = column.labels.categories
    ways = [positions_in(lists.names, wanted)]
    if lists.rows is not None and (ways[0] < 0).any():
        for key in _keys(lists.table, lists.rows, column):
            page_of = np.full(len(key.labels.categories) + 1, -1)
            known = (key.labels.codes >= 0) & (lists.rows >= 0)
            page_of[key.labels.codes[known]] = lists.rows[known]
            ways.append(page_of[positions_in(list(key.labels.categories), wanted)])
    return max(ways, key=lambda found: int((found >= 0).sum()))
