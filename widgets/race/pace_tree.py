"""A decision between two starting paces, whose times, paces and chances follow the forecast."""

from dataclasses import replace

from core.decide.question import REST, DecideQuestion, Input
from core.decide.sketch import Nodes, branch, choice, gamble
from core.names import unused_name
from core.numbers.style import POINTS
from core.project.model import Project
from core.project.question import Link
from core.race.question import FADING_SHARE, FASTER, SLOWER, STEADY_SCORE, RaceQuestion

_STEADY, _FADES = "score for a steady finish", "chance that a miss ends in a bad fade"
_UNDER_FASTER, _UNDER_SLOWER = "beats the faster time", "beats the slower time"
_NOTE = (
    "The tree weighs {faster time}, {faster plan}, against {slower time}, {slower plan}. Its "
    "points say how welcome each finish is: 100 for beating {faster time}, 0 for a bad fade, and "
    "a third score for any steady finish."
)


def pace_tree_for(project: Project, question: RaceQuestion) -> DecideQuestion:
    """The one that it feeds already, or else a new one."""
    links = {Link(question.id, FASTER), Link(question.id, SLOWER)}
    trees = (each for each in project.questions if isinstance(each, DecideQuestion))
    return next((each for each in trees if links & each.links()), pace_tree(project, question))


def pace_tree(project: Project, question: RaceQuestion) -> DecideQuestion:
    """A pace that proves too fast ends in a bad fade, or else in a steady finish."""

    def option(key: str, beats: str, points: float | str) -> Nodes:
        finish = gamble(
            f"Finish from {{{key} pace}}",
            branch(f"Beats {{{key} time}}", points, Link(question.id, key)),
            branch("Slows a little", _STEADY, REST),
            branch("Fades badly", 0.0, f"(1 - {beats}) * {_FADES}"),
        )
        return branch(f"Start at {{{key} pace}}", then=finish)

    root, *branches = choice(
        "Which pace?", option(FASTER, _UNDER_FASTER, 100.0), option(SLOWER, _UNDER_SLOWER, _STEADY)
    )
    inputs = (
        Input(_STEADY, Link(question.id, STEADY_SCORE)),
        Input(_FADES, f"{FADING_SHARE:.0%}", FADING_SHARE / 2, (1 + FADING_SHARE) / 2),
        Input(_UNDER_FASTER, Link(question.id, FASTER)),
        Input(_UNDER_SLOWER, Link(question.id, SLOWER)),
    )
    return DecideQuestion(
        title=unused_name("Start fast or steady?", (each.title for each in project.questions)),
        nodes=(replace(root, note=_NOTE), *branches),
        inputs=inputs,
        unit=POINTS,
    )
