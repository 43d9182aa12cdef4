"""Changes to a tree. Each gives the new nodes, and the position to select next."""

from dataclasses import replace
from typing import Any, NamedTuple

from core.answer.tree_chart import Shape
from core.decide.outline import Outline, end_of
from core.decide.question import REST, Node
from core.decide.sharing import mirrored, part_at, position_of, without_lone_marks
from core.decide.sketch import Nodes, deeper
from core.errors import InputError
from core.project.question import new_id


class Edit(NamedTuple):
    nodes: Nodes
    selected: int


def changed(nodes: Nodes, at: int, **fields: Any) -> Edit:
    return _spliced(nodes, at, at + 1, (replace(nodes[at], **fields),))


def with_shape(nodes: Nodes, at: int, shape: Shape) -> Edit:
    """An end gains two blank branches. Whatever becomes an end loses its own."""
    node, end = nodes[at], end_of(nodes, at)
    head = replace(node, shape=shape, folded=False, same_chances="")
    if shape is Shape.END:
        if at == 0:
            raise InputError("The start of a tree cannot be an end.")
        return _spliced(nodes, at, end, (replace(head, name="", cases=None),))
    below = list(nodes[at + 1 : end] or (Node(node.depth + 1), Node(node.depth + 1)))
    branches = [i for i, each in enumerate(below) if each.depth == node.depth + 1]
    if shape is Shape.CHANCE and all(below[i].chance is None for i in branches):
        below[branches[-1]] = replace(below[branches[-1]], chance=REST)
    return _spliced(nodes, at, end, (head, *below))


def with_branch(nodes: Nodes, at: int) -> Edit:
    """One more branch from a node. After an option comes chance, and after an outcome a choice."""
    if nodes[at].shape is not Shape.END:
        return with_parts(nodes, at, (Node(),))
    shape = Shape.DECISION if Outline(nodes).is_outcome(at) else Shape.CHANCE
    grown, at = with_shape(nodes, at, shape)
    return Edit(grown, at + 1)


def with_neighbour(nodes: Nodes, at: int) -> Edit:
    """One more branch, just after this one."""
    if at == 0:
        return with_branch(nodes, 0)
    end = end_of(nodes, at)
    return _spliced(nodes, end, end, (Node(nodes[at].depth),))


def with_parts(nodes: Nodes, at: int, part: Nodes) -> Edit:
    """Adds a branch to a node. Pasted on an end, a part goes on from there instead."""
    node = nodes[at]
    if node.shape is Shape.END and len(part) > 1:
        head = replace(
            part[0], label=node.label, chance=node.chance, payoff=node.payoff, second=node.second
        )
        return _spliced(nodes, at, at + 1, deeper((head, *part[1:]), node.depth))
    if node.shape is Shape.END:
        end = end_of(nodes, at)
        return _spliced(nodes, end, end, deeper((replace(part[0]),), node.depth))
    if node.folded:
        nodes, at = changed(nodes, at, folded=False)
    end = end_of(nodes, at)
    return _spliced(nodes, end, end, deeper(part, node.depth + 1))


def with_step_before(nodes: Nodes, at: int, shape: Shape) -> Edit:
    """A new node on the branch that leads here. What was here becomes its first branch."""
    node, end = nodes[at], end_of(nodes, at)
    step = Node(node.depth, shape, node.label, node.chance, node.payoff, node.second)
    old = replace(node, label="", chance=None, payoff=None, second=None)
    if not at:  # The first node's note is the whole tree's.
        step, old = replace(step, note=node.note), replace(old, note="")
    other = Node(node.depth + 1, chance=REST if shape is Shape.CHANCE else None)
    return _spliced(nodes, at, end, (step, *deeper((old, *nodes[at + 1 : end]), 1), other))


