"""A decision between two starting paces, whose times, paces and chances follow the forecast."""

from dataclasses import replace

from core.decide.formula.entry import typed_form
from core.decide.question import REST, DecideQuestion, Input
from core.decide.sketch import Nodes, branch, choice, gamble
from core.names import unused_name
from core.numbers.style import POINTS, NumberStyle
from core.project.model import Project
from core.project.question import Link, Question
from core.race.question import FASTER, POINTS_FOR_SLOWER, SLOWER, RaceQuestion

USUAL_FADING = 0.5

_BETWEEN, _FADES = "points for the slower time", "how often too fast a start spoils the race"
_UNDER_FASTER, _UNDER_SLOWER = "beats the faster time", "beats the slower time"
_NOTE = (
    "For the {race}, this weighs {faster time}, {faster plan}, against {slower time}, "
    "{slower plan}. Points say how much each finish would please the runner, out of 100."
)
_FADING = "A runner who starts fast and misses {faster time} may fade, and miss {slower time} too."


def pace_tree_in(project: Project, question: RaceQuestion) -> Question | None:
    links = {Link(question.id, FASTER), Link(question.id, SLOWER)}
    return next((each for each in project.questions if links & each.links()), None)


def pace_tree(
    project: Project,
    question: RaceQuestion,
    points: float | None = None,
    fading: float = USUAL_FADING,
) -> DecideQuestion:
    """A finish scores the same whichever start led to it. The starts differ in their chances.

    With no `points` for the slower time, they are those that agree with the forecast.
    """
    fades = Input(_FADES, typed_form(fading, NumberStyle(), True), fading / 2, (1 + fading) / 2)
    faster, slower = Link(question.id, FASTER), Link(question.id, SLOWER)
    between = "{faster time} to {slower time}"

    def option(pace: str, *outcomes: Nodes, note: str = "") -> Nodes:
        finish = gamble(f"Finish from {pace}", *outcomes, branch("Over {slower time}", 0.0, REST))
        head, *rest = branch(f"Start at {pace}", then=finish)
        return replace(head, note=note), *rest

    root, *branches = choice(
        "Which pace?",
        option(
            "{faster pace}",
            branch("Under {faster time}", 100.0, faster),
            branch(between, _BETWEEN, f"({_UNDER_SLOWER} - {_UNDER_FASTER}) * (1 - {_FADES})"),
            note=_FADING,
        ),
        option("{slower pace}", branch(between, _BETWEEN, slower)),
    )
    return DecideQuestion(
        title=unused_name("Start fast or steady?", (each.title for each in project.questions)),
        nodes=(replace(root, note=_NOTE), *branches),
        inputs=(
            Input(_BETWEEN, Link(question.id, POINTS_FOR_SLOWER) if points is None else points),
            fades,
            Input(_UNDER_FASTER, faster),
            Input(_UNDER_SLOWER, slower),
        ),
        unit=POINTS,
    )
