"""Rounding and spelling numbers for reading. Full precision stays underneath."""

import datetime
import math
import re
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

POINTS = "points"
"""In place of a currency."""

_SIGNIFICANT_DIGITS, _ALL_DIGITS = 3, 12
_HALF_A_CENT = 0.005
_LARGEST_DENOMINATOR = 100

_SPELT_DATES = {"%d": "{} %b %Y", "%m": "%b {}, %Y"}
"""By what the locale puts first. In figures, 08/03 would mean another day to some readers."""


class Unit(StrEnum):
    TEXT = "text"
    COUNT = "count"
    NUMBER = "number"
    CHANCE = "chance"
    MONEY = "money"
    DURATION = "duration"
    DATE = "date"


def unbroken(text: str) -> str:
    """For prose that is wrapped, where a line may break between a minus and a currency sign."""
    return re.sub(r"−(?=[^\d\s])", "−\N{WORD JOINER}", text)


@dataclass(frozen=True)
class NumberStyle:
    """The user's locale, with the project's currency."""

    decimal: str = "."
    group: str = ","
    currency: str = "$"
    currency_first: bool = True
    date_pattern: str = "%Y-%m-%d"
    cents_under: float = 1000

    def show(self, value: object, unit: Unit) -> str:
        """Any cell of an answer's table. What does not apply is blank."""
        if value is None or (isinstance(value, float) and math.isnan(value)):
            return ""
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, datetime.date):
            spelt = _SPELT_DATES.get(self.date_pattern[:2], self.date_pattern)
            return value.strftime(spelt.format(value.day))
        if isinstance(value, list | tuple):
            return ", ".join(self.show(item, unit) for item in value)
        if not isinstance(value, int | float) or unit is Unit.TEXT:
            return str(value)
        spell = {
            Unit.COUNT: self.fixed,
            Unit.CHANCE: self.chance,
            Unit.MONEY: self.money,
            Unit.DURATION: self.duration,
        }.get(unit, self.number)
        return spell(value)

    def in_a_column(self, value: object, decimals: int) -> str:
        """Beside 43.4, a bare 45 looks like a slip. `decimals` is the most that the column has."""
        text = self.show(value, Unit.NUMBER)
        if not (isinstance(value, float) and abs(value) < 99.95) or "e" in text:
            return text
        wanted = min(decimals, 2 if abs(value) < 9.995 else 1)
        return self.fixed(value, wanted) if self.decimals_in(text) < wanted else text

    def decimals_in(self, text: str) -> int:
        return len(text.partition(self.decimal)[2])

    def fixed(self, value: float, decimals: int = 0, /) -> str:
        """Two ways to the same half, such as 43.5, round alike, whatever their last bits."""
        text = f"{round(float(value), decimals + 7):z,.{decimals}f}"
        return text.translate({ord(","): self.group, ord("."): self.decimal, ord("-"): "−"})

    def number(self, value: float, digits: int = _SIGNIFICANT_DIGITS, /) -> str:
        """At least `digits` significant digits, and every digit before the decimal mark."""
        if value == 0 or not math.isfinite(value):
            return "0" if value == 0 else str(value).replace("inf", "∞")
        if not 1e-6 <= abs(value) < 1e18:
            return f"{value:.{digits}g}".replace(".", self.decimal)
        decimals = max(0, digits - 1 - math.floor(math.log10(abs(value))))
        text = self.fixed(value, decimals)
        return text.rstrip("0").rstrip(self.decimal) if decimals else text

    def exact(self, value: float) -> str:
        """For a field that is being edited: typing this back changes nothing."""
        return repr(float(value)).removesuffix(".0").replace(".", self.decimal)

    def typed(self, value: float, unit: Unit = Unit.NUMBER) -> str:
        """As `exact`, but as a person would write it: 5%, 1/3, 2.80 or 200,000."""
        if unit is Unit.CHANCE:
            simple = Fraction(value).limit_denominator(_LARGEST_DENOMINATOR)
            if float(simple) == value != round(value, 6):
                return str(simple)
            return f"{self.exact(round(100 * value, 10))}%"
        if value % 1 == 0 and 10_000 <= abs(value) < 1e15:
            return self.fixed(value)
        is_tenths = unit is Unit.MONEY and value % 1 and round(value, 1) == value
        return self.exact(value) + ("0" if is_tenths else "")

    def chance(self, value: float, /) -> str:
        """Only what is impossible or certain reads as 0% or 100%."""
        if 0 < value < 0.001:
            return f"under {self.fixed(0.1, 1)}%"
        if 0.999 < value < 1:
            return f"over {self.fixed(99.9, 1)}%"
        near_an_end = 0 < value < 0.0095 or 0.9905 < value < 1
        return f"{self.fixed(100 * value, 1 if near_an_end else 0)}%"

    def fine_chance(self, value: float, /) -> str:
        """For a turning point: breaking even at 4.3% is not breaking even at 4%."""
        return f"{self.number(100 * value, 2)}%" if 0.001 <= value < 0.1 else self.chance(value)

    def money(self, value: float, /) -> str:
        size = abs(self.money_as_shown(value))
        if size >= 1e18:
            digits = self.number(size, 2)
        elif self.currency == POINTS or size < _HALF_A_CENT:
            digits = self.number(size, 2 if size < _HALF_A_CENT else _ALL_DIGITS)
        else:
            digits = self.fixed(size, 2 if size % 1 else 0)
        sign = "−" if value < 0 else ""
        if self.currency_first or not self.currency:
            gap = "\N{NO-BREAK SPACE}" if self.currency.isalpha() else ""
            return f"{sign}{self.currency}{gap}{digits}"
        unit = "point" if (self.currency, digits) == (POINTS, "1") else self.currency
        return f"{sign}{digits}\N{NO-BREAK SPACE}{unit}"

    def money_as_shown(self, value: float, /) -> float:
        """Rounded as it is read, so that a difference can agree with the figures beside it."""
        size = abs(value)
        if size < _HALF_A_CENT:
            return value
        if self.currency == POINTS:  # A score has no cents, though a typed 12.5 stays whole.
            if round(value, 1) == value:
                return value
            return round(value) if size >= 10 else float(f"{value:.2g}")
        return round(value, 0 if size >= self.cents_under else 2)

    def duration(self, seconds: float, /) -> str:
        minutes, second = divmod(round(abs(seconds)), 60)
        hour, minute = divmod(minutes, 60)
        text = f"{hour}:{minute:02}:{second:02}" if hour else f"{minute}:{second:02}"
        return f"−{text}" if round(seconds) < 0 else text
