"""A part of a tree on the clipboard, with the inputs and links that it needs elsewhere."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from pydantic import TypeAdapter, ValidationError

from core.decide.editing import Edit, as_copy, with_parts
from core.decide.figures import Figures, suppliers
from core.decide.inputs import with_input
from core.decide.items import Listing
from core.decide.live_words import worded
from core.decide.question import Amount, DecideQuestion, Input, Node
from core.decide.ranges import typed_range_on
from core.decide.sharing import part_at
from core.errors import InputError
from core.names import name_key, unused_name
from core.project.last_values import kept_of, stand_ins
from core.project.model import LastValue, Project
from core.project.question import Link

MIME_TYPE = "application/x-weighpoint-branch"


@dataclass(frozen=True)
class Clipping:
    nodes: tuple[Node, ...]
    inputs: tuple[Input, ...]
    last_values: tuple[LastValue, ...]
    private: frozenset[str]
    """Keys of the inputs that only hold what was typed on one of its branches."""


_ADAPTER = TypeAdapter(Clipping)


def clip(figures: Figures, at: int) -> bytes:
    nodes = part_at(figures.question.nodes, at)
    needed = {
        s for n in nodes for amount in (n.chance, n.payoff, n.second) for s in suppliers(amount)
    }
    for key in reversed(figures.inputs):
        if key in needed:
            needed.update(suppliers(figures.inputs[key].value))
    inputs = tuple(each for key, each in figures.inputs.items() if key in needed)
    links = tuple(
        kept_of(link, each)
        for link, each in figures.estimates.items()
        if link in needed or each.words
    )
    private = (key for each in range(at, at + len(nodes)) for key in _typed_on(figures, each))
    return _ADAPTER.dump_json(Clipping(nodes, inputs, links, frozenset(private)))


def _typed_on(figures: Figures, at: int) -> Iterator[str]:
    node = figures.question.nodes[at]
    for field in ("chance", "payoff", "second"):
        if typed_range_on(figures, at, field):
            yield name_key(getattr(node, field))
    if len(suppliers(node.payoff)) > 1 and (listing := Listing(figures, at)).is_itemised:
        yield from listing.own


def as_outline(figures: Figures, at: int) -> str:
    """For pasting into other programs."""
    part = part_at(tuple(figures.outline.nodes), at)
    return "\n".join("\t" * min(node.depth, 50) + (node.label or node.name) for node in part)


def pasted(
    project: Project, question: DecideQuestion, at: int, content: bytes
) -> tuple[DecideQuestion, Edit]:
    """Inputs that the tree has keep their values, and a branch keeps those that are its own.

    A link to another project becomes a number.
    """
    try:
        clipping = _ADAPTER.validate_json(content)
    except ValidationError as error:
        raise InputError("What is on the clipboard is not a branch.") from error

    def is_gone(link: Link) -> bool:
        return link.question == question.id or not project.question(link.question)

    last = stand_ins(clipping.last_values)
    brought = DecideQuestion(nodes=clipping.nodes, inputs=clipping.inputs)  # Refuses damage.
    live = {link.question for link in brought.links() | question.links() if not is_gone(link)}
    cut_off = {link: each for link, each in last.items() if link.question not in live}

    def settled(amount: Amount) -> Amount:
        if isinstance(amount, Link) and is_gone(amount):
            return last[amount].value if amount in last else None
        return amount

    copy = replace(brought, nodes=worded(as_copy(brought.nodes), cut_off)).with_amounts(settled)
    known = {name_key(each.name): each for each in question.inputs}
    private = [each for each in copy.inputs if name_key(each.name) in clipping.private]
    on_tree = {
        s for n in question.nodes for a in (n.chance, n.payoff, n.second) for s in suppliers(a)
    }
    # After a cut they are still there, unused, and can be taken up again.
    is_clash = clipping.private & on_tree or any(
        known.get(name_key(e.name), e) != e for e in private
    )
    for place, each in enumerate(copy.inputs):
        there = known.get(name_key(each.name), each)
        if (is_clash and each in private) or (
            isinstance(each.value, Link) and there.value != each.value
        ):
            taken = (other.name for other in (*question.inputs, *copy.inputs))
            name = unused_name(f"copy of {each.name}", taken)
            copy = with_input(copy, place, replace(copy.inputs[place], name=name))
    new = (each for each in copy.inputs if name_key(each.name) not in known)
    edit = with_parts(question.nodes, at, copy.nodes)
    return replace(question, inputs=(*question.inputs, *new)), edit
