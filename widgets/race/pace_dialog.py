"""Asks for the two things in a pace tree that no forecast can give."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.answer.model import Answer
from core.decide.question import DecideQuestion
from core.errors import InputError
from core.numbers.style import Unit
from core.project.question import Link
from core.race.question import FASTER, SLOWER, STEADY_SCORE, RaceQuestion
from widgets.dialog import FormDialog
from widgets.forms.controls import Radios
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField
from widgets.parts import STRETCH, button, label, row, say
from widgets.race.pace_tree import WISHES, figures_in, with_figures
from widgets.workspace import Workspace


class PaceDialog(FormDialog):
    another_wanted = Signal()

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        race: RaceQuestion,
        tree: DecideQuestion,
        answer: Answer,
    ) -> None:
        """`answer` is the tree's, with the score left to the forecast."""
        faster, slower, usual = (
            answer.linked[Link(race.id, key)] for key in (FASTER, SLOWER, STEADY_SCORE)
        )
        words, style = dict(faster.words), workspace.number_style
        fast, slow = words["faster time"], words["slower time"]
        paces = words["faster pace"], words["slower pace"]
        introduction = (
            f"Starting at {paces[0]} goes for {fast}, with a chance of "
            f"{style.chance(faster.value)}. Starting at {paces[1]} gives that up, to beat {slow} "
            f"with a chance of {style.chance(slower.value)}."
        )
        super().__init__(parent, "Weigh up two starting paces", introduction, "Show the tree")
        self._workspace, self._race, self._tree = workspace, race.id, tree
        self._chances, self._paces, self._usual = (faster.value, slower.value), paces, usual.value
        self._time, self._least = fast, race.least_chance
        points, fading = figures_in(tree)
        own = {} if points in (None, *WISHES) else {points: f"As on the tree: {points:g} points"}
        rule = f"Not sure. Work it out from the forecast’s {style.chance(race.least_chance)} rule"
        self.wish = Radios([*WISHES.items(), *own.items(), (None, rule)])
        self.fading = NumberField(lambda: style, Unit.CHANCE)
        self.verdict = label(look="strong")
        self.form.addWidget(
            Field(f"Which matters more: beating {fast}, or not fading badly?", self.wish)
        )
        self.form.addWidget(
            Field(
                "If a pace proves too fast, how likely is a bad fade?",
                self.fading,
                "Such as hitting the wall and walking. A guess will do, and the tree allows for it "
                "being well out.",
            )
        )
        another = button("Weigh another finishing time…", self._ask_for_another, "flat")
        self.form.addWidget(self.verdict)
        self.form.addLayout(row(another, STRETCH))
        for control, value in ((self.wish, points), (self.fading, fading)):
            control.show_value(value)
            control.changed.connect(self._judge)
        self._judge()

    def accept(self) -> None:
        if self._keep():
            super().accept()
            self._workspace.go_to(self._tree.id)

    def _ask_for_another(self) -> None:
        is_untouched = (self.wish.value, self._judge()) == figures_in(self._tree)
        if is_untouched or self._keep():
            self.reject()
            self.another_wanted.emit()

    def _keep(self) -> bool:
        if (fading := self._judge()) is not None:
            tree = with_figures(self._tree, self._race, self.wish.value, fading)
            self._workspace.edit(self._workspace.project.with_question(tree), "weigh up two paces")
        return fading is not None

    def _judge(self) -> float | None:
        try:
            fading = self.fading.read(self.fading.text())
        except InputError as error:
            say(self.verdict, "")
            self.show_problem(str(error))
            return None
        assert fading is not None
        (faster, slower), (fast, slow) = self._chances, self._paces
        points = self._usual if self.wish.value is None else self.wish.value
        # The faster time's chance at which the two starts score alike.
        needed = points * slower * fading / (100 - points * (1 - fading) or 1)
        chance = self._workspace.number_style.chance
        rule = f", and not the forecast’s {chance(self._least)}" * (
            chance(needed) != chance(self._least)
        )
        say(
            self.verdict,
            f"Then {self._time} needs a chance of {chance(needed)} to be worth going for{rule}. "
            f"It has {chance(faster)}, so start at {fast if faster > needed else slow}.",
        )
        self.show_problem("")
        return fading
