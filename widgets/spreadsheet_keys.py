"""Typing into a table, as in a spreadsheet."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QModelIndex, QObject, QPersistentModelIndex, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QAbstractItemView, QStyledItemDelegate, QTableView, QWidget

from widgets.tab_order import leave

_Hint = QStyledItemDelegate.EndEditHint
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def finish_editing(view: QAbstractItemView) -> None:
    if editor := view.indexWidget(view.currentIndex()):
        view.commitData(editor)
        view.closeEditor(editor, _Hint.NoHint)


class SpreadsheetKeys(QStyledItemDelegate):
    """Enter finishes a cell and goes down, to the column where a run of Tabs began."""

    def __init__(
        self, view: QTableView, column_for: Callable[[int, int], int] | None = None
    ) -> None:
        """Given the row below and the present column, `column_for` overrules where Enter goes."""
        super().__init__(view)
        self._view, self._column_for = view, column_for
        self._tabbed_to, self._tabbed_from, self._is_refused = (-1, -1), 0, False
        view.setItemDelegate(self)
        self.closeEditor.connect(self._follow_tabs)

    def take_keys_between_edits(self) -> None:
        """Enter goes down then too, and Escape leaves the table. A dialog has its own uses."""
        keys = {
            "Return": self._go_down,
            "Enter": self._go_down,
            "Esc": self._leave,
            "Tab": self._go_on,
            "Shift+Tab": self._go_back,
        }
        for key, slot in keys.items():
            only_there = Qt.ShortcutContext.WidgetShortcut
            QShortcut(QKeySequence(key), self._view, context=only_there).activated.connect(slot)

    def stay(self) -> None:
        """What was just typed is refused, so its correction belongs in the same cell."""
        self._is_refused = True

    def setEditorData(self, editor: QWidget, index: QModelIndex | QPersistentModelIndex) -> None:
        """Qt would do this again whenever the model changes, over what is being typed."""
        if not editor.property("is_filled"):
            editor.setProperty("is_filled", True)
            super().setEditorData(editor, index)

    def eventFilter(self, editor: QObject, event: QEvent) -> bool:
        """Qt puts Enter off until later, so keys that are waiting would land in the old cell."""
        is_press = event.type() is QEvent.Type.KeyPress
        key = event.key() if is_press and isinstance(event, QKeyEvent) else None
        if key in _ENTER:
            move = self._go_down
        elif key == Qt.Key.Key_Tab and not self._onward():
            move = self._go_on
        elif key == Qt.Key.Key_Backtab and self._place() == (0, 0):
            move = self._go_back
        else:
            return super().eventFilter(editor, event)
        self._is_refused = False
        finish_editing(self._view)
        if not self._is_refused:
            move()
        return True

    def _follow_tabs(self, editor: QWidget, hint: QStyledItemDelegate.EndEditHint) -> None:
        if hint is _Hint.EditNextItem:  # The view has moved on already.
            row, column = self._place()
            if self._tabbed_to != (row, column - 1):
                self._tabbed_from = max(column - 1, 0)
            self._tabbed_to = row, column

    def _go_down(self) -> None:
        row, column = self._place()
        if self._column_for:
            column = self._column_for(row + 1, column)
        elif self._tabbed_to == (row, column):
            column = self._tabbed_from
        self._tabbed_to = -1, -1
        if (below := self._view.model().index(row + 1, column)).isValid():
            self._view.setCurrentIndex(below)

    def _go_on(self) -> None:
        """Qt would go round from the last cell to the first, and never leave."""
        if cell := self._onward():
            self._view.setCurrentIndex(cell)
        else:
            self._leave()

    def _onward(self) -> QModelIndex | None:
        (row, column), model = self._place(), self._view.model()
        onward = (model.index(row, column + 1), model.index(row + 1, 0))
        return next((each for each in onward if each.isValid()), None)

    def _go_back(self) -> None:
        row, column = self._place()
        if column > 0:
            self._view.setCurrentIndex(self._view.model().index(row, column - 1))
        else:
            leave(self._view, forwards=False)

    def _leave(self) -> None:
        leave(self._view)

    def _place(self) -> tuple[int, int]:
        return self._view.currentIndex().row(), self._view.currentIndex().column()
