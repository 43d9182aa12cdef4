"""Which tables a question learns from, and how much each counts."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.narrow.question import NarrowQuestion
from core.numbers.style import Unit
from core.statistics.layout import layout_of
from core.tables.table import Kind
from widgets.forms.controls import Choice, Tick
from widgets.forms.field import Field
from widgets.forms.panel import QuestionPanel
from widgets.forms.text_fields import NumberField, TextField
from widgets.parts import clear, column, label, row


class TableWeights(QWidget):
    def __init__(self, panel: QuestionPanel[NarrowQuestion]) -> None:
        super().__init__()
        self._panel = panel
        self.ticks: dict[str, Tick] = {}
        self.caps: dict[str, NumberField] = {}
        self._listed: list[tuple[str, str]] = []
        self._lines = column(spacing=4)
        self.trusted = Choice()
        self.trusted.changed.connect(
            lambda table: panel.change("choose what to trust", trusted=table)
        )
        self.population = TextField("my customers")
        self.population.changed.connect(
            lambda text: panel.change("say whom it is about", True, population=text)
        )
        hint = (
            "A published table that plainly differs from your records counts as fewer cases. "
            "Type a number of cases to decide that yourself."
        )
        self.setLayout(
            column(
                self._lines,
                label(hint, "quiet"),
                Field("Where they disagree", self.trusted),
                Field("Whom is this question about?", self.population, "The answer names them."),
                spacing=10,
                margins=(4, 0),
            )
        )

    def refresh(self) -> None:
        question = self._panel.question
        listed = [
            (each.id, each.name)
            for each in self._panel.workspace.project.tables
            if layout_of(each).kind is not Kind.LISTS
        ]
        if listed != self._listed:
            self._listed = listed
            self._lay_out()
        for table_id, _ in listed:
            self.ticks[table_id].show_value(question.learns_from(table_id))
            self.caps[table_id].show_value(dict(question.caps).get(table_id))
        used = [
            (table_id, f"Trust {name}")
            for table_id, name in listed
            if question.learns_from(table_id)
        ]
        self.trusted.offer([("", "Blend them; bigger samples count more"), *used])
        self.trusted.show_value(question.trusted if question.trusted in dict(used) else "")
        self.population.show_value(question.population)

    def _lay_out(self) -> None:
        clear(self._lines)
        self.ticks, self.caps = {}, {}
        for table_id, name in self._listed:
            tick = self.ticks[table_id] = Tick(name)
            tick.changed.connect(partial(self.use, table_id))
            cap = self.caps[table_id] = NumberField(
                self._panel.number_style, Unit.COUNT, True, "cases"
            )
            cap.setAccessibleName(f"How many cases {name} counts as")
            cap.setFixedWidth(100)
            cap.changed.connect(partial(self._cap, table_id))
            self._lines.addLayout(line := row(tick, cap))
            line.setStretch(0, 1)

    def use(self, table_id: str, used: bool) -> None:
        others = tuple(each for each in self._panel.question.left_out if each != table_id)
        self._panel.change(
            "change the tables used", left_out=others if used else (*others, table_id)
        )

    def _cap(self, table_id: str, most: float | None) -> None:
        caps = [pair for pair in self._panel.question.caps if pair[0] != table_id]
        caps += [(table_id, most)] if most else []
        self._panel.change("change how much a table counts", True, caps=tuple(caps))
