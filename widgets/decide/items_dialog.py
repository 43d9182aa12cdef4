"""Lists the gains and costs that make up one branch's amount."""

import math

from PySide6.QtWidgets import QTableWidgetItem, QWidget

from core.decide.figures import Figures
from core.decide.formula.entry import read_amount, typed_form
from core.decide.items import Item, items_on, names_beside, with_items
from core.decide.question import DecideQuestion
from core.errors import InputError
from core.names import quoted
from core.project.question import Link
from widgets.decide.grid_dialog import GridDialog
from widgets.decide.tree_state import TreeState

_HEADINGS, _SPARE_ROWS = ("What it is", "Gain", "Cost"), 6
_INTRODUCTION = (
    "Give each one a row, such as takings and rent, all for the same time, such as a year. An "
    "amount can be a range, such as 70k to 90k, or a share of another row, such as 30% of takings."
)


def can_itemise(state: TreeState) -> bool:
    return state.selected > 0 and not isinstance(state.node.payoff, Link)


class ItemsDialog(GridDialog):
    def __init__(self, parent: QWidget, state: TreeState) -> None:
        title = f"Gains and costs of {quoted(state.outline.label(state.selected))}"
        super().__init__(parent, title, _INTRODUCTION, "Add them up")
        self._state, self._at = state, state.selected
        items = items_on(state.figures, self._at)
        self._suggested = [] if items else names_beside(state.figures, self._at)
        self.add_grid("Gains and costs", _HEADINGS, len(items or self._suggested) + _SPARE_ROWS)
        for at, what in enumerate(self._suggested or [item.what for item in items]):
            self.table.setItem(at, 0, QTableWidgetItem(what))
        for at, item in enumerate(items):
            amount = typed_form(item.amount, state.figures.style)
            self.table.setItem(at, 1 + item.is_cost, QTableWidgetItem(amount))
        self.table.setCurrentCell(0, int(bool(self._suggested)))

    def accept(self) -> None:
        try:
            question = self._question()
        except InputError as error:
            self.show_problem(str(error))
            return
        if self._state.propose(question, "list gains and costs"):
            super().accept()

    def _question(self) -> DecideQuestion:
        figures, items = self._state.figures, []
        for what, *texts in self.typed_rows():
            if what and not any(texts) and what not in self._suggested:
                raise InputError(f"Give {quoted(what)} a gain or a cost.")
            for is_cost, text in enumerate(texts):
                if isinstance(amount := read_amount(text, figures.style), float | str):
                    items.append(Item(what, amount, bool(is_cost)))
        question = with_items(figures, self._at, items)
        after = Figures(question, figures.estimates, figures.style)
        if math.isnan(after.payoffs[self._at]):
            raise InputError(after.faults[self._at].message)
        return question
