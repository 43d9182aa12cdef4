"""The input side of a question's page. `widgets/<tool>/panel.py` names its own as `PANEL`."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from importlib import import_module
from typing import Any, ClassVar, Generic, TypeVar

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QPushButton, QWidget

from core.answer.model import Answer
from core.numbers.style import NumberStyle, Unit
from core.progress import Progress
from core.project.question import Question
from core.report.model import Report
from core.tables.sheet import Column, read_sheet
from core.tables.table import Table
from widgets.forms.controls import Control, TableChoice
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField, TextField
from widgets.parts import STRETCH, Fold, column, framed, scrolling
from widgets.workspace import Workspace

Q = TypeVar("Q", bound=Question)
C = TypeVar("C", bound=Control)


class QuestionPanel(QWidget, Generic[Q]):
    """Holds no state of its own: it shows a question, and proposes the next one."""

    holds_the_tree: ClassVar[bool] = False
    """It takes most of the page, and the answer beside it leaves out the tree."""

    def __init__(self, workspace: Workspace, question: Q) -> None:
        super().__init__()
        self.workspace = workspace
        self.question = question
        self.export_button: QPushButton | None = None
        """For what only this tool exports. The page's Export menu offers it too."""
        self._first_control: QWidget | None = None

    def refresh(self) -> None:
        """Make the controls match `self.question`. Called after every edit and undo."""

    def show_answer(self, answer: Answer) -> None:
        """Called with each new answer, to mark its problems."""

    def finish_typing(self) -> None:
        """Called before a save or export, where an editor holds text that is not yet an edit."""

    def adopt(self, tables: Sequence[Table]) -> None:
        """Called with the tables that were just added while this page was in view."""

    def begin_at(self, control: QWidget) -> None:
        """Where the keyboard starts. With a focus proxy, Tab would skip all that comes before."""
        self._first_control = control

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self._first_control:
            self._first_control.setFocus()

    def number_style(self) -> NumberStyle:
        return self.workspace.number_style

    def propose(self, question: Q, description: str, typing: bool = False) -> None:
        self.workspace.edit(self.workspace.project.with_question(question), description, typing)

    def change(self, description: str, typing: bool = False, **fields: Any) -> None:
        self.propose(replace(self.question, **fields), description, typing)


def panel_for(question: Question) -> type[QuestionPanel[Any]]:
    panel: type[QuestionPanel[Any]] = import_module(f"widgets.{question.tool}.panel").PANEL
    return panel


class FormPanel(QuestionPanel[Q]):
    """A column of fields. Each is named after the question's field that it edits.

    A problem whose place is that name appears beneath it.
    """

    def __init__(self, workspace: Workspace, question: Q) -> None:
        super().__init__(workspace, question)
        self.fields: dict[str, Field] = {}
        self._bound: dict[str, Control] = {}
        self._folded: dict[str, Fold] = {}
        self.form = column(spacing=14)
        self.setLayout(column(scrolling(framed(column(self.form, STRETCH, margins=(18, 18))))))

    def add(self, name: str, caption: str, control: QWidget, hint: str = "") -> Field:
        """A field whose control the panel keeps up to date itself."""
        self.fields[name] = Field(caption, control, hint)
        self.form.addWidget(self.fields[name])
        return self.fields[name]

    def add_table(self, use: Callable[[str], None], hint: str = "") -> TableChoice:
        """Every tool's first field. `use` is given the id of the table that the user picks."""
        choice = TableChoice()
        choice.changed.connect(use)
        self.add("table", "Table", choice, hint)
        return choice

    def add_fold(self, title: str, *names: str) -> Fold:
        """Moves these fields behind a title. It opens by itself when one of them has a problem."""
        fields = [self.fields[name] for name in names]
        for field in fields:
            self.form.removeWidget(field)
        fold = Fold(title, framed(column(*fields, spacing=12)))
        self._folded |= dict.fromkeys(names, fold)
        self.form.addWidget(fold)
        return fold

    def bind(self, name: str, caption: str, control: C, hint: str = "") -> C:
        self.add(name, caption, control, hint)
        self._bound[name] = control
        description = f"change {name.replace('_', ' ')}"
        typing = isinstance(control, TextField)
        control.changed.connect(lambda value: self.change(description, typing, **{name: value}))
        return control

    def bind_number(
        self, name: str, caption: str, unit: Unit, optional: bool = False, hint: str = ""
    ) -> NumberField:
        return self.bind(name, caption, NumberField(self.number_style, unit, optional), hint)

    def refresh(self) -> None:
        for name, control in self._bound.items():
            control.show_value(getattr(self.question, name))

    def show_answer(self, answer: Answer) -> None:
        for name, field in self.fields.items():
            field.show_problem(" ".join(p.message for p in answer.problems if p.place == name))
            if field.problem and name in self._folded:
                self._folded[name].header.setChecked(True)

    def tables_that(self, suit: Callable[[Table], bool], *in_use: str | None) -> list[Table]:
        """One that is in use stays on offer, even once it no longer suits."""
        return [each for each in self.workspace.project.tables if each.id in in_use or suit(each)]

    def table_in_use(self, chosen: str, suits: Callable[[Table], bool]) -> Table | None:
        """Until one is chosen, the first that suits."""
        project = self.workspace.project
        return project.table(chosen) if chosen else next(filter(suits, project.tables), None)

    def export(self, title: str, suffix: str, work_out: Callable[[Progress], Answer]) -> None:
        """Something other than the answer on view, such as the user's rows with a column added."""
        self.workspace.export(
            title, suffix, lambda progress: Report.of_answer(title, work_out(progress))
        )

    def columns_of(self, table_id: str) -> Iterable[Column]:
        table = self.workspace.project.table(table_id)
        return read_sheet(table).columns if table else ()
