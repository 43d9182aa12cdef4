"""Walking a new case through the tree."""

from dataclasses import dataclass, replace

import numpy as np

from core.answer.estimate import Floats
from core.bands import Bands
from core.drivers.asking import Path
from core.drivers.closer import Alike
from core.drivers.factors import is_measured
from core.drivers.facts import names_in
from core.drivers.question import Fact
from core.drivers.tree import Node, Tree
from core.names import find_name, name_key
from core.tables.sheet import Column


@dataclass(frozen=True, eq=False)
class Walk:
    nodes: list[Node]
    """From the root to the end, or to the first question that cannot be answered."""
    replies: Path
    counts: Floats
    """How the records that give the same replies turned out."""
    facts: tuple[Fact, ...]
    """Those that gave the replies."""
    asked: frozenset[str]
    """The columns that the tree asks of this case, or still may."""
    bands: tuple[Bands, ...]

    @property
    def case(self) -> str:
        """Such as “this case (plan: monthly; visits: 2)”."""
        return f"this case ({self.known or 'nothing known yet'})"

    @property
    def known(self) -> str:
        return "; ".join(f"{fact.column}: {fact.name}" for fact in self.facts)

    @property
    def next_column(self) -> str:
        return ask.column.name if (ask := self.nodes[-1].ask) else ""

    def unused(self, facts: tuple[Fact, ...]) -> list[str]:
        used = {name_key(fact.column) for fact in self.facts}
        return [fact.column for fact in facts if name_key(fact.column) not in used]


def walk(tree: Tree, facts: tuple[Fact, ...]) -> Walk:
    """Past a question that it cannot answer, the case still answers those that it can."""
    known = _known(tree, facts)

    def reply(node: Node) -> bool | None:
        fact = known.get(node.ask.column) if node.ask else None
        return node.ask.of_case(fact) if node.ask and fact else None

    nodes = [tree.root]
    while (yes := reply(nodes[-1])) is not None:
        nodes.append(nodes[-1].branches[yes])
    rows, replies = nodes[-1].rows, list(nodes[-1].path)
    reachable = list(nodes[-1].branches.values())
    for node in reachable:
        if node.ask and (yes := reply(node)) is not None:
            alike = rows[node.ask.of_rows(rows) == yes]
            if 0 < len(alike) < len(rows):
                rows = alike
                replies.append((node.ask, yes))
            reachable.append(node.branches[yes])
        else:
            reachable += node.branches.values()
    used = {ask.column: known[ask.column] for ask, _ in replies}
    closer = Alike(rows, tuple(replies))
    for column in sorted(used, key=is_measured):
        closer.narrow(column, used[column])
    counts = np.bincount(tree.outcomes[closer.rows], minlength=len(tree.root.counts))
    return Walk(
        nodes,
        closer.replies,
        counts.astype(float),
        tuple(used.values()),
        frozenset(node.ask.column.name for node in (*nodes, *reachable) if node.ask),
        tuple(closer.bands),
    )


def _known(tree: Tree, facts: tuple[Fact, ...]) -> dict[Column, Fact]:
    by_name = {name_key(fact.column): fact for fact in facts}
    known = {}
    for column in tree.columns:
        if fact := by_name.get(name_key(column.name)):
            if not is_measured(column):
                what = f"value of “{column.name}”"
                fact = Fact(column.name, find_name(fact.name, names_in(column), what, "facts"))
            known[column] = replace(fact, column=column.name)
    return known
