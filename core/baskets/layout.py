"""Finding how a table holds its sales. It looks at the first rows only, so it is quick."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.baskets.question import Layout, Shape
from core.names import name_key
from core.statistics.layout import layout_of
from core.tables.grid import Flags
from core.tables.sheet import Column, ColumnType, Sheet, read_sheet
from core.tables.table import Kind, Table

YES = {"1", "true", "t", "yes", "y", "x", "✓", "✔"}
QUANTITY = r"(lineitem |item )?(quantity|qty)( refund| sold)?|units"
NUMBERED_ITEM = r"(item|product|article) ?\d+"
OPENS_A_LIST = re.compile(r"\s*[\[{]")
CLOSES_A_LIST = re.compile(r"[\]}]\s*$")

_NO = {"", "0", "false", "f", "no", "n", "?", "-"}
_BETWEEN_ITEMS = re.compile(r"\s*[,;|]\s*")
_GLANCE = 2000
_NUMBERED = r"( ?(id|number|no|nr|num|ref|reference|code))?"
# In order of trust. Etsy has a transaction for each row of an order; Square has no orders.
_BASKETS = (
    f"order{_NUMBERED}",
    f"(basket|cart|receipt|invoice|sale|ticket|bill|check|purchase){_NUMBERED}",
    f"(transaction|trans|txn){_NUMBERED}|tid",
)
_CUSTOMERS = f"(customer|member|client|user|visitor|buyer){_NUMBERED}"
_PERIODS = "year|season|quarter|month|week"
_ITEMS = (
    r"(line ?item|item|product|article) ?(name|title|description)|menu item",
    r"(item|product|article)( ?s)?( (bought|purchased|sold))?|goods",
    r"description",
    r"(item|product|article|stock) ?(id|code|number|no)|sku",
)


def headed(sheet: Sheet, *patterns: str) -> Iterator[Column]:
    """The columns whose headings, less any punctuation, match each pattern in turn."""
    headings = [" ".join(re.findall(r"[^\W_]+", name_key(name))) for name in sheet.names]
    for pattern in patterns:
        yield from (
            c for c, h in zip(sheet.columns, headings, strict=True) if re.fullmatch(pattern, h)
        )


def sheet_of(table: Table) -> Sheet:
    """The table, with no sale at its top mistaken for headings."""
    sheet, reading = read_sheet(table), table.reading
    if (
        reading.header_row is not None
        or sheet.frame.is_lists
        or any(headed(sheet, *_ITEMS, *_BASKETS))
    ):
        return sheet
    if sheet.frame.header and not _starts_with_a_sale(table, sheet):
        return sheet
    words = all(column.type is ColumnType.TEXT for column in sheet.columns)
    ragged = words and any(column.blank.any() for column in sheet.columns)
    if ragged and not reading.kind and not sheet.filled_down:
        reading = replace(reading, kind=Kind.LISTS)
    elif not sheet.frame.header:
        return sheet
    return read_sheet(replace(table, reading=replace(reading, header_row=0)))


def _starts_with_a_sale(table: Table, sheet: Sheet) -> bool:
    """Whether the row taken for headings names an item that is sold further down."""
    words = [column for column in sheet.columns if column.type is ColumnType.TEXT]
    cells = {cell for column in words[:20] for cell in _first_cells(column)}
    headings = [name_key(table.grid.cell(sheet.header_row, each.position)) for each in words]
    if len(sheet.columns) == 1:  # Each row may be a list in one cell.
        cells = {part for cell in cells for part in _BETWEEN_ITEMS.split(cell)}
        headings = _BETWEEN_ITEMS.split("".join(headings))
    sold = [heading in cells - YES - _NO for heading in headings if heading]
    only_words = len(words) == len(sheet.columns)
    return any(sold) and (only_words or sold[-1] or 2 * sum(sold) > len(sold))


def is_bracketed(table: Table) -> bool:
    """Whether most rows hold a list such as `[tea, cake]`, however its commas parted it."""
    rows = [table.grid.row(at) for at in range(min(table.grid.height, 30))]
    lines = [",".join(row) for row in rows if any(row)]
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

    numbering = set(headed(sheet, *_BASKETS, "id|column a|(grand |row )?totals?"))
    return [column for column in sheet.columns if column not in numbering and is_flag(column)]


def stray_cells(column: Column, figures_too: bool) -> Flags:
    """The rows that say neither yes nor no."""
    odd = np.array([name_key(each) not in YES | _NO for each in column.cells.spellings], bool)
    odd &= ~column.blank & (figures_too | np.isnan(column.values))
    return odd[column.cells.codes]


def repeats(column: Column) -> bool:
    return int(column.cells.written.sum()) < int(column.cells.filled().sum())


def find_layout(table: Table) -> Layout | None:
    """None for a table that does not look like sales."""
    if layout_of(table).tallies:
        return None
    sheet = sheet_of(table)
    items = list(headed(sheet, *_ITEMS))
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
    return layout


def layout_for(table: Table) -> Layout:
    """The best guess, even for a table that does not look like sales."""
    return find_layout(table) or rows_layout(sheet_of(table))


def rows_layout(sheet: Sheet, sale: tuple[str, ...] = (), item_name: str = "") -> Layout:
    """The likeliest columns for the sale and the item, where they are not given."""
    item = sheet.column(item_name) if item_name else next(headed(sheet, *_ITEMS), None)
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
    named = list(headed(sheet, *["name"] * is_shopify, *_BASKETS))
    dates = [column for column in sheet.columns if column.resembles is ColumnType.DATE][:1]
    if named:
        number = next(filter(repeats, named), named[0])
        return [number, *(date for date in dates if _starts_again(number, date))]
    if customer := next(filter(repeats, headed(sheet, _CUSTOMERS)), None):
        return [customer, *dates]
    if item and dates and (time := next(headed(sheet, "time"), None)):
        return list(dict.fromkeys([*dates, time]))
    others = [column for column in sheet.columns if column is not item]
    periods = set(headed(sheet, _PERIODS))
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


def _first_cells(column: Column) -> set[str]:
    return {
        name_key(each) for each in column.cells.spellings[np.unique(column.cells.codes[:200])]
    } - {""}


def _are_lines(sheet: Sheet) -> bool:
    """Whether items stand side by side: under numbered headings, or in any of the columns."""
    if len(list(headed(sheet, NUMBERED_ITEM))) > 1:
        return True
    words = [column for column in sheet.columns[:20] if column.type is ColumnType.TEXT]
    places = Counter(cell for column in words for cell in _first_cells(column) - YES - _NO)
    wandering = sum(count > 1 for count in places.values())
    if sheet.header_row < 0:
        return 5 * wandering >= max(len(places), 1)
    # Answers on one scale share their words too, but repeat them within a row.
    tops = (column.cells.spellings[column.cells.codes[:200]] for column in words)
    rows = [[*filter(None, row)] for row in zip(*tops, strict=True)]
    is_ragged = len({len(row) for row in rows}) > 1
    are_lists = is_ragged and all(len(set(row)) == len(row) for row in rows)
    return are_lists and 2 * wandering >= len(places)


def _names_whole_items(column: Column) -> bool:
    """A till's export may hold lists of tags too. Commas have not torn this column's cells."""
    cells = _first_cells(column)
    return not any(OPENS_A_LIST.match(cell) and not CLOSES_A_LIST.search(cell) for cell in cells)


def _holds_lists(column: Column) -> bool:
    """Whether its cells have several parts, which also turn up in other company."""
    cells = [_BETWEEN_ITEMS.split(cell) for cell in _first_cells(column)]
    parts = [part for cell in cells for part in cell]
    return len(parts) > 1.3 * len(cells) and len(parts) > 1.3 * len(set(parts))
