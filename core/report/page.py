"""The report as HTML. The same markup, within what Qt's text engine knows, makes the PDF."""

import datetime
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from html import escape

from core.answer.charts import Chart
from core.answer.estimate import Source
from core.answer.model import AnswerTable, Basis, Section, TableLook
from core.answer.sentences import lead_and_rest
from core.bundle import RESOURCES
from core.names import clipped, listed
from core.numbers.style import NumberStyle, Unit, unbroken
from core.report.legible import legible
from core.report.model import BASIS_TITLE, Part, Report, cite
from core.report.short import shortened

DrawChart = Callable[[Chart, NumberStyle], str]
"""Gives the markup that shows a chart. Painting needs Qt, so the caller supplies it."""

_ROWS_SHOWN, _LONG_TABLE, _ASIDE_ROWS_SHOWN = 200, 50, 15
_LONGEST_CELL = 500
"""A row or a heading must fit on a page. Spreadsheets and JSON hold the whole text."""
_FEW_COLUMNS, _FEW_LETTERS = 3, 48
_FEW_PARTS = 2
"""A summary of so few would only repeat the headline just below it."""
_LONG_WORD = re.compile(r"\S{500}(?=\S)")
"""Qt takes a time that grows with the square of a word's length to wrap it."""


def as_html(report: Report, draw: DrawChart) -> str:
    """One file that needs no other, and may run and fetch nothing."""
    return legible(
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        '<meta http-equiv="Content-Security-Policy" '
        "content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">"
        f"<title>{escape(report.title)}</title>"
        f"<style>{(RESOURCES / 'report.css').read_text(encoding='utf-8')}</style></head>"
        f"<body>\n{''.join(_body(report, draw))}</body></html>\n"
    )


def _body(report: Report, draw: DrawChart) -> Iterator[str]:
    """Advice first, then each answer's charts and tables, then what it all rests on."""
    if report.is_short:
        parts = (replace(part, answer=shortened(part.answer)) for part in report.parts)
        report = replace(report, parts=tuple(parts))
    style = report.parts[0].answer.style if report.parts else NumberStyle()
    today = style.show(datetime.date.today(), Unit.DATE)
    yield _tag("h1", report.title)
    yield _tag("p", " · ".join(filter(None, [report.author, today])), "quiet")
    yield _tag("p", report.introduction)
    several = len(report.parts) > 1
    # A decision that a second question feeds is the summary of both.
    has_summary = len(report.parts) > (
        _FEW_PARTS if any(part.answer.linked for part in report.parts) else 1
    )
    if has_summary:
        yield _tag("h2", "In short")
        for part in report.parts:
            yield _tag("h4", part.title) + _tag("p", part.answer.headline, "summary")
            if part.changes:
                yield _tag("p", part.changes.summary, "note")
    for at, part in enumerate(_without_repeats(report.parts)):
        if at or has_summary or part.title != report.title:
            yield _tag("h2", part.title)
        yield from _answer(part, draw)
    grounded = [part for part in report.parts if part.answer.basis != Basis()]
    if grounded:
        yield _tag("h2", BASIS_TITLE)
    cited: set[Source] = set()
    for part in grounded:
        if several:
            yield _tag("h3", part.title)
        yield from _basis(part.answer.basis, cited, part.answer.style)
        cited.update(part.answer.basis.sources)


def _without_repeats(parts: tuple[Part, ...]) -> Iterator[Part]:
    """Two questions on one table can have whole sections in common."""
    printed: list[Section] = []
    for part in parts:
        fresh = tuple(s for s in part.answer.sections if not (s.tables and s in printed))
        printed += fresh
        yield replace(part, answer=replace(part.answer, sections=fresh))


def _answer(part: Part, draw: DrawChart) -> Iterator[str]:
    answer = part.answer
    lead, rest = lead_and_rest(answer.headline)
    yield _tag("p", lead, "headline") + _tag("p", rest, "rider")
    yield from (_tag("p", each) for each in answer.detail.splitlines())
    yield _tag("p", part.note, "own")
    for note in answer.facts:  # After a chart, they could be left on the next page.
        yield _tag("p", f"Note: {note}", "note")
    if changes := part.changes:
        yield _tag("p", changes.verdict, "news")
        if grid := changes.grid:
            yield _grid(grid, ["left"] * len(grid[0]))
        yield from (_tag("p", each) for each in changes.remarks)
    for section in answer.sections:
        yield from _section(section, answer.style, draw)


