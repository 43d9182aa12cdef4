"""One gain or cost in a branch's list, as people type it."""

import re
from dataclasses import dataclass, replace

from core.decide.formula.entry import (
    leading_range,
    range_in,
    read_amount,
    read_input,
    typed_form,
    without_about,
)
from core.decide.formula.rates import and_how_often
from core.errors import InputError
from core.names import name_key
from core.numbers.style import NumberStyle

_TYPED_SHARE = re.compile(r"-?(.+%) +of +(.+)", re.I)
_BARE_SHARE = re.compile(r"(?:[-–\d.,% ]|to)+%")
_NOTHING = ("none", "nil", "-")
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
        text, per = and_how_often("0" if text.lower() in _NOTHING else text, style)
        if _BARE_SHARE.fullmatch(without_about(text)):
            raise InputError(f"{text} of what? Type it like 30% of takings.")
        amount = read_amount(text, style)
        assert isinstance(amount, float | str)
        if leading_range(amount) and not range_in(amount):
            raise InputError("Give the range a row of its own, and put the rest in another row.")
        return cls(what, amount, is_cost, per=per)

    @classmethod
    def at_the_rate(cls, text: str, per: str, style: NumberStyle) -> str:
        """A plain figure with that rate after it. Empty if it says how often, or cannot."""
        with_rate, is_a_share = f"{text} a {per}", _TYPED_SHARE.fullmatch(text)
        if is_a_share or not text.strip("0") or and_how_often(text, style)[0] != text:
            return ""
        return with_rate * (and_how_often(with_rate, style) == (text, per))

    def typed(self, style: NumberStyle) -> str:
        if self.of:
            return f"{typed_form(self.amount, style)} of {self.of}"
        figures = [self.amount] if isinstance(self.amount, float) else range_in(self.amount)
        spelt = (style.typed(e) if e % 1 or abs(e) > 1e6 else style.fixed(e) for e in figures or ())
        text = " to ".join(spelt) or typed_form(self.amount, style)
        return f"{text} a {self.per}" if self.per else text


def with_its_rate(item: Item) -> Item:
    """For a rate that was typed on the tree, where a minus makes it a cost."""
    if not isinstance(item.amount, str):
        return item
    try:
        read = Item.read(item.what, item.amount, item.is_cost, NumberStyle())
    except InputError:  # It is told when the list is added up.
        return item
    if not read.per:
        return item
    size = without_a_minus(replace(read, is_cost=True)).amount
    return read if size == read.amount else replace(read, amount=size, is_cost=not read.is_cost)


def former_rate(rows: list[Item], at: int, what: str, is_cost: bool) -> str:
    """Of what is now typed in that row, known by its name or, if that is new, by its place."""
    namesakes = [each for each in rows if name_key(each.what) == name_key(what)]
    here = [each for each in rows[at : at + 1] if each in namesakes or not namesakes]
    return next((each.per for each in (*here, *namesakes) if each.is_cost == is_cost), "")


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
