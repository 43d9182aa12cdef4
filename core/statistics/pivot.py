"""Telling a pivot table of counts from records, and finding the names of its attributes."""

import re
from collections.abc import Callable
from itertools import takewhile

import numpy as np
import pandas as pd

from core.names import name_key
from core.statistics.statement import ROUNDING, Labels, is_total
from core.tables.column import says
from core.tables.sheet import Column, ColumnType, Sheet

_MOST_PLAIN_ROWS = 15
_CORNER = re.compile(r"(.+?)(?:\s*\\\s*| / | by | vs\.? | [x×] )(.+)")
_UNNAMED = re.compile(r"(row|column) labels|column [a-z]|count(a)? of .*")
_CASES = "id|names?|person|runner|athlete|player|student|date|year|month|week|quarter|country"
_SCALES = "rating|stars|satisfaction|grade|answer"
_MEASURES = (
    "age|price|cost|sales|revenue|profit|amount|qty|quantity|units|score|points|time|km|miles"
    "|distance|weight|height|size|rate|average|mean|population|people|count|number|n|year|stock"
    "|visits|spend|income|orders|customers|employees|hours|minutes|seconds|days|value|rank"
)


def sides_of(sheet: Sheet) -> tuple[list[Column], list[Column]]:
    """The columns that name the rows, and those that hold the figures."""
    columns = _without_notes(sheet)
    words = [each for each in columns if _holds_names(each)]
    labels = list(takewhile(_holds_names, columns))
    labels = labels or (words if words == columns[-1:] else list(sheet.columns[:1]))
    others = (each for each in columns if each not in labels)
    return labels, [each for each in others if _holds_numbers(each)]


def names_a_measure(column: Column, but: str = "") -> bool:
    """Whether its heading is that of an amount, such as `price`, and not of an answer."""
    return says(column.name, "|".join(set(_MEASURES.split("|")) - set(but.split("|"))))


def is_total_column(column: Column) -> bool:
    return is_total(column.name) or name_key(column.name) in ("row total", "sum")


def is_cross_tab(sheet: Sheet) -> bool:
    return _is_cross_tab(sheet, _is_plain_counts)


def could_be_cross_tab(sheet: Sheet) -> bool:
    """Small counts could be scores, and numbers down the side could number the cases."""
    return len(sheet) <= _MOST_PLAIN_ROWS and _is_cross_tab(sheet, _could_be_counts)


def _is_cross_tab(sheet: Sheet, are_counts: Callable[[list[Column], np.ndarray], bool]) -> bool:
    labels, figures = sides_of(sheet)
    columns = [each for each in figures if not is_total_column(each)]
    if len(columns) < 2 or len(sheet) < 2 or len(labels) > 3 or not sheet.frame.header:
        return False
    if any(each.unit.strip("%") for each in figures) and not _is_a_slip(labels[-1], figures):
        return False
    cells = np.column_stack([each.likely_numbers for each in columns])
    if (
        np.any(cells < 0)
        or pd.DataFrame([each.labels.codes for each in labels]).T.duplicated().any()
    ):
        return False
    if np.any(cells % 1 > 0):
        listed = cells[[not is_total(text) for text in labels[0].text]]
        sums = [np.nansum(listed, axis) for axis in (1, 0, None)]
        in_percent = any(np.all(np.abs(each - 100) <= 1) for each in sums[:2])
        return in_percent or any(np.all(np.abs(each - 1) <= ROUNDING) for each in sums)
    if not np.any(cells > 1):  # Ticks, as in a row for each sale and a column for each item.
        return False
    corner = name_key(labels[-1].name)
    if _CORNER.fullmatch(corner) or _UNNAMED.fullmatch(corner):
        return True
    if len(labels) + len(figures) < len(_without_notes(sheet)):
        return False
    if any(says(each.name, _CASES) or each.type is ColumnType.DATE for each in labels) or any(
        map(names_a_measure, columns)
    ):
        return False
    totals = (each.likely_numbers for each in figures if each not in columns)
    if any(np.array_equal(total, np.nansum(cells, 1)) for total in totals):
        return True
    has_blanks = any(each.not_known.any() for each in columns)
    return not has_blanks and are_counts(labels, cells)


def attribute_names(sheet: Sheet, labels: list[Column]) -> tuple[Labels, str]:
    """Those down the side, and the one across the top, which few tables name."""
    *outer, corner = (each.name for each in labels)
    across = across_name(sheet, labels[-1].position + 1)
    if both := _CORNER.fullmatch(corner):
        corner, across = both.groups()
    if _UNNAMED.fullmatch(name_key(corner)):
        corner = f"row of {sheet.table}"
    return (*outer, corner), across


def across_name(sheet: Sheet, position: int) -> str:
    """What the columns from this position on are values of, if the row above them says."""
    name = next(filter(None, sheet.frame.above[position:]), "")
    return name if name and not _UNNAMED.fullmatch(name_key(name)) else f"column of {sheet.table}"


def _without_notes(sheet: Sheet) -> list[Column]:
    return [each for each in sheet.columns if not each.is_remarks]


def _holds_names(column: Column) -> bool:
    return column.resembles is ColumnType.TEXT


def _holds_numbers(column: Column) -> bool:
    """In a table of two rows, one mistyped cell is half of its column."""
    is_spoilt = column.resembles is ColumnType.TEXT and len(column.unreadable) == 1
    return column.resembles is ColumnType.NUMBER or (is_spoilt and len(column.cells) == 2)


def _is_a_slip(corner: Column, figures: list[Column]) -> bool:
    """Whether a unit, such as `$`, is a mistake to point out, and not a sign of other records."""
    cells = (text for each in figures if each.unit.strip("%") for text in each.text)
    return "\\" in corner.name or sum(bool(re.search(r"[^\d\s.,]", text)) for text in cells) == 1


def _is_a_scale(column: Column) -> bool:
    """Each point once and in order, as a rating's 1 to 5."""
    return says(column.name, _SCALES) and set(np.diff(column.likely_numbers)) in ({1}, {-1})


def _could_be_counts(labels: list[Column], cells: np.ndarray) -> bool:
    """With no totals to go by: a few groups, and counts of about one size."""
    sums = np.nansum(cells, 0)
    is_few = len(labels) == 1 and len(cells) <= _MOST_PLAIN_ROWS
    return bool(is_few and sums.max() <= 50 * sums.min())


def _is_plain_counts(labels: list[Column], cells: np.ndarray) -> bool:
    are_named = labels[0].resembles is ColumnType.TEXT or _is_a_scale(labels[0])
    return bool(_could_be_counts(labels, cells) and are_named and np.nanmax(cells) > 5)
