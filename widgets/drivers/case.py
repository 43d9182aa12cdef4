"""A field for each thing that the tree asks about a new case."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QWidget

from core.drivers.factors import is_measured
from core.drivers.facts import names_in, read_fact
from core.drivers.question import Fact
from core.names import name_key
from core.numbers.style import NumberStyle
from core.tables.sheet import Column
from widgets.forms.controls import Choice
from widgets.forms.field import Field
from widgets.forms.text_fields import TextField
from widgets.parts import clear, label

_NOT_KNOWN, _NOT_NEEDED = "not known", "not needed"


class CaseForm(QWidget):
    changed = Signal(object, bool)
    """All the facts, and whether the change was typed."""

    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self._style = style
        self._facts: tuple[Fact, ...] = ()
        self._columns: list[Column] = []
        self.controls: dict[str, Choice | TextField] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(0, 2)
        self._grid.setColumnStretch(1, 3)

    def ask_about(self, columns: list[Column]) -> None:
        if columns == self._columns:
            return
        self._columns = columns
        clear(self._grid)
        self.controls = {column.name: self._control(column) for column in columns}
        for at, (name, control) in enumerate(self.controls.items()):
            control.setAccessibleName(name)
            control.changed.connect(partial(self._take, name))
            caption = label(name)
            caption.setMinimumHeight(control.sizeHint().height())
            self._grid.addWidget(caption, at, 0, Qt.AlignmentFlag.AlignTop)
            self._grid.addWidget(Field("", control), at, 1)
        self.show_facts(self._facts)

    def show_needed(self, names: frozenset[str]) -> None:
        for name, control in self.controls.items():
            blank = _NOT_KNOWN if name in names else _NOT_NEEDED
            if isinstance(control, TextField):
                control.setPlaceholderText(blank)
            else:
                control.setItemText(0, blank)

    def show_facts(self, facts: tuple[Fact, ...]) -> None:
        self._facts = facts
        known = {name_key(fact.column): fact for fact in facts}
        for name, control in self.controls.items():
            fact = known.get(name_key(name))
            control.show_value(fact if isinstance(control, TextField) else fact and fact.name)

    def _control(self, column: Column) -> Choice | TextField:
        if is_measured(column):
            return _Amount(column, self._style)
        return Choice([(None, _NOT_KNOWN), *((name, name) for name in names_in(column))])

    def _take(self, name: str, value: Fact | str | None) -> None:
        others = tuple(fact for fact in self._facts if name_key(fact.column) != name_key(name))
        fact = Fact(name, value) if isinstance(value, str) else value
        typed = isinstance(self.controls[name], TextField)
        self.changed.emit((*others, fact) if fact else others, typed)


class _Amount(TextField):
    def __init__(self, column: Column, style: Callable[[], NumberStyle]) -> None:
        super().__init__(_NOT_KNOWN)
        self._column, self._style = column, style

    def read(self, text: str) -> Fact | None:
        return read_fact(self._column, text, self._style()) if text.strip() else None

    def write(self, value: Fact | None) -> str:
        return value.name if value else ""
