"""Asks whether circles that look alike are one uncertainty, which moves the switch points."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from core.decide.figures import Figures
from core.decide.question import DecideQuestion
from core.decide.uncertainties import with_lookalikes_apart, with_lookalikes_joined
from widgets.decide.tree_state import TreeState
from widgets.parts import button, label, row

_MOST_NODES = 500
_QUESTION = "Some circles have the same outcomes and chances. Will they turn out the same way?"


class Lookalikes(QFrame):
    def __init__(self, state: TreeState) -> None:
        super().__init__()
        self.setProperty("look", "notice")
        self._state = state
        line = row(
            label(_QUESTION),
            button("Yes, always", partial(self._title_them, with_lookalikes_joined)),
            button("No, they are separate", partial(self._title_them, with_lookalikes_apart)),
            margins=(10, 6),
        )
        line.setStretch(0, 1)
        self.setLayout(line)
        self.hide()

    def refresh(self) -> None:
        state = self._state
        can_tell = state.rollback.is_complete and len(state.question.nodes) <= _MOST_NODES
        self.setVisible(can_tell and with_lookalikes_joined(state.figures) != state.question)

    def _title_them(self, titled: Callable[[Figures], DecideQuestion]) -> None:
        self._state.propose(titled(self._state.figures), "title the circles")
