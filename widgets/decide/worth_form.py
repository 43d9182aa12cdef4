"""What a linked figure does to a tree's amounts: a bill is no gain, and a count is no money."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.decide.question import Goal
from core.numbers.style import NumberStyle, Unit
from widgets.forms.controls import Choice
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField
from widgets.parts import column

_EACH = {
    Goal.PROFIT: "Each one gains me (minus if it costs me)",
    Goal.COST: "Each one costs me (minus if it gains me)",
}


class WorthForm(QWidget):
    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self.direction, self.each = Choice(), NumberField(style)
        self.each.show_value(1.0)
        self._unit: Unit | None = None
        self._direction_field = Field("It is", self.direction)
        self._each_field = Field(_EACH[Goal.PROFIT], self.each)
        self.setLayout(column(self._direction_field, self._each_field))

    def ask_about(self, unit: Unit | None, goal: Goal) -> None:
        """With no unit, nothing is to become an amount, and there is nothing to ask."""
        self._unit, gain = unit, 1.0 if goal is Goal.PROFIT else -1.0
        self.direction.offer([(gain, "Money that comes in"), (-gain, "Money that I pay out")])
        self.direction.show_value(1.0)
        self._each_field.show_caption(_EACH[goal])
        self._direction_field.setVisible(unit is Unit.MONEY)
        self._each_field.setVisible(unit is not Unit.MONEY)
        self.setVisible(unit is not None)

    def times(self) -> float:
        """Raises `InputError` for a figure that cannot be read."""
        if self._unit is None:
            return 1.0
        if self._unit is Unit.MONEY:
            return float(self.direction.value)
        return self.each.read(self.each.text()) or 0.0
