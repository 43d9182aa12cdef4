"""Writing a small tree as nested options and outcomes.

    choice("Offer a card?",
           branch("Offer", then=gamble("Joins?", branch("Yes", 12, 0.4), branch("No", -6, REST))),
           branch("Don't"))

gives the nodes of a `DecideQuestion`.
"""

from dataclasses import replace

from core.answer.tree_chart import Shape
from core.decide.question import Amount, Node
from core.names import listed

_NAMED_IN_A_TITLE = 3

Nodes = tuple[Node, ...]

END: Nodes = (Node(),)


def choice(name: str, *options: Nodes) -> Nodes:
    return (Node(0, Shape.DECISION, name=name), *(n for each in options for n in deeper(each, 1)))


def gamble(name: str, *outcomes: Nodes) -> Nodes:
    return (Node(0, Shape.CHANCE, name=name), *(n for each in outcomes for n in deeper(each, 1)))


def branch(
    label: str,
    payoff: Amount = None,
    chance: Amount = None,
    then: Nodes = END,
    second: Amount = None,
) -> Nodes:
    payoff, chance, second = (
        float(a) if isinstance(a, int) else a for a in (payoff, chance, second)
    )
    return (replace(then[0], label=label, payoff=payoff, chance=chance, second=second), *then[1:])


def deeper(nodes: Nodes, levels: int) -> Nodes:
    return tuple(replace(node, depth=node.depth + levels) for node in nodes) if levels else nodes


def usual_title(nodes: Nodes) -> str:
    """What a tree goes by until the user names it. Empty while there is nothing to go by."""
    if nodes[0].name.strip():
        return nodes[0].name
    options = [node.label.strip() for node in nodes if node.depth == 1]
    can_list = 1 < len(options) <= _NAMED_IN_A_TITLE and all(options)
    return f"{listed(options, 'or')}?" if can_list and nodes[0].shape is Shape.DECISION else ""