def _section(section: Section, style: NumberStyle, draw: DrawChart) -> Iterator[str]:
    if not (section.text or section.shown):
        return
    title = _tag("h3", section.title)
    if section.new_page:
        title = title.replace("<h3>", '<h3 style="page-break-before: always">')
    yield title + _tag("p", section.text)
    for each in section.shown:
        if isinstance(each, AnswerTable):
            is_an_aside = section.folded and len(each.rows) > _LONG_TABLE
            yield _table(each, style, _ASIDE_ROWS_SHOWN if is_an_aside else _ROWS_SHOWN)
        else:
            yield _tag("h4", each.title) + draw(each, style)


def _basis(basis: Basis, cited: set[Source], style: NumberStyle) -> Iterator[str]:
    again = listed(source.table for source in basis.sources if source in cited)
    if lines := [f"{s.table}: {cite(s, style)}" for s in basis.sources if s not in cited]:
        yield _tag("h4", "Sources") + _list([*lines, f"{again}: see above."] if again else lines)
    elif again:
        yield _tag("p", f"Sources: see {again} above.")
    if basis.assumptions:
        yield _tag("h4", "Assumptions") + _list(list(basis.assumptions))
    yield from (_table(table, style) for table in basis.figures)
    if basis.arithmetic:
        yield _tag("h4", "The arithmetic")
    for step in basis.arithmetic:
        yield _tag("p", step) if isinstance(step, str) else _table(step, style)
    if basis.method:
        yield _tag("p", f"Method: {basis.method}", "quiet")


def _table(table: AnswerTable, style: NumberStyle, most: int = _ROWS_SHOWN) -> str:
    columns = table.titled
    spellings = {at: table.spelling(at, style) for at, _ in columns}

    def cell(row: int, at: int) -> str:
        text = escape(clipped(spellings[at](table.rows[row][at]), _LONGEST_CELL))
        return f"<b>{text}</b>" if table.is_bold(row, at) else text

    rows = [
        [escape(clipped(heading.title, _LONGEST_CELL)) for _, heading in columns],
        *([cell(row, at) for at in spellings] for row in range(min(len(table.rows), most))),
    ]
    sides = ["left" if heading.unit is Unit.TEXT else "right" for _, heading in columns]
    grid = _grid(
        rows, ["center"] * len(sides) if table.look is TableLook.CUT_OUT else sides, table.look
    )
    left = len(table.rows) - most
    more = f"{style.fixed(left)} more rows are in the Excel and CSV exports." if left > 0 else ""
    return _tag("h4", table.title) + grid + _tag("p", more, "quiet")


def _grid(
    rows: Sequence[Sequence[str]], sides: list[str], look: TableLook = TableLook.PLAIN
) -> str:
    """The cells are markup already, and the first row holds the headings."""

    def line(tag: str, cells: Sequence[str]) -> str:
        pairs = zip(cells, sides, strict=True)
        tagged = (f'<{tag} align="{side}">{cell}</{tag}>' for cell, side in pairs)
        return f"<tr>{''.join(tagged)}</tr>\n"

    head, body = line("th", rows[0]), "".join(line("td", row) for row in rows[1:])
    return (
        f'<table class="{look}" width="{_width(rows, look)}%" cellspacing="0">'
        f"<thead>{head}</thead><tbody>{body}</tbody></table>\n"
    )


def _width(rows: Sequence[Sequence[str]], look: TableLook) -> int:
    """A few short columns would stand too far apart, across a whole page, for the eye to follow."""
    letters = sum(max(map(len, column)) for column in zip(*rows, strict=True))
    is_slight = len(rows[0]) <= _FEW_COLUMNS and letters <= _FEW_LETTERS
    if look is TableLook.LARGE:
        return min(100, 25 * len(rows[0]))
    return 60 if is_slight and look is TableLook.PLAIN else 100


def _list(items: list[str]) -> str:
    return f"<ul>{''.join(_tag('li', item) for item in items)}</ul>\n"


def _tag(name: str, text: str, css_class: str = "") -> str:
    if not text:
        return ""
    attribute = f' class="{css_class}"' if css_class else ""
    text = _LONG_WORD.sub(
        "\\g<0>\N{ZERO WIDTH SPACE}", clipped(text, _LONGEST_CELL) if name.startswith("h") else text
    )
    lines = "<br>".join(escape(unbroken(text)).splitlines())
    return f"<{name}{attribute}>{lines}</{name}>\n"
