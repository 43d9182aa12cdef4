"""Add a test: what it costs, how often it is right, and whether it pays."""

from PySide6.QtWidgets import QWidget

from core.decide.figures import Figures
from core.decide.trial import Trial, testable, with_trial, worth_of
from core.decide.uncertainties import Uncertainty, with_lookalikes_joined
from core.errors import InputError
from core.names import quoted
from core.numbers.style import Unit
from widgets.decide.tree_state import TreeState
from widgets.dialog import FormDialog
from widgets.forms.controls import Choice
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField, TextField
from widgets.parts import clear, column, label, row

_USUALLY_RIGHT = 0.8
_MOST_OUTCOMES = 6


class TrialDialog(FormDialog):
    def __init__(self, parent: QWidget, state: TreeState) -> None:
        introduction = (
            "A survey, a trial or an expert's opinion that you could pay for before you choose."
        )
        super().__init__(parent, "Add a survey or test", introduction, "Add it to the tree")
        self._state = state
        self._figures = Figures(
            with_lookalikes_joined(state.figures), state.figures.estimates, state.figures.style
        )
        subjects = [
            each for each in testable(self._figures) if len(each.outcomes) <= _MOST_OUTCOMES
        ]
        self.subject = Choice((each, _describe(each)) for each in subjects)
        self.name, self.cost = TextField(), self._number(Unit.MONEY, 0.0)
        self.name.show_value("Survey")
        self.right: list[NumberField] = []
        self._accuracies = column(spacing=8)
        self.verdict = label(look="strong")
        self.form.addWidget(Field("What would it tell you about?", self.subject))
        self.form.addLayout(row(Field("Call it", self.name), Field("It costs", self.cost)))
        self.form.addLayout(self._accuracies)
        self.form.addWidget(self.verdict)
        self.subject.changed.connect(self._ask_accuracies)
        if subjects:
            self.subject.show_value(subjects[0])
            self._ask_accuracies()
        else:
            self.go_button.setEnabled(False)
            self.show_problem(
                "The tree needs an uncertainty that has the same chances wherever it appears."
            )

    def accept(self) -> None:
        try:
            question = with_trial(self._figures, self.subject.value, self._trial())
        except InputError as error:
            self.show_problem(str(error))
            return
        self._state.propose(question, "add a test")
        self._state.select(self._state.rollback.picks.get(0, [0])[0])
        super().accept()

    def _number(self, unit: Unit, value: float) -> NumberField:
        field = NumberField(lambda: self._state.figures.style, unit)
        field.show_value(value)
        field.changed.connect(self._judge)
        return field

    def _ask_accuracies(self) -> None:
        clear(self._accuracies)
        outcomes = self.subject.value.outcomes
        self.right = [self._number(Unit.CHANCE, _USUALLY_RIGHT) for _ in outcomes]
        for outcome, field in zip(outcomes, self.right, strict=True):
            self._accuracies.addWidget(
                Field(f"When the truth is {quoted(outcome)}, how often does it say so?", field)
            )
        self._judge()

    def _trial(self) -> Trial:
        right = [field.read(field.text()) or 0.0 for field in self.right]
        return Trial(
            self.name.text().strip() or "Test", abs(self.cost.read(self.cost.text()) or 0.0), right
        )

    def _judge(self) -> None:
        try:
            trial = self._trial()
            worth = worth_of(self._figures, self.subject.value, trial)
        except InputError as error:
            self.show_problem(str(error))
            return
        money = self._state.figures.style.money
        self.show_problem("")
        if not worth:
            self.verdict.setText("It does not pay: no result of it would change your choice.")
        else:
            pays = "It pays" if worth > trial.cost else "It does not pay"
            self.verdict.setText(
                f"{pays}: it is worth up to {money(worth)}, and costs {money(trial.cost)}."
            )


def _describe(subject: Uncertainty) -> str:
    places = len(subject.branches)
    return f"{subject.name} (the same thing in {places} places)" if places > 1 else subject.name
