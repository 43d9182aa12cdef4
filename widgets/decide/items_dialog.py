"""Lists the gains and costs that make up one branch's amount."""

from dataclasses import replace

from PySide6.QtWidgets import QTableWidgetItem, QWidget

from core.decide.editing import changed
from core.decide.item import Item
from core.decide.listing import Listing
from core.decide.period import note_for, period_in
from core.decide.question import DecideQuestion
from core.errors import InputError
from core.names import quoted
from core.project.question import Link
from widgets.decide.grid_dialog import GridDialog
from widgets.decide.tree_state import TreeState
from widgets.forms.field import Field
from widgets.forms.text_fields import TextField

_HEADINGS, _SPARE_ROWS = ("What it is", "Gain", "Cost"), 6
_INTRODUCTION = (
    "Give each one a row, such as takings and rent. An amount can be a range, such as 70k to 90k, "
    "a rate, such as 2,500 a month, or a share of another row, such as 30% of takings."
)


def can_itemise(state: TreeState) -> bool:
    return state.selected > 0 and not isinstance(state.node.payoff, Link)


class ItemsDialog(GridDialog):
    def __init__(self, parent: QWidget, state: TreeState) -> None:
        title = f"Gains and costs of {quoted(state.outline.label(state.selected))}"
        super().__init__(parent, title, _INTRODUCTION, "Add them up")
        self._state, self._listing = state, Listing(state.figures, state.selected)
        items = self._listing.items
        rows = items or self._listing.rows_beside()
        self._suggested = [] if items else [each.what for each in rows]
        self._columns = {at: 1 + item.is_cost for at, item in enumerate(rows)}
        self.add_grid("Gains and costs", _HEADINGS, len(rows) + _SPARE_ROWS)
        for at, item in enumerate(rows):
            self.table.setItem(at, 0, QTableWidgetItem(item.what))
            if items or item.of:  # A neighbour's share probably holds here too.
                amount = QTableWidgetItem(item.typed(state.figures.style))
                self.table.setItem(at, 1 + item.is_cost, amount)
        self.table.setCurrentCell(0, int(bool(self._suggested)))
        self.period: TextField | None = None
        if (period := period_in(state.question.nodes[0].note)) is not None:
            self.period = TextField("Such as: a year")
            self.period.setText(period)
            self.form.addWidget(Field("All the tree’s amounts are for", self.period))

    def column_for(self, at: int, column: int) -> int:
        return self._columns.get(at, column) if column else column

    def accept(self) -> None:
        try:
            question = self._with_period(self._listing.with_items(self._items()))
        except InputError as error:
            self.show_problem(str(error))
            return
        if self._state.propose(question, "list gains and costs"):
            super().accept()

    def _items(self) -> list[Item]:
        style, items = self._state.figures.style, []
        for what, *texts in self.typed_rows():
            if what and not any(texts) and what not in self._suggested:
                raise InputError(f"Give {quoted(what)} a gain or a cost.")
            items += [
                Item.read(what, t, bool(is_cost), style, self._period())
                for is_cost, t in enumerate(texts)
                if t
            ]
        return items

    def _with_period(self, question: DecideQuestion) -> DecideQuestion:
        if self.period is None:
            return question
        note = note_for(self._period())
        return replace(question, nodes=changed(question.nodes, 0, note=note).nodes)

    def _period(self) -> str:
        return self.period.text().strip(" .") if self.period else ""
