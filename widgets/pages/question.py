"""A question's page: inputs on the left, and on the right an answer that follows every change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module

from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtWidgets import QMenu, QSplitter, QStackedWidget, QWidget

from core.answer.charts import Chart
from core.answer.model import Answer, Section
from core.errors import InputError
from core.progress import Progress
from core.project.examples import Example
from core.project.feedback import answer_in_use
from core.project.model import Project
from core.project.overview import changes_to, with_reversal
from core.project.question import Question
from core.report.model import Part, Report, heading_for
from core.report.text import as_text
from core.tables.table import Table
from core.tools import TOOLS
from widgets.answer.view import AnswerView
from widgets.export.formats import FORMATS
from widgets.export.images import Figure
from widgets.forms.panel import panel_for
from widgets.forms.text_fields import TextField
from widgets.pages.needs_table import NeedsTable
from widgets.pages.page import Page, header
from widgets.parts import button, column, icon_button, pop_up_menu, under, verbatim
from widgets.tab_order import tab_stops
from widgets.workspace import PAGE_WORK, Workspace


class QuestionPage(Page):
    def __init__(
        self, workspace: Workspace, question: Question, open_example: Callable[[Example], object]
    ) -> None:
        super().__init__(workspace)
        self._id = question.id
        self._tool = TOOLS[question.tool]
        self.manual_page = self._tool.manual_page
        self.answer: Answer | None = None
        self._answered: Project | None = None
        self.panel = panel_for(question)(workspace, question)
        self.view = AnswerView(with_trees=not self.panel.holds_the_tree)
        self.view.retry_wanted.connect(self.refresh)
        self.view.chart_menu_wanted.connect(self._show_chart_menu)
        self._title = TextField("Name this question")
        self._title.setProperty("look", "title")
        self._title.setAccessibleName("The question's name")
        self._title.changed.connect(lambda title: self.panel.change("rename", True, title=title))
        self.use_button = button("Use in a decision", self._use_in_decision, glyph="link")
        self.copy_button = button("Copy", self._show_copy_menu, glyph="copy")
        self.export_button = button("Export", self._show_export_menu, "primary", "export")
        self._sides = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._sides.addWidget(self.panel)
        self._sides.addWidget(self.view)
        self._sides.setSizes([735, 410] if self.panel.holds_the_tree else [360, 785])
        self._sides.setStretchFactor(0 if self.panel.holds_the_tree else 1, 1)
        self._body = QStackedWidget()
        self._body.addWidget(self._sides)
        self._needs_table = NeedsTable(self._tool, workspace, open_example)
        self._needs_table.table_chosen.connect(self._start_on)
        self._body.addWidget(self._needs_table)
        buttons = (self.use_button, self.copy_button, self.export_button)
        manual = icon_button("help", f"Help with {self._tool.title}", workspace.show_help)
        self.setLayout(
            column(header(question.tool, self._title, manual, *buttons), self._body, spacing=0)
        )
        self._enable_buttons()

    def first_control(self) -> QWidget:
        is_ready = self._body.currentWidget() is self._sides
        return self.panel if is_ready else next(tab_stops(self._needs_table))

    def refresh(self) -> None:
        project = self.workspace.project
        if (question := project.question(self._id)) is None:
            return
        self._title.show_value(question.title)
        self.panel.question = question
        chosen = getattr(question, "table", None)  # None for a tool that pools all tables.
        usable = (each.id == chosen or self._tool.logic.suits(each) for each in project.tables)
        ready = not self._tool.needs or any(usable)
        self._body.setCurrentWidget(self._sides if ready else self._needs_table)
        if not ready:
            self._needs_table.show_tables(project.tables, can_insist=chosen is not None)
        self.panel.refresh()
        self._work_out(question, self._show)

    def _work_out(self, question: Question, done: Callable[[Answer], None]) -> None:
        space = self.workspace
        answers, project, opened = space.answers, space.project, space.as_opened

        def work(progress: Progress) -> Answer:
            answer = answer_in_use(answers, project, question, progress)
            return with_reversal(answer, question, project, opened, answers, progress)

        space.run(PAGE_WORK, "Working out the answer", work, done, self._show_stopped)

    def finish_typing(self) -> None:
        self.panel.finish_typing()

    def adopt(self, tables: Sequence[Table]) -> None:
        self.panel.adopt(tables)

    def _start_on(self, table: Table) -> None:
        fresh = self._tool.logic.start(self.workspace.project, table)
        title = self.panel.question.title
        self.panel.propose(replace(fresh, id=self._id, title=title), "choose the table")

    def _show(self, answer: Answer) -> None:
        self._answered = self.workspace.project
        if answer is not self.answer:
            self.answer = answer
            self.view.show_answer(answer)
            self.panel.show_answer(answer)
            self._enable_buttons()

    def _show_stopped(self) -> None:
        self.answer = None
        self.view.show_stopped()
        self._enable_buttons()

    def _enable_buttons(self) -> None:
        self.use_button.setEnabled(bool(self.answer and self.answer.estimates))
        for each in (self.copy_button, self.export_button):
            each.setEnabled(bool(self.answer and self.answer.sections))

    def _use_in_decision(self) -> None:
        """The click itself may have finished an edit, so the answer in view can be behind."""
        space, question = self.workspace, self.panel.question

        def ask_how(answer: Answer) -> None:
            self._show(answer)
            if answer.estimates:
                dialog = import_module("widgets.decide.link_dialog").LinkDialog
                dialog(self, space, question, answer).open()

        if self.answer and self._answered is space.project:
            ask_how(self.answer)
        else:
            self._work_out(question, ask_how)

    def _show_export_menu(self) -> None:
        menu = pop_up_menu(self)
        if (own := self.panel.export_button) and own.isVisibleTo(self) and own.isEnabled():
            menu.addAction(own.text(), own.click)
            menu.addSeparator()
        menu.addAction("PDF of the main findings…", partial(self._export, ".pdf", is_short=True))
        menu.addAction("PDF with every chart and table…", partial(self._export, ".pdf"))
        for suffix, each in FORMATS.items():
            if not each.one_chart and suffix != ".pdf":
                menu.addAction(f"{each.title}…", partial(self._export, suffix))
        menu.addSeparator()
        for chart in self.answer.charts if self.answer else ():
            self._add_chart_actions(menu.addMenu(verbatim(chart.title.partition(". ")[0])), chart)
        menu.popup(under(self.export_button))

    def _show_copy_menu(self) -> None:
        menu = pop_up_menu(self)
        menu.addAction("The answer, as text", self._copy_text)
        for chart in self.answer.charts if self.answer else ():
            menu.addAction(verbatim(f"Picture: {chart.title}"), partial(self._copy_chart, chart))
        menu.popup(under(self.copy_button))

    def _show_chart_menu(self, chart: Chart) -> None:
        menu = pop_up_menu(self)
        menu.addAction("Copy picture", partial(self._copy_chart, chart))
        self._add_chart_actions(menu, chart)
        menu.popup(QCursor.pos())

    def _add_chart_actions(self, menu: QMenu, chart: Chart) -> None:
        for suffix, each in FORMATS.items():
            if each.one_chart:
                menu.addAction(f"{each.title}…", partial(self._export_chart, chart, suffix))

    def _export(self, suffix: str, is_short: bool = False) -> None:
        self.finish_typing()
        project, question = self.workspace.project, self.panel.question
        answers, title = self.workspace.answers, heading_for(question) or self._tool.title
        opened = self.workspace.as_opened

        def report(progress: Progress) -> Report:
            answer = answer_in_use(answers, project, question, progress)
            changes = changes_to(question, project, opened, answers, progress)
            return Report(title, (Part(title, answer, changes=changes),), is_short=is_short)

        self.workspace.export(title, suffix, report)

    def _export_chart(self, chart: Chart, suffix: str) -> None:
        if self.answer:
            alone = replace(self.answer, sections=(Section(charts=(chart,)),))
            self.workspace.export(chart.title, suffix, lambda _: Report.of_answer("", alone))

    def _copy_text(self) -> None:
        if self.answer:
            QGuiApplication.clipboard().setText(as_text(Report.of_answer("", self.answer)))
            self.workspace.tell("Copied the answer.")

    def _copy_chart(self, chart: Chart) -> None:
        try:
            image = Figure(chart, self.workspace.number_style).image()
        except InputError as error:
            self.workspace.complain(str(error))
        else:
            QGuiApplication.clipboard().setImage(image)
            self.workspace.tell("Copied the picture.")
