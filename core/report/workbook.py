"""XLSX with real, formatted numbers: a sheet for each answer."""

import datetime
import io
import math
import re
from dataclasses import replace
from typing import Any

import xlsxwriter

from core.answer.model import Answer, AnswerTable
from core.errors import InputError
from core.names import unused_name
from core.numbers.style import NumberStyle, Unit
from core.report.legible import legible
from core.report.model import BASIS_TITLE, Part, Report, cite

_SECONDS_A_DAY = 86_400
_MOST_ROWS, _TALLEST_ROW, _LONGEST_UNIT = 1_048_576, 409, 100
_FIRST_WIDTH, _OTHER_WIDTH, _PROSE_COLUMNS = 36, 18, 5
_PROSE_CHARACTERS = 100


def as_xlsx(report: Report) -> bytes:
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        workbook.set_properties({"title": legible(report.title), "author": legible(report.author)})
        taken = ["History"]  # Excel keeps this name for itself.
        for part in report.parts:
            style = part.answer.style
            _AnswerSheet(workbook, _sheet_name(part.title, taken), style).write(part)
            for table in (each for each in part.answer.tables if each.is_the_file):
                _AnswerSheet(workbook, _sheet_name(table.title, taken), style).write_alone(table)
    return content.getvalue()


def _sheet_name(title: str, taken: list[str]) -> str:
    allowed = re.sub(r"[\[\]:*?/\\'\x00-\x1f]", " ", legible(title))[:27].strip()
    taken.append(unused_name(allowed or "Answer", taken))
    return taken[-1]


class _AnswerSheet:
    """Writes downwards. Text goes through `write_string` only, so it is never a formula."""

    def __init__(self, workbook: Any, name: str, style: NumberStyle) -> None:
        self._sheet = workbook.add_worksheet(name)
        self._style = style
        self._row = 0
        prose = {"text_wrap": True, "valign": "top"}
        header = {"bold": True, "bottom": 1, "bg_color": "#EEF2F6", "text_wrap": True}
        self._title = workbook.add_format({"bold": True, "font_size": 14, **prose})
        self._strong = workbook.add_format({"bold": True, **prose})
        self._plain = workbook.add_format(prose)
        self._left_header = workbook.add_format(header)
        self._right_header = workbook.add_format({**header, "align": "right"})
        self._formats = {
            unit: workbook.add_format({"num_format": pattern})
            for unit, pattern in _number_formats(style).items()
        }

    def write(self, part: Part) -> None:
        answer = part.answer
        self._sheet.hide_gridlines(2)
        self._sheet.fit_to_pages(1, 0)
        self._sheet.set_column(0, 0, _FIRST_WIDTH)
        self._sheet.set_column(1, 40, _OTHER_WIDTH)
        self._prose(part.title, self._title, line_height=22)
        self._prose(answer.headline, self._strong)
        for text in (answer.detail, part.news, part.note, *answer.notes):
            self._prose(text, self._plain)
        for section in answer.sections:
            self._row += 1
            self._prose(section.title, self._strong)
            self._prose(section.text, self._plain)
            for table in (each for each in section.tables if each.name and not each.is_the_file):
                self._table(table)
        self._basis(answer)

    def write_alone(self, table: AnswerTable) -> None:
        """With its headings in the first row, ready to sort, filter or load again."""
        self._sheet.set_column(0, len(table.titled), _OTHER_WIDTH)
        self._sheet.freeze_panes(1, 0)
        self._table(replace(table, title=""))

    def _basis(self, answer: Answer) -> None:
        basis = answer.basis
        sources = [f"{source.table}: {cite(source, self._style)}" for source in basis.sources]
        items = [*sources, *basis.assumptions, *basis.figures, *basis.arithmetic, basis.method]
        if any(items):
            self._row += 1
            self._prose(BASIS_TITLE, self._strong)
        for item in items:
            if isinstance(item, str):
                self._prose(item, self._plain)
            else:
                self._table(item)

    def _prose(self, text: str, look: Any, line_height: int = 16) -> None:
        if text:
            self._sheet.merge_range(self._row, 0, self._row, _PROSE_COLUMNS - 1, "", look)
            self._sheet.write_string(self._row, 0, legible(text), look)
            lines = sum(1 + len(line) // _PROSE_CHARACTERS for line in text.splitlines())
            self._sheet.set_row(self._row, min(line_height * lines, _TALLEST_ROW))
            self._row += 1

    def _table(self, table: AnswerTable) -> None:
        if self._row + len(table.rows) + 100 > _MOST_ROWS:
            raise InputError("This has more rows than an Excel sheet holds. Export it as CSV.")
        self._prose(table.title, self._strong)
        for column, (at, heading) in enumerate(table.titled):
            look = self._left_header if heading.unit is Unit.TEXT else self._right_header
            self._sheet.write_string(self._row, column, legible(heading.title), look)
            for line, row in enumerate(table.rows, self._row + 1):
                self._cell(line, column, row[at], heading.unit)
        self._row += len(table.rows) + 2

    def _cell(self, row: int, column: int, value: object, unit: Unit) -> None:
        if isinstance(value, datetime.date):
            self._sheet.write_datetime(row, column, value, self._formats[Unit.DATE])
        elif isinstance(value, int | float) and not isinstance(value, bool):
            if math.isfinite(value):
                number = value / _SECONDS_A_DAY if unit is Unit.DURATION else value
                self._sheet.write_number(row, column, number, self._formats.get(unit))
        elif text := self._style.show(value, Unit.TEXT):
            self._sheet.write_string(row, column, legible(text))


def _number_formats(style: NumberStyle) -> dict[Unit, str]:
    symbol = legible(style.currency)[:_LONGEST_UNIT].replace('"', "")
    money = f'"{symbol}"#,##0.00' if style.currency_first else f'#,##0.00 "{symbol}"'
    return {
        Unit.COUNT: "#,##0",
        Unit.CHANCE: "[=0]0%;[<0.001]0.0000%;0.0%",
        Unit.MONEY: money,
        Unit.DURATION: "[h]:mm:ss",
        Unit.DATE: "yyyy-mm-dd",
    }
