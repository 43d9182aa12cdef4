"""Start from options: a form that makes the tree."""

from PySide6.QtWidgets import QWidget

from core.decide.formula.entry import read_amount
from core.decide.question import DecideQuestion
from core.decide.ranges import with_ranges_named
from core.decide.sketch import usual_title
from core.decide.templates import Row, from_options
from widgets.decide.grid_dialog import GridDialog
from widgets.decide.tree_state import TreeState

_HEADINGS = ("Option", "How it could turn out", "Chance", "Gain (minus for a cost)")
_FIRST_ROWS = 8


class OptionsDialog(GridDialog):
    def __init__(self, parent: QWidget, state: TreeState) -> None:
        introduction = (
            "Give each way that an option could turn out a row, leaving the option blank after its "
            "first. One chance can be left blank, for the rest. For a sure thing, give only the "
            "option and its amount."
        )
        super().__init__(parent, "Start from options", introduction, "Make the tree")
        self._state = state
        self.add_grid("Options and how they could turn out", _HEADINGS, _FIRST_ROWS)

    def accept(self) -> None:
        nodes = from_options([self._row(*texts) for texts in self.typed_rows()])
        if len(nodes) == 1:
            self.show_problem("Type at least one option.")
            return
        made = DecideQuestion(title=usual_title(nodes) or "Which option?", nodes=nodes)
        self._state.start_over(with_ranges_named(made, range(len(nodes))))
        super().accept()

    def _row(self, option: str, outcome: str, chance: str, payoff: str) -> Row:
        style = self._state.figures.style
        return (
            option,
            outcome,
            read_amount(chance, style, is_chance=True),
            read_amount(payoff, style),
        )
