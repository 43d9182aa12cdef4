"""A branch's amount as a list of gains and costs, such as takings and rent."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from core.decide.editing import changed
from core.decide.figures import Figures, suppliers
from core.decide.formula.entry import as_name, range_in, typed_form
from core.decide.formula.syntax import NAME, NUMBER
from core.decide.question import DecideQuestion, Goal, Input
from core.decide.ranges import with_own_range
from core.names import name_key, unused_name
from core.numbers.style import NumberStyle

_TERM = re.compile(rf"([-+]?) *(?:({NUMBER})|({NAME}))")
_SUM = re.compile(rf"-?(?:{NUMBER}|{NAME})(?: *[-+] *(?:{NUMBER}|{NAME}))*")


@dataclass(frozen=True)
class Item:
    what: str
    amount: float | str
    """A number, a range or a formula, as `read_amount` gives them."""
    is_cost: bool


def items_on(figures: Figures, at: int) -> list[Item]:
    return [item for item, _ in _read(figures, at)]


def with_items(figures: Figures, at: int, items: Iterable[Item]) -> DecideQuestion:
    """Each item with a name or a range becomes an input, so that answers can speak of it."""
    question = figures.question
    had = {item.what: name for item, name in _read(figures, at) if name}
    inputs = [each for each in question.inputs if each.name not in had.values()]
    formula = ""
    for item in map(_without_a_minus, items):
        term = typed_form(item.amount, NumberStyle())
        if item.what or range_in(item.amount):
            wanted = had.get(item.what) or as_name(f"{_owner(figures, at)} {item.what or 'amount'}")
            term = unused_name(wanted, (each.name for each in inputs))
            inputs.append(with_own_range(Input(term, item.amount)))
        elif not re.fullmatch(f"{NUMBER}|{NAME}", term):
            term = f"({term.removeprefix('=')})"
        formula += f" {'+' if item.is_cost == (question.goal is Goal.COST) else '-'} {term}"
    payoff = re.sub("^- ", "-", formula.strip()).removeprefix("+ ") or None
    nodes = changed(question.nodes, at, payoff=payoff).nodes
    return replace(question, nodes=nodes, inputs=tuple(inputs))


def _read(figures: Figures, at: int) -> Iterator[tuple[Item, str]]:
    """Each item, and the name of the input that holds it and nothing else uses."""
    payoff, are_costs = figures.question.nodes[at].payoff, figures.question.goal is Goal.COST
    if not (payoff and isinstance(payoff, float | str)):
        return
    formula = typed_form(payoff, NumberStyle())
    if not _SUM.fullmatch(formula):
        yield Item("", formula, are_costs), ""
        return
    terms = _TERM.findall(formula)
    uses = [key for each in figures.question.amounts() for key in suppliers(each)]
    for sign, number, name in terms:
        is_cost, own = (sign == "-") != are_costs, figures.inputs.get(name_key(name))
        is_alone = uses.count(name_key(name)) == 1 == sum(t[2] == name for t in terms)
        if own and is_alone and (amount := _as_typed(own)) is not None:
            what = own.name.removeprefix(f"{as_name(_owner(figures, at))} ")
            yield Item(what, amount, is_cost), own.name
        else:
            yield Item("", name or float(number), is_cost), ""


def _as_typed(each: Input) -> float | str | None:
    """None unless typing it again would give the same input."""
    ends = (typed_form(end, NumberStyle()) for end in (each.low, each.high))
    amount = each.value if each.low is None else " to ".join(ends)
    is_whole = with_own_range(Input(each.name, amount)) == each
    return amount if is_whole and isinstance(amount, float | str) else None


def _without_a_minus(item: Item) -> Item:
    """A cost is a cost, whether or not it was typed with a minus."""
    if not item.is_cost:
        return item
    if isinstance(item.amount, float):
        return replace(item, amount=abs(item.amount))
    if (ends := range_in(item.amount)) and ends[1] <= 0:
        sizes = (typed_form(abs(end), NumberStyle()) for end in reversed(ends))
        return replace(item, amount=" to ".join(sizes))
    return item


def _owner(figures: Figures, at: int) -> str:
    return figures.outline.trail(at, 2)
