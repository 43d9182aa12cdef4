"""Enter and Escape in a table that is typed into."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QAbstractItemDelegate, QTableView, QWidget

from widgets.tab_order import leave

_Hint = QAbstractItemDelegate.EndEditHint


class SpreadsheetKeys(QObject):
    """Enter goes down, to the column where a run of Tabs began. Escape leaves the table."""

    def __init__(self, view: QTableView) -> None:
        super().__init__(view)
        self._view = view
        self._tabbed_to, self._tabbed_from = (-1, -1), 0
        view.itemDelegate().closeEditor.connect(self._follow)
        for key, action in (
            (Qt.Key.Key_Return, self._go_down),
            (Qt.Key.Key_Enter, self._go_down),
            (Qt.Key.Key_Escape, self._leave),
        ):
            QShortcut(key, view, context=Qt.ShortcutContext.WidgetShortcut).activated.connect(
                action
            )

    def _follow(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        if hint is _Hint.SubmitModelCache:
            self._go_down()
        elif hint is _Hint.EditNextItem:  # The view has moved on already.
            row, column = self._place()
            if self._tabbed_to != (row, column - 1):
                self._tabbed_from = max(column - 1, 0)
            self._tabbed_to = row, column

    def _go_down(self) -> None:
        row, column = self._place()
        column = self._tabbed_from if self._tabbed_to == (row, column) else column
        self._tabbed_to = -1, -1
        if (below := self._view.model().index(row + 1, column)).isValid():
            self._view.setCurrentIndex(below)

    def _leave(self) -> None:
        leave(self._view)

    def _place(self) -> tuple[int, int]:
        return self._view.currentIndex().row(), self._view.currentIndex().column()
