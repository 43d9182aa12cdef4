"""A table's page."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QSplitter, QWidget

from core.numbers.style import Unit
from core.statistics.summary import Summary, summarise
from core.tables.table import Kind, Reading, Table
from core.tables.visit_logs import tells_of_visits
from core.tools import TOOLS, Tool
from widgets.forms.controls import Choice
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField, TextField
from widgets.help import TABLES_PAGE
from widgets.pages.card import Card
from widgets.pages.page import Page, header
from widgets.parts import STRETCH, Fold, button, clear, column, framed, label, say, scrolling, tip
from widgets.tab_order import keeping_focus
from widgets.tables.cells import Cells, CellsView
from widgets.tables.choices import ColumnChoices, Doubts, FileChoices
from widgets.tables.corrections import KINDS, ColumnRoles, Names
from widgets.workspace import PAGE_WORK, Workspace


class TablePage(Page):
    manual_page = TABLES_PAGE

    def __init__(self, workspace: Workspace, table: Table) -> None:
        super().__init__(workspace)
        self.table = table
        self.name = TextField("Name this table")
        self.name.setProperty("look", "title")
        self.name.setAccessibleName("The table's name")
        self.name.changed.connect(lambda name: self._change("rename", True, name=name))
        self.cells = Cells(self)
        self.cells.show_grid(table.grid)
        self.cells.edited.connect(lambda grid, what: self._change(what, grid=grid, edited=True))
        self.view = CellsView(self.cells)
        self.view.fit_columns()
        self.view.refused.connect(workspace.complain)
        self.view.setCurrentIndex(self.cells.index(1 if table.grid.height == 1 else 0, 0))
        sides = QSplitter(childrenCollapsible=False, handleWidth=1)
        sides.addWidget(self.view)
        sides.addWidget(scrolling(framed(self._side())))
        sides.setSizes([785, 360])
        sides.setStretchFactor(0, 1)
        self.view.selectionModel().currentColumnChanged.connect(
            lambda index: self.column_choices.show_column(index.column())
        )
        self.reload_button = button(
            "Reload", lambda: self._reread(self.table.reading), "", "reload"
        )
        self.extend_button = button("Add a newer export…", self._extend, glyph="plus")
        self.extend_button.setToolTip(
            "Keeps these rows and adds those of another file, without doubling any."
        )
        top = header("table", self.name, self.reload_button, self.extend_button)
        self.setLayout(layout := column(top, sides, spacing=0))
        layout.setStretch(1, 1)

    def first_control(self) -> QWidget:
        return self.view

    def _side(self) -> QLayout:
        self.kind = Choice(KINDS.items())
        self.kind.changed.connect(self._correct_kind)
        self.words, self.problem = label(), label(look="problem")
        self.roles, self.names = ColumnRoles(), Names()
        self.doubts, self.column_choices = Doubts(), ColumnChoices()
        self.file_choices = FileChoices(lambda: self.workspace.number_style)
        self.file_choices.reread.connect(self._reread)
        self.sheet = Choice()
        self.sheet.changed.connect(lambda name: self._reread(Reading(sheet=name)))
        self._sheet_field = Field("Sheet", self.sheet)
        self._notes = column(spacing=5)
        for correction in (
            self.roles,
            self.names,
            self.doubts,
            self.column_choices,
            self.file_choices,
        ):
            correction.corrected.connect(lambda reading, what: self._change(what, reading=reading))
        self._folds = [
            Fold("What each column is for", self.roles),
            Fold("Rename or merge", self.names),
        ]
        self._offers = column(spacing=6)
        self._offered: list[Tool] = []
        self.provenance = {
            "citation": TextField("Who published or collected it"),
            "date": TextField("When"),
            "population": TextField("Whom it describes"),
            "sample_size": NumberField(
                lambda: self.workspace.number_style, Unit.COUNT, True, "How many cases in all"
            ),
        }
        for name, control in self.provenance.items():
            control.changed.connect(partial(self._describe, name))
        reading = column(
            Field("Read as", self.kind),
            self.words,
            self.problem,
            self._notes,
            spacing=6,
        )
        corrections = column(
            *self._folds,
            Fold("How each column is read", self.column_choices),
            Fold("How the rows are read", self.file_choices),
            spacing=2,
        )
        return column(
            self.doubts,
            self._sheet_field,
            reading,
            self._offers,
            corrections,
            Field("Source", self.provenance["citation"]),
            Field("Date", self.provenance["date"]),
            Field("Population", self.provenance["population"]),
            Field(
                "Sample size",
                self.provenance["sample_size"],
                "Gives answers their range. A sample size column in the table counts first.",
            ),
            STRETCH,
            spacing=14,
            margins=(18, 18),
        )

    def refresh(self) -> None:
        if (table := self.workspace.project.table(self.table.id)) is None:
            return
        self.table = table
        self.name.show_value(table.name)
        if table.grid is not self.cells.grid:
            is_another = table.grid.width != self.cells.grid.width and not table.edited
            self.cells.show_grid(table.grid)
            if is_another:
                self.view.fit_columns()
        self.reload_button.setVisible(bool(table.origin))
        self.reload_button.setToolTip(
            tip(f"Replaces these rows with what is now in {table.origin}")
        )
        self.extend_button.setVisible(table.grid.height > 1)
        self.sheet.offer_names(table.sheets)
        self.sheet.show_value(table.reading.sheet)
        self._sheet_field.setVisible(len(table.sheets) > 1)
        self.file_choices.show_table(table)
        for each in (self.doubts, self.column_choices, self.roles, self.names):
            each.reading = table.reading  # At once, so that one correction builds on the last.
        for name, control in self.provenance.items():
            control.show_value(getattr(table.provenance, name))
        style = self.workspace.number_style
        self.workspace.run(
            PAGE_WORK, "Reading the table", lambda _: summarise(table, style), self._show
        )

    def finish_typing(self) -> None:
        self.view.finish_typing()
        self.names.finish_typing()

    def _show(self, summary: Summary) -> None:
        self.kind.show_value(summary.layout.kind)
        say(self.words, "\n".join(summary.sentences))
        is_asked = any(each.doubt for each in summary.sheet.columns)
        say(self.problem, "" if is_asked else str(summary.problem or ""))
        clear(self._notes)
        for note in summary.notes:
            self._notes.addWidget(label(note, "quiet"))
        with keeping_focus(self.doubts, self.view):
            self.doubts.show_summary(summary)
        self.column_choices.show_sheet(summary.sheet)
        self.roles.show_layout(summary.layout)
        self.names.show_names(summary.attributes)
        for fold, useful in zip(
            self._folds, (summary.layout.roles, summary.attributes), strict=True
        ):
            fold.setVisible(bool(useful))
        marked = None
        if summary.problem and summary.problem.place:
            row, at = map(int, summary.problem.place.split(","))
            marked = (row, at, str(summary.problem))
        self.cells.mark(summary.sheet, marked)
        table = self.table  # Asking every tool loads them all, which the reading need not wait for.
        self.workspace.run(
            PAGE_WORK, "Finding questions to ask", lambda _: _tools_for(table, summary), self._offer
        )

    def _offer(self, tools: list[Tool]) -> None:
        if tools != self._offered:
            self._offered = tools
            clear(self._offers)
            if tools:
                self._offers.addWidget(label("Questions that it can answer", "strong"))
            for tool in tools:
                ask = Card(tool.key, tool.title, tool.asks, partial(self._ask, tool))
                self._offers.addWidget(ask)

    def _ask(self, tool: Tool) -> None:
        self.workspace.ask(tool.key, self.table)

    def _reread(self, reading: Reading) -> None:
        self.finish_typing()
        self.workspace.reload_table(self.table, reading)
        self.refresh()  # The controls go back to how the table is read, until that changes.

    def _extend(self) -> None:
        self.finish_typing()
        self.workspace.extend_table(self.table)

    def _correct_kind(self, kind: Kind) -> None:
        reading: Reading = replace(self.table.reading, kind=kind, roles=())
        self._change("change how a table is read", reading=reading)

    def _describe(self, name: str, value: Any) -> None:
        provenance = replace(self.table.provenance, **{name: value})
        self._change(f"change the {name.replace('_', ' ')}", True, provenance=provenance)

    def _change(self, description: str, typing: bool = False, **fields: Any) -> None:
        project = self.workspace.project.with_table(replace(self.table, **fields))
        self.workspace.edit(project, description, typing)


def _tools_for(table: Table, summary: Summary) -> list[Tool]:
    usable = len(summary.sheet) and not summary.problem
    suited = (tool for tool in TOOLS.values() if usable and tool.logic.suits(table))
    is_a_log = tells_of_visits(summary.sheet)
    return sorted(suited, key=lambda t: (is_a_log and t.key != "shortlist", not t.is_particular))
