"""The further columns that a line allows for, each with the value to predict at."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.numbers.style import NumberStyle
from core.trend.question import Predictor
from widgets.forms.controls import Choice
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField
from widgets.parts import clear, column, framed, icon_button, row


class OtherColumns(QWidget):
    changed = Signal(object, bool)
    """The new predictors, and whether they came from typing."""

    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self._style = style
        self._others: tuple[Predictor, ...] = ()
        self.values: dict[str, NumberField] = {}
        self.adder = Choice(placeholder="Add a column")
        self.adder.setAccessibleName("Add a column to allow for")
        self.adder.changed.connect(self._add)
        self._list = column(spacing=6)
        self.setLayout(column(self._list, self.adder, spacing=6))

    def show_others(self, others: tuple[Predictor, ...], unused: Iterable[str]) -> None:
        self._others = others
        self.adder.offer_names(unused)
        self.adder.setEnabled(self.adder.count() > 0)
        if [each.name for each in others] != list(self.values):
            clear(self._list)
            self.values = {each.name: self._add_card(each.name) for each in others}
        for each in others:
            self.values[each.name].show_value(each.at)

    def _add_card(self, name: str) -> NumberField:
        value = NumberField(self._style, optional=True, placeholder="Predict at its average")
        value.changed.connect(partial(self._set, name))
        remove = icon_button("close", f"Leave out {name}", partial(self._remove, name))
        self._list.addWidget(framed(row(Field(name, value), remove, margins=(10, 8)), "box"))
        return value

    def _add(self, name: str) -> None:
        self.adder.show_value(None)
        self.changed.emit((*self._others, Predictor(name)), False)

    def _set(self, name: str, at: float | None) -> None:
        others = (replace(each, at=at) if each.name == name else each for each in self._others)
        self.changed.emit(tuple(others), True)

    def _remove(self, name: str) -> None:
        self.changed.emit(tuple(each for each in self._others if each.name != name), False)
