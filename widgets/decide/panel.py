"""Decide's side of the page: a toolbar, the tree, and tabs beneath it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QFrame, QLineEdit, QMenu, QSplitter, QTabWidget

from core.answer.model import Answer
from core.decide.question import DecideQuestion
from core.decide.templates import TEMPLATE_TITLES, template
from core.names import quoted
from widgets.charts.tree_canvas import ZOOM_STEP
from widgets.decide.actions import TreeActions
from widgets.decide.branch_tab import BranchTab
from widgets.decide.inputs_tab import InputsTab
from widgets.decide.keyboard import KeyboardCanvas
from widgets.decide.lookalikes import Lookalikes
from widgets.decide.options_dialog import OptionsDialog
from widgets.decide.settings_tabs import ChartsTab, GoalTab, RiskTab
from widgets.decide.tree_state import TreeState
from widgets.decide.trial_dialog import TrialDialog
from widgets.forms.panel import QuestionPanel
from widgets.parts import (
    STRETCH,
    button,
    column,
    framed,
    icon_button,
    pop_up_menu,
    row,
    scrolling,
    under,
)
from widgets.workspace import Workspace

_FEW_INPUTS, _ROOM_FOR_INPUTS = 3, 275


class DecidePanel(QuestionPanel[DecideQuestion]):
    holds_the_tree = True

    def __init__(self, workspace: Workspace, question: DecideQuestion) -> None:
        super().__init__(workspace, question)
        self.state = state = TreeState(self, workspace, question)
        self.canvas = KeyboardCanvas(state)
        self.lookalikes = Lookalikes(state)
        self.tree_actions = TreeActions(self.canvas)
        self.branch, self.inputs = BranchTab(state), InputsTab(state)
        self.branch.items_button.clicked.connect(self.tree_actions.list_items.trigger)
        self.goal, self.risk, self.charts = GoalTab(state), RiskTab(state), ChartsTab(state)
        self.tabs = QTabWidget(documentMode=True)
        self.tabs.tabBar().setDrawBase(False)
        self.tabs.addTab(scrolling(self.branch), "Selected branch")
        self.tabs.addTab(self.inputs, "Inputs")
        self.tabs.addTab(scrolling(self.goal), "Goal")
        self.tabs.addTab(scrolling(self.risk), "Risk")
        self.tabs.addTab(scrolling(self.charts), "Charts")
        halves = QSplitter(Qt.Orientation.Vertical, handleWidth=1)
        halves.addWidget(self.canvas)
        halves.addWidget(self.tabs)
        halves.setCollapsible(0, False)
        halves.setSizes([450, 200])
        self.tabs.currentChanged.connect(partial(self._make_room_for_inputs, halves))
        halves.setStretchFactor(0, 1)
        self.setLayout(layout := column(self._toolbar(), self.lookalikes, halves, spacing=0))
        layout.setStretch(2, 1)
        self.begin_at(self.canvas)

    def refresh(self) -> None:
        self.state.show(self.question)
        self.branch.refresh()
        # Painted now, before the answer's worker starts to compete for the interpreter.
        self.canvas.viewport().repaint()
        self._test_button.setEnabled(self.state.rollback.is_complete)

    def show_answer(self, answer: Answer) -> None:
        self.state.show(self.question, answer)
        self._test_button.setEnabled(self.state.rollback.is_complete)
        self.lookalikes.refresh()
        for tab in (self.goal, self.risk, self.charts):
            tab.show_answer(answer)

    def finish_typing(self) -> None:
        self.canvas.finish_typing()
        self.inputs.finish_typing()
        self.branch.finish_typing()

    def _make_room_for_inputs(self, halves: QSplitter, tab: int) -> None:
        above, below = halves.sizes()
        is_cramped = len(self.question.inputs) > _FEW_INPUTS and 0 < below < _ROOM_FOR_INPUTS
        if self.tabs.widget(tab) is self.inputs and is_cramped:
            halves.setSizes([above + below - _ROOM_FOR_INPUTS, _ROOM_FOR_INPUTS])

    def _toolbar(self) -> QFrame:
        canvas = self.canvas
        start = button("Start from…", look="flat", glyph="table")
        start.clicked.connect(lambda: self._starts().popup(under(start)))
        edit = button("Edit branch…", look="flat", glyph="more")
        edit.clicked.connect(lambda: self.tree_actions.show_menu(under(edit)))
        self._test_button = button(
            "Add a survey or test…", lambda: TrialDialog(self, self.state).open(), "flat", "search"
        )
        self._test_button.setToolTip(
            "Would a survey, a trial or an expert's opinion be worth paying for?"
        )
        self.search = QLineEdit(placeholderText="Find")
        self.search.setAccessibleName("Find in the tree")
        self.search.setMaximumWidth(130)
        self.search.returnPressed.connect(self._find)
        QShortcut(QKeySequence.StandardKey.Find, self, self._start_finding)
        bar = row(
            start,
            edit,
            self._test_button,
            STRETCH,
            self.search,
            icon_button("minus", "Zoom out", partial(canvas.zoom_by, 1 / ZOOM_STEP)),
            icon_button("plus", "Zoom in", partial(canvas.zoom_by, ZOOM_STEP)),
            icon_button("fit", "Fit to the window", canvas.fit),
            spacing=6,
            margins=(10, 4),
        )
        return framed(bar, "header")

    def _starts(self) -> QMenu:
        menu = pop_up_menu(self)
        menu.addAction("A list of options…", lambda: OptionsDialog(self, self.state).open())
        menu.addSeparator()
        for title in TEMPLATE_TITLES:
            menu.addAction(title, partial(self._use_template, title))
        return menu

    def _use_template(self, title: str) -> None:
        self.state.start_over(template(title))
        self.tabs.setCurrentIndex(1 if self.state.question.inputs else 0)

    def _start_finding(self) -> None:
        self.search.setFocus()
        self.search.selectAll()

    def _find(self) -> None:
        if not self.tree_actions.find(self.search.text()):
            self.workspace.tell(f"Nothing in the tree says {quoted(self.search.text())}.")


PANEL = DecidePanel