def without(nodes: Nodes, at: int) -> Edit:
    """A node left with no branches becomes an end. The start just loses all that follows it."""
    if at == 0:
        return Edit((Node(0, nodes[0].shape),), 0)
    outline = Outline(nodes)
    parent = outline.parents[at]
    if len(outline.children[parent]) == 1 and parent:
        return with_shape(nodes, parent, Shape.END)
    place = outline.children[parent].index(at)
    kept = (
        replace(nodes[parent]),
        *nodes[parent + 1 : at],
        *nodes[outline.ends[at] : outline.ends[parent]],
    )
    result, parent = _spliced(nodes, parent, outline.ends[parent], kept)
    neighbours = Outline(result).children[parent]
    return Edit(result, neighbours[min(place, len(neighbours) - 1)] if neighbours else parent)


def moved(nodes: Nodes, at: int, parent: int, place: int) -> Edit:
    """Makes a branch the parent's branch number `place`, counting before the move."""
    outline = Outline(nodes)
    if at == 0 or at <= parent < outline.ends[at]:
        raise InputError("A branch cannot be moved into itself.")
    part = deeper(tuple(map(replace, part_at(nodes, at))), nodes[parent].depth + 1)
    if {node.same_part for node in part} & {
        nodes[each].same_part for each in outline.above(parent)
    } - {""}:
        raise InputError("A shared part cannot hold a copy of itself.")
    old_parent, neighbours = outline.parents[at], outline.children[parent]
    before = neighbours[place] if place < len(neighbours) else outline.ends[parent]
    slots = [[node] for node in nodes] + [[]]
    shape = nodes[old_parent].shape if nodes[parent].shape is Shape.END else nodes[parent].shape
    slots[parent] = [replace(nodes[parent], shape=shape, folded=False)]
    if old_parent != parent:
        emptied = old_parent and len(outline.children[old_parent]) == 1
        slots[old_parent] = [
            replace(nodes[old_parent], shape=Shape.END if emptied else nodes[old_parent].shape)
        ]
    (left,) = slots[old_parent]
    slots[at : outline.ends[at]] = [[] for _ in part]
    slots[before][:0] = part
    result = tuple(node for slot in slots for node in slot)
    for anchor in (part[0], left):
        if (position := position_of(result, anchor)) is not None:
            result = mirrored(result, position)
    return Edit(result, position_of(result, part[0]) or 0)


def shared(nodes: Nodes, at: int, model: int, whole: bool) -> Edit:
    """Makes a node the same as another from now on: its whole part, or just its uncertainty."""
    outline, mark = Outline(nodes), "same_part" if whole else "same_chances"
    token = getattr(nodes[model], mark) or new_id()
    inside = {token} | {node.same_part for node in nodes[model : outline.ends[model]] if whole}
    around = {getattr(nodes[each], mark) for each in outline.above(outline.parents[at])}
    if (
        at <= model < outline.ends[at]
        or model <= at < outline.ends[model]
        or inside & around - {""}
    ):
        raise InputError("These lie on one path, so they cannot be the same.")
    marked = list(nodes)
    marked[model] = replace(nodes[model], **{mark: token})  # type: ignore[arg-type]
    note = new_id()  # Finds the node again once it has been rebuilt.
    marked[at] = replace(nodes[at], label=note, **{mark: token})  # type: ignore[arg-type]
    result = mirrored(tuple(marked), model)
    found = next((i for i, node in enumerate(result) if node.label == note), None)
    if found is None:
        raise InputError("These are already kept the same.")
    return changed(result, found, label=nodes[at].label)


def unshared(nodes: Nodes, at: int) -> Edit:
    return changed(nodes, at, same_chances="", same_part="")


def as_copy(part: Nodes) -> Nodes:
    """The part, no longer tied to anything outside it."""
    fresh = new_id()
    return without_lone_marks(
        tuple(
            replace(
                node,
                same_chances=node.same_chances and fresh + node.same_chances,
                same_part=node.same_part and fresh + node.same_part,
            )
            for node in part
        )
    )


def _spliced(nodes: Nodes, start: int, end: int, new: Nodes) -> Edit:
    result = mirrored((*nodes[:start], *new, *nodes[end:]), start)
    if start < len(result) and result[start] is new[0]:
        return Edit(result, start)
    return Edit(result, position_of(result, new[0]) or min(start, len(result) - 1))
