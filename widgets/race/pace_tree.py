"""A decision between two starting paces, whose times, paces and chances follow the forecast."""

from dataclasses import replace

from core.decide.formula.entry import typed_form
from core.decide.question import REST, DecideQuestion, Input
from core.decide.sketch import Nodes, branch, choice, gamble
from core.errors import InputError
from core.names import unused_name
from core.numbers.style import POINTS, NumberStyle
from core.numbers.typed import read_chance
from core.project.model import Project
from core.project.question import Link
from core.race.question import FASTER, SLOWER, STEADY_SCORE, RaceQuestion

_USUAL_FADING = 0.5
_STEADY, _FADES = "score for a steady finish", "chance that too fast a pace ends in a bad fade"
_UNDER_FASTER, _UNDER_SLOWER = "beats the faster time", "beats the slower time"
_NOTE = (
    "This weighs {faster time}, {faster plan}, against {slower time}, {slower plan}. Beating "
    "{faster time} scores 100 points and a bad fade 0. A steady finish scores 10 if only the time "
    "matters, 90 if not fading matters more, and 60 if both do."
)
WISHES = {
    10.0: "Beating it. Any slower finish is a failure",
    60.0: "Both. A steady finish would do",
    90.0: "Not fading. The time is a bonus",
}
"""By the score for a steady finish."""


def pace_tree_for(project: Project, question: RaceQuestion) -> DecideQuestion:
    """The one that it feeds already, or else a new one."""
    links = {Link(question.id, FASTER), Link(question.id, SLOWER)}
    trees = (each for each in project.questions if isinstance(each, DecideQuestion))
    return next((each for each in trees if links & each.links()), pace_tree(project, question))


def is_as_drawn_up(tree: DecideQuestion, question: RaceQuestion) -> bool:
    """Whether it differs from a new one in nothing but its title and its two figures."""
    try:
        new = with_figures(pace_tree(Project(), question), question.id, *figures_in(tree))
    except (InputError, ValueError):
        return False
    return tree == replace(new, id=tree.id, title=tree.title)


def figures_in(tree: DecideQuestion) -> tuple[float | None, float]:
    """The points for a steady finish, if they were given, and the chance of fading."""
    points, fading = (each.value for each in tree.inputs[:2])
    return points if isinstance(points, float) else None, read_chance(str(fading), NumberStyle())


def with_figures(
    tree: DecideQuestion, race: str, points: float | None, fading: float
) -> DecideQuestion:
    """With no `points` for a steady finish, they are those that agree with the forecast."""
    inputs = (
        Input(_STEADY, Link(race, STEADY_SCORE) if points is None else points),
        Input(_FADES, typed_form(fading, NumberStyle(), True), fading / 2, (1 + fading) / 2),
        Input(_UNDER_FASTER, Link(race, FASTER)),
        Input(_UNDER_SLOWER, Link(race, SLOWER)),
    )
    return replace(tree, inputs=inputs)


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
    tree = DecideQuestion(
        title=unused_name("Start fast or steady?", (each.title for each in project.questions)),
        nodes=(replace(root, note=_NOTE), *branches),
        unit=POINTS,
    )
    return with_figures(tree, question.id, None, _USUAL_FADING)
