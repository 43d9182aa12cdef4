"""Controls that all work alike: `show_value` in, `changed` out, and only for the user's changes."""

import re
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QCompleter,
    QLineEdit,
    QSizePolicy,
    QStyle,
    QStyleOptionComboBox,
    QToolTip,
)

from core.names import name_key
from widgets.forms.text_fields import TextField, claims_undo
from widgets.parts import tip, under, verbatim

if TYPE_CHECKING:  # It brings in NumPy, which the start page does without.
    from core.tables.table import Table


class Tick(QCheckBox):
    changed = Signal(object)

    def __init__(self, text: str) -> None:
        super().__init__(verbatim(text))
        self.setToolTip(tip(text))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: self.changed.emit(self.isChecked()))

    def show_value(self, value: Any) -> None:
        self.setChecked(bool(value))


class Choice(QComboBox):
    """One of a few values, each with its wording."""

    changed = Signal(object)

    def __init__(self, options: Iterable[tuple[Any, str]] = (), placeholder: str = "") -> None:
        super().__init__(placeholderText=placeholder, maxVisibleItems=16)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(5)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._options: list[tuple[Any, str]] = []
        self._value: Any = None
        self.offer(options)
        self.activated.connect(self._choose)

    @property
    def value(self) -> Any:
        return self._value

    def offer(self, options: Iterable[tuple[Any, str]]) -> None:
        if (options := list(options)) != self._options:
            self._options = options
            self.clear()
            self.addItems([text for _, text in options])
            self.show_value(self._value)

    def offer_names(self, names: Iterable[str]) -> None:
        self.offer((name, name) for name in names)

    def show_value(self, value: Any) -> None:
        self._value = value
        wanted = _comparable(value)
        found = (at for at, (each, _) in enumerate(self._options) if _comparable(each) == wanted)
        self.setCurrentIndex(next(found, -1))
        self.setToolTip(tip(self.currentText()))

    def initStyleOption(self, option: QStyleOptionComboBox) -> None:
        """Long names often differ only at their ends, so it is the middle that goes."""
        super().initStyleOption(option)
        box, text = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, text, self).width() - 2
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideMiddle, room
        )

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 28, 640))
        super().showPopup()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """With nothing chosen yet, an arrow shows the list, and does not choose unseen."""
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up) and self.currentIndex() < 0:
            self.showPopup()
        elif event.key() in (Qt.Key.Key_PageDown, Qt.Key.Key_PageUp):
            event.ignore()  # As with the wheel.
        else:
            super().keyPressEvent(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling the page must not change an answer.

    def _choose(self, at: int) -> None:
        self.show_value(self._options[at][0])
        self.changed.emit(self._value)


class Search(Choice):
    """One of many values. Typing any part of one finds it."""

    def __init__(
        self, placeholder: str = "Search or choose", unlisted: Callable[[str], Any] | None = None
    ) -> None:
        """`unlisted` gives the value, or None, for typing that is no part of any on offer."""
        super().__init__()
        self._unlisted = unlisted
        self.setEditable(True)
        self.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self._line = _SearchLine(placeholderText=placeholder)
        self._line.clicked.connect(self._list_all)
        self.setLineEdit(self._line)
        self._matches = QCompleter(self.model(), self, maxVisibleItems=16)
        self._matches.setFilterMode(Qt.MatchFlag.MatchContains)
        self._matches.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.setCompleter(self._matches)
        self._line.textEdited.connect(self._widen_matches)
        # Qt writes a clicked match into the line last, even if the choice has been cleared by then.
        self._matches.activated.connect(self._show_again, Qt.ConnectionType.QueuedConnection)

    def show_value(self, value: Any) -> None:
        if value == self._value and self._line.isModified() and self.hasFocus():
            return  # A search is being typed.
        super().show_value(value)
        self._line.setText(self.itemText(self.currentIndex()))
        self._line.setCursorPosition(0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter takes the first match when none is highlighted."""
        popup = self._matches.popup()
        entering = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if entering and self._line.isModified() and not (popup and popup.currentIndex().isValid()):
            typed = name_key(self.currentText())
            keys = [name_key(text) for _, text in self._options]
            matches = [at for at, key in enumerate(keys) if typed and typed in key]
            if not matches and self._unlisted and (own := self._unlisted(self.currentText())):
                self._line.setModified(False)
                self.changed.emit(own)
                return
            words = set(re.findall(r"\w+", typed))  # As in "no partner", for "Partner: No".
            if not matches and words:
                held = [set(re.findall(r"\w+", key)) for key in keys]
                matches = [at for at, each in enumerate(held) if words <= each]
                matches.sort(key=lambda at: len(held[at]))  # "over 45", not "over 30 up to 45".
            if not matches:
                QToolTip.showText(under(self), "Nothing matches that.", self)
            elif popup and popup.isVisible() and self._names_a_group(typed, matches):
                popup.setCurrentIndex(popup.model().index(0, 0))
                return
            else:
                if popup:
                    popup.hide()
                self._choose(keys.index(typed) if typed in keys else matches[0])
                return
        if event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Up) and not (popup and popup.isVisible()):
            self._list_all()
            return
        super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Half a search, left behind, would look like the choice."""
        is_leaving = event.reason() is not Qt.FocusReason.PopupFocusReason
        if is_leaving and not self._line.isModified():  # Qt would choose a mere highlight.
            self.show_value(self._value)
        super().focusOutEvent(event)
        if is_leaving and self._line.isModified():
            self.show_value(self._value)

    def _choose(self, at: int) -> None:
        self._line.setModified(False)
        super()._choose(at)

    def _names_a_group(self, typed: str, matches: list[int]) -> bool:
        """As "plan" does, of "plan: monthly" and "plan: yearly". Which one is still to be said."""
        parts = [name_key(self._options[at][1]).partition(": ") for at in matches]
        return len(parts) > 1 and all(value and typed in group for group, _, value in parts)

    def _show_again(self) -> None:
        if not self._line.isModified():
            self.show_value(self._value)

    def _list_all(self) -> None:
        self._line.selectAll()
        self._matches.setCompletionPrefix("")
        self._widen_matches()
        self._matches.complete()

    def _widen_matches(self) -> None:
        if popup := self._matches.popup():
            popup.setMinimumWidth(min(self.view().sizeHintForColumn(0) + 28, 640))


class TableChoice(Choice):
    def __init__(self) -> None:
        super().__init__(placeholder="Choose a table")

    def offer_tables(self, tables: Iterable["Table"], without: str = "") -> None:
        """`without` is the wording for using no table, where that is possible."""
        self.offer([*[("", without)] * bool(without), *((each.id, each.name) for each in tables)])


class ColumnChoice(Search):
    def __init__(self) -> None:
        super().__init__("Choose a column")


class _SearchLine(QLineEdit):
    clicked = Signal()

    def event(self, event: QEvent) -> bool:
        return not claims_undo(event) and super().event(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.isModified():
            self.clicked.emit()


def _comparable(value: Any) -> Any:
    return name_key(value) if isinstance(value, str) else value


Control = TextField | Tick | Choice
