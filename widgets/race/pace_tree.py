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
from core.race.question import FASTER, POINTS_FOR_SLOWER, SLOWER, RaceQuestion

_USUAL_FADING = 0.5
_BETWEEN, _FADES = "score for the slower time", "chance of a bad fade"
_UNDER_FASTER, _UNDER_SLOWER = "beats the faster time", "beats the slower time"
_NOTE = (
    "For the {race}, this weighs {faster time}, {faster plan}, against {slower time}, "
    "{slower plan}. Points say how much each finish would please the runner, out of 100."
)
_FADING = "A runner who starts fast and misses {faster time} may fade, and miss {slower time} too."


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
    """The points for the slower time, if they were given, and the chance of fading."""
    points, fading = (each.value for each in tree.inputs[:2])
    return points if isinstance(points, float) else None, read_chance(str(fading), NumberStyle())


def with_figures(
    tree: DecideQuestion, race: str, points: float | None, fading: float
) -> DecideQuestion:
    """With no `points` for the slower time, they are those that agree with the forecast."""
    inputs = (
        Input(_BETWEEN, Link(race, POINTS_FOR_SLOWER) if points is None else points),
        Input(_FADES, typed_form(fading, NumberStyle(), True), fading / 2, (1 + fading) / 2),
        Input(_UNDER_FASTER, Link(race, FASTER)),
        Input(_UNDER_SLOWER, Link(race, SLOWER)),
    )
    return replace(tree, inputs=inputs)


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
    tree = DecideQuestion(
        title=unused_name("Start fast or steady?", (each.title for each in project.questions)),
        nodes=(replace(root, note=_NOTE), *branches),
        unit=POINTS,
    )
    return with_figures(tree, question.id, None, _USUAL_FADING)
