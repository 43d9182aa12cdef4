"""A table's cells, edited as in a spreadsheet. A blank row and column are always ready."""

import csv
import io
from typing import Any

import numpy as np
from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QAction, QColor, QFont, QGuiApplication, QKeySequence, QPainter
from PySide6.QtWidgets import (
    QHeaderView,
    QStyle,
    QStyleOptionHeader,
    QTableView,
)

from core.errors import InputError
from core.tables.delimited import grid_from_text
from core.tables.grid import Grid, Strip, column_letters
from core.tables.notes import skipped_rows
from core.tables.sheet import Column, ColumnType, Sheet
from widgets.answer.table import Index
from widgets.parts import pop_up_menu, tip
from widgets.spreadsheet_keys import SpreadsheetKeys, finish_editing
from widgets.theme import colours

_Role = Qt.ItemDataRole
_TEXT_ROLES = {int(_Role.DisplayRole), int(_Role.EditRole)}
_MARKED_ROLES = set(
    map(int, (_Role.FontRole, _Role.ForegroundRole, _Role.BackgroundRole, _Role.ToolTipRole))
)
_TOP = QModelIndex()
_LEAST_ROWS, _LEAST_COLUMNS = 24, 5
_WIDEST_COLUMN = 260
_EDITABLE = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable


class Cells(QAbstractTableModel):
    edited = Signal(object, str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.grid = Grid(())
        self._size = (_LEAST_ROWS, _LEAST_COLUMNS)
        self._sheet: Sheet | None = None
        self._marked = {0}
        self._skipped: dict[int, str] = {}
        self._columns: dict[int, str] = {}
        self._problem: tuple[int, int, str] | None = None

    def show_grid(self, grid: Grid) -> None:
        # A change of layout, unlike a reset, keeps the selection and the scroll position.
        self.layoutAboutToBeChanged.emit()
        self.grid = grid
        self._size = (max(grid.height + 1, _LEAST_ROWS), max(grid.width + 1, _LEAST_COLUMNS))
        self.layoutChanged.emit()

    def mark(self, sheet: Sheet, problem: tuple[int, int, str] | None) -> None:
        """Shows how the cells were read: headings, types, skipped rows and any problem."""
        self._sheet, self._problem = sheet, problem
        self._columns = {column.position: _holds(column) for column in sheet.columns}
        self._skipped = {
            row: what for what, rows in skipped_rows(sheet).items() for row in rows.tolist()
        }
        self._marked = {*sheet.frame.header, *self._skipped, *(problem[:1] if problem else ())}
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)
        self.dataChanged.emit(
            self.index(0, 0), self.index(self.rowCount() - 1, self.columnCount() - 1)
        )

    def rowCount(self, parent: Index = _TOP) -> int:
        return self._size[0]

    def columnCount(self, parent: Index = _TOP) -> int:
        return self._size[1]

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _EDITABLE

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role in _TEXT_ROLES:
            return self.grid.cell(index.row(), index.column())
        # Qt asks each cell in view for seven roles, so plain cells must answer at once.
        if role not in _MARKED_ROLES or (row := index.row()) not in self._marked:
            return None
        column = index.column()
        if role == _Role.FontRole:
            return self._font(row)
        if row in self._skipped and role == _Role.ForegroundRole:
            return QColor(colours().quiet)
        if row in self._skipped and role == _Role.ToolTipRole:
            return tip(f"Skipped, as a row {self._skipped[row]}")
        if self._problem and self._problem[:2] == (row, column):
            by_role: dict[int, object] = {
                _Role.BackgroundRole: QColor(colours().problem_wash),
                _Role.ForegroundRole: QColor(colours().problem),
                _Role.ToolTipRole: tip(self._problem[2]),
            }
            return by_role.get(role)
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if role not in _TEXT_ROLES:
            return None
        if orientation is Qt.Orientation.Vertical:
            return str(section + 1)
        if holds := self._columns.get(section):
            return f"{column_letters(section)} · {holds}"
        return column_letters(section)

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        if value != self.grid.cell(index.row(), index.column()):
            self.edited.emit(
                self.grid.with_cells({(index.row(), index.column()): value}), "edit a cell"
            )
        return True

    def _font(self, row: int) -> QFont | None:
        is_header = row in (self._sheet.frame.header if self._sheet else (0,))
        if not is_header and row not in self._skipped:
            return None
        font = QFont()
        font.setStrikeOut(not is_header)
        font.setWeight(QFont.Weight.DemiBold if is_header else QFont.Weight.Normal)
        return font


class _Letters(QHeaderView):
    def __init__(self, view: QTableView) -> None:
        super().__init__(Qt.Orientation.Horizontal, view, sectionsClickable=True)
        self.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)

    def paintSection(self, painter: QPainter, rect: QRect, section: int) -> None:
        """Qt's own asks every row of a selected column whether it is selected too."""
        option = QStyleOptionHeader()
        self.initStyleOption(option)
        option.rect, option.section = rect, section
        option.text = self.model().headerData(section, self.orientation())
        option.textAlignment = self.defaultAlignment()
        self.style().drawControl(QStyle.ControlElement.CE_Header, option, painter, self)


