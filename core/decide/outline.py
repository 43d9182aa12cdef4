"""Finding one's way in a tree's nodes. Nothing here recurses, so depth is no problem."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from core.answer.tree_chart import Shape
from core.decide.question import Node
from core.names import clipped

_LONGEST_LABEL = 200


class Outline:
    def __init__(self, nodes: Sequence[Node]) -> None:
        self.nodes = nodes
        self.shapes = [node.shape for node in nodes]
        self.parents = parents = [-1] * len(nodes)
        self.children: list[list[int]] = [[] for _ in nodes]
        path = [0] * (len(nodes) + 1)
        for at, node in enumerate(nodes):
            path[node.depth] = at
            if at:
                parents[at] = parent = path[node.depth - 1]
                self.children[parent].append(at)

    def __len__(self) -> int:
        return len(self.nodes)

    @cached_property
    def ends(self) -> list[int]:
        """For each node, the position just after all that follows from it."""
        ends = list(range(1, len(self) + 1))
        for at in reversed(range(len(self))):
            if self.children[at]:
                ends[at] = ends[self.children[at][-1]]
        return ends

    def is_outcome(self, at: int) -> bool:
        """Whether its branch leaves a chance node."""
        return at > 0 and self.shapes[self.parents[at]] is Shape.CHANCE

    def above(self, at: int) -> Iterator[int]:
        """The node, then its parent, and so on back to the root."""
        while at >= 0:
            yield at
            at = self.parents[at]

    def has_luck_from(self, at: int) -> bool:
        """Whether that node, or any after it, is a chance node."""
        return Shape.CHANCE in self.shapes[at : self.ends[at]]

    def label(self, at: int) -> str:
        """The branch's label, or its place among its neighbours if it has none."""
        if label := in_brief(self.nodes[at].label):
            return label
        if at == 0:
            return "The start"
        number = self.children[self.parents[at]].index(at) + 1
        return f"{'Outcome' if self.is_outcome(at) else 'Option'} {number}"

    def trail(self, at: int, most: int = 3) -> str:
        """The last few branches on the way to it."""
        labels: list[str] = []
        while at > 0 and len(labels) < most:
            labels.insert(0, self.label(at))
            at = self.parents[at]
        return " › ".join(["…"] * (at > 0) + labels) or self.label(0)


def in_brief(text: str) -> str:
    """On one line, and short enough for a sentence to quote."""
    line = " ".join(text.split())
    return clipped(line, _LONGEST_LABEL)


def end_of(nodes: Sequence[Node], at: int) -> int:
    """`Outline.ends` for one node, without the cost of the rest."""
    depth = nodes[at].depth
    return next((end for end in range(at + 1, len(nodes)) if nodes[end].depth <= depth), len(nodes))
