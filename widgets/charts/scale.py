"""Where numbers fall along an axis, and which round ones to label."""

import math
from typing import TypeVar

import numpy as np

from core.answer.estimate import Floats
from core.numbers.days import FIRST_MONDAY, date_of
from core.numbers.style import POINTS, NumberStyle, Unit

Value = TypeVar("Value", float, Floats)

_CLOCK_STEPS = (1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 14400)
_DAY_STEPS = (1, 2, 7, 14)
_MONTH_STEPS = (1, 2, 3, 6, 12, 24, 60, 120, 240, 600, 1200, 6000)
_DAYS_A_MONTH = 30.44
_FINEST = 6


class Scale:
    def __init__(
        self,
        low: float,
        high: float,
        unit: Unit,
        style: NumberStyle,
        log: bool = False,
        weeks_from: int = FIRST_MONDAY,
    ) -> None:
        if unit is Unit.MONEY and style.currency == POINTS:  # The word would crowd out the ticks.
            unit = Unit.NUMBER
        if high - low <= 1e-12 * max(abs(low), abs(high)):
            spread = 1.0 if unit is Unit.DATE else abs(low) * 0.1 or 1.0
            low, high = low - spread, high + spread
        self.low, self.high = low, high
        self._weekday = weeks_from % 7
        self.start, self.end = 0.0, 1.0
        self._unit, self._style, self._log = unit, style, log and low > 0

    def place(self, value: Value) -> Value:
        """Between `start` and `end`, in the painter's units."""
        if self._log:
            with np.errstate(divide="ignore", invalid="ignore"):
                part = (np.log(value) - math.log(self.low)) / (
                    math.log(self.high) - math.log(self.low)
                )
        else:
            part = (value - self.low) / (self.high - self.low)
        placed: Value = self.start + part * (self.end - self.start)
        return placed

    def holds(self, value: float) -> bool:
        return self.low <= value <= self.high

    def ticks(self, most: int) -> list[tuple[float, str]]:
        rough = (self.high - self.low) / max(most, 2)
        if self._log and self.high > 10 * self.low:
            values = self._decades(most)
        elif self._unit is Unit.DATE and rough > 14:
            values = self._months(rough)
        else:
            step = self._step(rough)
            first, last = math.ceil(self.low / step - 1e-9), math.floor(self.high / step + 1e-9)
            values = [count * step for count in range(first, last + 1)]
            if len(values) < 2 and most < _FINEST:  # One tick gives no sense of scale.
                finer = self.ticks(max(most, 2) + 1)
                return [finer[0], finer[-1]] if len(finer) > 1 else finer
            if self._unit is Unit.DATE and step >= 7:
                days = np.arange(first - 1.0, last + 1) * step + self._weekday
                values = list(filter(self.holds, days))
        return [(value, self._label(value, rough)) for value in values]

    def _step(self, rough: float) -> float:
        if self._unit is Unit.DURATION and rough <= _CLOCK_STEPS[-1]:
            return next(step for step in _CLOCK_STEPS if step >= rough)
        if self._unit is Unit.DATE:
            return next(step for step in _DAY_STEPS if step >= rough)
        power = 10.0 ** math.floor(math.log10(rough))
        step = next(power * each for each in (1, 2, 5, 10) if power * each >= rough * (1 - 1e-9))
        whole = self._unit is Unit.COUNT or (self._unit is Unit.TEXT and self.high - self.low >= 2)
        return max(step, 1) if whole else step

    def _decades(self, most: int) -> list[float]:
        powers = range(math.floor(math.log10(self.low)), math.floor(math.log10(self.high)) + 1)
        multiples = (1, 2, 5) if 3 * len(powers) <= most + 3 or len(powers) < 3 else (1,)
        values = [each * 10.0**power for power in powers for each in multiples]
        inside = list(filter(self.holds, values))
        return inside[:: math.ceil(len(inside) / max(most, 2)) or 1]

    def _months(self, rough: float) -> list[float]:
        step = next((each for each in _MONTH_STEPS if each * _DAYS_A_MONTH >= rough), 12_000)
        first = int(self.low / _DAYS_A_MONTH) + 1970 * 12 - 1
        months = np.arange(first - first % step, self.high / _DAYS_A_MONTH + 1970 * 12 + 2, step)
        days = (months.astype(int) - 1970 * 12).astype("datetime64[M]").astype("datetime64[D]")
        return list(filter(self.holds, days.astype(float).tolist()))

    def _label(self, value: float, rough: float) -> str:
        style = self._style
        if self._unit is Unit.DATE:
            day = date_of(min(max(value, -719_162), 2_932_896))
            if rough <= 14:
                return f"{day.day} {day:%b}"
            return day.strftime("%Y" if rough > 6 * _DAYS_A_MONTH else "%b %Y")
        if self._unit is Unit.CHANCE:
            return f"{style.number(round(100 * value, 10), 6)}%"
        if self._unit is Unit.TEXT:
            return style.exact(round(value, 10))
        if self._unit is Unit.DURATION:
            return style.duration(value)
        largest = abs(value) if self._log else max(abs(self.low), abs(self.high))
        for least, size, letter in ((1e9, 1e9, "bn"), (1e6, 1e6, "m"), (1e4, 1e3, "k")):
            if least <= largest < 1e15 and value and rough >= size / 100:
                return self._amount(value < 0, style.number(abs(value) / size, 8) + letter)
        if self._unit is Unit.MONEY and round(value, 2) != round(value, 10):
            return self._amount(value < 0, style.number(abs(value), 13))
        if self._unit is Unit.MONEY and abs(value) >= 1000 and round(value, 10) % 1:
            return self._amount(value < 0, style.fixed(abs(value), 2))
        if self._unit is Unit.MONEY:
            return style.money(round(value, 10))
        return style.number(value, 13)

    def _amount(self, negative: bool, digits: str) -> str:
        if self._unit is Unit.MONEY:
            return self._style.money(-1 if negative else 1).replace("1", digits)
        return f"−{digits}" if negative else digits
