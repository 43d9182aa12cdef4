"""Where the user settles doubts, and corrects how a file and its columns are read."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.names import name_key, quoted
from core.numbers.style import NumberStyle, Unit
from core.statistics.summary import Summary
from core.tables.delimited import SEPARATORS
from core.tables.sheet import Sheet
from core.tables.table import ReadAs, Reading, Table
from widgets.forms.controls import Choice, Tick
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField
from widgets.parts import button, clear, column, framed, label

_UNAIDED = "Work it out for me"
_WAYS = {
    None: _UNAIDED,
    ReadAs.TEXT: "Text, just as written",
    ReadAs.NUMBER: "Numbers",
    ReadAs.DECIMAL_POINT: "Numbers like 1,234.50",
    ReadAs.DECIMAL_COMMA: "Numbers like 1.234,50",
    ReadAs.DATE: "Dates",
    ReadAs.DAY_FIRST: "Dates like 31/12/2025",
    ReadAs.MONTH_FIRST: "Dates like 12/31/2025",
    ReadAs.MINUTES_SECONDS: "Minutes and seconds",
    ReadAs.HOURS_MINUTES: "Hours and minutes",
    ReadAs.TICK_ALL: "Several ticked answers in a cell",
}
_ENCODINGS = {
    "": _UNAIDED,
    "utf_8": "Unicode (UTF-8)",
    "utf_16": "Unicode (UTF-16)",
    "cp1252": "Western European, from Windows",
    "mac_roman": "Western European, from a Mac",
    "cp850": "Western European, from MS-DOS",
    "cp1250": "Central European",
    "cp1257": "Baltic",
    "cp1251": "Cyrillic",
    "cp1253": "Greek",
    "cp1254": "Turkish",
    "cp1255": "Hebrew",
    "cp1256": "Arabic",
    "cp874": "Thai",
    "cp1258": "Vietnamese",
    "cp932": "Japanese",
    "gb18030": "Chinese, simplified",
    "cp950": "Chinese, traditional",
    "cp949": "Korean",
}
_SEPARATORS = (
    {"": _UNAIDED}
    | {name: f"{name.capitalize()}s" for name in SEPARATORS}
    | {"none": "Nothing: it is one column"}
)
_DOUBTS_SHOWN = 3

_Change = Callable[[Reading], Reading]


class Doubts(QWidget):
    """Asks about the table, or each column, that can be read two ways, showing both."""

    corrected = Signal(object, str)

    def __init__(self) -> None:
        super().__init__()
        self.reading = Reading()
        self._questions = column()
        self.setLayout(self._questions)
        self.hide()

    def show_summary(self, summary: Summary) -> None:
        clear(self._questions)
        if whole := summary.doubt:
            kinds = {words: partial(replace, kind=kind) for kind, words in whole.readings}
            self._ask(whole.question, kinds, "change how a table is read")
        doubts = [(each.name, each.doubt) for each in summary.sheet.columns if each.doubt]
        for name, doubt in doubts[:_DOUBTS_SHOWN]:
            ways = {words: partial(_with_way, name=name, way=way) for way, words in doubt.readings}
            question = f"In {quoted(name)}, what does {quoted(doubt.cell)} mean?"
            self._ask(question, ways, "choose how a column is read")
        self.setVisible(bool(whole or doubts))

    def _ask(self, question: str, answers: Mapping[str, _Change], what: str) -> None:
        buttons = (button(words, partial(self._settle, answers[words], what)) for words in answers)
        box = column(label(question, "strong"), *buttons, spacing=6, margins=(12, 10))
        self._questions.addWidget(frame := framed(box, "notice"))
        frame.show()

    def _settle(self, change: _Change, what: str) -> None:
        self.corrected.emit(change(self.reading), what)


class ColumnChoices(QWidget):
    """For one column at a time, which follows the cell that the user is in."""

    corrected = Signal(object, str)

    def __init__(self) -> None:
        super().__init__()
        self.reading = Reading()
        self._sheet: Sheet | None = None
        self.which, self.way = Choice(), Choice(_WAYS.items())
        self.fill = Tick("A blank means the same as above")
        self.which.changed.connect(self.show_column)
        self.way.changed.connect(self._correct_way)
        self.fill.changed.connect(self._correct_fill)
        self.setLayout(column(Field("Column", self.which), Field("Holds", self.way), self.fill))

    def show_sheet(self, sheet: Sheet) -> None:
        self._sheet = sheet
        names = sheet.frame.names
        self.which.offer(names.items())
        self.show_column(self.which.value if self.which.value in names else min(names, default=0))

    def show_column(self, position: int) -> None:
        if self._sheet and (name := self._sheet.frame.names.get(position)):
            self.which.show_value(position)
            told = {name_key(each): way for each, way in self.reading.columns}
            self.way.show_value(told.get(name_key(name)))
            self.fill.show_value(name in self._sheet.filled_down)

    def _correct_way(self, way: ReadAs | None) -> None:
        reading = _with_way(self.reading, self.which.currentText(), way)
        self.corrected.emit(reading, "choose how a column is read")

    def _correct_fill(self, fills: bool) -> None:
        told = dict(self.reading.filled_down) | {self.which.currentText(): fills}
        reading = replace(self.reading, filled_down=tuple(told.items()))
        self.corrected.emit(reading, "choose what blanks mean")


class FileChoices(QWidget):
    corrected = Signal(object, str)
    reread = Signal(object)
    """With a reading that takes the file itself."""

    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self._reading = Reading()
        self.header_row = NumberField(style, Unit.COUNT, True, _UNAIDED)
        self.header_rows = Choice({None: _UNAIDED, 1: "One row", 2: "Two rows"}.items())
        self.keep = Tick("Keep totals and footnotes as data")
        self.separator, self.encoding = Choice(_SEPARATORS.items()), Choice(_ENCODINGS.items())
        self.header_row.changed.connect(
            lambda row: self._correct("header_row", None if row is None else int(row))
        )
        self.header_rows.changed.connect(partial(self._correct, "header_rows"))
        self.keep.changed.connect(partial(self._correct, "keep_every_row"))
        self.separator.changed.connect(partial(self._reread, "separator"))
        self.encoding.changed.connect(partial(self._reread, "encoding"))
        self._of_text = [
            Field("Cells are parted by", self.separator),
            Field("Alphabet", self.encoding, "Change this if letters look wrong."),
        ]
        self.setLayout(
            column(
                Field("Headings are in row", self.header_row, "Type 0 if there are none."),
                Field("Headings take", self.header_rows),
                self.keep,
                *self._of_text,
            )
        )

    def show_table(self, table: Table) -> None:
        self._reading = reading = table.reading
        self.header_row.show_value(reading.header_row)
        self.header_rows.show_value(reading.header_rows)
        self.keep.show_value(reading.keep_every_row)
        self.separator.show_value(reading.separator)
        self.encoding.show_value(reading.encoding)
        for field in self._of_text:
            field.setVisible(bool(table.origin) and not table.sheets)

    def _correct(self, name: str, value: Any) -> None:
        self.corrected.emit(replace(self._reading, **{name: value}), "change how a table is read")

    def _reread(self, name: str, value: Any) -> None:
        self.reread.emit(replace(self._reading, **{name: value}))


def _with_way(reading: Reading, name: str, way: ReadAs | None) -> Reading:
    others = [each for each in reading.columns if name_key(each[0]) != name_key(name)]
    return replace(reading, columns=tuple([*others, (name, way)] if way else others))
