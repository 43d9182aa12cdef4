"""Asks for the two figures of a pace tree that no forecast can give."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from core.answer.model import Answer
from core.decide.question import DecideQuestion
from core.errors import InputError
from core.numbers.style import Unit
from core.project.question import Link
from core.race.question import FASTER, SLOWER
from widgets.dialog import FormDialog
from widgets.forms.field import Field
from widgets.forms.text_fields import NumberField
from widgets.parts import label, say
from widgets.race.pace_tree import figures_in, with_figures
from widgets.workspace import Workspace


class _ScoreField(NumberField):
    def read(self, text: str) -> float | None:
        with suppress(InputError):
            if 0 <= ((score := super().read(text.removesuffix("%"))) or 0) <= 100:
                return score
        raise InputError("Give a score from 0 to 100.")


class PaceDialog(FormDialog):
    def __init__(
        self, parent: QWidget, workspace: Workspace, race: str, tree: DecideQuestion, answer: Answer
    ) -> None:
        """`race` is the forecast's id, and `answer` is the tree's."""
        faster, slower = (answer.linked[Link(race, key)] for key in (FASTER, SLOWER))
        words, style = dict(faster.words), workspace.number_style
        fast, slow = words["faster time"], words["slower time"]
        paces = words["faster pace"], words["slower pace"]
        introduction = (
            f"Starting at {paces[0]} goes for {fast}, with a chance of "
            f"{style.chance(faster.value)}. Starting at {paces[1]} gives that up, to beat {slow} "
            f"with a chance of {style.chance(slower.value)}. "
            "To weigh another pace, give a fallback goal."
        )
        super().__init__(parent, "Weigh up two starting paces", introduction, "Show the tree")
        self._workspace, self._race, self._tree = workspace, race, tree
        self._chances, self._paces = (faster.value, slower.value), paces
        self.points = _ScoreField(lambda: style, optional=True, placeholder="0 to 100")
        self.fading = NumberField(lambda: style, Unit.CHANCE)
        self.verdict = label(look="strong")
        self.form.addWidget(
            Field(
                f"Score a steady finish that misses {fast}",
                self.points,
                f"How pleased would the runner be, if beating {fast} scores 100 and a bad fade 0? "
                "Left blank, it is set from the forecast’s own rule.",
            )
        )
        self.form.addWidget(
            Field(
                "If a pace proves too fast, how likely is a bad fade?",
                self.fading,
                "Such as hitting the wall and walking. A guess will do.",
            )
        )
        self.form.addWidget(self.verdict)
        for field, figure in zip((self.points, self.fading), figures_in(tree), strict=True):
            field.show_value(figure)
            field.changed.connect(self._judge)
        self._judge()

    def accept(self) -> None:
        if figures := self._judge():
            tree, workspace = with_figures(self._tree, self._race, *figures), self._workspace
            workspace.edit(workspace.project.with_question(tree), "weigh up two paces")
            super().accept()
            workspace.go_to(tree.id)

    def _judge(self) -> tuple[float | None, float] | None:
        try:
            points, fading = (each.read(each.text()) for each in (self.points, self.fading))
        except InputError as error:
            say(self.verdict, "")
            self.show_problem(str(error))
            return None
        assert fading is not None
        (faster, slower), (fast, slow) = self._chances, self._paces
        tie = 100 * faster / (faster + (slower - faster) * fading)
        verdict = f"If your score is under {tie:.0f}, start at {fast}. If it is over, at {slow}."
        if points is not None:
            chosen, way, other = (fast, "over", slow) if points < tie else (slow, "under", fast)
            verdict = f"Start at {chosen}. A score {way} {tie:.0f} would make it {other}."
        say(self.verdict, verdict)
        self.show_problem("")
        return points, fading
