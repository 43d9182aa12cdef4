"""What to average, how much each row counts, and which population to match."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QPushButton

from core.answer.model import Answer, Standing
from core.errors import InputError
from core.names import name_key, quoted
from core.progress import Progress
from core.project.context import Context
from core.project.model import Project
from core.reweight.answer import rows_alone
from core.reweight.matching import column_for
from core.reweight.population import shares_in
from core.reweight.question import Match, ReweightQuestion
from core.reweight.sample import holds_answers, usual_answer
from core.reweight.tool import start
from core.tables.measures import holds_dates, holds_figures
from core.tables.sheet import read_sheet
from widgets.forms.controls import Choice, ColumnChoice, Search
from widgets.forms.field import Field
from widgets.forms.panel import FormPanel
from widgets.parts import button, clear, column, framed, icon_button, row
from widgets.workspace import Workspace

_HOW_TO_TYPE = "Type a row for each group, named as in your sample. For example: age, 18–34, 38%."
_ROW_KINDS = (
    (None, "Whatever the heading suggests"),
    (True, "A whole group, of that size"),
    (False, "One person or case in a sample"),
)


class ReweightPanel(FormPanel[ReweightQuestion]):
    def __init__(self, workspace: Workspace, question: ReweightQuestion) -> None:
        super().__init__(workspace, question)
        self.table = self.add_table(self._use_table, "Your sample, or your groups.")
        self.figure = ColumnChoice()
        self.figure.changed.connect(
            lambda name: self.change("change what is averaged", figure=name, counted="")
        )
        self.add("figure", "What to average", self.figure)
        self.counted = self.bind("counted", "The share who answered", Search())
        self.weights = self.bind("weights", "Each row’s size or weight", ColumnChoice())
        self.bind("grouped", "Each row is", Choice(_ROW_KINDS))
        self.columns: list[Choice] = []
        self._shown: list[tuple[str, str]] = []
        self._cards = column(spacing=6)
        self.adder = Choice(placeholder="Add something to match")
        self.adder.setAccessibleName("Add something to match")
        self.adder.changed.connect(self._add)
        load = button("Load a population’s shares…", workspace.choose_files, "flat", "open")
        blank = button("Type them in", self._type_in, "flat", "plus")
        matches = framed(column(self._cards, self.adder, load, blank, spacing=6))
        self.add("matches", "Match my population on", matches)
        self.export_button: QPushButton = button(
            "Export the rows with weights…", self._export, glyph="export"
        )
        self.form.addWidget(self.export_button)
        self.begin_at(self.figure)

    def refresh(self) -> None:
        question = self.question
        columns = [each for each in self.columns_of(question.table) if not holds_dates(each)]
        self.table.offer_tables(self.workspace.project.tables)
        self.table.show_value(question.table)
        self.figure.offer_names(each.name for each in columns)
        self.figure.show_value(question.figure)
        sizes = ((each.name, each.name) for each in columns if holds_figures(each))
        self.weights.offer([("", "All rows count alike"), *sizes])
        self.fields["grouped"].setVisible(bool(question.weights))
        self.adder.offer(self._possible_matches())
        self.adder.setEnabled(self.adder.count() > 0)
        self._show_matches([each.name for each in columns])
        super().refresh()
        chosen = [each for each in columns if name_key(each.name) == name_key(question.figure)]
        answers = next(filter(holds_answers, chosen), None)
        self.fields["counted"].setVisible(answers is not None)
        if answers:
            self.counted.offer_names(answers.labels.categories)
            self.counted.show_value(question.counted or usual_answer(answers))

    def show_answer(self, answer: Answer) -> None:
        super().show_answer(answer)
        self.export_button.setEnabled(answer.standing in (Standing.ANSWERED, Standing.UNSURE))

    def _possible_matches(self) -> Iterator[tuple[Match, str]]:
        taken = {(each.table, each.attribute) for each in self.question.matches}
        for table in self.workspace.project.tables:
            with suppress(InputError):  # Its own page says what is wrong with it.
                for attribute in shares_in(table) if table.id != self.question.table else ():
                    if (table.id, attribute) not in taken:
                        yield Match(table.id, attribute), f"{attribute}, from {table.name}"

    def _show_matches(self, names: list[str]) -> None:
        project, matches = self.workspace.project, self.question.matches
        tables = (project.table(each.table) for each in matches)
        wanted = [
            (match.attribute, table.name if table else "a table that is gone")
            for match, table in zip(matches, tables, strict=True)
        ]
        if wanted != self._shown:
            clear(self._cards)
            self._shown = wanted
            self.columns = [self._add_card(at, *each) for at, each in enumerate(wanted)]
        for choice, match in zip(self.columns, matches, strict=True):
            choice.offer((name, f"My column: {name}") for name in names)
            choice.show_value(match.column)

    def _add_card(self, at: int, attribute: str, table: str) -> Choice:
        choice = ColumnChoice()
        choice.changed.connect(partial(self._set_column, at))
        remove = icon_button("close", f"Stop matching {attribute}", partial(self._remove, at))
        field = Field(f"{attribute}, from {table}", choice)
        self._cards.addWidget(framed(row(field, remove, margins=(10, 8)), "box"))
        return choice

    def _add(self, match: Match) -> None:
        self.adder.show_value(None)
        match = _placed(self.workspace.project, self.question, match)
        self.change("add something to match", matches=(*self.question.matches, match))

    def _set_column(self, at: int, name: str) -> None:
        matches = list(self.question.matches)
        matches[at] = replace(matches[at], column=name)
        self.change("change a matched column", matches=tuple(matches))

    def _remove(self, at: int) -> None:
        matches = self.question.matches
        self.figure.setFocus()  # Or it would pass to whatever follows the card that goes.
        self.change("stop matching", matches=matches[:at] + matches[at + 1 :])
        self.adder.setFocus()

    def _type_in(self) -> None:
        space, question_id = self.workspace, self.question.id
        space.add_blank_table(("category", "name", "share"))
        table_id = space.project.tables[-1].id

        def go_back() -> None:
            question = space.project.question(question_id)
            if question and question.uses(table_id):
                space.go_to(question_id)
            else:
                space.complain("Type each group’s category, name and share first.")

        action = f"Match {quoted(self.question.title)} on these"
        space.offer(_HOW_TO_TYPE, action, partial(_matched_on, table_id, question_id), go_back)

    def _use_table(self, table_id: str) -> None:
        project, question = self.workspace.project, self.question
        if table_id != question.table:
            fresh = start(project, project.table(table_id))
            self.propose(replace(fresh, id=question.id, title=question.title), "change the table")

    def _export(self) -> None:
        question, tables, style = self.question, self.workspace.project.tables, self.number_style()

        def rows(progress: Progress) -> Answer:
            return rows_alone(question, Context(tables, style=style, progress=progress))

        self.export("Rows with weights", ".csv", rows)


def _matched_on(table_id: str, question_id: str, project: Project) -> Project | None:
    """Its shares take the place of any others for the same things. None once that is done."""
    question, table = project.question(question_id), project.table(table_id)
    if not (isinstance(question, ReweightQuestion) and table) or question.uses(table_id):
        return None
    with suppress(InputError):  # Its own page says what is wrong with it.
        found = [_placed(project, question, Match(table_id, each)) for each in shares_in(table)]
        typed = {name_key(each.attribute) for each in found}
        kept = (each for each in question.matches if name_key(each.attribute) not in typed)
        return (
            project.with_question(replace(question, matches=(*kept, *found))) if found else project
        )
    return project


def _placed(project: Project, question: ReweightQuestion, match: Match) -> Match:
    """With the sample's column that fits it."""
    sample, population = project.table(question.table), project.table(match.table)
    if not (sample and population):
        return match
    shares = shares_in(population)[match.attribute]
    return replace(match, column=column_for(read_sheet(sample), match.attribute, shares))


PANEL = ReweightPanel
