"""How to read the sales, and what to ask of them."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from core.errors import InputError
from core.names import name_key
from core.numbers.style import NumberStyle
from core.numbers.typed import read_number
from core.project.question import Question

GIVEN_AWAY, POSSIBLE_TAKERS, PROFIT_ON_EACH = "given away", "possible takers", "profit on each"
TAKE_UP = "take up"
"""The keys of a deal's estimates."""


class Aim(StrEnum):
    PATTERNS = "patterns"
    SUGGEST = "suggest"
    DEAL = "deal"


class Shape(StrEnum):
    """How a table holds its sales."""

    ROWS = "rows"
    """A column names the items: one to a row, or a whole sale's in one cell."""
    LINES = "lines"
    FLAGS = "flags"


@dataclass(frozen=True)
class Layout:
    shape: Shape
    basket: tuple[str, ...] = ()
    """Rows that agree in these columns are one sale. With none, each row is."""
    item: str = ""


@dataclass(frozen=True)
class Pricing:
    item: str
    price: float | None = None
    """The table's own, if not given."""
    margin: float = 0.5
    """The share of the price that is left after the item's cost."""
    cost: float | None = None
    """As an amount. It counts before the margin."""

    def price_among(self, in_the_table: Mapping[str, float], name: str) -> float | None:
        return in_the_table.get(name) if self.price is None else self.price


@dataclass(frozen=True)
class Portion:
    """Part of a price."""

    size: float = 0.1
    is_share: bool = True
    """Otherwise it is an amount of money."""

    def of(self, price: float) -> float:
        return self.size * price if self.is_share else self.size


@dataclass(frozen=True, kw_only=True)
class BasketsQuestion(Question):
    """What is left empty is chosen from the table."""

    tool = "baskets"
    view_field = "aim"
    subject_fields = ("table", "has", "pair")

    table: str = ""
    layout: Layout | None = None
    left_out: tuple[str, ...] = ()
    """Lines that are not goods, such as postage."""
    support: float | None = None
    confidence: float | None = None
    listed: int = 0
    """How many of all the rules to list. With 0, only those worth acting on are."""
    aim: Aim = Aim.PATTERNS
    has: tuple[str, ...] = ()
    pair: tuple[str, str] | None = None
    pricings: tuple[Pricing, ...] = ()
    discount: Portion = Portion()
    take_up: float = 0.05
    """The share of those who buy one of the pair that the deal is assumed to bring to both."""
    take_up_low: float | None = None
    take_up_high: float | None = None
    deal_from: datetime.date | None = None
    """The first day of a deal that has run. Its take-up is then measured."""
    deal_until: datetime.date | None = None
    no_deal_until: datetime.date | None = None
    """A jump in the pair's sales up to this day was not a deal's doing."""

    @property
    def take_up_range(self) -> tuple[float, float]:
        """Where nothing is known to narrow it, anything from nobody to twice as many."""
        reach = min(self.take_up, 1 - self.take_up)
        return (
            self.take_up - reach if self.take_up_low is None else self.take_up_low,
            self.take_up + reach if self.take_up_high is None else self.take_up_high,
        )

    @property
    def usual_heading(self) -> str:
        deal = f"the {' + '.join(self.pair)} deal" if self.pair else "the deal"
        return f"Does {deal} pay?" * (self.aim is Aim.DEAL)

    def uses(self, table_id: str) -> bool:
        return self.table in ("", table_id)

    def pricing_of(self, item: str) -> Pricing:
        given = (each for each in self.pricings if name_key(each.item) == name_key(item))
        return next(given, Pricing(item))


def read_portion(text: str, style: NumberStyle) -> Portion:
    """`10%` of a price, or `0.50` of it."""
    if not text.strip():
        raise InputError(f"Type a percentage or an amount, such as 10% or {style.money(0.5)}.")
    return Portion(read_number(text, style), "%" in text)
