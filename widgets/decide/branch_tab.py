"""The selected branch in full: its fields, its problem, and its arithmetic."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.answer.tree_chart import Shape
from core.decide.diagram import arithmetic
from core.decide.formula.entry import typed_form
from core.decide.listing import Listing
from core.decide.question import Goal
from core.names import quoted
from core.numbers.style import Unit
from core.project.question import Link
from widgets.decide.items_dialog import can_itemise
from widgets.decide.link_picker import pick_link
from widgets.decide.tree_state import TreeState
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField, ProseField, TextField
from widgets.parts import STRETCH, button, column, label, row, say, tip, verbatim

_AMOUNTS = {Goal.PROFIT: "Gain (minus for a cost)", Goal.COST: "Cost (minus for a gain)"}
_KEYS = (
    "Arrows move, F2 edits, Tab or Enter adds a branch, Ctrl+1 makes a choice, Ctrl+2 a chance, "
    "Ctrl+L lists gains and costs, Esc leaves."
)


class AmountField(TextField):
    def __init__(self, state: TreeState, field: str, placeholder: str) -> None:
        super().__init__(placeholder)
        self._state = state
        self._field = field
        self.editingFinished.connect(lambda: state.finish_field(field))

    def read(self, text: str) -> Any:
        return self._state.read(self._field, text)

    def write(self, value: Any) -> str:
        if isinstance(value, Link):
            return "linked"
        return typed_form(value, self._state.figures.style, self._field == "chance")


class BranchTab(QWidget):
    def __init__(self, state: TreeState) -> None:
        super().__init__()
        self._state = state
        cases = NumberField(lambda: state.figures.style, Unit.COUNT, True, "blank if a guess")
        cases.setToolTip(
            tip("If these chances were counted from past cases, how many? It gives them a range.")
        )
        self.controls: dict[str, TextField | ProseField] = {
            "label": TextField(),
            "chance": AmountField(state, "chance", "60%, or rest"),
            "payoff": AmountField(state, "payoff", "number, range or formula"),
            "second": AmountField(state, "second", ""),
            "cases": cases,
            "note": ProseField(lines=2),
        }
        captions = (
            "Branch",
            "Chance",
            "Amount",
            "Second measure",
            "Past cases counted",
            "Note",
        )
        self._fields = {
            name: Field(caption, self.controls[name])
            for name, caption in zip(self.controls, captions, strict=True)
        }
        for name, control in self.controls.items():
            control.changed.connect(partial(self._change, name))
        line = row()
        for field, stretch in zip(self._fields.values(), (3, 3, 4, 3, 3, 3), strict=True):
            line.addWidget(field, stretch, Qt.AlignmentFlag.AlignTop)
        self.problem, self.working = label(look="problem"), label()
        self.source_button = button("", self._go_to_source, "flat", "link")
        self.items_button = button("List its gains and costs…", look="flat", glyph="table")
        words = column(
            self.problem,
            self.working,
            row(self.items_button, self.source_button, STRETCH),
            label(_KEYS, "quiet"),
            spacing=3,
        )
        self.setLayout(column(line, words, STRETCH, margins=(14, 10)))
        state.changed.connect(self.refresh)
        state.selected_changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        state, at, node = self._state, self._state.selected, self._state.node
        listing = Listing(state.figures, at)
        shown = {
            "label": at > 0,
            "chance": state.outline.is_outcome(at),
            "payoff": at > 0 and not listing.is_itemised,
            "second": at > 0 and bool(state.question.second_measure),
            "cases": node.shape is Shape.CHANCE,
            "note": True,
        }
        for name, control in self.controls.items():
            control.show_value(state.in_its_box(name))
            self._fields[name].setVisible(shown[name])
        self._fields["payoff"].show_caption(_AMOUNTS[state.question.goal])
        self.controls["note"].setPlaceholderText(
            "" if at else "Such as what period the amounts are for"
        )
        fault = state.figures.faults.get(at)
        say(self.problem, fault.message if fault and not state.holds_a_rate else "")
        worked = arithmetic(state.rollback, at)
        say(self.working, f"{listing.in_words()} Value here: {worked}".strip() if worked else "")
        self.items_button.setVisible(can_itemise(state))
        self.items_button.setText(
            f"{'Change' if listing.is_itemised else 'List'} its gains and costs…"
        )
        source = self._source()
        self.source_button.setVisible(at > 0 and len(state.workspace.project.questions) > 1)
        self.source_button.setText(
            verbatim(f"Linked to {quoted(source[1])}") if source else "Link to an answer…"
        )

    def finish_typing(self) -> None:
        for name in self.controls:
            self._state.finish_field(name)

    def _source(self) -> tuple[str, str] | None:
        node, project = self._state.node, self._state.workspace.project
        links = (each for each in (node.chance, node.payoff, node.second) if isinstance(each, Link))
        sources = filter(None, (project.question(link.question) for link in links))
        return next(((each.id, each.title) for each in sources), None)

    def _go_to_source(self) -> None:
        if source := self._source():
            self._state.workspace.go_to(source[0])
        else:
            pick_link(self, self._state)

    def _change(self, name: str, value: Any) -> None:
        self._state.set_field(name, value, typing=True)
