"""Finding how a table holds its sales. It looks at the first rows only, so it is quick."""

import re
from collections import Counter

import numpy as np

from core.baskets.question import Layout, Shape
from core.baskets.top_rows import could_be_lines, lines_sheet, sheet_of
from core.baskets.words import (
    BASKETS,
    BETWEEN_ITEMS,
    CLOSES_A_LIST,
    CUSTOMERS,
    ITEMS,
    NO,
    NUMBERED_ITEM,
    OPENS_A_LIST,
    PERIODS,
    YES,
    first_cells,
    headed,
    top_cells,
)
from core.names import name_key
from core.statistics.layout import layout_of
from core.tables.grid import Flags
from core.tables.lists import first_rows
from core.tables.sheet import Column, ColumnType, Sheet
from core.tables.table import Table

_GLANCE = 2000


def is_bracketed(table: Table) -> bool:
    """Whether most rows hold a list such as `[tea, cake]`, however its commas parted it."""
    lines = [",".join(row) for row in first_rows(table.grid)]
    lists = sum(bool(re.search(r"(^|,)\s*[\[{].*[\]}]\s*(,|$)", line)) for line in lines)
    return 2 * lists >= max(len(lines), 1)


def flag_columns(sheet: Sheet) -> list[Column]:
    """Those that say whether, or how many of, one item was bought."""

    def is_flag(column: Column) -> bool:
        if column.is_whole and len(column.values) < 30:
            counts = np.nan_to_num(column.values[column.cells.codes[:_GLANCE]])
            return bool(counts.max() <= 1 or (counts.max() < 100 and np.mean(counts == 0) > 0.2))
        if len(column.blank) >= 10:
            return False
        strays = np.count_nonzero(stray_cells(column, figures_too=True))
        return not strays or bool(2 * strays < np.count_nonzero(column.cells.filled()))

    numbering = set(headed(sheet, *BASKETS, "id|column a|(grand |row )?totals?"))
    return [column for column in sheet.columns if column not in numbering and is_flag(column)]


def stray_cells(column: Column, figures_too: bool) -> Flags:
    """The rows that say neither yes nor no."""
    odd = np.array([name_key(each) not in YES | NO for each in column.cells.spellings], bool)
    odd &= ~column.blank & (figures_too | np.isnan(column.values))
    return odd[column.cells.codes]


def repeats(column: Column) -> bool:
    return int(column.cells.written.sum()) < int(column.cells.filled().sum())


def find_layout(table: Table) -> Layout | None:
    """None for a table that does not look like sales."""
    if layout_of(table).tallies:
        return None
    sheet = sheet_of(table)
    items = list(headed(sheet, *ITEMS))
    if is_bracketed(table) and not (items and _names_whole_items(items[0])):
        return Layout(Shape.LINES)
    if not len(sheet):
        return None
    if sheet.frame.is_lists:
        return Layout(Shape.LINES)
    if not items and layout_of(table).is_statistics:
        return None
    flags = flag_columns(sheet)
    if not items and len(flags) >= max(2, len(sheet.columns) - 3, 0.6 * len(sheet.columns)):
        return Layout(Shape.FLAGS)
    if not items and _are_lines(sheet):
        return Layout(Shape.LINES)
    layout = rows_layout(sheet)
    if not layout.item or not (items or layout.basket or _holds_lists(sheet.column(layout.item))):
        return None
    return Layout(Shape.LINES) if lines_sheet(table, sheet)[0].frame.is_lists else layout


def layout_for(table: Table) -> Layout:
    """The best guess, even for a table that does not look like sales."""
    if layout := find_layout(table):
        return layout
    sheet = sheet_of(table)
    return Layout(Shape.LINES) if could_be_lines(table, sheet) else rows_layout(sheet)


