"""Fields for race times, distances and paces. Whatever they show, they hold km underneath."""

from collections.abc import Callable

from core.numbers.style import NumberStyle
from core.race.distances import MARATHON, Measure, usual_seconds
from core.race.entrants import check_time
from widgets.forms.text_fields import DurationField, NumberField


class RaceTimeField(DurationField):
    """Sends only times that could be run, so the answer stays put while one is half typed."""

    def __init__(self, placeholder: str = "h:mm:ss") -> None:
        super().__init__(placeholder)
        self.show_race(MARATHON)

    def show_race(self, km: float) -> None:
        self._km, self.usual = km, usual_seconds(km)

    def read(self, text: str) -> float | None:
        if (seconds := super().read(text)) is not None:
            check_time(self._km, seconds, NumberStyle())
        return seconds


class DistanceField(NumberField):
    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__(style, optional=True)
        self._measure = Measure.KM

    def read(self, text: str) -> float | None:
        figure = super().read(text.strip().lower().removesuffix(self._measure))
        return figure and figure * self._measure.km

    def write(self, value: float | None) -> str:
        return super().write(value and round(value / self._measure.km, 2))

    def show_in(self, measure: Measure) -> None:
        if measure is not self._measure:
            self._measure = measure
            self.setText(self.write(self._value))


class PaceField(DurationField):
    def __init__(self) -> None:
        super().__init__("m:ss")
        self._measure = Measure.KM

    def read(self, text: str) -> float | None:
        if (seconds := super().read(text)) is None:
            return None
        check_time(self._measure.km, seconds, NumberStyle())
        return seconds / self._measure.km

    def write(self, value: float | None) -> str:
        return super().write(value and round(value * self._measure.km))

    def show_in(self, measure: Measure) -> None:
        if measure is not self._measure:
            self._measure = measure
            self.setText(self.write(self._value))
