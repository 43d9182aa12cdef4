"""The table or tables, the column to fill in, what to go by, and whom to target."""

from typing import TYPE_CHECKING, Any, cast

from PySide6.QtWidgets import QPushButton

from core.answer.model import Answer
from core.bands import Bands, is_figures, with_bands
from core.fill.choices import suits
from core.fill.question import FillQuestion
from core.names import name_key
from core.numbers.style import Unit
from core.progress import Progress
from core.statistics.layout import layout_of
from widgets.forms.bands import ColumnBands
from widgets.forms.controls import Choice, ColumnChoice, TableChoice
from widgets.forms.panel import FormPanel
from widgets.forms.tick_list import TickList
from widgets.parts import STRETCH, Fold, button, column, framed, row
from widgets.workspace import Workspace

if TYPE_CHECKING:  # It brings in SciPy, which is left to the worker to load.
    from core.fill.study import FillAnswer

_EVERY_COLUMN = True


class FillPanel(FormPanel[FillQuestion]):
    def __init__(self, workspace: Workspace, question: FillQuestion) -> None:
        super().__init__(workspace, question)
        self._answer: FillAnswer | None = None
        self.table, self.other = self.add_table(lambda table: self._use(table, None)), TableChoice()
        self.key, self.other_key = ColumnChoice(), ColumnChoice()
        self.about, self.value = ColumnChoice(), Choice()
        self.using, self.bands = TickList(), ColumnBands(self.number_style)
        self.add("other", "Joined with", self.other)
        self.add("key", "Who is who in the first", self.key).hide()
        self.add("other_key", "Who is who in the second", self.other_key).hide()
        self.add("about", "Which answers are missing?", self.about)
        self.add("value", "Look for people who would say", self.value).hide()
        self.threshold = self.bind_number(
            "threshold", "Target those whose chance is at least", Unit.CHANCE
        )
        self._choose = button(
            "Choose for me", lambda: self._set("choose columns", using=()), "flat"
        )
        self.add("using", "", framed(column(self.using, row(self._choose, STRETCH))))
        self.add_fold("Columns to go by", "using")
        self._bands = Fold("Bands for numbers", self.bands)
        self.export_button: QPushButton = button(
            "Export the filled table…", self._export, glyph="export"
        )
        self.form.addWidget(self._bands)
        self.form.addWidget(self.export_button)
        self._bands.hide()
        self.export_button.setEnabled(False)
        self.other.changed.connect(lambda other: self._use(self.table.value, other))
        self.key.changed.connect(lambda name: self._set("change the key", key=name))
        self.other_key.changed.connect(lambda name: self._set("change the key", other_key=name))
        self.about.changed.connect(self._fill_in)
        self.value.changed.connect(lambda value: self._set("change the answer", value=value))
        self.using.ticked.connect(self._go_by)
        self.bands.changed.connect(self._set_bands)
        self.begin_at(self.about)

    def refresh(self) -> None:
        super().refresh()
        self._show_tables(self.question)

    def show_answer(self, answer: Answer) -> None:
        super().show_answer(answer)
        self._answer = answer = cast("FillAnswer", answer)
        question, about = self.question, answer.about
        self._show_tables(answer.question or question)
        columns = (
            [each for each in answer.people.columns if not each.is_key] if answer.people else []
        )
        self.about.offer([(_EVERY_COLUMN, "Every column"), *((c.name, c.name) for c in columns)])
        self.about.show_value(question.every_column or (about.name if about else question.about))
        self.value.offer_names(about.values if about else ())
        self.value.show_value(answer.values.get("value") or question.value)
        self.fields["value"].setVisible(bool(about and about.values))
        self.fields["threshold"].setVisible(not question.every_column)
        usual = (
            [each for each in columns if each.is_usual] if question.every_column else answer.used
        )
        ticked = set(map(name_key, question.using or (each.name for each in usual)))
        names = [each.name for each in columns if each is not about]
        names += [name for name in question.using if name_key(name) not in map(name_key, names)]
        self.using.show_ticks({name: name_key(name) in ticked for name in names})
        self._choose.setVisible(bool(question.using))
        figures = [(each.column, each.bands) for each in columns if is_figures(each.column)]
        self.bands.offer(figures)
        self._bands.setVisible(bool(figures))
        self.export_button.setEnabled(answer.filled is not None)

    def _show_tables(self, chosen: FillQuestion) -> None:
        self.table.offer_tables(self.tables_that(suits, chosen.table))
        if chosen.table:
            self.table.show_value(chosen.table)
        others = self.tables_that(
            lambda each: each.id != self.table.value and not layout_of(each).is_statistics
        )
        self.other.offer_tables(others, "No other table")
        self.fields["other"].setVisible(bool(others or chosen.other))
        if chosen.other is None:
            return
        self.other.show_value(chosen.other)
        for name, choice, table in (
            ("key", self.key, chosen.table),
            ("other_key", self.other_key, chosen.other),
        ):
            choice.offer_names(each.name for each in self.columns_of(table))
            choice.show_value(getattr(chosen, name) or choice.value)
            self.fields[name].setVisible(bool(chosen.other))

    def _set(self, description: str, typing: bool = False, **fields: Any) -> None:
        """Keeps what was chosen for the user, which their edit takes for granted."""
        if self._answer and (chosen := self._answer.question):
            about = self._answer.about.name if self._answer.about else chosen.about
            fields = {"table": chosen.table, "other": chosen.other, "about": about} | fields
        self.change(description, typing, **fields)

    def _use(self, table: str, other: str | None) -> None:
        chosen = self._answer.question if self._answer else None
        if not chosen or table != chosen.table or other not in (None, chosen.other):
            blank = {"key": "", "other_key": "", "about": "", "value": "", "using": ()}
            self.change("change the tables", False, table=table or "", other=other, **blank)

    def _fill_in(self, choice: str | bool) -> None:
        every = choice is _EVERY_COLUMN
        about = "" if every else choice
        self._set("change the column", about=about, every_column=every, value="", using=())

    def _go_by(self) -> None:
        using = tuple(name for name, tick in self.using.ticks.items() if tick.isChecked())
        if not using and self._answer:
            self.workspace.tell("It needs a column to go by. Tick another one first.")
            self.show_answer(self._answer)
        else:
            self._set("change the columns to go by", using=using)

    def _set_bands(self, bands: Bands, typing: bool) -> None:
        """The answer being looked for may be one of the bands that are changing."""
        about = self._answer and self._answer.about
        value = "" if about and about.name == bands.column else self.question.value
        bands_now = with_bands(self.question.bands, bands)
        self._set("change the bands", typing, bands=bands_now, value=value)

    def _export(self) -> None:
        project, question, answers = self.workspace.project, self.question, self.workspace.answers

        def filled(progress: Progress) -> Answer:
            return cast("FillAnswer", answers.answer(project, question, progress)).filled_alone()

        self.export(f"{self.table.currentText()}, filled in", ".csv", filled)


PANEL = FillPanel
