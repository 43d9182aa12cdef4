"""A decision between two starting paces, whose times, paces and chances follow the forecast."""

from dataclasses import replace

from core.decide.question import REST, DecideQuestion, Input
from core.decide.sketch import Nodes, branch, choice, gamble
from core.names import unused_name
from core.numbers.style import POINTS
from core.project.model import Project
from core.project.question import Link, Question
from core.race.question import FASTER, POINTS_FOR_SLOWER, SLOWER, RaceQuestion

_BETWEEN, _FADES = "points for the slower time", "risk of fading after missing the faster time"
_UNDER_FASTER, _UNDER_SLOWER = "beats the faster time", "beats the slower time"
_NOTE = (
    "This weighs {faster time}, {faster plan}, against {slower time}, {slower plan}. The slower "
    "start gives up on {faster time}. Points say how much each finish would please the runner."
)
_FADING = "A runner who starts fast and misses {faster time} may fade, and miss {slower time} too."


def pace_tree_in(project: Project, question: RaceQuestion) -> Question | None:
    links = {Link(question.id, FASTER), Link(question.id, SLOWER)}
    return next((each for each in project.questions if links & each.links()), None)


def pace_tree(project: Project, question: RaceQuestion) -> DecideQuestion:
    """A finish scores the same whichever start led to it. The starts differ in their chances."""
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
            Input(_BETWEEN, Link(question.id, POINTS_FOR_SLOWER)),
            Input(_FADES, "50%", 0.25, 0.75),
            Input(_UNDER_FASTER, faster),
            Input(_UNDER_SLOWER, slower),
        ),
        unit=POINTS,
    )
