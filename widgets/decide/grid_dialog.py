"""A form that is a small table to type in, and always has a row to spare."""

from collections.abc import Sequence

from PySide6.QtCore import QModelIndex, QSize, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableWidget, QWidget

from core.names import quoted
from widgets import parts
from widgets.dialog import FormDialog
from widgets.forms.text_fields import TextField
from widgets.spreadsheet_keys import SpreadsheetKeys, finish_editing
from widgets.tab_order import leave

_KEYS = "Tab and Enter move as in a spreadsheet. To leave, Tab through an empty row."
_Move = QTableWidget.CursorAction


class _Grid(QTableWidget):
    def moveCursor(
        self, move: QTableWidget.CursorAction, modifiers: Qt.KeyboardModifier
    ) -> QModelIndex:
        """Tab leaves it past an empty row, and Shift+Tab from its first cell."""
        at, column, last = self.currentRow(), self.currentColumn(), self.columnCount() - 1
        is_past = move is _Move.MoveNext and column == last and not any(self.texts(at))
        is_before = move is _Move.MovePrevious and at == column == 0
        return QModelIndex() if is_past or is_before else super().moveCursor(move, modifiers)

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """Qt would stay in the cell that Tab has nowhere to go from."""
        is_past = not self.moveCursor(_Move.MoveNext, Qt.KeyboardModifier.NoModifier).isValid()
        super().closeEditor(editor, hint)
        if is_past and hint is QAbstractItemDelegate.EndEditHint.EditNextItem:
            leave(self)

    def sizeHint(self) -> QSize:
        """More than it needs, so that a message takes room from it and moves no button."""
        return self.minimumSize() + QSize(0, 80)

    def texts(self, at: int) -> list[str]:
        items = (self.item(at, column) for column in range(self.columnCount()))
        return [item.text().strip() if item else "" for item in items]


class GridDialog(FormDialog):
    def add_grid(self, name: str, headings: Sequence[str], rows: int) -> None:
        self.table = _Grid(rows, len(headings))
        self.table.setAccessibleName(name)
        self.table.setHorizontalHeaderLabels(headings)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.setMinimumSize(200 * len(headings), 170)
        self.table.currentCellChanged.connect(self._keep_a_blank_row)
        SpreadsheetKeys(self.table, self._column_below)
        self.form.addLayout(parts.column(self.table, parts.label(_KEYS, "quiet"), spacing=4))
        self.table.setCurrentCell(0, 0)
        self.table.setFocus()

    def typed_rows(self) -> list[list[str]]:
        """With whatever is still being typed."""
        finish_editing(self.table)
        return list(map(self.table.texts, range(self.table.rowCount())))

    def column_for(self, at: int, column: int) -> int:
        """Where Enter lands, in a row that is begun, from that column of the row above."""
        return column

    def showEvent(self, event: QShowEvent) -> None:
        self._fit_to_lose = self._all_typed()
        super().showEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Escape is the way out of every other grid, so one press must not lose the typing."""
        if event.key() != Qt.Key.Key_Escape or self._all_typed() == self._fit_to_lose:
            super().keyPressEvent(event)
            return
        self._fit_to_lose = self._all_typed()
        leave(self.table)
        self.show_query(
            f"Choose {quoted(self.go_button.text())} to keep what you typed, or press Esc again "
            "to throw it away."
        )

    def _all_typed(self) -> list[list[str]]:
        rows = list(filter(any, self.typed_rows()))
        return [*rows, [each.text() for each in self.findChildren(TextField)]]

    def _column_below(self, below: int, column: int) -> int:
        return self.column_for(below, column) if self.table.texts(below)[0] else 0

    def _keep_a_blank_row(self, at: int) -> None:
        if at == self.table.rowCount() - 1:
            self.table.insertRow(at + 1)
