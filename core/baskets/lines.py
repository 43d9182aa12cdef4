"""The lines of a table of sales: which sale each belongs to, and which item it names."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from core.answer.estimate import Floats
from core.baskets.layout import flag_columns, is_bracketed, repeats, stray_cells
from core.baskets.question import Layout, Shape
from core.baskets.sales import Numbers, runs
from core.baskets.till import EMPTY, RETURNS, row_days, unit_prices, unsold_rows
from core.baskets.top_rows import lines_sheet, sheet_of
from core.baskets.words import (
    CLOSES_A_LIST,
    NUMBERED_ITEM,
    OPENS_A_LIST,
    QUANTITY,
    YES,
    headed,
    top_cells,
)
from core.errors import InputError
from core.names import name_key, quoted
from core.tables.grid import Strip
from core.tables.lists import end_in_figures, is_figure
from core.tables.sheet import Column, ColumnType, Sheet, read_sheet
from core.tables.table import Table

_SO_MANY = re.compile(r"^\s*\d+\s?(×|x\s)\s*")
_QUOTED = re.compile(r"""'([^']*)'|"([^"]*)\"""")


@dataclass(frozen=True, eq=False)
class Lines:
    baskets: Numbers
    items: Numbers
    """Positions in `spellings`."""
    spellings: Sequence[str]
    prices: Floats | None = None
    skipped: dict[str, int] = field(default_factory=dict)
    """How many lines were left out, by what they were."""
    days: Floats | None = None
    """The day of each basket, by its number, where the table has dates."""


def read_lines(table: Table, layout: Layout) -> Lines:
    if layout.shape is Shape.ROWS:
        return _of_rows(sheet_of(table), layout)
    if layout.shape is Shape.LINES and is_bracketed(table):
        return _of_brackets(table)
    if layout.shape is Shape.FLAGS:
        sheet = _as_written(table, sheet_of(table))
        return replace(_of_flags(sheet), days=row_days(sheet))
    sheet, doubtful = lines_sheet(table, sheet_of(table))
    sheet = _as_written(table, sheet)
    return replace(_of_cells(sheet), skipped={"taken for headings": doubtful}, days=row_days(sheet))


def _as_written(table: Table, sheet: Sheet) -> Sheet:
    """Where items stand side by side, a blank is no item, and never the one above."""
    if not sheet.filled_down:
        return sheet
    blanks = tuple((name, False) for name in sheet.names)
    reading = replace(table.reading, header_row=sheet.header_row + 1, filled_down=blanks)
    return read_sheet(replace(table, reading=reading))


def _of_rows(sheet: Sheet, layout: Layout) -> Lines:
    if not layout.item:
        raise InputError("Choose the column that names the items.", "layout")
    item = sheet.column(layout.item, "layout")
    keys = [sheet.column(name, "layout") for name in layout.basket]
    if item in keys:
        raise InputError("The sale and the item need different columns.", "layout")
    baskets = np.zeros(len(sheet), np.intp) if keys else np.arange(len(sheet))
    for key in keys:
        baskets = pd.factorize(baskets * (len(sheet) + 1) + _identities(key) + 1)[0]
    sold = np.ones(len(sheet), bool)
    skipped: dict[str, int] = {}
    nameless = [("with no sale number", keys[0].blank[keys[0].cells.codes])] if keys else []
    for what, rows in [*unsold_rows(sheet, baskets), *nameless]:
        skipped[what] = skipped.get(what, 0) + int(np.count_nonzero(rows & sold))
        sold &= ~rows
    days = _basket_days(baskets, row_days(sheet))
    baskets, cells = baskets[sold], item.cells.take(np.flatnonzero(sold))
    one_to_a_row = any(map(repeats, keys)) or any(headed(sheet, QUANTITY))
    if not one_to_a_row and (mark := _separator(cells)):
        return replace(_parted(baskets, cells, lambda cell: _parts(cell, mark), skipped), days=days)
    prices = unit_prices(sheet)
    prices = None if prices is None else prices[sold]
    return Lines(baskets, cells.codes, cells.spellings.tolist(), prices, skipped, days)


def _basket_days(baskets: Numbers, of_rows: Floats | None) -> Floats | None:
    """Some exports date only the first row of a sale."""
    if of_rows is None:
        return None
    days, dated = np.full(len(baskets), np.nan), ~np.isnan(of_rows)
    days[baskets[dated]] = of_rows[dated]
    return days


def _identities(column: Column) -> Numbers:
    """Letter case can be all that tells two of a till's codes apart."""
    if column.type is ColumnType.TEXT:
        merged = pd.factorize(np.array([each.strip() for each in column.cells.spellings], object))[
            0
        ]
    else:
        merged = pd.factorize(column.values)[0]
    identities: Numbers = merged[column.cells.codes]
    return identities


def _separator(cells: Strip) -> str:
    first = cells.spellings[:500]
    uses = {mark: sum(mark in cell for cell in first) for mark in "\n;|,+"}
    mark = max(uses, key=uses.__getitem__)
    return mark if uses[mark] else "," * any(map(OPENS_A_LIST.match, first))


def _parts(cell: str, mark: str) -> list[str]:
    """A list in one cell, bare or in brackets. `2× Mug` is a mug."""
    if OPENS_A_LIST.match(cell) and CLOSES_A_LIST.search(cell):
        return _bracketed_parts(cell)
    # Where quantities are given, only a comma before one parts two items.
    pattern = (
        r",(?=\s*\d+\s?(?:×|x\s))" if mark == "," and _SO_MANY.match(cell) else re.escape(mark)
    )
    return [_SO_MANY.sub("", part) for part in re.split(pattern, cell) if part.strip()] or [""]


