"""The tree being edited and its selected node, shared by the canvas and all around it."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

from PySide6.QtCore import QObject, Signal

from core.answer.estimate import Estimate
from core.answer.model import Answer
from core.answer.tree_chart import Slot
from core.decide.diagram import Diagram
from core.decide.editing import Edit, changed
from core.decide.figures import A_RATE, Figures
from core.decide.formula.entry import leading_range, read_amount, typed_form
from core.decide.formula.rates import read_with_rate
from core.decide.inputs import without_typed_over
from core.decide.live_words import braced_again, words_at
from core.decide.outline import Outline
from core.decide.period import period_of, recounted, unit_of
from core.decide.question import DecideQuestion, Node
from core.decide.ranges import range_on, typed_range_on, with_ranges_named
from core.decide.rollback import Rollback
from core.decide.sketch import usual_title
from core.errors import InputError
from core.names import quoted
from core.project.last_values import stand_ins
from core.project.question import Link
from core.tools import TOOLS
from widgets.decide.lost_minus import LostMinus
from widgets.workspace import Workspace

FIELDS = {Slot.LABEL: "label", Slot.CHANCE: "chance", Slot.AMOUNT: "payoff", Slot.NAME: "name"}
"""The node's field behind each slot that can be typed in."""

_AMOUNTS, _TEXTS = ("chance", "payoff", "second"), ("label", "name", "note")


