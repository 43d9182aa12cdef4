"""One of an answer's tables. A long one scrolls, and can be searched."""

from functools import cached_property
from textwrap import indent
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRect, Qt
from PySide6.QtGui import QFocusEvent, QFont, QGuiApplication, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QTableView, QWidget

from core.answer.model import AnswerTable
from core.names import name_key
from core.numbers.style import NumberStyle, Unit
from widgets.parts import column, label, tip
from widgets.tab_order import bring_cell_into_view

Index = QModelIndex | QPersistentModelIndex

_ROWS_AT_ONCE, _MOST_SHOWN_WHOLE = 12, 16
_MOST_ROWS_WRAPPED, _CELL_MARGINS = 200, 13
_NARROWEST_TEXT, _SCROLLED_TEXT, _MOST_SLACK = 72, 130, 60
_Role, _Align = Qt.ItemDataRole, Qt.AlignmentFlag
_TOP = QModelIndex()
_BY_TAB = (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


def table_widget(table: AnswerTable, style: NumberStyle) -> QWidget:
    model = _Rows(table, style)
    holder = QWidget()
    holder.setLayout(layout := column(spacing=6))
    if table.title:
        layout.addWidget(label(table.title, "quiet"))
    if len(table.rows) > _MOST_SHOWN_WHOLE:
        search = QLineEdit(placeholderText=f"Search {style.fixed(len(table.rows))} rows")
        search.setAccessibleName("Search the table")
        search.textChanged.connect(model.keep_matching)
        layout.addWidget(search)
    view = _View(model)
    view.setAccessibleName(table.title or "The figures")
    layout.addWidget(view)
    return holder


class _Rows(QAbstractTableModel):
    def __init__(self, table: AnswerTable, style: NumberStyle) -> None:
        super().__init__()
        self._rows, self._columns, self._style = table.rows, table.titled, style
        self._spellings = {at: table.spelling(at, style) for at, _ in self._columns}
        self._order = self._shown = list(range(len(table.rows)))
        self._wanted, self._is_bold = "", table.is_bold
        self._on_two_lines: set[int] = set()

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self._shown)

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(self._columns)

    def is_text(self, column: int) -> bool:
        return self._columns[column][1].unit is Unit.TEXT

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        if role == _Role.TextAlignmentRole:
            return self._alignment(index.column())
        if role == _Role.FontRole and self._is_bold(
            self._shown[index.row()], self._columns[index.column()][0]
        ):
            (font := QFont()).setBold(True)
            return font
        if role in (_Role.DisplayRole, _Role.ToolTipRole):
            at, _ = self._columns[index.column()]
            text = self._spellings[at](self._rows[self._shown[index.row()]][at])
            return self._gap(index.column()) + text if role == _Role.DisplayRole else tip(text)
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation is Qt.Orientation.Horizontal:
            title = self._columns[section][1].title
            lines = _halved(title) if section in self._on_two_lines else title
            by_role: dict[int, object] = {
                _Role.DisplayRole: indent(lines, self._gap(section)),
                _Role.ToolTipRole: tip(title),
                _Role.TextAlignmentRole: self._alignment(section),
            }
            return by_role.get(role)
        return None

    def wrap_headings(self, columns: set[int]) -> None:
        self._on_two_lines = columns
        self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if column < 0:
            return
        at = self._columns[column][0]

        def rank(row: int) -> tuple[float, str]:
            value = self._rows[row][at]
            if isinstance(value, int | float) and value == value:
                return value, ""
            return float("-inf"), name_key("" if value is None else str(value))

        self._order = sorted(self._order, key=rank, reverse=order is Qt.SortOrder.DescendingOrder)
        self.keep_matching(self._wanted)

    def keep_matching(self, wanted: str) -> None:
        """Keeps the rows that hold every word typed, in any of their texts."""
        self.beginResetModel()
        self._wanted, self._shown = wanted, self._order
        for word in wanted.casefold().replace(",", " ").split():
            texts = self._texts
            self._shown = [row for row in self._shown if word in texts[row]]
        self.endResetModel()

    @cached_property
    def _texts(self) -> list[str]:
        places = [at for at, heading in self._columns if heading.unit is Unit.TEXT]
        show = self._style.show
        return [
            " ".join(show(row[at], Unit.TEXT) for at in places).casefold() for row in self._rows
        ]

    def _gap(self, column: int) -> str:
        """A figure ends at the right of its column, just where a text after it would begin."""
        return "\N{EM SPACE}" * (column > 0 and self.is_text(column) > self.is_text(column - 1))

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        return (
            _Align.AlignLeft if self.is_text(column) else _Align.AlignRight
        ) | _Align.AlignVCenter