def rows_layout(sheet: Sheet, sale: tuple[str, ...] = (), item_name: str = "") -> Layout:
    """The likeliest columns for the sale and the item, where they are not given."""
    item = sheet.column(item_name) if item_name else next(headed(sheet, *ITEMS), None)
    basket = [sheet.column(name) for name in sale] or _basket_columns(sheet, item)
    words = [c for c in sheet.columns if c.type is ColumnType.TEXT and c not in basket]
    item = item or max(
        words, key=lambda c: (_holds_lists(c), repeats(c), len(c.blank)), default=None
    )
    if not item and len(sheet.columns) == 2 and len(basket) == 1:
        item = sheet.columns[sheet.columns[0] is basket[0]]
    return Layout(Shape.ROWS, tuple(column.name for column in basket), item.name if item else "")


def suits(table: Table) -> bool:
    return find_layout(table) is not None


def _basket_columns(sheet: Sheet, item: Column | None) -> list[Column]:
    is_shopify = item is not None and name_key(item.name) == "lineitem name"
    named = list(headed(sheet, *["name"] * is_shopify, *BASKETS))
    dates = [column for column in sheet.columns if column.resembles is ColumnType.DATE][:1]
    if named:
        number = next(filter(repeats, named), named[0])
        return [number, *(date for date in dates if _starts_again(number, date))]
    if customer := next(filter(repeats, headed(sheet, CUSTOMERS)), None):
        return [customer, *dates]
    if item and dates and (time := next(headed(sheet, "time"), None)):
        return list(dict.fromkeys([*dates, time]))
    others = [column for column in sheet.columns if column is not item]
    periods = set(headed(sheet, PERIODS))
    candidates = others if item or 1 < len(others) <= 4 else []
    in_runs = (each for each in candidates if each not in periods and _comes_in_runs(each))
    return sorted(in_runs, key=lambda column: -len(column.blank))[:1] or [
        *filter(repeats, headed(sheet, "id"))
    ]


def _starts_again(number: Column, date: Column) -> bool:
    """Whether the till numbers its sales afresh each day."""
    days = np.floor(date.likely_numbers[:_GLANCE])
    numbers, dated = number.cells.codes[:_GLANCE], ~np.isnan(days)
    pairs = np.unique(np.column_stack([numbers, days])[dated], axis=0)
    return bool(dated.all()) and len(pairs) > 1.5 * len(np.unique(numbers))


def _comes_in_runs(column: Column) -> bool:
    codes = column.cells.codes[:_GLANCE]
    runs, distinct = 1 + np.count_nonzero(np.diff(codes)), len(np.unique(codes))
    return bool(1 < distinct < len(codes) <= 50 * distinct and runs <= 1.1 * distinct)


def _are_lines(sheet: Sheet) -> bool:
    """Whether items stand side by side: under numbered headings, or in any of the columns."""
    if len(list(headed(sheet, NUMBERED_ITEM))) > 1:
        return True
    words = [column for column in sheet.columns[:20] if column.type is ColumnType.TEXT]
    places = Counter(cell for column in words for cell in first_cells(column) - YES - NO)
    wandering = sum(count > 1 for count in places.values())
    if sheet.header_row < 0:
        return 5 * wandering >= max(len(places), 1)
    # Answers on one scale share their words too, but repeat them within a row.
    rows = [[*filter(None, row)] for row in zip(*map(top_cells, words), strict=True)]
    is_ragged = len({len(row) for row in rows}) > 1
    are_lists = is_ragged and all(len(set(row)) == len(row) for row in rows)
    return are_lists and 2 * wandering >= len(places)


def _names_whole_items(column: Column) -> bool:
    """A till's export may hold lists of tags too. Commas have not torn this column's cells."""
    cells = first_cells(column)
    return not any(OPENS_A_LIST.match(cell) and not CLOSES_A_LIST.search(cell) for cell in cells)


def _holds_lists(column: Column) -> bool:
    """Whether its cells have several parts, which also turn up in other company."""
    cells = [BETWEEN_ITEMS.split(cell) for cell in first_cells(column)]
    parts = [part for cell in cells for part in cell]
    return len(parts) > 1.3 * len(cells) and len(parts) > 1.3 * len(set(parts))
