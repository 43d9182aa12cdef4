"""One item of a deal, with its price and margin, and the field for the discount."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from core.baskets.question import Discount, Pricing, read_discount
from core.numbers.style import NumberStyle, Unit
from widgets.forms.controls import Search
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField, TextField
from widgets.parts import column, label, row, tip


class DealItem(QFrame):
    priced = Signal(object)

    def __init__(self, which: str, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self.setProperty("look", "box")
        self._style, self._pricing = style, Pricing("")
        self.item = Search()
        self.price = NumberField(style, Unit.MONEY, optional=True)
        self.margin = NumberField(style, Unit.CHANCE)
        self.margin.setToolTip(tip("The share of the price that you keep after the item’s cost"))
        for control, name in ((self.item, "item"), (self.price, "price"), (self.margin, "margin")):
            control.setAccessibleName(f"The {which} {name}")
        self.price.changed.connect(
            lambda price: self.priced.emit(replace(self._pricing, price=price))
        )
        self.margin.changed.connect(
            lambda share: self.priced.emit(replace(self._pricing, margin=share))
        )
        figures = row(
            label("Price", wrap=False),
            Field("", self.price),
            label("Margin", wrap=False),
            Field("", self.margin),
        )
        self.setLayout(column(self.item, figures, spacing=6, margins=(8, 8)))

    def show_pricing(self, pricing: Pricing, from_table: float | None) -> None:
        self._pricing = pricing
        if self.item.value != pricing.item:
            self.item.show_value(pricing.item)
        self.price.show_value(pricing.price)
        self.price.setPlaceholderText(
            "needed" if from_table is None else self._style().money(from_table)
        )
        self.margin.show_value(pricing.margin)


class DiscountField(TextField):
    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self._style = style

    def read(self, text: str) -> Discount:
        return read_discount(text, self._style())

    def write(self, value: Discount) -> str:
        return self._style().typed(value.size, Unit.CHANCE if value.is_share else Unit.MONEY)
