"""Start from options: a form that makes the tree."""

from PySide6.QtWidgets import QAbstractItemDelegate, QHeaderView, QTableWidget, QWidget

from core.decide.formula.entry import read_amount
from core.decide.question import DecideQuestion
from core.decide.ranges import with_ranges_named
from core.decide.sketch import usual_title
from core.decide.templates import Row, from_options
from widgets.decide.tree_state import TreeState
from widgets.dialog import FormDialog

_HEADINGS = ("Option", "How it could turn out", "Chance", "Gain (minus for a cost)")
_FIRST_ROWS = 8


class OptionsDialog(FormDialog):
    def __init__(self, parent: QWidget, state: TreeState) -> None:
        introduction = (
            "Give each way that an option could turn out a row, leaving the option blank after its "
            "first. One chance can be left blank, for the rest. For a sure thing, give only the "
            "option and its amount."
        )
        super().__init__(parent, "Start from options", introduction, "Make the tree")
        self._state = state
        self.table = QTableWidget(_FIRST_ROWS, len(_HEADINGS))
        self.table.setAccessibleName("Options and how they could turn out")
        self.table.setHorizontalHeaderLabels(_HEADINGS)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.table.setMinimumSize(640, 290)
        self.table.currentCellChanged.connect(self._keep_a_blank_row)
        self.form.addWidget(self.table)
        self.table.setCurrentCell(0, 0)
        self.table.setFocus()

    def accept(self) -> None:
        if editor := self.table.indexWidget(self.table.currentIndex()):
            self.table.commitData(editor)
            self.table.closeEditor(editor, QAbstractItemDelegate.EndEditHint.NoHint)
        nodes = from_options([self._row(at) for at in range(self.table.rowCount())])
        if len(nodes) == 1:
            self.show_problem("Type at least one option.")
            return
        made = DecideQuestion(title=usual_title(nodes) or "Which option?", nodes=nodes)
        self._state.start_over(with_ranges_named(made, range(len(nodes))))
        super().accept()

    def _row(self, at: int) -> Row:
        items = (self.table.item(at, column) for column in range(len(_HEADINGS)))
        option, outcome, chance, payoff = (item.text().strip() if item else "" for item in items)
        style = self._state.figures.style
        return (
            option,
            outcome,
            read_amount(chance, style, is_chance=True),
            read_amount(payoff, style),
        )

    def _keep_a_blank_row(self, at: int) -> None:
        if at == self.table.rowCount() - 1:
            self.table.insertRow(at + 1)
