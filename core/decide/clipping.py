"""A part of a tree on the clipboard, with the inputs and links that it needs elsewhere."""

from dataclasses import dataclass, replace
from itertools import count

from pydantic import TypeAdapter, ValidationError

from core.decide.editing import Edit, as_copy, with_parts
from core.decide.figures import Figures
from core.decide.formula.entry import with_names_changed
from core.decide.formula.suppliers import suppliers
from core.decide.live_words import worded
from core.decide.question import Amount, DecideQuestion, Input, Node
from core.decide.ranges import is_made_up
from core.decide.sharing import part_at
from core.errors import InputError
from core.names import name_key
from core.project.last_values import kept_of, stand_ins
from core.project.model import LastValue, Project
from core.project.question import Link

MIME_TYPE = "application/x-weighpoint-branch"


@dataclass(frozen=True)
class Clipping:
    nodes: tuple[Node, ...]
    inputs: tuple[Input, ...]
    last_values: tuple[LastValue, ...]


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
    return _ADAPTER.dump_json(Clipping(nodes, inputs, links))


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
    copy = _set_apart(copy, question)
    known = {name_key(each.name) for each in question.inputs}
    new = (each for each in copy.inputs if name_key(each.name) not in known)
    edit = with_parts(question.nodes, at, copy.nodes)
    return replace(question, inputs=(*question.inputs, *new)), edit


def _set_apart(copy: DecideQuestion, tree: DecideQuestion) -> DecideQuestion:
    """With new names for the inputs that must not be taken for the tree's."""
    known = {name_key(each.name): each for each in tree.inputs}
    brought = {name_key(each.name): each for each in copy.inputs}
    differing = {key for key, each in brought.items() if known.get(key, each) != each}
    apart = {key for key in differing if isinstance(brought[key].value, Link)}
    own = {key for key, each in brought.items() if is_made_up(each)}
    # After a cut they are still there, unused, and can be taken up again.
    in_use = {s for n in tree.nodes for a in (n.chance, n.payoff, n.second) for s in suppliers(a)}
    apart |= own if own & (in_use | differing) else set()
    for number in count(1):
        prefix = "copy of" if number == 1 else f"copy {number} of"
        names = {key: f"{prefix} {brought[key].name}" for key in apart}
        if not any(name_key(name) in known or name_key(name) in brought for name in names.values()):
            break
    inputs = tuple(replace(each, name=names.get(key, each.name)) for key, each in brought.items())
    return replace(copy, inputs=inputs).with_amounts(
        lambda amount: with_names_changed(amount, names) if isinstance(amount, str) else amount
    )
