"""Recognising how a table holds its lists, and what its columns are for."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from core.names import name_key
from core.shortlist.question import Shape
from core.shortlist.ticks import is_tick_grid
from core.statistics.layout import layout_of
from core.tables.column import Column, says
from core.tables.sheet import ColumnType, Sheet, read_sheet
from core.tables.table import Table

_LIST_WORDS = "page|url|path|race|meet|list|event|match|game|class|article"
_VISITOR_WORDS = "visitor|user|reader|viewer|customer|client|session|cookie|ip"
_ROWS_SAMPLED = 300
_SHARED = 0.1


def suits(table: Table) -> bool:
    layout = layout_of(table)
    columns = layout.sheet.columns
    if layout.is_statistics or len(columns) < 2:
        return False
    if any(_named(column, _LIST_WORDS) for column in columns):
        return True
    has_names = any(column.type is ColumnType.TEXT for column in columns)
    return has_names and not _describes_people(table)


def looks_like_lists(table: Table) -> bool:
    """Enough to start on unasked. A survey's answers could be read as lists, but seldom are."""
    sheet = read_sheet(table)
    if shape_of(table) is not Shape.ENTRIES:
        return True
    is_a_form = 2 * sum(name.endswith("?") for name in sheet.names) >= len(sheet.names)
    is_named = any(_named(column, _LIST_WORDS) for column in sheet.columns)
    return not is_a_form and (is_named or len(sheet.columns) < 4)


def _describes_people(table: Table) -> bool:
    """With a row for each customer and a column for each fact about them, it holds no lists."""
    sheet = read_sheet(table)
    first = sheet.columns[0]
    return _is_person(first) and len(first.blank) >= len(sheet) and shape_of(table) is Shape.ENTRIES


def _is_person(column: Column) -> bool:
    return _named(column, f"(?:{_VISITOR_WORDS}|member|person|respondent) ?(?:id)?")


@lru_cache(maxsize=32)
def shape_of(table: Table) -> Shape:
    """Lists side by side give themselves away: the same names turn up in different columns."""
    sheet = read_sheet(table)
    sample = sheet.grid_rows[:_ROWS_SAMPLED]  # From the grid, where no blank is filled down.
    cells = [
        [name_key(table.grid.cell(row, column.position)) for row in sample]
        for column in sheet.columns
    ]
    if len(cells) < 2:
        return Shape.ENTRIES
    if is_tick_grid(sheet) and not _is_person(sheet.columns[0]):
        return Shape.ROWS if _named(sheet.columns[0], _LIST_WORDS) else Shape.COLUMNS
    first, *others = ({*column} - {""} for column in cells)
    rows = list(zip(*cells, strict=True))
    apart = len(first) == len(rows) and not any(first & each for each in others)
    words = {column.type is ColumnType.TEXT for column in sheet.columns if _any(column)}
    if apart and words == {True} and _are_lists([row[1:] for row in rows], others):
        return Shape.ROWS
    if len(words) == 1 and _are_lists(cells, [first, *others]):
        return Shape.COLUMNS
    return Shape.ROWS if sheet.frame.is_lists else Shape.ENTRIES


def list_column(sheet: Sheet) -> Column:
    """The column that names each list: the finest that sounds like one, or else the first."""
    visitor = visitor_column(sheet)
    usable = [each for each in sheet.columns if each is not visitor and could_name(each)]
    named = [each for each in usable if _named(each, _LIST_WORDS)]
    if named:
        return max(named, key=lambda each: (each.type is ColumnType.TEXT, _distinct(each)))
    texts = [each for each in usable if each.type is ColumnType.TEXT]
    return (texts or usable or sheet.columns)[0]


def visitor_column(sheet: Sheet) -> Column | None:
    for word in _VISITOR_WORDS.split("|"):
        for column in sheet.columns:
            if re.fullmatch(rf"{word}s?( ?(id|name|no|number|address))?", _heading(column)):
                return column
    return None


def could_name(column: Column) -> bool:
    return _any(column) and (column.resembles is ColumnType.TEXT or column.is_whole)


def _named(column: Column, words: str) -> bool:
    return says(_heading(column), f"(?:{words})s?")


def _heading(column: Column) -> str:
    return name_key(re.sub(r"[_.#-]", " ", column.name))


def _any(column: Column) -> bool:
    return not column.blank.all()


def _distinct(column: Column) -> int:
    return len(column.labels.categories)


def _are_lists(lists: Sequence[Sequence[str]], columns: list[set[str]]) -> bool:
    """Few names come twice in one list, and some stand in more than one column."""
    entries = sum(bool(name) for each in lists for name in each)
    different = sum(len({*each} - {""}) for each in lists)
    places = Counter(name for column in columns for name in column)
    shared = sum(count > 1 for count in places.values())
    return different >= 0.8 * entries and shared > _SHARED * len(places)
