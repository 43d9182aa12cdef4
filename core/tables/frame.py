"""Where the table lies in its grid: its headings, its rows of data, and what is neither."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from core.names import name_key, unused_name
from core.tables.column import tidy
from core.tables.grid import Flags, Grid, Positions, Strip, column_letters
from core.tables.lists import lists_start
from core.tables.table import Kind, Reading
from core.tables.top import Top, is_placeholder, type_of
from core.tables.values import ColumnType, values_of

_MOST_FOOTNOTES = 30
_MOST_SUMMED = 20_000
_TOTAL = re.compile(r"((grand|sub)[ -]?)?totals?( \(.*\))?:?|totale?s?|summe|gesamt|totaal")
_LAST_TOTAL = re.compile(r"all|overall|sum:?|average:?|mean|total .*|.* total")
_FOOTNOTE = re.compile(
    r"[*†‡©¹²³].*|```|(sources?|notes?|base|n) ?[:=].*|(generated|exported|printed|page|end of) .*"
)


@dataclass(frozen=True)
class Frame:
    """Rows are positions in the grid."""

    names: dict[int, str]
    """By column. One with no heading and no cells is absent."""
    questions: dict[int, str]
    """For columns that are the options of one question."""
    header: tuple[int, ...]
    rows: Positions
    totals: Positions
    """Among `rows`."""
    skipped: dict[str, Positions]
    """By what they were taken for."""
    is_lists: bool = False
    above: tuple[str, ...] = ()
    """The cells just over the headings."""


def frame_of(grid: Grid, reading: Reading) -> Frame:
    counts = np.zeros(grid.height, np.int16)
    for strip in grid.strips:
        counts += strip.filled()
    rows = np.flatnonzero(counts)
    if not len(rows):
        return Frame({}, {}, (), rows, rows, {})
    top = Top(grid, rows)
    told_lists = reading.kind is Kind.LISTS
    lists = lists_start(top, told_lists) if told_lists or not reading.kind else None
    is_lists = told_lists or bool(lists and not reading.header_row)
    if reading.header_row is None:
        start, headed = lists or ((0, False) if is_lists else top.header())
    else:
        start = min(int(np.searchsorted(rows, reading.header_row - 1)), len(rows) - 1)
        headed = reading.header_row > 0
    depth = int(headed)
    if headed and not is_lists:
        depth = reading.header_rows or 1 + top.has_second_header(start)
    header, body = tuple(rows[start : start + depth].tolist()), rows[start + depth :]
    skipped = {"above the headings" if headed else "above the table": rows[:start]}
    totals = body[:0]
    if is_lists and len(body) and grid.cell(body[-1], 0) == "```":
        skipped["of notes below the table"], body = body[-1:], body[:-1]
    if len(body) and not reading.keep_every_row and not is_lists:
        repeats = _repeats(grid, header, body)
        skipped["repeating the headings"], body = body[repeats], body[~repeats]
        end = _end(grid, body, counts)
        skipped["of notes below the table"], body = body[end:], body[:end]
        totals = _totals(grid, body, counts)
    over = top.rows[start - 1] if 0 < start <= len(top.rows) and depth == 1 else []
    names, questions = _names(grid, header, body, over, is_lists)
    skipped = {what: lines for what, lines in skipped.items() if len(lines)}
    return Frame(names, questions, header, body, totals, skipped, is_lists, tuple(over))


def _names(
    grid: Grid, header: tuple[int, ...], body: Positions, over: list[str], is_lists: bool
) -> tuple[dict[int, str], dict[int, str]]:
    blank = [""] * grid.width
    upper, lower = [*([tidy(cell) for cell in grid.row(row)] for row in header), blank, blank][:2]
    repeated = any(count > 1 for count in Counter(filter(None, upper)).values())
    if repeated and sum(map(bool, over)) > 1:  # Only the row above tells these columns apart.
        upper, lower = over, upper
    names: dict[int, str] = {}
    questions: dict[int, str] = {}
    taken: set[str] = set()
    question = ""
    for at, strip in enumerate(grid.strips):
        question = upper[at] or (question if lower[at] else "")
        spreads = not upper[at] or (at + 1 < grid.width and lower[at + 1] and not upper[at + 1])
        if not lower[at] or is_placeholder(lower[at]):
            name = question
        elif spreads and question:
            name, questions[at] = f"{question}: {lower[at]}", question
        else:
            name = f"{question} ({lower[at].strip('()[]')})" if question else lower[at]
        if name or strip.filled()[body].any():
            name = name or (f"Item {at + 1}" if is_lists else f"Column {column_letters(at)}")
            names[at] = unused_name(name, names.values()) if name_key(name) in taken else name
            taken.add(name_key(names[at]))
    return names, questions


def _repeats(grid: Grid, header: tuple[int, ...], body: Positions) -> Flags:
    """Headings come again on each page of a printout, and where exports were joined."""
    found = np.zeros(grid.height, bool)
    for row in header if grid.width > 1 else ():
        same = body
        for strip in grid.strips:
            same = same[strip.codes[same] == strip.codes[row]]
        found[same] = True
    return found[body]


def _end(grid: Grid, body: Positions, counts: np.ndarray) -> int:
    """How many rows come before the footnotes. A person who answered nothing is no footnote."""
    end = len(body)
    usual = float(np.median(counts[body[:1000]])) if end else 0
    for at in range(len(body) - 1, max(len(body) - _MOST_FOOTNOTES, 0), -1):
        if counts[body[at]] > (2 if usual > 3 else 1):
            break
        column, cell = _first_cell(grid, body[at])
        if _TOTAL.fullmatch(cell):
            break
        above = [tidy(grid.cell(row, column)) for row in body[max(at - 40, 0) : at]]
        figures = sum(type_of(each) not in (ColumnType.TEXT, None) for each in above)
        lone = counts[body[at]] == 1 and usual > 1 and type_of(cell) is ColumnType.TEXT
        sentence = len(cell.split()) > 3 and len(cell) > 2 * np.median([*map(len, above)])
        apart = body[at] > body[at - 1] + 1 and at > 1 and body[at - 1] == body[at - 2] + 1
        after_total = _TOTAL.fullmatch(_first_cell(grid, body[at - 1])[1])
        if _FOOTNOTE.fullmatch(cell) or (
            lone and (sentence or apart or after_total or figures > len(above) / 2)
        ):
            end = at
    return end


def _totals(grid: Grid, body: Positions, counts: np.ndarray) -> Positions:
    """Rows that begin with a word for a total and hold nothing else but figures."""
    if len(body) < 2 or counts[body].max() < 2:
        return body[:0]
    candidates = set(body[-3:].tolist())
    for strip in grid.strips[:3]:
        if "total" in "".join(strip.spellings.tolist()).lower():
            marked = np.array(["total" in each.lower() for each in strip.spellings])
            candidates.update(body[marked[strip.codes[body]]][:5000].tolist())
    found: list[int] = []
    for row in sorted(candidates - {int(body[0])}, reverse=True):
        is_last, above = row == body[-1 - len(found)], body[: np.searchsorted(body, row)]
        if _is_total(grid, row, int(above[-1]), is_last) or (
            is_last and _sums_up(grid, row, above)
        ):
            found.append(row)
    return np.array(found[::-1], np.intp)


def _is_total(grid: Grid, row: int, above: int, is_last: bool) -> bool:
    column, word = _first_cell(grid, row)
    rest = [name_key(cell) for cell in grid.row(row)[column + 1 :]]
    if any(type_of(each) is ColumnType.TEXT and not _TOTAL.fullmatch(each) for each in rest):
        return False
    pairs = zip(grid.row(row), grid.row(above), strict=True)
    sparse = any(tidy(over) and not tidy(cell) for cell, over in pairs)
    if _TOTAL.fullmatch(word):
        return bool(is_last or sparse or word.startswith(("sub", "grand")))
    among_figures = type_of(grid.cell(above, column)) not in (ColumnType.TEXT, None)
    plain = is_last and word in ("all", "overall")
    return bool(_LAST_TOTAL.fullmatch(word) and (sparse or among_figures or plain))


def _sums_up(grid: Grid, row: int, above: Positions) -> bool:
    """A row with no name, or one such as `Average`, whose figures are their columns' own."""
    name = name_key(grid.cell(row, next(at for at, cell in enumerate(grid.row(above[0])) if cell)))
    if type_of(name) is ColumnType.NUMBER and len(above) > 4:
        name = ""
    if len(above) > _MOST_SUMMED or not (_LAST_TOTAL.fullmatch(name) if name else len(above) > 2):
        return False
    cells = enumerate(grid.row(row))
    strips = [grid.strips[at] for at, cell in cells if type_of(cell) and name_key(cell) != name]
    return bool(strips) and all(
        _ends_in_sum(each.take(np.append(above, row)), name) for each in strips
    )


def _ends_in_sum(cells: Strip, name: str) -> bool:
    summary = np.nanmean if name.startswith(("average", "mean")) else np.nansum
    readings = (each[cells.codes] for each in values_of(cells).read.values())
    return any(
        np.count_nonzero(each[:-1] > 0) > 1 and np.isclose(each[-1], summary(each[:-1]), rtol=0.002)
        for each in readings
    )


def _first_cell(grid: Grid, row: int) -> tuple[int, str]:
    cells = ((at, name_key(cell)) for at, cell in enumerate(grid.row(row)) if tidy(cell))
    return next(cells, (0, ""))
