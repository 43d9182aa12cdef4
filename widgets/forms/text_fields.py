"""Controls that are typed into, and read text as people write it."""

import datetime
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from core.errors import InputError
from core.numbers.style import NumberStyle, Unit
from core.numbers.times import read_date, read_duration
from core.numbers.typed import is_bare, read_chance, read_number

_PROSE_FRAME = 16


class TextField(QLineEdit):
    """Every keystroke is an edit, so nothing typed can be missing from a save."""

    changed = Signal(object)
    troubled = Signal(str)
    """Why what was typed cannot be used, or empty once it can."""

    def __init__(self, placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder)
        self._value: Any = None
        self._before_typing: Any = None
        self.fills_itself = False
        """A click then selects it all, as the user has come to type over a figure not theirs."""
        self.textEdited.connect(lambda: self._take(finished=False))
        self.editingFinished.connect(lambda: self._take(finished=True))

    def read(self, text: str) -> Any:
        """The value that the text stands for. Raises `InputError` if there is none."""
        return text

    def write(self, value: Any) -> str:
        return str(value)

    def show_value(self, value: Any) -> None:
        if value != self._value:
            self._value = self._before_typing = value
            self.setText(self.write(value))
            self.setCursorPosition(0)
            self.troubled.emit("")

    def event(self, event: QEvent) -> bool:
        return not claims_undo(event) and super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if self.fills_itself and event.reason() is Qt.FocusReason.MouseFocusReason:
            QTimer.singleShot(0, self, self.selectAll)  # After the press has placed the cursor.

    def _take(self, finished: bool) -> None:
        if not self.isModified():
            return
        try:
            value = self.read(self.text())
        except InputError as error:
            if not finished:  # Half a number is not yet a mistake.
                return
            value = self._before_typing  # "1.4" must not leave its "1" behind.
            kept = "" if value is None else self.write(value)
            self.troubled.emit(f"{error} Until then, it stays at {kept}." if kept else str(error))
        else:
            self.troubled.emit("")
        if finished:
            self._before_typing = value
        if value != self._value:
            self._value = value
            self.changed.emit(value)


class NumberField(TextField):
    """Takes numbers as people type them. Where it is optional, blank is None."""

    def __init__(
        self,
        style: Callable[[], NumberStyle],
        unit: Unit = Unit.NUMBER,
        optional: bool = False,
        placeholder: str = "",
    ) -> None:
        super().__init__(placeholder)
        self._style = style
        self._unit = unit
        self._optional = optional
        self.editingFinished.connect(self._show_percentage)

    def read(self, text: str) -> float | None:
        if not text.strip():
            if self._optional:
                return None
            raise InputError("Type a number here.")
        if self._unit is Unit.CHANCE and text.strip() == "1":
            raise InputError("Type 1% or 100%.")
        value = (read_chance if self._unit is Unit.CHANCE else read_number)(text, self._style())
        if self._unit is Unit.COUNT and (value < 0 or value % 1):
            raise InputError("Type a whole number, such as 400.")
        return value

    def write(self, value: float | None) -> str:
        return "" if value is None else self._style().typed(value, self._unit)

    def _show_percentage(self) -> None:
        """So that 0.6 is seen to be 60%."""
        with suppress(InputError):
            if self._unit is Unit.CHANCE and self.isModified() and is_bare(self.text()):
                self.setText(self.write(self.read(self.text())))


class DurationField(TextField):
    """A length of time in seconds, or None while blank."""

    def __init__(self, placeholder: str = "h:mm:ss") -> None:
        super().__init__(placeholder)
        self.usual: float | None = None
        """Roughly how many seconds to expect, which settles whether 3:40 is hours or minutes."""
        self.editingFinished.connect(self._spell_out)

    def read(self, text: str) -> float | None:
        return read_duration(text, self.usual) if text.strip() else None

    def write(self, value: float | None) -> str:
        if value is None:
            return ""
        whole, hundredths = divmod(round(100 * value), 100)
        return NumberStyle().duration(whole) + (f".{hundredths:02}" if hundredths else "")

    def _spell_out(self) -> None:
        """Shows how what was typed has been taken."""
        with suppress(InputError):
            if self.isModified():
                self.setText(self.write(self.read(self.text())))


class DateField(TextField):
    """A `datetime.date`, or None while blank."""

    def __init__(self, style: Callable[[], NumberStyle], placeholder: str = "") -> None:
        pattern = style().date_pattern
        shape = pattern.replace("%d", "dd").replace("%m", "mm").replace("%Y", "yyyy")
        super().__init__(placeholder or shape)
        self._style = style

    def read(self, text: str) -> datetime.date | None:
        return read_date(text, self._style()) if text.strip() else None

    def write(self, value: datetime.date | None) -> str:
        return self._style().show(value, Unit.DATE)


class ProseField(QPlainTextEdit):
    """A sentence or more, which wraps. As in a `TextField`, every keystroke is an edit."""

    changed = Signal(object)

    def __init__(self, placeholder: str = "", lines: int = 3) -> None:
        super().__init__(placeholderText=placeholder, tabChangesFocus=True, undoRedoEnabled=False)
        self.document().setDocumentMargin(1)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(lines * self.fontMetrics().lineSpacing() + _PROSE_FRAME)
        self._value = ""
        self.textChanged.connect(self._take)

    def show_value(self, value: str) -> None:
        if value != self._value:
            self._value = value
            with QSignalBlocker(self):
                self.setPlainText(value)

    def event(self, event: QEvent) -> bool:
        return not claims_undo(event) and super().event(event)

    def _take(self) -> None:
        if (value := self.toPlainText().strip()) != self._value:
            self._value = value
            self.changed.emit(value)


def claims_undo(event: QEvent) -> bool:
    """The project's history holds the typing too, so Undo must reach it and not the field."""
    keys = QKeySequence.StandardKey
    return (
        isinstance(event, QKeyEvent)
        and event.type() is QEvent.Type.ShortcutOverride
        and (event.matches(keys.Undo) or event.matches(keys.Redo))
    )
