"""One item of a deal, with its price and cost, and the fields for what the pair sells at."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from core.baskets.question import Portion, Pricing, read_portion
from core.numbers.style import NumberStyle, Unit
from widgets.forms.controls import Search
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField, TextField
from widgets.parts import column, halves, label, row, say, tip


class DealItem(QFrame):
    priced = Signal(object)

    def __init__(self, which: str, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self.setProperty("look", "box")
        self._style, self._pricing = style, Pricing("")
        self.item = Search()
        self.price = NumberField(style, Unit.MONEY, optional=True)
        self.cost = PartOfPrice(style)
        self.cost.setToolTip(tip("What one costs you: an amount, or a percentage of its price"))
        for control, name in ((self.item, "item"), (self.price, "price"), (self.cost, "cost")):
            control.setAccessibleName(f"The {which} {name}")
        self.price.changed.connect(
            lambda price: self.priced.emit(replace(self._pricing, price=price))
        )
        self.cost.changed.connect(self._set_cost)
        figures = row(label("Price", wrap=False), self.price, label("Cost", wrap=False), self.cost)
        problems = label(look="problem"), label(look="problem")
        self.setLayout(column(self.item, figures, *problems, spacing=6, margins=(8, 8)))
        for field, problem in zip((self.price, self.cost), problems, strict=True):
            field.troubled.connect(partial(say, problem))
            problem.hide()

    def show_pricing(self, pricing: Pricing, from_table: float | None) -> None:
        self._pricing = pricing
        if self.item.value != pricing.item:
            self.item.show_value(pricing.item)
        self.price.show_value(pricing.price)
        self.price.setPlaceholderText(
            "needed" if from_table is None else self._style().money(from_table)
        )
        share = Portion(round(1 - pricing.margin, 12))
        self.cost.show_value(share if pricing.cost is None else Portion(pricing.cost, False))

    def _set_cost(self, cost: Portion) -> None:
        if cost.is_share:
            self.priced.emit(replace(self._pricing, margin=1 - cost.size, cost=None))
        else:
            self.priced.emit(replace(self._pricing, cost=cost.size))


class DealPrice(QWidget):
    """The discount and the price that it leaves. Typing either sets the other."""

    changed = Signal(object)

    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self._full: float | None = None
        self._discount = Portion()
        self.discount, self.price = PartOfPrice(style), NumberField(style, Unit.MONEY)
        self.price.fills_itself = True
        self.discount.changed.connect(self.changed)
        self.discount.editingFinished.connect(self._take_as_percentage)
        self.price.changed.connect(self._set_price)
        self.setLayout(
            halves(Field("Discount on the pair", self.discount), Field("Or its price", self.price))
        )

    def show_discount(self, discount: Portion, full: float | None) -> None:
        self._full, self._discount = full, discount
        self.discount.show_value(discount)
        self.price.setEnabled(full is not None)
        self.price.setPlaceholderText("Give both prices first" * (full is None))
        left = -1 if full is None else round(full - discount.of(full), 6)
        self.price.show_value(None if left < 0 else left)

    def _take_as_percentage(self) -> None:
        """15 off a pair that sells at 4.60 can only be 15%."""
        size, full = self._discount.size, self._full
        if (
            full is not None
            and not self._discount.is_share
            and full < size <= 100
            and size % 1 == 0
        ):
            self.changed.emit(Portion(size / 100))

    def _set_price(self, price: float | None) -> None:
        if price is not None and self._full is not None:
            self.changed.emit(Portion(round(self._full - price, 6), False))


class PartOfPrice(TextField):
    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self._style, self.fills_itself = style, True

    def read(self, text: str) -> Portion:
        return read_portion(text, self._style())

    def write(self, value: Portion) -> str:
        return self._style().typed(value.size, Unit.CHANCE if value.is_share else Unit.MONEY)
