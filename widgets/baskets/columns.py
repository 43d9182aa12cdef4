"""Which columns give the sale and the item."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.baskets.layout import layout_for, rows_layout
from core.baskets.question import Layout, Shape
from core.baskets.top_rows import sheet_of
from core.tables.table import Table
from widgets.forms.controls import Choice, ColumnChoice
from widgets.forms.field import Field
from widgets.parts import column

_SHAPES = (
    (Shape.ROWS, "A column names the items"),
    (Shape.LINES, "A row lists one sale’s items"),
    (Shape.FLAGS, "A yes/no column for each item"),
)


class ColumnsForm(QWidget):
    changed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._table: Table | None = None
        self._layout = Layout(Shape.LINES)
        self.shape = Choice(_SHAPES)
        self.item, self.basket, self.also = ColumnChoice(), ColumnChoice(), ColumnChoice()
        self._for_rows = (
            Field("The item is in", self.item),
            Field("One sale has the same", self.basket),
            Field("And the same", self.also),
        )
        self.setLayout(column(Field("Laid out as", self.shape), *self._for_rows, spacing=12))
        self.shape.changed.connect(self._reshape)
        self.item.changed.connect(lambda name: self.changed.emit(replace(self._layout, item=name)))
        self.basket.changed.connect(self._regroup)
        self.also.changed.connect(self._regroup)

    def show_layout(self, table: Table, chosen: Layout | None) -> None:
        self._table, self._layout = table, chosen or layout_for(table)
        names = [(name, name) for name in sheet_of(table).names]
        basket, also, *_ = (*self._layout.basket, "", "")
        self.item.offer(names)
        self.basket.offer([("", "Nothing: each row is a sale"), *names])
        self.also.offer([("", "Nothing else"), *names])
        self.shape.show_value(self._layout.shape)
        self.item.show_value(self._layout.item)
        self.basket.show_value(basket)
        self.also.show_value(also)
        for field in self._for_rows:
            field.setVisible(self._layout.shape is Shape.ROWS)

    def _reshape(self, shape: str) -> None:
        if self._table and shape != self._layout.shape:
            by_rows = shape == Shape.ROWS
            self.changed.emit(
                rows_layout(sheet_of(self._table)) if by_rows else Layout(Shape(shape))
            )

    def _regroup(self) -> None:
        names = dict.fromkeys(filter(None, (self.basket.value, self.also.value)))
        self.changed.emit(replace(self._layout, basket=tuple(names)))
