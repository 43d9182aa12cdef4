"""A branch's amount as a list of gains and costs, such as takings and rent."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from core.decide.editing import changed
from core.decide.figures import Figures, suppliers
from core.decide.formula.entry import as_name, range_in, typed_form, with_name_changed
from core.decide.formula.syntax import NAME, NUMBER
from core.decide.question import DecideQuestion, Goal, Input
from core.decide.ranges import with_own_range
from core.names import name_key, unused_name
from core.numbers.style import NumberStyle

_NEIGHBOURS_READ = 20
_TERM = re.compile(rf"([-+]?) *(?:({NUMBER})|({NAME}))")
_SUM = re.compile(rf"-?(?:{NUMBER}|{NAME})(?: *[-+] *(?:{NUMBER}|{NAME}))*")


@dataclass(frozen=True)
class Item:
    what: str
    amount: float | str
    """A number, a range or a formula, as `read_amount` gives them."""
    is_cost: bool


def items_on(figures: Figures, at: int) -> list[Item]:
    read = list(_read(figures, at))
    short = {name: as_name(item.what) for item, name in read if name}
    free = {name: each for name, each in short.items() if name_key(each) not in figures.inputs}
    return [_with_names(item, free) for item, _ in read]


def is_itemised(figures: Figures, at: int) -> bool:
    return sum(bool(name) for _, name in _read(figures, at)) > 1


def with_items(figures: Figures, at: int, items: Iterable[Item]) -> DecideQuestion:
    """Each item with a name or a range becomes an input, so that answers can speak of it.

    One item can be worked out from another, as in `30% of takings`.
    """
    question, items = figures.question, list(map(_without_a_minus, items))
    had = {item.what: name for item, name in _read(figures, at) if name}
    others = [each for each in question.inputs if each.name not in had.values()]
    taken = [each.name for each in others]
    names: list[str] = []
    for item in items:
        wanted = had.get(item.what) or as_name(f"{_owner(figures, at)} {item.what or 'amount'}")
        is_input = item.what or range_in(item.amount)
        names.append(unused_name(wanted, (*taken, *names)) if is_input else "")
    short = {as_name(item.what): name for item, name in zip(items, names, strict=True) if item.what}
    free = {
        each: name for each, name in short.items() if name_key(each) not in map(name_key, taken)
    }
    formula, own = "", []
    for item, name in zip((_with_names(each, free) for each in items), names, strict=True):
        own += [with_own_range(Input(name, item.amount))] if name else []
        term = name or typed_form(item.amount, NumberStyle()).removeprefix("=")
        term = term if re.fullmatch(f"{NUMBER}|{NAME}", term) else f"({term})"
        formula += f" {'+' if item.is_cost == (question.goal is Goal.COST) else '-'} {term}"
    payoff = re.sub("^- ", "-", formula.strip()).removeprefix("+ ") or None
    nodes = changed(question.nodes, at, payoff=payoff).nodes
    return replace(question, nodes=nodes, inputs=(*others, *own))


def names_beside(figures: Figures, at: int) -> list[str]:
    """Of a neighbouring branch's items, since two leases each have a rent."""
    neighbours = figures.outline.children[figures.outline.parents[at]][:_NEIGHBOURS_READ]
    lists = (items_on(figures, each) for each in neighbours if is_itemised(figures, each))
    return [item.what for item in next(lists, []) if item.what]


def _read(figures: Figures, at: int) -> Iterator[tuple[Item, str]]:
    """Each item, and the name of the input that holds it and that only this list uses."""
    payoff, are_costs = figures.question.nodes[at].payoff, figures.question.goal is Goal.COST
    if not (payoff and isinstance(payoff, float | str)):
        return
    formula = typed_form(payoff, NumberStyle())
    if not _SUM.fullmatch(formula):
        yield Item("", formula, are_costs), ""
        return
    terms = _TERM.findall(formula)
    own = _own(figures, at, [name_key(name) for _, _, name in terms])
    for sign, number, name in terms:
        is_cost = (sign == "-") != are_costs
        if (each := own.get(name_key(name))) and (amount := _as_typed(each)) is not None:
            what = each.name.removeprefix(f"{as_name(_owner(figures, at))} ")
            yield Item(what, amount, is_cost), each.name
        else:
            yield Item("", name or float(number), is_cost), ""


def _own(figures: Figures, at: int, keys: list[str]) -> dict[str, Input]:
    node, inputs = figures.question.nodes[at], figures.inputs
    own = {key for key in keys if keys.count(key) == 1 and key in inputs}
    own = {
        key for key in own if {*figures.users[key]} == {at} and _as_typed(inputs[key]) is not None
    }
    own -= {*suppliers(node.chance), *suppliers(node.second)}
    while used := own & {s for key in inputs.keys() - own for s in suppliers(inputs[key].value)}:
        own -= used
    return {key: inputs[key] for key in own}


def _with_names(item: Item, names: dict[str, str]) -> Item:
    amount = item.amount
    for old, new in names.items() if isinstance(amount, str) and not range_in(amount) else ():
        amount = with_name_changed(str(amount), old, new)
    return replace(item, amount=amount)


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
