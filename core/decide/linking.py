"""Putting another question's estimates into a tree."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from core.answer.estimate import Estimate, Spread
from core.answer.tree_chart import Shape
from core.decide.editing import changed, with_parts
from core.decide.formula.entry import as_name
from core.decide.live_words import worded
from core.decide.outline import Outline
from core.decide.question import REST, Amount, DecideQuestion, Input
from core.decide.sketch import Nodes, branch, gamble
from core.names import unused_name
from core.numbers.style import NumberStyle, Unit
from core.project.question import Link

Inputs = tuple[Input, ...]

_MOST_PLACES = 500


@dataclass(frozen=True)
class Place:
    field: str
    """`chance`, `payoff` or `next` of a node, or `input`."""
    at: int
    description: str


def places_for(
    question: DecideQuestion, offered: Estimate | Spread, known: Mapping[Link, Estimate]
) -> list[Place]:
    estimates = {link: known[link] for link in question.links() if link in known}
    outline = Outline(worded(question.nodes, estimates))
    branches = range(1, min(len(outline), _MOST_PLACES))
    if isinstance(offered, Spread):
        ends = (at for at in branches if outline.shapes[at] is Shape.END)
        return [Place("next", at, f"After {outline.trail(at)}") for at in ends]
    if offered.unit is Unit.CHANCE:
        places = [
            Place("chance", at, f"The chance of {outline.trail(at)}")
            for at in branches
            if outline.is_outcome(at)
        ]
    else:
        places = [Place("payoff", at, f"The amount on {outline.trail(at)}") for at in branches]
    places = [
        replace(each, description=f"{each.description}, in place of its link")
        if isinstance(getattr(question.nodes[each.at], each.field), Link)
        else each
        for each in places
    ]
    places += [
        Place("input", at, f"The input {each.name}") for at, each in enumerate(question.inputs)
    ]
    return [*places, Place("input", len(question.inputs), "A new input, to use in formulas")]


def linked(
    question: DecideQuestion,
    place: Place,
    source: str,
    offered: Estimate | Spread,
    times: float = 1.0,
) -> DecideQuestion:
    """Whatever becomes an amount is multiplied by `times`."""
    nodes, inputs = question.nodes, question.inputs
    if isinstance(offered, Spread):
        part, inputs = outcomes_of(source, offered, times, inputs)
        return replace(question, nodes=with_parts(nodes, place.at, part).nodes, inputs=inputs)
    link = Link(source, offered.key)
    if place.field == "input":
        fresh = unused_name(as_name(offered.label), (each.name for each in inputs))
        name = inputs[place.at].name if place.at < len(inputs) else fresh
        return replace(
            question, inputs=(*inputs[: place.at], Input(name, link), *inputs[place.at + 1 :])
        )
    if place.field == "payoff":
        payoff, inputs = payoff_from(link, offered.label, times, inputs)
        return replace(question, nodes=changed(nodes, place.at, payoff=payoff).nodes, inputs=inputs)
    nodes, at = changed(nodes, place.at, chance=link)
    # The chances must still add up when the link moves, so another branch takes the rest.
    outline = Outline(nodes)
    others = [
        each
        for each in outline.children[outline.parents[at]]
        if not isinstance(nodes[each].chance, Link)
    ]
    if others and all(nodes[each].chance != REST for each in others):
        nodes = changed(nodes, others[-1], chance=REST).nodes
    return replace(question, nodes=nodes)


def outcomes_of(source: str, spread: Spread, times: float, inputs: Inputs) -> tuple[Nodes, Inputs]:
    branches, subject = [], spread.label.rpartition(":")[0] or spread.label
    for each in spread.outcomes:
        payoff: Amount = None
        if each.amount:
            name = f"{subject} {each.label.lower()}"
            payoff, inputs = payoff_from(Link(source, each.amount), name, times, inputs)
        branches.append(branch(each.label, payoff, Link(source, each.chance)))
    return gamble(spread.label, *branches), inputs


def payoff_from(link: Link, label: str, times: float, inputs: Inputs) -> tuple[Amount, Inputs]:
    """To be multiplied, a link has to be a named input."""
    if times == 1:
        return link, inputs
    name = next((each.name for each in inputs if each.value == link), "")
    if not name:
        name = unused_name(as_name(label), (each.name for each in inputs))
        inputs = (*inputs, Input(name, link))
    return f"-{name}" if times == -1 else f"{NumberStyle().exact(times)} * {name}", inputs


def relinked(question: DecideQuestion, moved: Mapping[Link, Link]) -> DecideQuestion:
    def now(amount: Amount) -> Amount:
        return moved.get(amount, amount) if isinstance(amount, Link) else amount

    return question.with_amounts(now)
