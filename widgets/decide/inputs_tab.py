"""The tree's named inputs. The last row is always blank, to type a new one in."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QAction, QColor, QKeySequence
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from core.decide.formula.entry import read_input, typed_form
from core.decide.formula.suppliers import suppliers
from core.decide.inputs import with_input
from core.decide.period import WHOLE_PERIOD
from core.decide.question import Input
from core.decide.ranges import with_end, with_own_range
from core.errors import InputError
from core.names import name_key, quoted, unused_name
from core.numbers.typed import is_bare, read_number
from core.project.question import Link
from widgets.answer.table import Index
from widgets.decide.tree_state import TreeState
from widgets.parts import column, icon_button, label, row
from widgets.spreadsheet_keys import SpreadsheetKeys, finish_editing
from widgets.theme import colours, icon

_Role = Qt.ItemDataRole
_TOP = QModelIndex()
_COLUMNS = {"name": "Name", "value": "Value or formula", "low": "Low", "high": "High"}
_HINT = "Type an input’s name on the tree, alone or in a sum. Give it a low and a high if unsure."


class _Inputs(QAbstractTableModel):
    refused = Signal(str)

    def __init__(self, state: TreeState) -> None:
        super().__init__(state)
        self._state = state
        state.changed.connect(self._refresh)

    def rowCount(self, parent: Index = _TOP) -> int:
        return len(self._state.question.inputs) + 1

    def columnCount(self, parent: Index = _TOP) -> int:
        return len(_COLUMNS)

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        return flags if self._linked_end(index) else flags | Qt.ItemFlag.ItemIsEditable

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole
    ) -> Any:
        if orientation is Qt.Orientation.Horizontal and role == _Role.DisplayRole:
            return list(_COLUMNS.values())[section]
        return Qt.AlignmentFlag.AlignLeft if role == _Role.TextAlignmentRole else None

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        inputs, figures = self._state.question.inputs, self._state.figures
        if index.row() >= len(inputs):
            blank: dict[int, object] = {
                _Role.DisplayRole: "Add an input",
                _Role.ForegroundRole: QColor(colours().faint),
            }
            return None if index.column() else blank.get(role)
        each, field = inputs[index.row()], list(_COLUMNS)[index.column()]
        value, key = getattr(each, field), name_key(each.name)
        if role == _Role.ForegroundRole and key in figures.input_faults:
            return QColor(colours().problem)
        if role == _Role.DecorationRole and isinstance(value, Link):
            return icon("link", "accent")
        if role not in (_Role.DisplayRole, _Role.EditRole):
            return None
        if field == "name":
            return value
        if isinstance(each.value, Link):
            estimate = figures.estimates.get(each.value)
            return figures.style.show(getattr(estimate, field), estimate.unit) if estimate else ""
        now = "" if key in figures.input_faults else figures.style.number(figures.values[key], 4)
        as_percentage = isinstance(each.value, str) and each.value.endswith("%")
        typed = typed_form(value, figures.style, as_percentage)
        if role == _Role.DisplayRole and isinstance(value, float | int) and not as_percentage:
            return figures.style.number(value, 10)
        is_worked_out = role == _Role.DisplayRole and now and suppliers(value)
        return f"{typed} = {now}" if is_worked_out else typed

    def setData(self, index: Index, value: Any, role: int = _Role.EditRole) -> bool:
        question, style, at = self._state.question, self._state.figures.style, index.row()
        field, text = list(_COLUMNS)[index.column()], str(value).strip()
        if text == (self.data(index, _Role.EditRole) or ""):
            return False
        new = Input(unused_name("input", (each.name for each in question.inputs)))
        each = question.inputs[at] if at < len(question.inputs) else new
        if field != "name" and each.per == WHOLE_PERIOD:  # The user's own figures then stand.
            each = replace(each, per="")
        try:
            if field != "name" and each.is_percentage and text and is_bare(text):
                text += "%" * (read_number(text, style) > 1)
            if field == "name":
                each = replace(each, name=text, item="")
            elif field == "value":
                each = with_own_range(replace(each, value=read_input(text, style)))
            else:
                each = with_end(each, field, read_number(text, style) if text else None)
            return self._state.propose(with_input(question, at, each), "change an input")
        except InputError as error:
            self.refused.emit(str(error))
            return False

    def _linked_end(self, index: Index) -> bool:
        """A linked input's low and high are its source's."""
        inputs, at = self._state.question.inputs, index.row()
        is_end = list(_COLUMNS)[index.column()] in ("low", "high")
        return is_end and 0 <= at < len(inputs) and isinstance(inputs[at].value, Link)

    def _refresh(self) -> None:
        self.layoutAboutToBeChanged.emit()
        self.layoutChanged.emit()


class InputsTab(QWidget):
    def __init__(self, state: TreeState) -> None:
        super().__init__()
        self._state = state
        model = _Inputs(state)
        self.view = QTableView()
        self.view.setModel(model)
        self.view.setAccessibleName("Inputs")
        self.view.verticalHeader().hide()
        self.view.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 8)
        for wide in (0, 1):
            self.view.horizontalHeader().setSectionResizeMode(wide, QHeaderView.ResizeMode.Stretch)
        self.view.setEditTriggers(self.view.editTriggers() | QTableView.EditTrigger.SelectedClicked)
        delete = QAction(
            "Delete this input", self, shortcutContext=Qt.ShortcutContext.WidgetShortcut
        )
        delete.setShortcut(QKeySequence.StandardKey.Delete)
        delete.triggered.connect(self._delete)
        source = QAction("Go to what it is linked to", self)
        source.triggered.connect(self._go_to_source)
        self.view.addActions([delete, source])
        keys = SpreadsheetKeys(self.view)
        keys.take_keys_between_edits()
        model.refused.connect(keys.stay)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.hint, self.problem = label(_HINT, "quiet"), label(look="problem")
        foot = row(self.hint, self.problem, icon_button("trash", delete.text(), self._delete))
        foot.setStretch(0, 1)
        foot.setStretch(1, 1)
        self.setLayout(column(self.view, foot, spacing=2, margins=(14, 6)))
        model.refused.connect(self._show_problem)
        state.changed.connect(self._refresh)
        self._refresh()

    def finish_typing(self) -> None:
        finish_editing(self.view)

    def _refresh(self) -> None:
        figures = self._state.figures
        faults = (
            f"{quoted(figures.inputs[key].name)}: {why}"
            for key, why in figures.input_faults.items()
        )
        self._show_problem(next(faults, ""))

    def _show_problem(self, message: str) -> None:
        self.problem.setText(message)
        self.problem.setVisible(bool(message))
        self.hint.setVisible(not message)

    def _delete(self) -> None:
        at, inputs = self.view.currentIndex().row(), self._state.question.inputs
        if 0 <= at < len(inputs):
            self._state.change("delete an input", inputs=inputs[:at] + inputs[at + 1 :])

    def _go_to_source(self) -> None:
        at, inputs = self.view.currentIndex().row(), self._state.question.inputs
        if 0 <= at < len(inputs) and isinstance(link := inputs[at].value, Link):
            self._state.workspace.go_to(link.question)
