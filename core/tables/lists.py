"""Telling lists, such as baskets, from records: a list's items could stand in any column."""

import re
from collections import Counter

from core.names import name_key
from core.tables.column import says, tidy
from core.tables.grid import Grid
from core.tables.top import Top, type_of
from core.tables.values import ColumnType

_NUMBERED = re.compile(r"(item|product|article)[ _(]*\d+\)?")
_HEADING_WORDS = (
    "(item|product|article|sale|basket|order|receipt|transaction|meet|team)s?"
    "|purchases|values|id|date"
)
_FEW_ROWS = 30
_CODE = re.compile(r"\D{0,12}\d+\s*")

_Row = dict[int, str]
"""The cells that hold something, by column."""


def lists_start(top: Top, are_known: bool) -> tuple[int, bool] | None:
    """The row where the lists start and whether it holds headings, or None for no lists."""
    start = next((at for at in range(len(top.rows)) if not top.is_title(at)), 0)
    rows = _rows(top.rows[start:])
    if len(rows) < 3:
        return None
    if len(rows[0]) > 1 and all(map(_NUMBERED.fullmatch, rows[0].values())):
        return (start, True) if _have_no_gaps(rows) else None
    are_lists = are_known or _are_lists(rows, top.recurs(start))
    if _heads_lists(rows) and (are_lists or _are_lists(rows[1:], first_recurs=False)):
        return start, True
    return (start, False) if are_lists else None


def first_rows(grid: Grid) -> list[list[str]]:
    rows = ([*map(tidy, grid.row(at))] for at in range(min(grid.height, _FEW_ROWS)))
    return [row for row in rows if any(row)]


def could_be_lists(grid: Grid) -> bool:
    """A few rows of words that stop where they like. Records that end in blanks do too."""
    cells = first_rows(grid) if grid.height <= _FEW_ROWS else []
    rows = _without_figures_beside(_rows(cells)) if cells else []
    words = all(type_of(name) is ColumnType.TEXT for row in rows for name in row.values())
    distinct = all(len(set(row.values())) == len(row) for row in rows)
    return words and distinct and len(set(map(len, rows))) > 1 and _have_no_gaps(rows)


def is_figure(cell: str) -> bool:
    """A price, a date, or a number such as `T104`."""
    return type_of(cell) not in (ColumnType.TEXT, None) or bool(_CODE.fullmatch(cell))


def end_in_figures(lists: list[list[str]]) -> bool:
    """Whether nearly all have a figure after their last item, wherever that falls."""
    items = [cell for each in lists for cell in each[:-1]]
    ends = sum(len(each) > 1 and is_figure(each[-1]) for each in lists)
    return ends >= 0.8 * len(lists) and 2 * sum(map(is_figure, items)) < len(items)


def _rows(cells: list[list[str]]) -> list[_Row]:
    return [{at: name_key(cell) for at, cell in enumerate(row) if cell} for row in cells]


def _heads_lists(rows: list[_Row]) -> bool:
    """As `sale,items` does, or `item,item,item`. Neither gives each column a name of its own."""
    names = set(rows[0].values())
    return len(names) < max(map(len, rows)) and all(says(name, _HEADING_WORDS) for name in names)


def _are_lists(rows: list[_Row], first_recurs: bool) -> bool:
    ragged = len(rows) - max(Counter(map(len, rows)).values()) >= len(rows) / 5
    rows = _without_figures_beside(rows) if ragged else rows
    cells = [cell for row in rows for cell in row.items()]
    places = Counter(name for _, name in set(cells))
    words = all(type_of(name) is ColumnType.TEXT for name in places)
    if not (words or (ragged and all(name.isalnum() or " " in name for name in places))):
        return False
    wandering = sum(places[name] > 1 for _, name in cells) / len(cells)
    if not _have_no_gaps(rows):
        distinct = sum(len(set(row.values())) for row in rows) > 0.95 * len(cells)
        return words and distinct and wandering > 0.5 and not _have_headings(rows)
    if first_recurs and words and ragged:
        return True
    all_alike = len(set(map(len, rows))) == 1
    return wandering > (0.6 if all_alike else 0.05) and not _have_headings(rows)


def _without_figures_beside(rows: list[_Row]) -> list[_Row]:
    """Each list may have its number, date or price."""
    beside = {
        at
        for at in rows[0]
        if all(type_of(row.get(at, "")) not in (ColumnType.TEXT, None) for row in rows)
    }
    rest = [{at: name for at, name in row.items() if at not in beside} for row in rows]
    if end_in_figures([list(row.values()) for row in rest]):
        rest = [
            {at: row[at] for at in row if at < max(row) or not is_figure(row[at])} for row in rest
        ]
    return rest if all(ColumnType.TEXT in map(type_of, row.values()) for row in rest) else rows


def _have_no_gaps(rows: list[_Row]) -> bool:
    used = sorted(set[int]().union(*rows))
    return all(max(row) == used[len(row) - 1] for row in rows)


def _have_headings(rows: list[_Row]) -> bool:
    """A wide row near the top, whose words come again only where the whole row does."""
    uses = Counter(name for row in rows for name in row.values())
    lengths = sorted(map(len, rows))
    return any(
        len(row) >= max(lengths[-1] - 1, lengths[len(rows) * 9 // 10])
        and all(uses[name] == rows.count(row) for name in list(row.values())[1:])
        and not all(map(str.isdigit, row.values()))
        for row in rows[: 1 if len(rows[0]) == lengths[-1] else 10]
    )