def _bracketed_parts(cell: str) -> list[str]:
    inside = cell.strip().strip("[]{} ")
    if re.fullmatch(rf"(({_QUOTED.pattern})[\s,]*)+", inside):
        return ["".join(groups) for groups in _QUOTED.findall(inside)]
    return [part.strip(" '\"") for part in inside.split(",") if part.strip()]


def _parted(
    baskets: Numbers, cells: Strip, parts_of: Callable[[str], list[str]], skipped: dict[str, int]
) -> Lines:
    parts = [parts_of(spelling) for spelling in cells.spellings]
    lengths = np.array([len(each) for each in parts], np.intp)
    flat = Strip.of(part for each in parts for part in each)
    places = runs((np.cumsum(lengths) - lengths)[cells.codes], lengths[cells.codes])
    baskets = np.repeat(baskets, lengths[cells.codes])
    return Lines(baskets, flat.codes[places], flat.spellings.tolist(), skipped=skipped)


def _gathered(strips: Sequence[Strip]) -> tuple[Numbers, Strip]:
    """Every cell that holds something, with its row."""
    filled = [np.flatnonzero(strip.filled()) for strip in strips]
    merged, spellings = pd.factorize(np.concatenate([strip.spellings for strip in strips]))
    offsets = np.cumsum([0, *(len(strip.spellings) for strip in strips)])
    codes = [
        merged[at + s.codes[rows]] for at, s, rows in zip(offsets, strips, filled, strict=False)
    ]
    return np.concatenate(filled), Strip(np.concatenate(codes).astype(np.int32), spellings)


def _of_cells(sheet: Sheet) -> Lines:
    numbered = [] if sheet.frame.is_lists else list(headed(sheet, NUMBERED_ITEM))
    goods = [each for each in sheet.columns if not each.is_remarks]
    tops = [top_cells(each) for each in goods]
    lists = [[*filter(str.strip, row)] for row in zip(*tops, strict=True)]
    if not numbered and end_in_figures(lists) and not all(map(str.strip, tops[-1])):
        pairs = zip(goods, tops, strict=True)
        return _before_figures([each for each, top in pairs if not all(map(is_figure, top))])
    columns = numbered or [each for each in sheet.columns if not _is_beside_items(each, sheet)]
    rows, cells = _gathered([column.cells for column in columns or sheet.columns])
    return Lines(rows, cells.codes, cells.spellings.tolist())


def _before_figures(columns: list[Column]) -> Lines:
    """A sale's number or price follows its last item, and so has no column of its own."""
    rows, cells = _gathered([column.cells for column in columns])
    figures = np.array([is_figure(each) for each in cells.spellings], bool)
    kept = ~figures[cells.codes] | pd.Index(rows).duplicated(keep="last")
    return Lines(rows[kept], cells.codes[kept], cells.spellings.tolist())


def _is_beside_items(column: Column, sheet: Sheet) -> bool:
    """Whether it holds each sale's number, date, price or remark."""
    if column.resembles is ColumnType.DATE or column.is_remarks:
        return True
    if column.blank.any():
        return False
    others = [each for each in sheet.columns if each is not column]
    spellings = set(column.cells.spellings[:200])
    if not others or any(spellings.intersection(each.cells.spellings) for each in others):
        return False
    if not repeats(column) and all(map(is_figure, spellings)):
        return True
    if column.resembles is not ColumnType.TEXT:
        return any(each.resembles is ColumnType.TEXT for each in others)
    # A list that has ended does not go on.
    return any(each.blank.any() for each in others if each.position < column.position)


def _of_brackets(table: Table) -> Lines:
    """A sale runs from a cell that opens a bracket to one that closes it, within one row."""
    rows, cells = _gathered(table.grid.strips)
    order = np.argsort(rows, kind="stable")
    rows, codes = rows[order], cells.codes[order]
    opens = np.array([bool(OPENS_A_LIST.match(each)) for each in cells.spellings])[codes]
    baskets = np.cumsum(opens)
    closes = np.array([bool(CLOSES_A_LIST.search(each)) for each in cells.spellings], bool)[codes]
    closed = np.cumsum(closes) - closes
    inside = (np.append(-1, rows[opens])[baskets] == rows) & (
        np.append(-1, closed[opens])[baskets] == closed
    )
    return _parted(baskets[inside], Strip(codes[inside], cells.spellings), _bracketed_parts, {})


def _of_flags(sheet: Sheet) -> Lines:
    columns = flag_columns(sheet)
    if not columns:
        raise InputError("No column holds only 0 and 1, or yes and no.", "layout")
    bought, returned = [], 0
    for column in columns:
        for row in np.flatnonzero(stray_cells(column, figures_too=False))[:1]:
            raise column.error(row, f"{quoted(column.cells[row].strip())} should be 0 or 1.")
        yes = np.array([name_key(each) in YES for each in column.cells.spellings], bool)
        yes |= column.values > 0
        bought.append(np.flatnonzero(yes[column.cells.codes]))
        returned += int(np.count_nonzero((column.values < 0)[column.cells.codes]))
    baskets = np.concatenate(bought)
    items = np.repeat(np.arange(len(columns)), [len(rows) for rows in bought])
    empty = int(np.count_nonzero(np.bincount(baskets, minlength=len(sheet)) == 0))
    skipped = {RETURNS: returned, EMPTY: empty}
    return Lines(baskets, items, [column.name for column in columns], skipped=skipped)
