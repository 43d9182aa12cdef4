"""A decision tree as the user entered it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

from core.answer.tree_chart import Shape
from core.errors import InputError
from core.numbers.style import NumberStyle
from core.project.question import Link, Question

MOST_NODES = 200_000
MOST_LEVELS = 10_000

REST = "the rest"
"""As a chance: whatever the other branches leave, shared equally if several take it."""

Amount = float | str | Link | None
"""A number, a formula, a link to an estimate, or blank."""


@dataclass(frozen=True, slots=True)
class Node:
    """A node, with the branch that leads to it."""

    depth: int = 0
    shape: Shape = Shape.END
    label: str = ""
    chance: Amount = None
    payoff: Amount = None
    second: Amount = None
    name: str = ""
    """What is chosen or uncertain here. Chance nodes with one name are one uncertainty."""
    note: str = ""
    cases: float | None = None
    """How many cases a chance node's chances were counted from."""
    folded: bool = False
    same_chances: str = ""
    """Chance nodes with the same mark keep the same outcomes and chances."""
    same_part: str = ""
    """Nodes with the same mark are kept alike in everything that follows them."""


@dataclass(frozen=True)
class Input:
    name: str
    value: Amount = None
    low: float | None = None
    high: float | None = None
    item: str = ""
    """Its row's name, if it was made by listing a branch's gains and costs."""
    per: str = ""
    """Such as `month`, if it was typed there as a rate. See `core.decide.period`."""

    @property
    def is_percentage(self) -> bool:
        return isinstance(self.value, str) and self.value.endswith("%")


AT_RISK = 0.5
"""The part of a risk tolerance that its holder would stake on a coin toss, to win all of it."""


class Goal(StrEnum):
    PROFIT = "profit"
    COST = "cost"


class Rule(StrEnum):
    """How a chance node is judged."""

    AVERAGE = "average"
    WORST_CASE = "worst case"
    BEST_CASE = "best case"


BLANK_TREE = (Node(0, Shape.DECISION), Node(1), Node(1))


@dataclass(frozen=True, kw_only=True)
class DecideQuestion(Question):
    tool = "decide"
    self_checked = ("nodes", "inputs", "risk_tolerance")

    nodes: tuple[Node, ...] = BLANK_TREE
    """As in an outline: each node is followed by all that lies beyond it, one level deeper."""
    inputs: tuple[Input, ...] = ()
    goal: Goal = Goal.PROFIT
    rule: Rule = Rule.AVERAGE
    risk_tolerance: float | None = None
    unit: str = ""
    """What payoffs are counted in, if not the project's currency."""
    second_measure: str = ""
    """Its name, such as hours. Empty if there is none."""
    exchange_rate: float = 0.0
    """What one of the second measure adds to the first."""
    charted: tuple[str, ...] = ()
    """The one or two figures to chart. Those nearest to changing the advice, if not chosen."""

    def __post_init__(self) -> None:
        nodes = self.nodes
        if len(nodes) > MOST_NODES:
            raise InputError(f"A tree can have up to {MOST_NODES:,} nodes, and this has more.")
        if (
            not nodes
            or nodes[0].depth
            or any(
                not 0 < node.depth <= before.depth + (before.shape is not Shape.END)
                for before, node in pairwise(nodes)
            )
        ):
            raise InputError("The tree is damaged: some of its branches lead from nowhere.")
        if len(nodes) > MOST_LEVELS and max(node.depth for node in nodes) > MOST_LEVELS:
            raise InputError(
                f"A tree can be up to {MOST_LEVELS:,} levels deep, and this is deeper."
            )

    def links(self) -> frozenset[Link]:
        return self._links

    def amounts(self) -> list[Amount]:
        amounts = [each.value for each in self.inputs]
        amounts += [each for node in self.nodes for each in (node.chance, node.payoff, node.second)]
        return amounts

    def with_amounts(self, change: Callable[[Amount], Amount]) -> "DecideQuestion":
        """With that change made to each input's value, and each branch's chance and amounts."""
        nodes = (
            replace(n, chance=change(n.chance), payoff=change(n.payoff), second=change(n.second))
            for n in self.nodes
        )
        inputs = (replace(each, value=change(each.value)) for each in self.inputs)
        return replace(self, nodes=tuple(nodes), inputs=tuple(inputs))

    @cached_property
    def _links(self) -> frozenset[Link]:
        return frozenset(each for each in self.amounts() if type(each) is Link)

    @property
    def is_money(self) -> bool:
        """And not a word, such as points."""
        return not self.unit.islower()

    def style(self, usual: NumberStyle) -> NumberStyle:
        """A sign goes where the locale puts its currency, and a word after the number."""
        unit = self.unit.strip()
        is_word = unit[:1].isalpha() and not unit.isupper()
        first = usual.currency_first and not is_word
        return replace(usual, currency=unit, currency_first=first) if unit else usual