class CellsView(QTableView):
    refused = Signal(str)

    def __init__(self, cells: Cells) -> None:
        super().__init__(wordWrap=False)
        self._cells = cells
        self.setHorizontalHeader(_Letters(self))
        self.setModel(cells)
        self.setAccessibleName("The table's cells")
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        self.horizontalHeader().setResizeContentsPrecision(60)
        keys = QKeySequence.StandardKey
        for text, shortcut, action in (
            ("Cut", keys.Cut, self._cut),
            ("Copy", keys.Copy, self._copy),
            ("Paste", keys.Paste, self._paste),
            ("Clear", keys.Delete, self._clear),
            ("Insert a row above", keys.UnknownKey, self._insert_row),
            ("Insert a column before", keys.UnknownKey, self._insert_column),
            ("Delete rows", keys.UnknownKey, self._delete_rows),
            ("Delete columns", keys.UnknownKey, self._delete_columns),
        ):
            made = QAction(text, self, shortcutContext=Qt.ShortcutContext.WidgetShortcut)
            made.setShortcuts(shortcut)
            made.triggered.connect(action)
            self.addAction(made)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        SpreadsheetKeys(self).take_keys_between_edits()

    def fit_columns(self) -> None:
        for at in range(self._cells.grid.width):
            self.setColumnWidth(at, min(max(self.sizeHintForColumn(at) + 16, 104), _WIDEST_COLUMN))

    def finish_typing(self) -> None:
        finish_editing(self)

    def _show_menu(self, point: QPoint) -> None:
        menu = pop_up_menu(self)
        menu.addActions(self.actions())
        menu.popup(self.viewport().mapToGlobal(point))

    def _selected(self) -> tuple[list[int], list[int]]:
        """The rows and columns that the selection touches."""
        ranges = self.selectionModel().selection().toList()
        rows = {row for each in ranges for row in range(each.top(), each.bottom() + 1)}
        columns = {at for each in ranges for at in range(each.left(), each.right() + 1)}
        return sorted(rows), sorted(columns)

    def _copy(self) -> None:
        rows, columns = self._selected()
        text = io.StringIO()
        cells = ([self._cells.grid.cell(row, at) for at in columns] for row in rows)
        csv.writer(text, csv.excel_tab, lineterminator="\n").writerows(cells)
        QGuiApplication.clipboard().setText(text.getvalue())

    def _cut(self) -> None:
        self._copy()
        self._clear()

    def _paste(self) -> None:
        text = QGuiApplication.clipboard().text()
        top, left = max(self.currentIndex().row(), 0), max(self.currentIndex().column(), 0)
        try:
            block = self._pasted(text)
        except InputError as error:
            self.refused.emit(f"That could not be pasted. {error}")
            return
        self._cells.edited.emit(self._cells.grid.with_block(top, left, block), "paste")
        self.fit_columns()

    def _pasted(self, text: str) -> Grid:
        """Commas part cells only where a whole table is pasted. Elsewhere they are text."""
        if "\t" not in text and len(text.splitlines()) <= 1:
            return Grid.from_rows([[text.strip()]] if text else [])
        is_whole = "\t" not in text and self._cells.grid.height <= 1
        return grid_from_text(text, "" if is_whole else "tab")

    def _clear(self) -> None:
        grid = self._cells.grid
        for each in self.selectionModel().selection().toList():
            height = min(each.bottom() + 1, grid.height) - each.top()
            width = min(each.right() + 1, grid.width) - each.left()
            if height > 0 and width > 0:
                grid = grid.with_block(each.top(), each.left(), Grid([Strip.blank(height)] * width))
        self._cells.edited.emit(grid, "clear cells")

    def _insert_row(self) -> None:
        grid = self._cells.grid.with_blank_row(max(self.currentIndex().row(), 0))
        self._cells.edited.emit(grid, "insert a row")

    def _insert_column(self) -> None:
        grid = self._cells.grid.with_blank_column(max(self.currentIndex().column(), 0))
        self._cells.edited.emit(grid, "insert a column")

    def _delete_rows(self) -> None:
        self._cells.edited.emit(self._cells.grid.without_rows(self._selected()[0]), "delete rows")

    def _delete_columns(self) -> None:
        grid = self._cells.grid.without_columns(self._selected()[1])
        self._cells.edited.emit(grid, "delete columns")


def _holds(column: Column) -> str:
    if column.doubt:
        return "in doubt"
    hours = column.values[~np.isnan(column.values)] / 3600
    if column.type is ColumnType.DURATION and len(hours) and hours.max() < 24:
        return "time of day" if np.median(hours) >= 7 else column.type
    return column.type
