"""Asks for the two figures of a pace tree that no forecast can give."""

from collections.abc import Mapping

from PySide6.QtWidgets import QWidget

from core.answer.estimate import Estimate
from core.decide.figures import Figures
from core.decide.question import DecideQuestion
from core.decide.rollback import Rollback
from core.errors import InputError
from core.names import name_key
from core.numbers.style import Unit
from core.project.question import Link
from core.race.question import FASTER, SLOWER, RaceQuestion
from widgets.dialog import FormDialog
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField
from widgets.parts import label
from widgets.race.pace_tree import USUAL_FADING, pace_tree
from widgets.workspace import Workspace


class PaceDialog(FormDialog):
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        question: RaceQuestion,
        linked: Mapping[Link, Estimate],
    ) -> None:
        self._workspace, self._question, self._linked = workspace, question, linked
        faster, slower = (linked[Link(question.id, key)] for key in (FASTER, SLOWER))
        self._chances = faster.value, slower.value
        words, style = dict(faster.words), workspace.number_style
        fast, slow = words["faster time"], words["slower time"]
        introduction = (
            f"Starting at {words['faster pace']} goes for {fast}, with a chance of "
            f"{style.chance(faster.value)}. Starting at {words['slower pace']} gives that up, to "
            f"beat {slow} with a chance of {style.chance(slower.value)}."
        )
        super().__init__(parent, "Weigh up two starting paces", introduction, "Draw the tree")
        self.points = NumberField(lambda: style, optional=True, placeholder="0 to 100")
        self.fading = NumberField(lambda: style, Unit.CHANCE)
        self.fading.show_value(USUAL_FADING)
        self.verdict = label(look="strong")
        self.form.addWidget(
            Field(
                f"Score a finish of {fast} to {slow}: how pleased would the runner be?",
                self.points,
                f"Under {fast} scores 100, and over {slow} scores 0. Leave it blank to keep to "
                "the forecast’s pace.",
            )
        )
        self.form.addWidget(
            Field(
                "How likely is the fast start to end in a bad fade?",
                self.fading,
                f"Suppose that on the day the runner can beat {slow}, but not {fast}. What is the "
                f"chance that chasing {fast} loses {slow} too? A guess will do.",
            )
        )
        self.form.addWidget(self.verdict)
        for field in (self.points, self.fading):
            field.changed.connect(self._judge)
        self._judge()

    def accept(self) -> None:
        if tree := self._judge():
            self._workspace.edit(self._workspace.project.with_question(tree), "add a decision")
            super().accept()
            self._workspace.go_to(tree.id)

    def _judge(self) -> DecideQuestion | None:
        try:
            points, fading = (each.read(each.text()) for each in (self.points, self.fading))
            if not 0 <= (points or 0) <= 100:
                raise InputError("Give a score from 0 to 100.")
        except InputError as error:
            self.verdict.setText("")
            self.show_problem(str(error))
            return None
        self.show_problem("")
        tree = pace_tree(self._workspace.project, self._question, points, fading or 0.0)
        self.verdict.setText(self._in_words(tree, fading or 0.0))
        return tree

    def _in_words(self, tree: DecideQuestion, fading: float) -> str:
        rollback = Rollback(Figures(tree, self._linked, self._workspace.number_style))
        faster, slower = self._chances
        tie = 100 * faster / (faster + (slower - faster) * fading)
        best = rollback.outline.label(rollback.picks[0][0])
        score = rollback.figures.values[name_key(tree.inputs[0].name)]
        return f"With a score of {score:.0f}: {best}. The advice turns at {tie:.0f}."
