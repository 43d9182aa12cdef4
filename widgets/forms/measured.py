"""Fields whose reading depends on the kind of column that they refer to."""

from collections.abc import Callable

from core.numbers.style import NumberStyle, Unit
from core.numbers.times import read_duration
from core.numbers.typed import read_number
from widgets.forms.text_fields import TextField


class UnitField(TextField):
    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self._style = style
        self._unit = Unit.NUMBER

    def measure_in(self, unit: Unit) -> None:
        if unit is not self._unit:
            self._unit = unit
            self.setText(self.write(self._value))


class FigureField(UnitField):
    """Blank is None. Where it holds a percentage, 5 and 5% are the same."""

    usual: float | None = None
    """Roughly how many seconds a time is, which settles whether 3:40 is hours or minutes."""

    def read(self, text: str) -> float | None:
        if not text.strip():
            return None
        if self._unit is Unit.DURATION:
            return read_duration(text, self.usual)
        percent = self._unit is Unit.CHANCE and "%" not in text
        return read_number(text, self._style()) / (100 if percent else 1)

    def write(self, value: float | None) -> str:
        style = self._style()
        if value is None:
            return ""
        return (
            style.duration(value) if self._unit is Unit.DURATION else style.typed(value, self._unit)
        )