class TreeState(QObject):
    """Rolls the tree back at once on every edit. The slower analysis comes later, in the answer."""

    changed = Signal()
    selected_changed = Signal()

    def __init__(self, parent: QObject, workspace: Workspace, question: DecideQuestion) -> None:
        super().__init__(parent)
        self.workspace = workspace
        self.selected = 0
        self._linked: Mapping[Link, Estimate] = {}
        self._level: tuple[str, ...] = ()
        self._minus = LostMinus()
        self._last_read = ""
        self._roll_back(question)

    @property
    def question(self) -> DecideQuestion:
        return self.figures.question

    @property
    def outline(self) -> Outline:
        return self.figures.outline

    @property
    def node(self) -> Node:
        """As it reads."""
        return self.outline.nodes[self.selected]

    def show(self, question: DecideQuestion, answer: Answer | None = None) -> None:
        was = self._linked, self._level, self._style
        if answer:
            self._linked, self._level = answer.linked, answer.advice.level if answer.advice else ()
        now = self._linked, self._level, self.workspace.number_style
        if question is not self.question or now != was:
            self._roll_back(question)
            self.changed.emit()

    def select(self, at: int) -> None:
        if at != self.selected:
            self.selected = at
            self.selected_changed.emit()

    def propose(self, question: DecideQuestion, description: str, typing: bool = False) -> bool:
        try:
            project = self.workspace.project.with_question(recounted(question))
            self.workspace.edit(project, description, typing)
        except InputError as error:
            self.workspace.complain(str(error))
            return False
        return True

    def change(self, description: str, typing: bool = False, **fields: Any) -> None:
        self.propose(replace(self.question, **fields), description, typing)

    def apply(
        self, description: str, edit: Callable[..., Edit], *arguments: Any, **fields: Any
    ) -> bool:
        """Runs one of `core.decide.editing`'s changes on the selected node."""
        try:
            nodes, selected = edit(self.question.nodes, self.selected, *arguments, **fields)
            question = replace(self.question, nodes=nodes)
        except InputError as error:
            self.workspace.complain(str(error))
            return False
        done = self.propose(question, description)
        if done:
            self.select(selected)
        return done

    def start_over(self, made: DecideQuestion) -> None:
        """A tree with work in it is kept, and the new one becomes a question of its own."""
        if any(node.label or node.payoff for node in self.question.nodes):
            self.propose(made, "start a tree")
            self.workspace.go_to(made.id)
        else:
            title = made.title if self._is_untitled else self.question.title
            self.propose(replace(made, id=self.question.id, title=title), "start a tree")
            self.select(0)

    def typed(self, field: str) -> str:
        """What the selected node's field looks like when it is edited."""
        value = getattr(self.node, field)
        if field not in _AMOUNTS:
            return str(value)
        if isinstance(value, Link):
            value = self.figures.estimates[value].value if value in self.figures.estimates else None
        return range_on(self.figures, self.selected, field) or typed_form(
            value, self.figures.style, field == "chance"
        )

    def in_its_box(self, field: str) -> Any:
        """A typed range stays a range there, and does not turn into the name that it was given."""
        return typed_range_on(self.figures, self.selected, field) or getattr(self.node, field)

    def read(self, field: str, text: str) -> Any:
        self._last_read = text
        if field == "payoff":
            return read_with_rate(text, self.figures.style, unit_of(period_of(self.question)))
        return (
            read_amount(text, self.figures.style, field == "chance") if field in _AMOUNTS else text
        )

    @property
    def holds_a_rate(self) -> bool:
        """Such as `900 a month`, which only a list of gains and costs can count."""
        return self.figures.faults.get(self.selected) is A_RATE

    def set_field(self, field: str, value: Any, typing: bool = False) -> None:
        old = getattr(self.question.nodes[self.selected], field)
        if field in _TEXTS and old != getattr(self.node, field):
            words = words_at(self.question.nodes, self.figures.estimates)[self.selected]
            value = braced_again(value, old, words)
        nodes, selected = changed(self.question.nodes, self.selected, **{field: value})
        what = "amount" if field in ("payoff", "second") else field
        title = self.question.title
        is_naming = field in ("name", "label") and self.node.depth <= 1
        if is_naming and (self._is_untitled or title == usual_title(self.question.nodes)):
            title = usual_title(nodes) or (title if self._is_untitled else TOOLS["decide"].title)
        if field == "payoff":
            self._minus.begin(self.figures, selected)
        question = replace(self.question, nodes=nodes, title=title)
        if typing:
            if typed_range_on(self.figures, self.selected, field):  # The typing takes its place.
                question = without_typed_over(question, old, 0.0)
            self.propose(question, f"change the {what} at branch {selected}", typing)
        else:
            if field in _AMOUNTS:
                question = without_typed_over(question, old, value)
            self._propose_with_range(question, selected, field, f"change the {what}")
        self.select(selected)
        if not typing:
            self._mind_the_minus()

    def finish_field(self, field: str) -> None:
        """Once its typing is over, a range in it can be told from half a formula."""
        if field in _AMOUNTS and leading_range(getattr(self.node, field)):
            self._propose_with_range(self.question, self.selected, field, "give a figure a range")
        self._mind_the_minus()

    def _mind_the_minus(self) -> None:
        if slip := self._minus.finish(self.figures):
            message, action, slips = slip
            self.workspace.offer(message, action, slips.mended)

    def _propose_with_range(
        self, question: DecideQuestion, at: int, field: str, description: str
    ) -> None:
        ranged = with_ranges_named(question, [at], [field] if field in _AMOUNTS else [])
        if self.propose(ranged, description) and ranged is not question:
            self.workspace.tell(
                f"Took that as a range, and added {quoted(ranged.inputs[-1].name)} to your inputs."
                + " To subtract instead, start with =." * ("to" not in self._last_read)
            )

    @property
    def _is_untitled(self) -> bool:
        return self.question.title.rstrip(" 0123456789") == TOOLS["decide"].title

    def _roll_back(self, question: DecideQuestion) -> None:
        # A link that is newer than the last answer has its value in the project already.
        known = stand_ins(self.workspace.project.last_values) | dict(self._linked)
        estimates = {link: known[link] for link in question.links() if link in known}
        self._style = self.workspace.number_style
        self.figures = Figures(question, estimates, self._style)
        self.rollback = Rollback(self.figures)
        self.diagram = Diagram(self.rollback, editing=True, level=self._level)
        self.selected = min(self.selected, len(question.nodes) - 1)
