"""What is known about one amount."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QFrame

from core.answer.model import Problem
from core.odds.question import Amount, Given, Shape
from widgets.forms.controls import Choice, Control
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField, TextField
from widgets.odds.records import RecordsPicker
from widgets.parts import column, icon_button, label, row, say
from widgets.workspace import Workspace

SPREAD_HINT = "Two times in three, it is within one spread of the average."

_GIVENS = (
    (Given.MEAN, "I know its average and spread"),
    (Given.RANGE, "I can give a low and a high"),
    (Given.COLUMN, "I have past figures in a table"),
)
_SHAPES = (
    (Shape.BELL, "As likely high as low"),
    (Shape.SKEWED, "Above zero, now and then large"),
    (Shape.AS_SEEN, "Just like the past figures"),
)
_HINTS = {Given.MEAN: SPREAD_HINT, Given.RANGE: "Nine times in ten, it is between these."}


class AmountCard(QFrame):
    changed = Signal(object, bool)
    """The new amount, and whether it came from typing."""

    def __init__(
        self, workspace: Workspace, unnamed: str, remove: Callable[[], None] | None = None
    ) -> None:
        """A card that can be removed is part of a total."""
        super().__init__()
        self.setProperty("look", "box")
        self._amount, self._is_a_part = Amount(), remove is not None
        number = partial(NumberField, lambda: workspace.number_style)
        self._shape = Choice()
        self.controls: dict[str, Control | RecordsPicker] = {
            "name": TextField(unnamed),
            "given": Choice(_GIVENS),
            **{name: number(optional=True) for name in ("mean", "spread", "low", "high")},
            "records": RecordsPicker(workspace),
            "shape": self._shape,
            "times": number(),
        }
        captions = {
            "mean": "Average",
            "name": "",
            "given": "",
            "records": "",
            "times": "Multiply by",
        }
        self.fields = {
            name: Field(captions.get(name, name.capitalize()), control)
            for name, control in self.controls.items()
        }
        for name, control in self.controls.items():
            control.changed.connect(partial(self._change, name))
        self.controls["name"].setAccessibleName(f"Name of {unnamed}")
        self.controls["given"].setAccessibleName(f"What you know of {unnamed}")
        self._hint = label(look="quiet")
        top = row(self.fields["name"])
        if remove:
            top.addWidget(icon_button("close", f"Remove {unnamed}", remove))
        figures = self._side_by_side("mean", "spread", "low", "high")
        rest = (self.fields[name] for name in ("records", "shape", "times"))
        self.setLayout(
            column(top, self.fields["given"], figures, self._hint, *rest, margins=(10, 10))
        )

    def show_amount(self, amount: Amount) -> None:
        self._amount, given = amount, amount.given
        self._shape.offer(_SHAPES if given is Given.COLUMN else _SHAPES[:2])
        for name, control in self.controls.items():
            control.show_value(getattr(amount, name))
        for names, shown in (
            (("mean", "spread"), given is Given.MEAN),
            (("low", "high"), given is Given.RANGE),
            (("records",), given is Given.COLUMN),
            (("shape",), not self._is_a_part),
            (("times",), self._is_a_part),
        ):
            for name in names:
                self.fields[name].setVisible(shown)
        say(self._hint, _HINTS.get(given, ""))

    def show_problems(self, place: str, problems: Iterable[Problem]) -> None:
        messages = {each.place: each.message for each in problems}
        for name, field in self.fields.items():
            field.show_problem(messages.get(f"{place}.{name}", ""))

    def _side_by_side(self, *names: str) -> QBoxLayout:
        line = row()
        for name in names:
            line.addWidget(self.fields[name], 1, Qt.AlignmentFlag.AlignTop)
        return line

    def _change(self, name: str, value: Any) -> None:
        amount = replace(self._amount, **{name: value})
        if amount.given is not Given.COLUMN and amount.shape is Shape.AS_SEEN:
            amount = replace(amount, shape=Shape.BELL)
        self.changed.emit(amount, isinstance(self.controls[name], TextField))
