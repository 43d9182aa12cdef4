"""All that was skipped or taken for granted in reading a table, in plain words."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from core.names import clipped, counted, quoted, some_of
from core.tables.column import tidy
from core.tables.grid import Grid, Positions
from core.tables.sheet import Column, ColumnType, Sheet
from core.tables.table import ReadAs, Table

IF_SPACED = (
    "If a row has several items with only spaces between them, change the separator: on the "
    "table's page, open “How the rows are read” and choose “Spaces”."
)

_LONGEST_QUOTE = 50


def notes_on(table: Table, sheet: Sheet) -> list[str]:
    on_cells = (note for column in sheet.columns for note in _on_cells(column))
    return [*on_rows(table, sheet), *on_cells, *_on_marks(sheet), *_on_spaces(sheet)]


def on_stray_cells(columns: Iterable[Column]) -> Iterator[str]:
    """For a tool that counts a cell such as `about 12`, among figures, as an answer of its own."""
    for column in columns:
        if column.has_strays:
            yield (
                f"{quoted(column.name)} holds figures, except for {_unreadable(column)}. "
                "Such a cell counts as an answer of its own. If it is not one, correct or clear it."
            )


def skipped_rows(sheet: Sheet) -> dict[str, Positions]:
    """By what they were taken for. Blank rows are not worth a mention."""
    totals = np.setdiff1d(sheet.frame.totals, sheet.grid_rows)
    return sheet.frame.skipped | ({"of totals": totals} if len(totals) else {})


def on_rows(table: Table, sheet: Sheet) -> Iterator[str]:
    if others := [quoted(name) for name in table.sheets if name != table.reading.sheet]:
        yield f"Read the sheet {quoted(table.reading.sheet)}, and not {some_of(others)}."
    for what, rows in skipped_rows(sheet).items():
        where = some_of([str(row + 1) for row in rows.tolist()])
        yield (
            f"Skipped {len(rows):,} {counted(len(rows), 'row')} {what} "
            f"({counted(len(rows), 'row')} {where}): {_start_of(table.grid, rows[0])}."
        )
    header = sheet.frame.header
    if len(header) > 1:
        yield f"Read rows {header[0] + 1} and {header[1] + 1} together as the headings."
    if len(sheet) and not header and not sheet.frame.is_lists:
        yield "Found no headings, so the first row is read as data."
    if sheet.filled_down:
        yield f"Read blanks in {some_of([*map(quoted, sheet.filled_down)])} as the label above."
    for name in sheet.ticked:
        yield f"Split {quoted(name)} into a yes-or-no column for each option."


def _on_cells(column: Column) -> Iterator[str]:
    name = quoted(column.name)
    if column.resembles is ColumnType.TEXT or column.doubt:
        return
    if len(column.unreadable):
        cells = _unreadable(column)
        if column.type is ColumnType.TEXT:
            yield f"Read {name} as text, because of {cells}."
        else:
            yield f"In {name}, left blank what could not be read: {cells}."
    if column.type is ColumnType.NUMBER:
        yield from _on_numbers(column)


def _unreadable(column: Column) -> str:
    row, more = column.unreadable[0], len(column.unreadable) - 1
    cell = f"{_short(column.cells[row])} in row {column.grid_rows[row] + 1}"
    return f"{cell} and {more:,} more" if more else cell


def _on_marks(sheet: Sheet) -> Iterator[str]:
    found = {
        quoted(column.name): {quoted(tidy(each)) for each in column.cells.spellings[marked]}
        for column in sheet.columns
        if (marked := column.blank & column.cells.written).any()
    }
    if found:
        marks = sorted(set[str]().union(*found.values()))
        yield f"Read {some_of(marks)} as not known, in {some_of(list(found))}."


def _on_spaces(sheet: Sheet) -> Iterator[str]:
    """One column of phrases made of the same few words may be lists of items."""
    if len(sheet.columns) == 1 and sheet.columns[0].resembles is ColumnType.TEXT:
        words = " ".join(sheet.columns[0].cells.spellings[:200]).split()
        if len(words) >= 1.5 * len(set(words)) > 0:
            yield f"Read each row as one name. {IF_SPACED}"


def _on_numbers(column: Column) -> Iterator[str]:
    some = list(zip(column.cells.spellings[:5000], column.values.tolist(), strict=False))
    bounds = [(text, value) for text, value in some if re.match(r"\s*[<>≤≥]", text) and value > 0]
    mark = "," if column.way is ReadAs.DECIMAL_POINT else "."
    grouped = [(text, value) for text, value in some if mark in text and abs(value) >= 1000]
    for text, value in [*bounds[:1], *(grouped[:1] if column.inferred else [])]:
        spelled = f"{100 * value:.15g}%" if "%" in text else f"{value:.15g}"
        yield f"Read {_short(text)} in {quoted(column.name)} as {spelled}."


def _start_of(grid: Grid, row: int) -> str:
    return _short(" ".join(grid.row(row)))


def _short(text: str) -> str:
    text = tidy(text)
    return quoted(clipped(text, _LONGEST_QUOTE))
