"""The lists, who saw which, and what to do with a leaning."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any, cast

from core.answer.model import Answer
from core.bands import Bands, with_bands
from core.names import unused_name
from core.numbers.style import Unit
from core.project.kept_tables import cells_of, kept_from
from core.shortlist.question import Shape, ShortlistQuestion
from core.shortlist.shapes import suits
from core.shortlist.wording import visitor_in_words
from core.tables.table import Kind, Provenance, Reading, Table
from widgets.forms.bands import ColumnBands
from widgets.forms.controls import Choice, ColumnChoice, Search
from widgets.forms.panel import FormPanel
from widgets.forms.text_fields import NumberField
from widgets.parts import Fold, button
from widgets.shortlist.handover import Handover
from widgets.shortlist.seen import SeenPicker
from widgets.workspace import Workspace

if TYPE_CHECKING:  # These bring in SciPy, which is left to the worker to load.
    from core.shortlist.study import ShortlistAnswer, Study

_SHAPES = {
    Shape.ENTRIES: "A row for each entry or page",
    Shape.COLUMNS: "A column for each list",
    Shape.ROWS: "A row for each list",
}
_TABLE_HINT = "The lists or pages themselves, such as a site’s races. A visit log goes below."
_LAYOUT = {
    "shape": "Laid out as",
    "list_column": "Each list or page is named by",
    "visitor_column": "In the log, the visitor is",
    "page_column": "In the log, the page is",
}


class ShortlistPanel(FormPanel[ShortlistQuestion]):
    def __init__(self, workspace: Workspace, question: ShortlistQuestion) -> None:
        super().__init__(workspace, question)
        self._answer: ShortlistAnswer | None = None
        self.table = self.add_table(self._use_table, _TABLE_HINT)
        self.log, self.about = Choice(), ColumnChoice()
        self.seen, self.visitor = SeenPicker(), Search()
        self.add("log", "What was seen", self.log)
        self.add("visitor", "Visitor", self.visitor).hide()
        self.add("seen", "Seen", self.seen).hide()
        self.add("about", "Look at", self.about)
        threshold = NumberField(self.number_style, Unit.CHANCE, True, "Optional, such as 75%")
        self.threshold = self.bind(
            "threshold", "Count only what turns up at least this often", threshold
        )
        self.layout_choices = {
            name: Choice(_SHAPES.items()) if name == "shape" else ColumnChoice() for name in _LAYOUT
        }
        for name, choice in self.layout_choices.items():
            self.add(name, _LAYOUT[name], choice)
            choice.changed.connect(lambda value, name=name: self._lay_out(name, value))
        self.bands, self.handover = ColumnBands(self.number_style), Handover(workspace)
        self.keep_button = button(
            "Use the visitors in other tools", self._keep_table, glyph="table"
        )
        self.keep_button.setToolTip("Adds a table with a row for each visitor")
        self._folds = {
            "handover": Fold("Hand a leaning to Narrow down", self.handover),
            "bands": Fold("Bands for numbers", self.bands),
        }
        for each in (self.keep_button, *self._folds.values()):
            self.form.addWidget(each)
            each.hide()
        self.add_fold("How the table is read", *_LAYOUT)
        self.log.changed.connect(self._use_log)
        self.visitor.changed.connect(lambda name: self._set("change the visitor", visitor=name))
        self.seen.changed.connect(lambda seen: self._set("change what was seen", seen=seen))
        self.about.changed.connect(lambda name: self._set("change the column", about=name))
        self.bands.changed.connect(self._set_bands)
        self.begin_at(self.table)

    @property
    def _study(self) -> "Study | None":
        return self._answer.study if self._answer else None

    def refresh(self) -> None:
        super().refresh()
        question = self.question
        usable = self.tables_that(suits, question.table, question.log)
        self.table.offer_tables(usable)
        logs = [(each.id, f"What visitors opened, in {each.name}") for each in usable]
        self.log.offer([("", "The ones that I tick"), *logs])
        if question.table:
            self.table.show_value(question.table)
        if question.log is not None:
            self.log.show_value(question.log)
        lists = self._study and self._study.lists
        self.seen.show_seen(question.seen, lists.names if lists else ())

    def show_answer(self, answer: Answer) -> None:
        super().show_answer(answer)
        self._answer = answer = cast("ShortlistAnswer", answer)
        if (study := answer.study) is None:
            return
        chosen, lists, visits = study.question, study.lists, study.visits
        self.table.show_value(chosen.table)
        self.log.show_value(chosen.log or "")
        self.seen.show_seen(self.question.seen, lists.names if lists else ())
        self.fields["seen"].setVisible(not chosen.log)
        self.visitor.offer(
            [("", "Everyone"), *((v, v) for v in (visits.visitors if visits else ()))]
        )
        self.visitor.show_value(chosen.visitor)
        self.fields["visitor"].setVisible(bool(chosen.log))
        traits = (*lists.traits, *lists.details) if lists else ()
        automatic = study.about.name if study.about and not chosen.about else ""
        self.about.offer(
            [*([] if automatic else [("", "Every column")]), *((t.name, t.name) for t in traits)]
        )
        self.about.show_value(study.about.name if study.about else chosen.about)
        self.fields["about"].setVisible(len(traits) > 1 or bool(self.fields["about"].problem))
        self._show_layout(chosen)
        banded = [(each.figures, each.bands) for each in traits if each.figures]
        self.bands.offer(banded)
        self._folds["bands"].setVisible(bool(banded) or bool(chosen.bands))
        everyone = bool(visits and not chosen.visitor)
        self.keep_button.setVisible(everyone and bool(answer.sections))
        self._folds["handover"].setVisible(not everyone and bool(answer.sections))
        who = visitor_in_words(chosen.visitor) if visits else "this"
        own = {each.table.id: None for each in (lists, *traits, visits) if each}
        self.handover.offer(answer.leanings, f"Who is {who}?", tuple(own))

    def _show_layout(self, chosen: ShortlistQuestion) -> None:
        for name, choice in self.layout_choices.items():
            of_log = name in ("visitor_column", "page_column")
            if name != "shape":
                columns = self.columns_of((chosen.log or "") if of_log else chosen.table)
                choice.offer_names(each.name for each in columns)
            choice.show_value(getattr(chosen, name))
            applies = chosen.log if of_log else name == "shape" or chosen.shape is Shape.ENTRIES
            self.fields[name].setVisible(bool(applies))

    def _set(self, description: str, typing: bool = False, **fields: Any) -> None:
        """Keeps the tables that were chosen for the user, which their edit takes for granted."""
        if self._study:
            chosen = self._study.question
            fields = {"table": chosen.table, "log": chosen.log} | fields
        self.change(description, typing, **fields)

    def _use_table(self, table_id: str) -> None:
        question = self.question
        if self._study is None or table_id != self._study.question.table:
            fresh = ShortlistQuestion(
                id=question.id, title=question.title, table=table_id, bands=question.bands
            )
            self.propose(fresh, "change the table")

    def _use_log(self, log: str) -> None:
        self._set("change the visit log", log=log, visitor="", visitor_column="", page_column="")

    def _lay_out(self, name: str, value: object) -> None:
        if self._study and value != getattr(self._study.question, name):
            of_lists = name in ("shape", "list_column")
            stale = {"seen": (), "about": ""} if of_lists else {"visitor": ""}
            self._set("change how a table is read", False, **stale, **{name: value})

    def _set_bands(self, bands: Bands, typing: bool) -> None:
        self._set("change the bands", typing, bands=with_bands(self.question.bands, bands))

    def _keep_table(self) -> None:
        cells = cells_of(self._answer) if self._answer else None
        if not (cells and self._study and self._study.visits):
            return
        project, log = self.workspace.project, self._study.visits.table
        table = Table(
            name=unused_name("Visitors", (one.name for one in project.tables)),
            grid=cells,
            reading=Reading(header_row=1, header_rows=1, keep_every_row=True, kind=Kind.RECORDS),
            provenance=Provenance(f"What each visitor in {log.name} looked at most"),
            kept_from=self.question.id,
        )
        if older := kept_from(project, self.question.id):
            table = replace(older, grid=cells)
        self.workspace.edit(project.with_table(table), "keep the visitors as a table")
        self.workspace.go_to(table.id)


PANEL = ShortlistPanel
