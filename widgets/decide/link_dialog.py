"""Use in a decision: which estimate, which tree, and where in it."""

from PySide6.QtWidgets import QWidget

from core.answer.estimate import Estimate, Spread
from core.answer.model import Answer
from core.decide.linking import linked, places_for
from core.decide.question import DecideQuestion, Goal
from core.decide.starting import Action, is_event, started_from
from core.errors import InputError
from core.names import unused_name, without_a_long_aside
from core.numbers.style import Unit
from core.project.last_values import stand_ins
from core.project.question import Question
from widgets.decide.action_form import ActionForm
from widgets.decide.worth_form import WorthForm
from widgets.dialog import FormDialog
from widgets.forms.controls import Choice
from widgets.forms.field import Field
from widgets.workspace import Workspace

_NEW = ""


class LinkDialog(FormDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, source: Question, answer: Answer
    ) -> None:
        introduction = "The link is live: when this answer changes, the tree and its advice follow."
        super().__init__(parent, "Use in a decision", introduction, "Link it")
        self._workspace = workspace
        self._source = source.id
        self._offered: list[Estimate | Spread] = [*answer.on_offer, *answer.spreads]
        names = [
            f"{each.short_label} ({answer.style.show(each.value, each.unit)})"
            for each in answer.on_offer
        ]
        names += [f"{each.label}, as {len(each.outcomes)} branches" for each in answer.spreads]
        trees = [
            q
            for q in workspace.project.questions
            if isinstance(q, DecideQuestion) and q.id != source.id
        ]
        self.what = Choice(enumerate(names))
        self.tree = Choice([*((each.id, each.title) for each in trees), (_NEW, "A new decision")])
        self.place = Choice()
        self._place_field = Field("As", self.place)
        for field in (Field("Use", self.what), Field("In", self.tree), self._place_field):
            self.form.addWidget(field)
        self.action_form = ActionForm(lambda: answer.style)
        self.form.addWidget(self.action_form)
        self.worth_form = WorthForm(lambda: answer.style)
        self.form.addWidget(self.worth_form)
        self._units = {each.key: each.unit for each in answer.estimates}
        self.what.show_value(0)
        self.tree.show_value(trees[-1].id if trees else _NEW)
        self.what.changed.connect(self._offer_places)
        self.tree.changed.connect(self._offer_places)
        self.place.changed.connect(self._ask_worth)
        self.action_form.aim.changed.connect(lambda: self.show_problem(""))
        self._offer_places()

    def accept(self) -> None:
        project, offered = self._workspace.project, self._offered[self.what.value]
        tree = project.question(self.tree.value)
        try:
            times = self.worth_form.times()
            if isinstance(tree, DecideQuestion):
                tree = linked(tree, self.place.value, self._source, offered, times)
            else:
                action = self.action_form.action() if is_event(offered) else Action()
                title = unused_name(f"{action.name} or not?", (q.title for q in project.questions))
                tree = started_from(self._source, offered, title, action, times)
            self._workspace.edit(project.with_question(tree), "link an estimate")
        except InputError as error:
            self.show_problem(str(error))
            return
        super().accept()
        self._workspace.go_to(tree.id)

    def _offer_places(self) -> None:
        tree = self._workspace.project.question(self.tree.value)
        is_old = isinstance(tree, DecideQuestion)
        linked_now = stand_ins(self._workspace.project.last_values)
        places = (
            places_for(tree, self._offered[self.what.value], linked_now)
            if isinstance(tree, DecideQuestion)
            else []
        )
        self.place.offer((place, place.description) for place in places)
        self.place.show_value(places[0] if places else None)
        self._place_field.setVisible(is_old)
        if isinstance(offered := self._offered[self.what.value], Estimate):
            self.action_form.show_event(without_a_long_aside(offered.event))
        self.action_form.setVisible(not is_old and is_event(self._offered[self.what.value]))
        self.go_button.setEnabled(bool(places) or not is_old)
        self.show_problem("")
        self._ask_worth()

    def _ask_worth(self) -> None:
        tree, offered = (
            self._workspace.project.question(self.tree.value),
            self._offered[self.what.value],
        )
        key = offered.outcomes[0].amount if isinstance(offered, Spread) else offered.key
        unit, place = self._units.get(key), self.place.value
        is_amount = unit is not Unit.CHANCE and not (place and place.field == "input")
        goal = tree.goal if isinstance(tree, DecideQuestion) else Goal.PROFIT
        self.worth_form.ask_about(unit if is_amount else None, goal)
