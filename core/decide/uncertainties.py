"""Which chance nodes stand for the same thing."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace

import numpy as np

from core.answer.estimate import Floats
from core.answer.tree_chart import Shape
from core.decide.figures import Figures
from core.decide.formula.suppliers import suppliers
from core.decide.outline import Outline, in_brief
from core.decide.question import DecideQuestion
from core.names import listed, name_key

_ALIKE = 1e-9


@dataclass(eq=False)
class Uncertainty:
    name: str
    outcomes: list[str]
    branches: dict[int, list[int]] = field(default_factory=dict)
    """For each of its nodes, the branches in the order of `outcomes`."""
    chances: list[Floats] = field(default_factory=list)
    """At each of its nodes."""
    has_lookalike: bool = False
    """It has no name, and may well be the same thing as another without one."""

    @property
    def is_steady(self) -> bool:
        """Whether it has the same chances wherever it appears."""
        first, *others = self.chances
        return all(np.abs(each - first).max() <= _ALIKE for each in others)


def with_lookalikes_joined(figures: Figures) -> DecideQuestion:
    """Untitled chance nodes that have the same outcomes and chances are given one title."""
    alike: dict[object, list[int]] = defaultdict(list)
    for each in uncertainties(figures):
        if each.has_lookalike:
            odds = zip(map(name_key, each.outcomes), each.chances[0].tolist(), strict=True)
            alike[tuple(sorted(odds))] += each.branches
    nodes = list(figures.question.nodes)
    for places in (each for each in alike.values() if len(each) > 1):
        for at in places:
            nodes[at] = replace(nodes[at], name=_from_outcomes(figures.outline, places[0]))
    return replace(figures.question, nodes=tuple(nodes))


def with_lookalikes_apart(figures: Figures) -> DecideQuestion:
    """Each is given a title of its own."""
    nodes = list(figures.question.nodes)
    for each in (one for one in uncertainties(figures) if one.has_lookalike):
        for at in each.branches:
            nodes[at] = replace(nodes[at], name=f"After {each.name}")
    return replace(figures.question, nodes=tuple(nodes))


def _from_outcomes(outline: Outline, at: int) -> str:
    return listed(map(outline.label, outline.children[at][:3]), "or")


def uncertainties(figures: Figures) -> list[Uncertainty]:
    """Chance nodes with the same name and outcomes are one. Met twice on a path, it is a repeat."""
    outline, nodes = figures.outline, figures.question.nodes
    found: dict[object, Uncertainty] = {}
    nameless: dict[object, list[tuple[Uncertainty, object]]] = defaultdict(list)
    titles: Counter[str] = Counter()
    path: list[tuple[int, object]] = []
    on_path: Counter[object] = Counter()
    for at, children in enumerate(outline.children):
        if outline.shapes[at] is not Shape.CHANCE or not children:
            continue
        while path and outline.ends[path[-1][0]] <= at:
            on_path[path.pop()[1]] -= 1
        labels = [name_key(nodes[child].label) for child in children]
        name = name_key(nodes[at].name) or nodes[at].same_chances
        kind = (name, tuple(sorted(labels)))
        key = (kind, on_path[kind]) if name else at
        if key not in found:
            otherwise = _from_outcomes(outline, at) if name else outline.label(at)
            title = in_brief(figures.name_of(at)) or otherwise
            titles[title] += 1
            title = title if titles[title] == 1 else f"{title} ({titles[title]})"
            found[key] = Uncertainty(title, [outline.label(child) for child in children])
        elif len(set(labels)) == len(labels):
            model = next(iter(found[key].branches.values()))
            children = [children[labels.index(name_key(nodes[each].label))] for each in model]
        chances = [figures.chances[child] for child in children]
        found[key].branches[at] = children
        found[key].chances.append(np.array(chances))
        if not name and all(labels):
            # After another outcome, its chances may be that same thing's, updated.
            odds = None if path else tuple(sorted(zip(labels, chances, strict=True)))
            nameless[kind, on_path[kind]].append((found[key], odds))
        if not name:
            for supplier in {s for child in children for s in suppliers(nodes[child].chance)}:
                nameless[supplier].append((found[key], None))
        path.append((at, kind))
        on_path[kind] += 1
    for alike in nameless.values():
        counts = Counter(look for _, look in alike)
        for each, look in alike:
            each.has_lookalike |= len(alike) > 1 and (None in counts or counts[look] > 1)
    return list(found.values())
