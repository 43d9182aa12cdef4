"""The main window. It is the `Workspace` that pages and panels talk to."""

from __future__ import annotations

import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QLocale, QSize, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter

from app.document import Document
from app.menus import add_menu_bar, show_sidebar_menu
from app.newer_files import NewerFiles
from app.news_bar import NewsBar
from app.page_stack import PageStack
from app.project_files import ProjectFiles
from app.settings import Settings
from app.typed_currency import TypedCurrency
from app.work import Job, Work
from app.work_strip import WorkStrip
from core.names import quoted, some_of, unused_name
from core.numbers.style import NumberStyle
from core.progress import Progress
from core.project.model import Project
from core.project.question import new_id
from core.tools import TOOLS
from widgets.alert import Alert
from widgets.help import HelpWindow
from widgets.pages.page import Page
from widgets.parts import column, framed
from widgets.sidebar import FIXED_PAGES, START, Sidebar
from widgets.tab_order import bring_into_view, order_tabs
from widgets.theme import apply_theme
from widgets.user_locale import style_of
from widgets.workspace import PAGE_WORK, Result

if TYPE_CHECKING:
    from core.project.answers import Answers
    from core.report.model import Report
    from core.tables.table import Reading, Table


class MainWindow(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.settings = Settings()
        self._follow_appearance()
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._follow_appearance)
        self.document = Document(self, style_of(QLocale()))
        self.work = Work(self)
        self.files, self.newer_files = ProjectFiles(self), NewerFiles(self)
        self.page_id = START
        self._may_close = False
        self.sidebar, self.alert, self._pages = Sidebar(), Alert(), PageStack(self)
        self.news, self.recovery_bar = NewsBar(), NewsBar()
        self.news.give_key("F5", self.finish_typing)
        right = framed(column(self.alert, self.recovery_bar, self.news, self._pages, spacing=0))
        self.strip = WorkStrip(right, self.work)
        self._sides = sides = QSplitter(childrenCollapsible=False, handleWidth=1)
        sides.addWidget(self.sidebar)
        sides.addWidget(right)
        sides.setSizes([210, 1156])
        sides.setStretchFactor(1, 1)
        self.setCentralWidget(sides)
        add_menu_bar(self)
        TypedCurrency(self)
        self.document.changed.connect(self._refresh)
        self.document.changed.connect(self.news.withdraw)
        self.document.revisited.connect(self.go_to)
        self.work.refused.connect(self.complain)
        self.sidebar.chosen.connect(self._turn_to)
        for signal in (self.news.vacated, self.recovery_bar.vacated, self.sidebar.page_wanted):
            signal.connect(lambda: self.page.setFocus())
        self.sidebar.menu_wanted.connect(partial(show_sidebar_menu, self))
        self.sidebar.removal_wanted.connect(self.remove)
        self.setAcceptDrops(True)
        if not self.restoreGeometry(self.settings.geometry):
            self.resize(self.screen().availableSize().boundedTo(QSize(1366, 768)))
        self._refresh()

    @property
    def project(self) -> Project:
        return self.document.project

    @property
    def as_opened(self) -> Project | None:
        return self.document.as_opened

    @property
    def name(self) -> str:
        return self.document.name

    @property
    def answers(self) -> Answers:
        return self.document.answers

    @property
    def number_style(self) -> NumberStyle:
        return self.document.number_style

    @property
    def page(self) -> Page:
        return self._pages.page(self.page_id)

    def edit(self, project: Project, description: str, typing: bool = False) -> None:
        self.document.edit(project, description, self.page_id, typing)

    def run(
        self,
        key: str,
        description: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        stopped: Callable[[], object] | None = None,
    ) -> None:
        self.work.start(Job(key, description, work, done, stopped))

    def go_to(self, item_id: str) -> None:
        if item_id != self.page_id and self._exists(item_id):
            self._turn_to(item_id)
            self.page.setFocus()

    def tell(self, message: str) -> None:
        self.strip.tell(message)

    def explain(self, message: str) -> None:
        self.news.show_news(message)

    def complain(self, message: str) -> None:
        self.alert.show_message(message)

    def offer(
        self,
        message: str,
        action: str,
        mend: Callable[[Project], Project | None],
        then: Callable[[], object] | None = None,
    ) -> None:
        def accept() -> None:
            self.edit(mend(self.project) or self.project, action.lower())
            if then:
                then()

        self.news.show_while(lambda: mend(self.project) is not None, message, (action, accept))

    def ask(self, tool: str, table: Table | None = None) -> None:
        question = TOOLS[tool].logic.start(self.project, table)
        taken = (each.title for each in self.project.questions)
        question = replace(question, title=unused_name(question.title or TOOLS[tool].title, taken))
        self.edit(self.project.with_question(question), "add a question")
        self.go_to(question.id)

    def show_help(self) -> None:
        manual = self.findChild(HelpWindow) or HelpWindow(self)
        manual.show_page(self.page.manual_page)

    def choose_files(self) -> None:
        self.files.choose()

    def open_files(self, paths: list[Path]) -> None:
        self.alert.hide()
        self.files.open(paths)

    def add_blank_table(self, header: tuple[str, ...] = ()) -> None:
        from core.tables.grid import Grid
        from core.tables.table import Table

        name = unused_name("My table", (each.name for each in self.project.tables))
        decimal = self.number_style.decimal
        table = Table(name=name, grid=Grid.from_rows([header]), usual_decimal=decimal)
        self.edit(self.project.with_table(table), "add a table")
        self.go_to(table.id)

    def reload_table(self, table: Table, reading: Reading) -> None:
        from app.table_updates import reload_table

        reload_table(self, table, reading, {})

    def extend_table(self, table: Table) -> None:
        from app.table_updates import extend_table

        extend_table(self, table)

    def export(self, name: str, suffix: str, report: Callable[[Progress], Report]) -> None:
        self.files.export(name, suffix, report)

    def duplicate(self, item_id: str) -> None:
        project, copy_id = self.project, new_id()
        if table := project.table(item_id):
            project = project.with_table(replace(table, id=copy_id, name=f"{table.name} (copy)"))
        elif question := project.question(item_id):
            title = f"{question.title} (copy)"
            project = project.with_question(replace(question, id=copy_id, title=title))
        self.edit(project, "make a copy")
        self.go_to(copy_id)

    def remove(self, item_id: str) -> None:
        self.finish_typing()  # Left until its page closes, it would bring the item back.
        name = self.sidebar.item_for(item_id).text()
        users = [
            quoted(each.title)
            for each in self.project.questions
            if (self.project.table(item_id) and each.uses(item_id))
            or any(link.question == item_id for link in each.links())
        ]
        self.document.edit(self.project.without(item_id), "delete", item_id)
        if users:
            undo = ("Undo", self.document.history.undo)
            self.news.show_news(f"Deleted {quoted(name)}. That may change {some_of(users)}.", undo)
        else:
            self.tell(f"Deleted {quoted(name)}. Undo brings it back.")

    def show_project(
        self, project: Project, path: Path | None = None, name: str = "", tool: str = ""
    ) -> None:
        """Opens at the first question, for the given tool if there is one."""
        self.work.drop(PAGE_WORK)
        self._pages.keep_only(lambda item_id: item_id == START)
        questions = sorted(project.questions, key=lambda question: question.tool != tool)
        ids = [question.id for question in questions] + [table.id for table in project.tables]
        self.page_id = ids[0] if ids else START
        self.document.start_over(project, path, name)
        self.page.setFocus()

    def is_waiting_for(self, tables: list[Table]) -> bool:
        """Whether the page in view is a question that can use one of these tables."""
        question = self.project.question(self.page_id)
        return bool(question and any(map(TOOLS[question.tool].logic.suits, tables)))

    def finish_typing(self) -> None:
        try:
            self.page.finish_typing()
        except Exception as error:  # A broken page must not stand in the way of a save.
            sys.excepthook(type(error), error, error.__traceback__)

    def focusNextPrevChild(self, forwards: bool) -> bool:
        order_tabs(self._sides)
        has_moved = super().focusNextPrevChild(forwards)
        bring_into_view(self.focusWidget())
        return has_moved

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        # Later, so that the program dragged from is not left waiting on a prompt.
        QTimer.singleShot(0, self, lambda: self.open_files(paths))

    def closeEvent(self, event: QCloseEvent) -> None:
        self.finish_typing()
        if self.document.has_unsaved_work and not self._may_close:
            event.ignore()
            self.files.once_saved(self._close_for_good)
            return
        self.settings.geometry = self.saveGeometry()
        self.work.shut_down()
        self.closed.emit()

    def _close_for_good(self) -> None:
        self._may_close = True
        QTimer.singleShot(0, self, self.close)

    def _follow_appearance(self) -> None:
        apply_theme(self.settings.appearance)

    def _exists(self, item_id: str) -> bool:
        project = self.project
        return item_id in FIXED_PAGES or bool(project.table(item_id) or project.question(item_id))

    def _turn_to(self, item_id: str) -> None:
        self.finish_typing()
        self.page_id = item_id
        self._refresh()

    def _refresh(self) -> None:
        if not self._exists(self.page_id):
            self.page_id = START
        self.work.drop(PAGE_WORK)
        self._pages.keep_only(self._exists)
        self.setWindowTitle(f"{self.name.replace('[*]', '')}[*] – Weighpoint")
        self.setWindowModified(self.document.has_unsaved_work)
        self.sidebar.show_project(self.project, self.page_id)
        self._pages.setCurrentWidget(self.page)
        self.page.refresh()
