"""The outcome to explain, a case to try, and which columns to compare."""

from typing import TYPE_CHECKING, cast

from core.answer.model import Answer
from core.drivers.choices import outcomes_in, suits
from core.drivers.question import DriversQuestion
from core.names import name_key
from core.statistics.layout import layout_of
from core.tables.table import Kind
from widgets.drivers.case import CaseForm
from widgets.drivers.handover import moved_in_words, with_case_moved
from widgets.forms.controls import Choice, ColumnChoice
from widgets.forms.panel import FormPanel
from widgets.forms.tick_list import TickList, toggled
from widgets.parts import STRETCH, Fold, button, column, framed, label, row, tip
from widgets.workspace import Workspace

if TYPE_CHECKING:  # It brings in scikit-learn, which is left to the worker to load.
    from core.drivers.answer import DriversAnswer
    from core.drivers.walk import Walk


_CASE_HINT = "These columns tell cases apart best. If you know more, add other facts."


class DriversPanel(FormPanel[DriversQuestion]):
    def __init__(self, workspace: Workspace, question: DriversQuestion) -> None:
        super().__init__(workspace, question)
        self._walked: Walk | None = None
        self.table, self.about = self.add_table(self._use_table), ColumnChoice()
        self.value, self.closer = Choice(), ColumnChoice()
        self.case, self.columns = CaseForm(self.number_style), TickList()
        self._clear = button("Start again", lambda: self.change("clear the case", facts=()), "flat")
        more = button("Add other facts…", self._narrow_down, "flat", "narrow")
        more.setToolTip(tip("Takes this case to Narrow down, which can use every column"))
        hint = label(_CASE_HINT, "quiet")
        self.add("about", "What do you want to explain?", self.about)
        self.add("value", "Show the rate of", self.value).hide()
        case = framed(column(hint, self.case, row(more, STRETCH, self._clear)))
        self.add("facts", "Try one customer or case", case).hide()
        self.add("closer", "Chart the groups of", self.closer).hide()
        self.form.addWidget(Fold("Columns to compare", self.columns))
        self.about.changed.connect(self._explain)
        self.value.changed.connect(lambda value: self.change("change the rate shown", value=value))
        self.closer.changed.connect(lambda name: self.change("change the chart", closer=name))
        self.case.changed.connect(
            lambda facts, typed: self.change("change the case", typed, facts=facts)
        )
        self.columns.ticked.connect(self._compare)
        self.begin_at(self.about)

    def refresh(self) -> None:
        table = self.table_in_use(self.question.table, suits)
        self.table.offer_tables(self.tables_that(suits, self.question.table))
        self.table.show_value(table.id if table else None)
        names = outcomes_in(table) if table else []
        about = self.question.about or next(iter(names), "")
        if table and layout_of(table).kind is Kind.RECORDS:
            names += [each.name for each in self.columns_of(table.id) if each.name not in names]
        self.about.offer_names(names)
        self.about.show_value(about)
        self.case.show_facts(self.question.facts)
        self._clear.setEnabled(bool(self.question.facts))

    def show_answer(self, answer: Answer) -> None:
        super().show_answer(answer)
        if not answer.sections:
            for name in {problem.place for problem in answer.problems} & self.fields.keys():
                self.fields[name].show()
            return
        answer = cast("DriversAnswer", answer)
        self._walked = answer.walked
        ranking, tree = answer.study.ranking, answer.study.tree
        factors = [each.split.factor for each in ranking.factors]
        self.value.offer_names(ranking.outcome.values)
        self.value.show_value(answer.value)
        self.closer.offer_names(factors)
        self.closer.show_value(answer.closer)
        self.case.ask_about(tree.columns if tree else [])
        self.case.show_needed(answer.walked.asked if answer.walked else frozenset())
        self.fields["value"].show()
        self.fields["facts"].setVisible(bool(self.case.controls))
        self.fields["closer"].setVisible(len(factors) > 1)
        names = sorted([*factors, *ranking.set_aside], key=name_key)
        self.columns.show_ticks({name: name in factors for name in names})

    def _use_table(self, table_id: str) -> None:
        fresh = DriversQuestion(id=self.question.id, title=self.question.title, table=table_id)
        if table_id != self.question.table:
            self.propose(fresh, "change the table")

    def _narrow_down(self) -> None:
        project, question = self.workspace.project, self.question
        if self._walked and (table := self.table_in_use(question.table, suits)):
            project, made = with_case_moved(
                project, question, table, self.about.value, self._walked
            )
            said = moved_in_words(project, question, made, self._walked)
            self.workspace.edit(project, "move the case")
            self.workspace.go_to(made.id)
            self.workspace.explain(said)

    def _explain(self, about: str) -> None:
        self.change("change the outcome", about=about, value="", closer="", kept=())

    def _compare(self, name: str, wanted: bool) -> None:
        self.change(
            "change the columns compared",
            left_out=toggled(self.question.left_out, name, not wanted),
            kept=toggled(self.question.kept, name, wanted),
        )


PANEL = DriversPanel
