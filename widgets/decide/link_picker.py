"""Link to an answer: from the tree's side, choosing a figure for the selected branch."""

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from core.answer.estimate import Estimate
from core.decide.linking import Place, linked
from core.errors import InputError
from core.numbers.style import Unit
from core.progress import Progress
from widgets.decide.tree_state import TreeState
from widgets.decide.worth_form import WorthForm
from widgets.dialog import FormDialog
from widgets.forms.controls import Choice
from widgets.forms.field import Field

Offer = tuple[str, Estimate]
"""A question's id, and one of its estimates."""


def pick_link(parent: QWidget, state: TreeState) -> None:
    space, tree_id = state.workspace, state.question.id
    project, answers, selected = space.project, space.answers, state.selected
    takes_chance = state.outline.is_outcome(selected)

    def gather(progress: Progress) -> list[tuple[Offer, str]]:
        others = (each for each in project.questions if each.id != tree_id)
        return [
            (
                (question.id, each),
                f"{question.title}: {each.label} ({answer.style.show(each.value, each.unit)})",
            )
            for question, answer in ((q, answers.answer(project, q, progress)) for q in others)
            for each in answer.on_offer
            if takes_chance or each.unit is not Unit.CHANCE
        ]

    def show(offers: list[tuple[Offer, str]]) -> None:
        is_in_view = isValid(parent) and parent.isVisible()
        if is_in_view and space.project is project and state.selected == selected:
            LinkPicker(parent, state, offers).open()

    space.run("links", "Looking through your answers", gather, show)


class LinkPicker(FormDialog):
    def __init__(self, parent: QWidget, state: TreeState, offers: list[tuple[Offer, str]]) -> None:
        introduction = "A chance becomes this branch's chance, and any other figure its amount."
        super().__init__(parent, "Link to an answer", introduction, "Link it")
        self._state = state
        self.offer = Choice(offers)
        self.offer.show_value(offers[0][0] if offers else None)
        self.form.addWidget(Field("Use", self.offer))
        self.worth_form = WorthForm(lambda: state.figures.style)
        self.form.addWidget(self.worth_form)
        self.offer.changed.connect(self._ask_worth)
        self._ask_worth()
        self.go_button.setEnabled(bool(offers))
        if not offers:
            self.show_problem("No other question in this project has a figure that fits here.")

    def accept(self) -> None:
        source, estimate = self.offer.value
        place = Place(
            "chance" if estimate.unit is Unit.CHANCE else "payoff", self._state.selected, ""
        )
        try:
            tree = linked(self._state.question, place, source, estimate, self.worth_form.times())
        except InputError as error:
            self.show_problem(str(error))
            return
        self._state.propose(tree, "link an estimate")
        super().accept()

    def _ask_worth(self) -> None:
        unit = self.offer.value[1].unit if self.offer.value else Unit.CHANCE
        self.worth_form.ask_about(None if unit is Unit.CHANCE else unit, self._state.question.goal)
