"""What the tree aims for, how much risk is bearable, and which figures are charted."""

from PySide6.QtWidgets import QWidget

from core.answer.model import Answer
from core.decide.analysis.sensitivity import TITLE
from core.decide.question import AT_RISK, DecideQuestion, Goal, Rule
from widgets.decide.tree_state import TreeState
from widgets.forms.controls import Choice, Control
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField, TextField
from widgets.parts import STRETCH, column, label, row

_GOALS = {Goal.PROFIT: "More is better", Goal.COST: "Less is better, as with costs"}
_RATES = {
    Goal.PROFIT: "Each one adds this much (−20 if it loses you 20)",
    Goal.COST: "Each one costs this much (−20 if it saves you 20)",
}
_RULES = {
    Rule.AVERAGE: "Its average",
    Rule.WORST_CASE: "Its worst case",
    Rule.BEST_CASE: "Its best case",
}
_NEAREST = (None, "The nearest to changing the advice")


class _Settings(QWidget):
    def __init__(self, state: TreeState) -> None:
        super().__init__()
        self.state = state
        self.controls: dict[str, Control] = {}
        self.fields: dict[str, Field] = {}
        state.changed.connect(self._refresh)

    def bind(self, name: str, caption: str, control: Control, hint: str = "") -> Field:
        self.controls[name], self.fields[name] = control, Field(caption, control, hint)
        description, typing = f"change the {name.replace('_', ' ')}", isinstance(control, TextField)
        control.show_value(getattr(self.state.question, name))
        control.changed.connect(
            lambda value: self.state.change(description, typing, **{name: value})
        )
        return self.fields[name]

    def show_answer(self, answer: Answer) -> None:
        for name, field in self.fields.items():
            field.show_problem(" ".join(p.message for p in answer.problems if p.place == name))

    def _refresh(self) -> None:
        for name, control in self.controls.items():
            control.show_value(getattr(self.state.question, name))


class GoalTab(_Settings):
    def __init__(self, state: TreeState) -> None:
        super().__init__(state)
        self.unit = TextField()
        first = row(
            self.bind("goal", "For the figures on the tree", Choice(_GOALS.items())),
            self.bind("unit", "Counted in", self.unit),
            self.bind("rule", "Judge a gamble by", Choice(_RULES.items())),
        )
        second = row(
            self.bind("second_measure", "A second measure, if any", TextField("hours, injuries…")),
            self.bind(
                "exchange_rate",
                _RATES[state.question.goal],
                NumberField(lambda: state.figures.style),
            ),
        )
        for at in range(3):
            first.setStretch(at, 1)
        second.setStretch(0, 1)
        second.setStretch(1, 2)
        self.setLayout(column(first, second, STRETCH, margins=(14, 10)))
        rate = self.fields["exchange_rate"]
        policy = rate.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        rate.setSizePolicy(policy)
        self._refresh()

    def _refresh(self) -> None:
        super()._refresh()
        question, rate = self.state.question, self.fields["exchange_rate"]
        self.unit.setPlaceholderText(self.state.workspace.number_style.currency)
        rate.show_caption(_RATES[question.goal])
        rate.setVisible(bool(question.second_measure or question.exchange_rate))


class RiskTab(_Settings):
    def __init__(self, state: TreeState) -> None:
        super().__init__(state)
        field = self.bind(
            "risk_tolerance",
            _toss(state.question),
            _LossField(lambda: state.figures.style, optional=True),
            "The smaller it is, the more cautious the advice. Leave it blank to go by averages.",
        )
        field.setToolTip("Textbooks call twice this your risk tolerance")
        field.control.setMaximumWidth(200)
        self.setLayout(column(field, STRETCH, margins=(14, 10)))

    def _refresh(self) -> None:
        super()._refresh()
        self.fields["risk_tolerance"].show_caption(_toss(self.state.question))


class _LossField(NumberField):
    """People know what they could bear to lose. The question keeps the tolerance that it means."""

    def read(self, text: str) -> float | None:
        loss = super().read(text)
        return loss and loss / AT_RISK

    def write(self, value: float | None) -> str:
        return super().write(value and value * AT_RISK)


def _toss(question: DecideQuestion) -> str:
    most = "the most" if question.is_money else f"the most {question.unit}"
    return f"What is {most} that you would risk on one coin toss, to gain twice as much?"


class ChartsTab(QWidget):
    def __init__(self, state: TreeState) -> None:
        super().__init__()
        self._state = state
        self.choices = [Choice([_NEAREST]) for _ in range(2)]
        for choice in self.choices:
            choice.changed.connect(self._choose)
        fields = row(
            Field("First figure", self.choices[0]), Field("Second figure", self.choices[1])
        )
        hint = label(f"These are charted under “{TITLE}” in the answer.", "quiet")
        self.setLayout(column(fields, hint, STRETCH, margins=(14, 10)))

    def show_answer(self, answer: Answer) -> None:
        charted = self._state.question.charted
        names = list(charted)
        names += [
            each.name for each in self._state.question.inputs if isinstance(each.value, float)
        ]
        for section in (each for each in answer.sections if each.title == TITLE):
            names += [line[0] for table in section.tables for line in table.rows]
        for at, choice in enumerate(self.choices):
            choice.offer([_NEAREST, *((name, name) for name in sorted(set(names)))])
            choice.show_value(charted[at] if at < len(charted) else None)

    def _choose(self) -> None:
        chosen = (choice.value for choice in self.choices)
        self._state.change("change what is charted", charted=tuple(filter(None, chosen)))
