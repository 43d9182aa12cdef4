"""Uses the window at random, through its own controls, checking that nothing breaks or is lost."""

import random
from functools import partial

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QMenu

from core.project.examples import examples
from core.project.file import open_project
from core.project.model import Project
from core.tools import TOOLS
from widgets.decide.panel import DecidePanel
from widgets.forms.controls import Choice
from widgets.forms.text_fields import ProseField, TextField
from widgets.parts import Fold
from widgets.sidebar import FIXED_PAGES
from widgets.tables.page import TablePage

TEXTS = (
    "",
    "0",
    "1",
    "3",
    "12",
    "0.4",
    "60%",
    "-45k",
    "1e9",
    "3:30",
    "rest",
    "x * 2",
    "<b>",
    "=A1",
    "2030",
)
TREE_KEYS = (Qt.Key.Key_Tab, Qt.Key.Key_Return, Qt.Key.Key_Delete, Qt.Key.Key_Space, Qt.Key.Key_F2)
ARROWS = (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down)
MOST_PAGES = 10


class RandomUser:
    def __init__(self, window, folder, seed):
        self.window, self.path, self.random = (
            window,
            folder / "random.weighpoint",
            random.Random(seed),
        )
        self.examples = [example.open() for example in examples()]
        self.start_over()

    def start_over(self):
        self.first = self.random.choice(self.examples)
        self.window.show_project(self.first, self.path)

    def step(self):
        actions = {
            self.use_a_control: 30,
            self.edit_in_place: 14,
            self.switch_page: 12,
            self.undo_and_redo: 8,
            partial(self.use_the_edit_menu, self.window.document.history.undo): 8,
            partial(self.use_the_edit_menu, self.window.document.history.redo): 3,
            self.window.work.cancel_all: 5,
            self.settle: 10,
            self.add_or_remove: 5,
            self.save: 1.5,
            self.undo_everything: 1,
        }
        self.random.choices(list(actions), list(actions.values()))[0]()
        QCoreApplication.processEvents()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        while self.window.work.jobs:
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)

    def use_a_control(self):
        kinds = (TextField, ProseField, Choice, QCheckBox, Fold)
        found = [
            each
            for kind in kinds
            for each in self.window.page.findChildren(kind)
            if each.isVisible() and each.isEnabled()
        ]
        control = self.random.choice(found) if found else None
        if isinstance(control, TextField):
            control.setFocus()
            control.selectAll()
            control.insert(self.random.choice(TEXTS))
            control.editingFinished.emit()
        elif isinstance(control, ProseField):
            control.selectAll()
            control.insertPlainText(self.random.choice(TEXTS))
        elif isinstance(control, Choice) and control.count():
            control.activated.emit(self.random.randrange(control.count()))
        elif isinstance(control, QCheckBox | Fold):
            getattr(control, "header", control).click()

    def edit_in_place(self):
        page = self.window.page
        if isinstance(page, TablePage):
            cell = page.cells.index(self.random.randrange(6), self.random.randrange(4))
            page.cells.setData(cell, self.random.choice(TEXTS))
        elif isinstance(panel := getattr(page, "panel", None), DecidePanel):
            panel.canvas.setFocus()
            for key in (*self.random.choices(ARROWS, k=3), self.random.choice(TREE_KEYS)):
                QTest.keyClick(panel.canvas, key)
            panel.canvas.edit(
                self.random.choice(panel.canvas.slots(panel.canvas.position)),
                self.random.choice(TEXTS),
            )

    def items(self):
        return [each.id for each in (*self.window.project.tables, *self.window.project.questions)]

    def switch_page(self):
        self.window.go_to(self.random.choice([*self.items() * 3, *FIXED_PAGES]))

    def add_or_remove(self):
        if self.random.random() < len(self.items()) / MOST_PAGES:
            self.window.remove(self.random.choice(self.items()))
        else:
            self.window.ask(self.random.choice(list(TOOLS)))

    def use_the_edit_menu(self, action):
        menus = self.window.menuBar().findChildren(QMenu)
        next(each for each in menus if each.title() == "&Edit").aboutToShow.emit()
        action()

    def undo_and_redo(self):
        self.window.finish_typing()
        history, before = self.window.document.history, self.window.project
        if history.canUndo():
            history.undo()
            history.redo()
        assert self.window.project is before

    def save(self):
        self.window.files.save()
        self.settle()
        assert not self.window.document.has_unsaved_work
        assert _entered(open_project(self.path)) == _entered(self.window.project)

    def undo_everything(self):
        self.window.finish_typing()
        history = self.window.document.history
        whole = history.count() < history.undoLimit()
        history.setIndex(0)
        assert self.window.project is self.first or not whole
        self.start_over()


def _entered(project: Project):
    return project.tables, project.questions, project.report, project.currency
