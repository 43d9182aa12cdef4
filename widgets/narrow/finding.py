"""One finding: its attribute, how it is known, and its value or values."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from core.bands import Banding, read_figure, spelled, written
from core.names import name_key
from core.narrow.question import Finding
from core.numbers.style import NumberStyle, Unit
from widgets.forms.controls import Choice, Tick
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField, TextField
from widgets.parts import clear, column, framed, icon_button, label, row

_USUAL_TRUST = 0.8


class Mode(Enum):
    IS = "is"
    ONE_OF = "is one of"
    NOT = "is not"
    PROBABLY = "is probably"


class FindingCard(QFrame):
    changed = Signal(object, bool)
    """The new finding, and whether it came from typing."""
    removed = Signal()

    def __init__(self, finding: Finding, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self.setProperty("look", "box")
        self._finding = self._shown = finding
        self.mode = Choice((mode, mode.value) for mode in Mode)
        self.mode.changed.connect(self._change_mode)
        self.value = Choice()
        self.value.changed.connect(lambda value: self._change(values=(value,)))
        self.trust = NumberField(style, Unit.CHANCE)
        self.trust.changed.connect(
            lambda trust: self.changed.emit(replace(self._finding, trust=trust), True)
        )
        self._trust_field = Field("", self.trust, "How often is a report like this right?")
        self.figure = _Figure(style)
        self.figure.changed.connect(self._type_figure)
        self._figure_field = Field("", self.figure)
        self.ticks: dict[str, Tick] = {}
        self._tick_list = framed(column(spacing=4))
        self._name = label(look="strong")
        self.remove_button = icon_button("close", "Remove this finding", self.removed.emit)
        top, choices = row(self._name, self.remove_button), row(self.mode, self.value, spacing=6)
        top.setStretch(0, 1)
        choices.setStretch(1, 1)
        parts = (top, choices, self._figure_field, self._tick_list, self._trust_field)
        self.setLayout(column(*parts, spacing=5, margins=(10, 8)))

    def show_finding(
        self, finding: Finding, values: Sequence[str], banding: Banding | None
    ) -> None:
        self._finding, self.figure.banding = finding, banding
        figure = banding.figure_in(finding.values[0]) if banding and finding.values else None
        self.figure.show_value(figure)
        self.figure.setAccessibleName(f"The figure for {finding.attribute}")
        if banding and figure is not None:
            finding = replace(finding, values=(banding.name_for(figure),))
        self._shown = finding
        mode = self._mode_of(finding)
        several = mode is Mode.ONE_OF or len(finding.values) > 1
        self._name.setText(finding.attribute)
        self.mode.show_value(mode)
        self.mode.setMinimumContentsLength(len(mode.value))  # The rest is for the value.
        self.mode.setAccessibleName(f"How {finding.attribute} is known")
        self.value.offer_names(values or finding.values)
        self._figure_field.setVisible(bool(banding) and not several)
        self.value.show_value(finding.values[0] if finding.values else None)
        self.value.setAccessibleName(finding.attribute)
        self.value.setVisible(not several)
        self.trust.setAccessibleName(f"How sure you are of {finding.attribute}")
        self.trust.show_value(finding.trust)
        self._trust_field.setVisible(mode is Mode.PROBABLY)
        self._tick_list.setVisible(several)
        self._show_ticks(values if several else ())

    def _mode_of(self, finding: Finding) -> Mode:
        """One tick, or 100% on the way to another figure, leaves the chosen mode alone."""
        if finding.ruled_out:
            return Mode.NOT
        if finding.trust < 1 or (self.mode.value is Mode.PROBABLY and self.trust.hasFocus()):
            return Mode.PROBABLY
        several = len(finding.values) > 1 or self.mode.value is Mode.ONE_OF
        return Mode.ONE_OF if several else Mode.IS

    def _show_ticks(self, values: Sequence[str]) -> None:
        if list(values) != list(self.ticks) and (layout := self._tick_list.layout()):
            clear(layout)
            self.ticks = {value: Tick(value) for value in values}
            for value, tick in self.ticks.items():
                tick.changed.connect(partial(self._tick, value))
                layout.addWidget(tick)
        chosen = set(map(name_key, self._shown.values))
        for value, tick in self.ticks.items():
            tick.show_value(name_key(value) in chosen)

    def _tick(self, value: str, ticked: bool) -> None:
        if values := tuple(name for name, tick in self.ticks.items() if tick.isChecked()):
            self._change(values=values)
        else:
            self.ticks[value].show_value(True)

    def _change_mode(self, mode: Mode) -> None:
        finding = self._finding
        values = self._shown.values if mode is Mode.ONE_OF else finding.values[:1]
        trust = _USUAL_TRUST if mode is Mode.PROBABLY else 1.0
        self.changed.emit(Finding(finding.attribute, values, mode is Mode.NOT, trust), False)

    def _type_figure(self, figure: float | None) -> None:
        banding, values = self.figure.banding, self._shown.values
        if banding and figure is not None:
            values = (written(figure, banding.column),)
        self.changed.emit(replace(self._finding, values=values), True)

    def _change(self, values: tuple[str, ...]) -> None:
        self.changed.emit(replace(self._finding, values=values), False)


class _Figure(TextField):
    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__("Or type the figure")
        self._style = style
        self.banding: Banding | None = None

    def read(self, text: str) -> float | None:
        if self.banding and text.strip():
            return read_figure(text, self.banding.column, self._style())
        return None

    def write(self, value: float | None) -> str:
        if self.banding and value is not None:
            return spelled(value, self.banding.column, self._style())
        return ""
