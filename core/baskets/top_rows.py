"""Telling a table's first sales from its title and headings."""

from collections import Counter
from dataclasses import replace

from core.baskets.words import (
    BASKETS,
    BETWEEN_ITEMS,
    CUSTOMERS,
    ITEMS,
    NO,
    NUMBERED_ITEM,
    YES,
    first_cells,
    headed,
)
from core.names import name_key
from core.tables.lists import could_be_lists, first_rows
from core.tables.sheet import ColumnType, Sheet, read_sheet
from core.tables.table import Kind, Table


def sheet_of(table: Table) -> Sheet:
    """The table, with no sale at its top mistaken for headings."""
    sheet, reading = read_sheet(table), table.reading
    if (
        reading.header_row is not None
        or sheet.frame.is_lists
        or any(headed(sheet, *ITEMS, *BASKETS))
    ):
        return sheet
    if sheet.frame.header and not _starts_with_a_sale(table, sheet):
        return sheet
    words = all(column.type is ColumnType.TEXT for column in sheet.columns)
    ragged = words and any(column.blank.any() for column in sheet.columns)
    if ragged and not reading.kind and not sheet.filled_down:
        return _as_lists(table)
    if not sheet.frame.header:
        return sheet
    return read_sheet(replace(table, reading=replace(reading, header_row=0)))


def lines_sheet(table: Table, sheet: Sheet) -> tuple[Sheet, int]:
    """The table as a sale to a row, and how many rows above them could be sales too."""
    if not could_be_lines(table, sheet):
        return sheet, 0
    rows = [[name_key(cell) for cell in row if cell] for row in first_rows(table.grid)]
    uses = Counter(name for row in rows for name in row)
    top = rows[: next(at for at, row in enumerate(rows) if len(row) > 1) + 1]
    are_new = all(uses[name] == 1 for row in top for name in row)
    if sheet.frame.header and are_new and len(top[-1]) == max(map(len, rows)):
        return sheet, len(top)
    return _as_lists(table), 0


def could_be_lines(table: Table, sheet: Sheet) -> bool:
    """A few sales whose items barely repeat look like records, until they are known to be sales."""
    is_told = table.reading.kind or table.reading.header_row is not None
    if is_told or sheet.frame.is_lists:
        return False
    named = any(headed(sheet, *ITEMS, *BASKETS, CUSTOMERS, NUMBERED_ITEM))
    return not named and could_be_lists(table.grid)


def _as_lists(table: Table) -> Sheet:
    return read_sheet(replace(table, reading=replace(table.reading, kind=Kind.LISTS)))


def _starts_with_a_sale(table: Table, sheet: Sheet) -> bool:
    """Whether the row taken for headings names an item that is sold further down."""
    words = [column for column in sheet.columns if column.type is ColumnType.TEXT]
    cells = {cell for column in words[:20] for cell in first_cells(column)}
    headings = [name_key(table.grid.cell(sheet.header_row, each.position)) for each in words]
    if len(sheet.columns) == 1:  # Each row may be a list in one cell.
        cells = {part for cell in cells for part in BETWEEN_ITEMS.split(cell)}
        headings = BETWEEN_ITEMS.split("".join(headings))
    sold = [heading in cells - YES - NO for heading in headings if heading]
    only_words = len(words) == len(sheet.columns)
    return any(sold) and (only_words or sold[-1] or 2 * sum(sold) > len(sold))
