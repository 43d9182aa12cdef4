"""One gain or cost in a branch's list, as people type it."""

import re
from dataclasses import dataclass, replace

from core.decide.formula.entry import (
    range_in,
    read_amount,
    read_input,
    typed_form,
)
from core.decide.period import scaling
from core.errors import InputError
from core.names import quoted
from core.numbers.style import NumberStyle

_TYPED_SHARE = re.compile(r"-?(.+%) +of +(.+)", re.I)
_BARE_SHARE = re.compile(r"(?:[-–\d.,% ]|to)+%")
_RATE = re.compile(r"(.*\dk?)(?: +(?:a|per|each) +| */ *)(day|week|month|quarter|year)", re.I)
_PERCENTAGES = re.compile(r"[\d.]+%( to [\d.]+%)?")


@dataclass(frozen=True)
class Item:
    what: str
    amount: float | str
    """A number, a range or a formula, as `read_amount` gives them."""
    is_cost: bool
    of: str = ""
    """Another item or an input, if the amount is a percentage of that."""

    @classmethod
    def read(
        cls, what: str, text: str, is_cost: bool, style: NumberStyle, period: str = ""
    ) -> "Item":
        if parts := _TYPED_SHARE.fullmatch(text):
            share = read_input(parts[1], style)
            if not (isinstance(share, str) and _PERCENTAGES.fullmatch(share)):
                raise InputError("Type a share like 30% of takings, or 25% to 35% of takings.")
            return cls(what, share, is_cost, parts[2])
        if _BARE_SHARE.fullmatch(text):
            raise InputError(f"{text} of what? Type it like 30% of takings.")
        if rate := _RATE.fullmatch(text):
            text = _over(period, rate[1], rate[2].lower(), style)
        amount = read_amount(text, style)
        assert isinstance(amount, float | str)
        return cls(what, amount, is_cost)

    def typed(self, style: NumberStyle) -> str:
        if self.of:
            return f"{typed_form(self.amount, style)} of {self.of}"
        figures = [self.amount] if isinstance(self.amount, float) else range_in(self.amount)
        return " to ".join(map(style.typed, figures)) if figures else typed_form(self.amount, style)


def _over(period: str, text: str, rate: str, style: NumberStyle) -> str:
    """An amount for one `rate`, as it would be typed for the whole `period`."""
    if not (scale := scaling(rate, period)):
        raise InputError(
            f"{quoted(f'{text} a {rate}')} cannot be added to the other rows. "
            + (
                f"Multiply it by the number of {rate}s in {period}, and leave out “a {rate}”."
                if period
                else "Say below what time they are all for, such as a year."
            )
        )
    times, parts = scale
    if times == parts:
        return text
    amount = read_amount(text, style)
    if isinstance(amount, str) and (ends := range_in(amount)):
        return " to ".join(style.typed(end * times / parts) for end in ends)
    text = text if isinstance(amount, float) else f"({text})"
    return text + f" * {times}" * (times > 1) + f" / {parts}" * (parts > 1)


def without_a_minus(item: Item) -> Item:
    """A cost is a cost, whether or not it was typed with a minus."""
    if not item.is_cost:
        return item
    if isinstance(item.amount, float):
        return replace(item, amount=abs(item.amount))
    if (ends := range_in(item.amount)) and ends[1] <= 0:
        sizes = (typed_form(abs(end), NumberStyle()) for end in reversed(ends))
        return replace(item, amount=" to ".join(sizes))
    return item
