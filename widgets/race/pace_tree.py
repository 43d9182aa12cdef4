"""A decision between two starting paces, with chances that follow the forecast."""

import math
from dataclasses import replace

from core.answer.model import Answer
from core.decide.question import REST, DecideQuestion, Input
from core.decide.sketch import Nodes, branch, choice, gamble
from core.numbers.style import POINTS
from core.project.model import Project
from core.project.question import Link
from core.race.answers.links import beating
from core.race.answers.pacing import Start
from core.race.answers.runner import RunnerAnswer
from core.race.answers.wording import Wording
from core.race.question import RaceQuestion

_BETWEEN, _BLOW_UP = "points for the slower time", "risk that a fast start backfires"
_UNDER_FASTER, _UNDER_SLOWER = "beats the faster time", "beats the slower time"
_BEST, _USUAL_BETWEEN, _STEP = 100, 60, 5
_USUAL_RISK, _LEAST_RISK, _MOST_RISK = 0.5, 0.25, 0.75
_NOTE = (
    "Points say how much each finish would please you. They were preset to give the forecast’s "
    "advice, and your own may give another."
)
_FADING = "It backfires if the runner fades and misses {slow}, which a slower start would beat."


def pace_trees(
    project: Project, question: RaceQuestion, answer: Answer | None
) -> tuple[DecideQuestion | None, DecideQuestion | None]:
    """The one that the project has, and the one that the forecast calls for."""
    if not isinstance(answer, RunnerAnswer):
        return None, None
    advised, rival = answer.rivals
    new = pace_tree(question, advised, rival, answer.say)
    old = tree_to_update(project, question, new)
    return old, updated(old, new, advised.seconds < rival.seconds) if old else new


def pace_tree(question: RaceQuestion, advised: Start, rival: Start, say: Wording) -> DecideQuestion:
    """A finish scores the same whichever start led to it. The starts differ in their chances."""
    faster, slower = sorted((advised, rival), key=lambda each: each.seconds)
    fast, slow = say.goal(faster.seconds), say.goal(slower.seconds)
    over = branch(f"Over {slow}", 0.0, REST)

    def option(start: Start, *outcomes: Nodes, note: str = "") -> Nodes:
        label = f"Start at {say.pace(start.pace)}"
        if say.pace(faster.pace) == say.pace(slower.pace):
            label += f" (for {say.goal(start.seconds)})"
        finish = gamble(f"Finish from {say.pace(start.pace)}", *outcomes, over)
        head, *rest = branch(label, then=finish)
        return replace(head, note=note), *rest

    def chance(start: Start) -> Link:
        return Link(question.id, beating(question.km, start.seconds))

    between, hangs_on = (
        f"{fast} to {slow}",
        f"({_UNDER_SLOWER} - {_UNDER_FASTER}) * (1 - {_BLOW_UP})",
    )
    root, *branches = choice(
        "Which pace?",
        option(
            faster,
            branch(f"Under {fast}", float(_BEST), chance(faster)),
            branch(between, _BETWEEN, hangs_on),
            note=_FADING.format(slow=slow),
        ),
        option(slower, branch(between, _BETWEEN, chance(slower))),
    )
    return DecideQuestion(
        title=f"Start for {fast} or {slow} in the {say.race(question.km)}?",
        nodes=(replace(root, note=_NOTE), *branches),
        inputs=(
            Input(_BETWEEN, float(_points_to_agree(faster, slower, advised))),
            Input(_BLOW_UP, f"{_USUAL_RISK:.0%}", _LEAST_RISK, _MOST_RISK),
            Input(_UNDER_FASTER, chance(faster)),
            Input(_UNDER_SLOWER, chance(slower)),
        ),
        unit=POINTS,
        drawn_up_by=question.id,
    )


def tree_to_update(
    project: Project, question: RaceQuestion, new: DecideQuestion
) -> DecideQuestion | None:
    """An earlier pace tree for this race, unless it has been built on or renamed within."""

    def outline(tree: DecideQuestion) -> object:
        return [each.name for each in tree.inputs], [node.depth for node in tree.nodes]

    race = beating(question.km, 0).partition(" under ")[0]
    for each in project.questions:
        if isinstance(each, DecideQuestion) and outline(each) == outline(new):
            sources = {(link.question, link.key.partition(" under ")[0]) for link in each.links()}
            if sources == {(question.id, race)}:
                return each
    return None


def updated(old: DecideQuestion, new: DecideQuestion, advises_faster: bool) -> DecideQuestion:
    """It keeps the runner's own figures, unless their points would overrule the new forecast."""
    if old.links() == new.links():
        return old
    renewed = {_UNDER_FASTER, _UNDER_SLOWER}
    before, after = _points(old).value, _points(new).value
    if (
        isinstance(before, float)
        and isinstance(after, float)
        and (before > after) == advises_faster
    ):
        renewed.add(_BETWEEN)
    inputs = tuple(
        fresh if fresh.name in renewed else kept
        for kept, fresh in zip(old.inputs, new.inputs, strict=True)
    )
    nodes = tuple(
        replace(fresh, payoff=kept.payoff) for kept, fresh in zip(old.nodes, new.nodes, strict=True)
    )
    return replace(old, title=new.title, nodes=nodes, inputs=inputs, charted=())


def points_reset(old: DecideQuestion, new: DecideQuestion) -> tuple[str, DecideQuestion] | None:
    """If an update has changed the slower time's points: what to say, and the tree without that."""
    before, after = _points(old), _points(new)
    if before.value == after.value:
        return None
    kept = tuple(before if each is after else each for each in new.inputs)
    return (
        f"The {_BETWEEN} went from {before.value:g} to {after.value:g}, so that the tree agrees "
        "with the forecast.",
        replace(new, inputs=kept),
    )


def _points(tree: DecideQuestion) -> Input:
    return next(each for each in tree.inputs if each.name == _BETWEEN)


def _points_to_agree(faster: Start, slower: Start, advised: Start) -> int:
    """For the slower time. Points that nobody chose must not overrule the forecast."""
    at_stake = faster.chance + _USUAL_RISK * (slower.chance - faster.chance)
    steps_to_tie = _BEST * faster.chance / at_stake / _STEP
    if advised is faster:
        return min(_USUAL_BETWEEN, _STEP * (math.floor(steps_to_tie) - 1))
    return min(max(_USUAL_BETWEEN, _STEP * (math.ceil(steps_to_tie) + 1)), _BEST)
