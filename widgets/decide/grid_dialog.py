"""A form that is a small table to type in, and always has a row to spare."""

from collections.abc import Sequence

from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableWidget, QWidget

from widgets.dialog import FormDialog


class GridDialog(FormDialog):
    def add_grid(self, name: str, headings: Sequence[str], rows: int) -> None:
        self.table = QTableWidget(rows, len(headings))
        self.table.setAccessibleName(name)
        self.table.setHorizontalHeaderLabels(headings)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.setMinimumSize(160 * len(headings), 250)
        self.table.currentCellChanged.connect(self._keep_a_blank_row)
        self.table.itemDelegate().closeEditor.connect(self._go_down)
        self.form.addWidget(self.table)
        self.table.setCurrentCell(0, 0)
        self.table.setFocus()

    def typed_rows(self) -> list[list[str]]:
        """With whatever is still being typed."""
        table = self.table
        if editor := table.indexWidget(table.currentIndex()):
            table.commitData(editor)
            table.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        columns = range(table.columnCount())
        rows = ([table.item(at, column) for column in columns] for at in range(table.rowCount()))
        return [[item.text().strip() if item else "" for item in items] for items in rows]

    def _go_down(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        """On Enter, as in a spreadsheet, or the next words would replace those just typed."""
        if hint is QAbstractItemDelegate.EndEditHint.SubmitModelCache:
            below, column = self.table.currentRow() + 1, self.table.currentColumn()
            is_begun = (first := self.table.item(below, 0)) and first.text()
            self.table.setCurrentCell(below, column if is_begun else 0)

    def _keep_a_blank_row(self, at: int) -> None:
        if at == self.table.rowCount() - 1:
            self.table.insertRow(at + 1)
