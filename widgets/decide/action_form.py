"""The few figures that turn a chance into a decision."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.decide.starting import Action, Aim
from core.errors import InputError
from core.names import quoted
from core.numbers.style import NumberStyle, Unit
from widgets.forms.controls import Choice
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField, TextField
from widgets.parts import column, halves

_AIMS = {
    Aim.PREVENT: "It may prevent {}",
    Aim.BRING_ABOUT: "It may bring about {}",
    Aim.BET_ON: "It changes no odds, but it pays off if {} happens",
}
_STAKES = {
    Aim.BET_ON: "If it happens, I gain (minus for a loss)",
    Aim.PREVENT: "At stake: what I lose if it happens",
    Aim.BRING_ABOUT: "At stake: what I gain if it happens",
}
_LATER = "Optional for now"


class ActionForm(QWidget):
    def __init__(self, style: Callable[[], NumberStyle]) -> None:
        super().__init__()
        self.name, self.aim = TextField(Action.name), Choice(placeholder="Choose one")
        self.cost, self.stake, self.works = (
            NumberField(style, unit, optional=True, placeholder=hint)
            for unit, hint in (
                (Unit.MONEY, _LATER),
                (Unit.MONEY, _LATER),
                (Unit.CHANCE, "Such as 1 in 3"),
            )
        )
        self.verb = TextField("leave, buy, renew")
        self._verb_field = Field("In a word, they would…", self.verb)
        self._stake_field = Field("", self.stake)
        self._works_field = Field("How often does it work?", self.works)
        self.setLayout(
            column(
                halves(
                    Field("What could you do?", self.name),
                    Field("It costs, whatever happens", self.cost),
                ),
                Field("What is that meant to do?", self.aim),
                halves(self._stake_field, self._works_field),
                self._verb_field,
                spacing=12,
            )
        )
        self.aim.changed.connect(self._ask_for_aim)
        self._ask_for_aim()

    def show_event(self, name: str) -> None:
        self._verb_field.show_caption(f"{quoted(name)} means that they would… (optional)")
        self.aim.offer((aim, words.format(quoted(name))) for aim, words in _AIMS.items())

    def action(self) -> Action:
        """Raises `InputError` for a figure that cannot be read."""
        if self.aim.value is None:  # No default, since the wrong one reverses the advice.
            self.aim.setFocus()
            raise InputError("Choose what that is meant to do.")
        cost, stake = (each.read(each.text()) for each in (self.cost, self.stake))
        works = None if self.aim.value is Aim.BET_ON else self.works.read(self.works.text())
        name, verb = self.name.text().strip() or Action.name, self.verb.text().strip()
        return Action(name, cost, self.aim.value, stake, works, verb)

    def _ask_for_aim(self) -> None:
        self._stake_field.show_caption(
            _STAKES.get(self.aim.value, "At stake: what I could lose or gain")
        )
        for each in (self._works_field, self._verb_field):
            each.setVisible(self.aim.value is not Aim.BET_ON)