class _View(QTableView):
    def __init__(self, rows: _Rows) -> None:
        super().__init__(showGrid=False)
        self.setAlternatingRowColors(True)
        self.setTabKeyNavigation(False)
        self._rows = rows
        rows.setParent(self)
        self.setModel(rows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 9)
        header = self.horizontalHeader()
        header.setResizeContentsPrecision(50)
        header.setHighlightSections(False)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(True)
        header.setSortIndicatorShown(False)
        header.sectionClicked.connect(lambda: header.setSortIndicatorShown(True))
        self._count = rows.rowCount()
        self._fitted_to = 0
        self._wraps = False
        rows.modelReset.connect(self._fit_rows)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self._fitted_to != self.viewport().width():
            self._fitted_to = self.viewport().width()
            self._fit()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() in _BY_TAB and not self.selectedIndexes():
            self.setCurrentIndex(self.currentIndex())

    def focusOutEvent(self, event: QFocusEvent) -> None:
        """Or the cell that was left would pass for the keyboard's place."""
        super().focusOutEvent(event)
        if event.reason() in _BY_TAB:
            self.clearSelection()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not event.matches(QKeySequence.StandardKey.Copy):
            was = self.currentIndex()
            super().keyPressEvent(event)
            if self.currentIndex() != was:
                bring_cell_into_view(self)
            return
        lines: dict[int, list[str]] = {}
        for index in sorted(self.selectedIndexes(), key=lambda each: (each.row(), each.column())):
            lines.setdefault(index.row(), []).append(index.data().strip())
        QGuiApplication.clipboard().setText("\n".join(map("\t".join, lines.values())))

    def _fit(self) -> None:
        """Figures get the width they need. Where room is short, headings wrap, and then texts."""
        columns = range(self._rows.columnCount())
        header, room = self.horizontalHeader(), self.viewport().width()
        self.setWordWrap(False)
        cells = [self.sizeHintForColumn(at) + 6 for at in columns]
        self.setWordWrap(True)
        self._rows.wrap_headings(set())
        titles = [header.sectionSizeHint(at) for at in columns]
        if sum(map(max, cells, titles)) > room:
            self._rows.wrap_headings({at for at in columns if titles[at] > cells[at]})
            titles = [header.sectionSizeHint(at) for at in columns]
        needs = list(map(max, cells, titles))
        texts = [at for at in columns if self._rows.is_text(at)]
        widths = _shared_out(room, needs, texts, _NARROWEST_TEXT)
        if sum(widths) > room:  # It must scroll anyway, so its texts may as well be easy to read.
            widths = _shared_out(room, needs, texts, _SCROLLED_TEXT)
        for at in columns:
            self.setColumnWidth(at, widths[at])
        self._wraps = sum(needs) > room and self._count <= _MOST_ROWS_WRAPPED
        self._fit_rows()
        in_view = self._count if self._count <= _MOST_SHOWN_WHOLE else _ROWS_AT_ONCE
        usual = self.verticalHeader().defaultSectionSize()
        rows = sum(self.rowHeight(at) or usual for at in range(in_view))
        bar = self.horizontalScrollBar().sizeHint().height() if sum(widths) > room else 0
        self.setFixedHeight(header.sizeHint().height() + rows + bar + 2 * self.frameWidth())
        self.updateGeometries()

    def _fit_rows(self) -> None:
        usual = self.verticalHeader().defaultSectionSize()
        for at in range(min(self._rows.rowCount(), _MOST_ROWS_WRAPPED)):
            self.setRowHeight(at, max(usual, self._wrapped_height(at)) if self._wraps else usual)

    def _wrapped_height(self, row: int) -> int:
        """Qt's own size hint leaves out the style sheet's padding, and so misses some breaks."""

        def height(column: int) -> int:
            room = QRect(0, 0, self.columnWidth(column) - _CELL_MARGINS, 0)
            text = self._rows.index(row, column).data()
            return self.fontMetrics().boundingRect(room, Qt.TextFlag.TextWordWrap, text).height()

        texts = filter(self._rows.is_text, range(self._rows.columnCount()))
        return max(map(height, texts), default=0) + 6


def _shared_out(room: int, needs: list[int], texts: list[int], narrowest: int) -> list[int]:
    """Texts take spare room first, up to a point. A shortage falls on the widest of them."""
    spare = room - sum(needs)
    if spare >= 0:
        padded = [need + min(spare // len(needs), 24) for need in needs]
        for_a_text = min((room - sum(padded)) // max(len(texts), 1), _MOST_SLACK)
        for_each = (room - sum(padded) - for_a_text * len(texts)) // len(needs)
        return [width + for_each + for_a_text * (at in texts) for at, width in enumerate(padded)]
    widths, left = list(needs), spare + sum(needs[at] for at in texts)
    for done, at in enumerate(sorted(texts, key=needs.__getitem__)):
        widths[at] = min(needs[at], max(left // (len(texts) - done), narrowest))
        left -= widths[at]
    return widths


def _halved(title: str) -> str:
    """On two lines, broken at the space nearest its middle."""
    spaces = [at for at, letter in enumerate(title) if letter == " "]
    at = min(spaces, key=lambda at: abs(2 * at - len(title)), default=None)
    return title if at is None else f"{title[:at]}\n{title[at + 1 :]}"
