"""A control for the bands of one column: each band's name and top, and what a blank means."""

import datetime
from collections.abc import Callable, Sequence
from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from core.bands import Bands, limits, usual_bands
from core.numbers.days import date_of, day_of
from core.numbers.style import NumberStyle
from core.tables.column import Column
from core.tables.values import ColumnType
from widgets.forms.controls import ColumnChoice
from widgets.forms.text_fields import DateField, DurationField, NumberField, TextField
from widgets.parts import STRETCH, button, clear, column, icon_button, label, row, say


class BandsEditor(QWidget):
    changed = Signal(object, bool)
    """The new `Bands`, and whether they came from typing."""

    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self._style = style
        self._bands = Bands("")
        self._type = ColumnType.NUMBER
        self._typed: list[float] = []
        """The edges as they stand in the fields, which may be out of order mid-word."""
        self.names: list[TextField] = []
        self.edges: list[TextField] = []
        self.blank = TextField("not known")
        self.blank.setAccessibleName("What a blank means")
        self.blank.changed.connect(lambda name: self._edit(replace(self._bands, blank=name), True))
        self.add_button = button("Add a band", self._add, "flat", "plus")
        self._problem = label(look="problem")
        self._grid = QGridLayout()
        self._grid.setSpacing(6)
        self._grid.setColumnStretch(0, 2)
        self._grid.setColumnStretch(2, 1)
        blank = row(label("A blank means", "quiet", wrap=False), self.blank)
        adding = row(self.add_button, STRETCH)
        self.setLayout(column(self._grid, self._problem, adding, blank, spacing=6))
        self._problem.hide()

    def show_bands(self, bands: Bands, figures: Column) -> None:
        if len(self.names) != len(bands.edges) + 1 or self._type is not figures.resembles:
            self._type = figures.resembles
            self._lay_out(len(bands.edges))
        elif bands == self._bands and tuple(self._typed) != bands.edges:
            return  # A top is being typed, and is out of order so far.
        self._bands = bands
        for at, words in enumerate(limits(bands, figures, self._style())):
            self.names[at].setPlaceholderText(words)
            self.names[at].show_value(bands.name(at))
        self._typed = list(bands.edges)
        for field, edge in zip(self.edges, bands.edges, strict=True):
            field.show_value(date_of(edge) if self._type is ColumnType.DATE else edge)
            if isinstance(field, DurationField):
                field.usual = edge
        self.blank.show_value(bands.blank)

    def _lay_out(self, edges: int) -> None:
        clear(self._grid)
        self.names = [self._name_field(at) for at in range(edges + 1)]
        self.edges = [self._edge_field(at) for at in range(edges)]
        for at, field in enumerate(self.edges):
            remove = icon_button("close", f"Remove band {at + 1}")
            remove.clicked.connect(lambda _=False, at=at: self._remove(at))
            line = (self.names[at], label("up to", "quiet", wrap=False), field, remove)
            for place, widget in enumerate(line):
                self._grid.addWidget(widget, at, place)
        self._grid.addWidget(self.names[-1], edges, 0)
        self._grid.addWidget(label("the rest", "quiet", wrap=False), edges, 1, 1, 2)

    def _name_field(self, at: int) -> TextField:
        field = TextField()
        field.setAccessibleName(f"Name of band {at + 1}")
        field.changed.connect(lambda name: self._edit(self._bands.renamed(at, name), True))
        return field

    def _edge_field(self, at: int) -> TextField:
        field: TextField
        if self._type is ColumnType.DATE:
            field = DateField(self._style)
        else:
            is_time = self._type is ColumnType.DURATION
            field = DurationField() if is_time else NumberField(self._style)
        field.setAccessibleName(f"Top of band {at + 1}")
        field.changed.connect(lambda value: self._type_edge(at, value))
        field.troubled.connect(lambda message: say(self._problem, message))
        field.editingFinished.connect(self._put_in_order)
        return field

    def _type_edge(self, at: int, value: float | datetime.date | None) -> None:
        if value is None:
            return
        edge = day_of(value) if isinstance(value, datetime.date) else value
        self._typed[at] = float(edge)
        if self._typed == sorted(set(self._typed)):
            self._edit(replace(self._bands, edges=tuple(self._typed)), True)

    def _put_in_order(self) -> None:
        """Only once the typing is over, since 1600 passes through 1, 16 and 160."""
        if tuple(self._typed) != self._bands.edges:
            named = sorted(
                {edge: self._bands.name(at) for at, edge in enumerate(self._typed)}.items()
            )
            names = (*(name for _, name in named), self._bands.name(len(self._typed)))
            self._edit(replace(self._bands, edges=tuple(edge for edge, _ in named), names=names))

    def _add(self) -> None:
        edges = self._bands.edges
        last = edges[-1] if edges else 0.0
        step = last - edges[-2] if len(edges) > 1 else max(abs(last), 1.0)
        step = min(step, 365.0) if self._type is ColumnType.DATE else step
        self._edit(replace(self._bands, edges=(*edges, float(f"{last + step:.12g}"))))
        if self.edges:
            self.edges[-1].show()  # At once, or it could not take the keyboard.
            self.edges[-1].setFocus()
            self.edges[-1].selectAll()

    def _remove(self, at: int) -> None:
        self.add_button.setFocus()
        bands = self._bands
        edges, names = (
            bands.edges[:at] + bands.edges[at + 1 :],
            bands.names[:at] + bands.names[at + 1 :],
        )
        self._edit(replace(bands, edges=edges, names=names))

    def _edit(self, bands: Bands, typing: bool = False) -> None:
        self._bands, self._typed = bands, list(bands.edges)
        self.changed.emit(bands, typing)


class ColumnBands(QWidget):
    """The editor, beneath a choice of which column it edits."""

    changed = Signal(object, bool)

    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self._columns: dict[str, tuple[Column, Bands | None]] = {}
        self.choice, self.editor = ColumnChoice(), BandsEditor(style)
        self.choice.setAccessibleName("The column to put into bands")
        self.choice.changed.connect(self._show)
        self.editor.changed.connect(self.changed)
        self._begin = button("Put it into bands", self._begin_bands)
        self.setLayout(column(self.choice, self._begin, self.editor))

    def offer(self, columns: Sequence[tuple[Column, Bands | None]]) -> None:
        """Each column of figures with its bands, or None if its figures are counted one by one."""
        self._columns = {figures.name: (figures, bands) for figures, bands in columns}
        self.choice.offer_names(self._columns)
        if self._columns:
            kept = self.choice.value in self._columns
            self._show(self.choice.value if kept else next(iter(self._columns)))

    def _show(self, name: str) -> None:
        figures, bands = self._columns[name]
        self.choice.show_value(name)
        self._begin.setVisible(bands is None)
        self.editor.setVisible(bands is not None)
        if bands:
            self.editor.show_bands(bands, figures)

    def _begin_bands(self) -> None:
        self.changed.emit(usual_bands(self._columns[self.choice.value][0]), False)
