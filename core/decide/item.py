"""One gain or cost in a branch's list, as people type it."""

import re
from dataclasses import dataclass, replace

from core.decide.formula.entry import (
    range_in,
    read_amount,
    read_input,
    typed_form,
    without_about,
)
from core.errors import InputError
from core.numbers.style import NumberStyle

_TYPED_SHARE = re.compile(r"-?(.+%) +of +(.+)", re.I)
_BARE_SHARE = re.compile(r"(?:[-–\d.,% ]|to)+%")
_RATE = re.compile(r"(.*\d.*?)(?: +(?:a|per|each) +| */ *| +(?=p\.?[acw]|\w+ly$))([\w.]+)", re.I)
_NOTHING, _ONCE = ("none", "nil", "-"), re.compile(r"(?<=\S) +(?:once|one[- ]?(?:off|time))$", re.I)
_PER = {
    spelt: unit
    for unit, others in {
        "day": "daily",
        "week": "wk pw weekly",
        "month": "mo mth pcm monthly",
        "quarter": "qtr quarterly",
        "year": "yr annum pa p.a. yearly annually",
    }.items()
    for spelt in (unit, *others.split())
}
_PERCENTAGES = re.compile(r"[\d.]+%( to [\d.]+%)?")


@dataclass(frozen=True)
class Item:
    what: str
    amount: float | str
    """A number, a range or a formula, as `read_amount` gives them."""
    is_cost: bool
    of: str = ""
    """Another item or an input, if the amount is a percentage of that."""
    per: str = ""
    """Such as `month`, if the amount is for each of those."""

    @classmethod
    def read(cls, what: str, text: str, is_cost: bool, style: NumberStyle) -> "Item":
        if parts := _TYPED_SHARE.fullmatch(text):
            share = read_input(parts[1], style)
            if not (isinstance(share, str) and _PERCENTAGES.fullmatch(share)):
                raise InputError("Type a share like 30% of takings, or 25% to 35% of takings.")
            return cls(what, share, is_cost, parts[2])
        if _BARE_SHARE.fullmatch(without_about(text)):
            raise InputError(f"{text} of what? Type it like 30% of takings.")
        text = "0" if text.lower() in _NOTHING else _ONCE.sub("", text)
        rate = _RATE.fullmatch(text)
        per = _PER.get(rate[2].lower(), "") if rate else ""
        amount = read_amount(rate[1] if rate and per else text, style)
        assert isinstance(amount, float | str)
        return cls(what, amount, is_cost, per=per)

    def typed(self, style: NumberStyle) -> str:
        if self.of:
            return f"{typed_form(self.amount, style)} of {self.of}"
        figures = [self.amount] if isinstance(self.amount, float) else range_in(self.amount)
        text = " to ".join(map(style.typed, figures)) if figures else typed_form(self.amount, style)
        return f"{text} a {self.per}" if self.per else text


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
