"""Lists the gains and costs that make up one branch's amount."""

from PySide6.QtWidgets import QTableWidgetItem, QWidget

from core.decide.formula.entry import read_amount, typed_form
from core.decide.items import Item, items_on, with_items
from core.names import quoted
from core.project.question import Link
from widgets.decide.grid_dialog import GridDialog
from widgets.decide.tree_state import TreeState

_HEADINGS, _SPARE_ROWS = ("What it is", "Gain", "Cost"), 6
_INTRODUCTION = (
    "Give each one a row, such as takings and rent. If you are unsure of one, type a range such as "
    "70k to 90k. Count them all over the same time, such as a year."
)


def can_itemise(state: TreeState) -> bool:
    return state.selected > 0 and not isinstance(state.node.payoff, Link)


class ItemsDialog(GridDialog):
    def __init__(self, parent: QWidget, state: TreeState) -> None:
        title = f"Gains and costs of {quoted(state.outline.label(state.selected))}"
        super().__init__(parent, title, _INTRODUCTION, "Add them up")
        self._state, self._at = state, state.selected
        items = items_on(state.figures, self._at)
        self.add_grid("Gains and costs", _HEADINGS, len(items) + _SPARE_ROWS)
        for at, item in enumerate(items):
            amount = typed_form(item.amount, state.figures.style)
            self.table.setItem(at, 0, QTableWidgetItem(item.what))
            self.table.setItem(at, 1 + item.is_cost, QTableWidgetItem(amount))

    def accept(self) -> None:
        figures, items = self._state.figures, []
        for what, *texts in self.typed_rows():
            if what and not any(texts):
                self.show_problem(f"Give {quoted(what)} a gain or a cost.")
                return
            for is_cost, text in enumerate(texts):
                if isinstance(amount := read_amount(text, figures.style), float | str):
                    items.append(Item(what, amount, bool(is_cost)))
        if self._state.propose(with_items(figures, self._at, items), "list gains and costs"):
            super().accept()
