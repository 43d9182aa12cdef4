"""A branch's amount as a list of gains and costs, such as takings and rent."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import takewhile

from core.decide.editing import changed
from core.decide.figures import Figures, suppliers
from core.decide.formula.entry import (
    as_name,
    range_in,
    read_amount,
    read_input,
    typed_form,
    with_name_changed,
)
from core.decide.formula.syntax import NAME, NUMBER
from core.decide.question import DecideQuestion, Goal, Input
from core.decide.ranges import with_own_range
from core.errors import InputError
from core.names import listed, name_key, quoted, unused_name
from core.numbers.style import NumberStyle

_NEIGHBOURS_READ = 20
_TERM = re.compile(rf"([-+]?) *(?:({NUMBER})|({NAME}))")
_SUM = re.compile(rf"-?(?:{NUMBER}|{NAME})(?: *[-+] *(?:{NUMBER}|{NAME}))*")
_TYPED_SHARE = re.compile(r"-?(.+%) +of +(.+)", re.I)
_KEPT_SHARE = re.compile(rf"({NAME}) \* ({NAME})")
_PERCENTAGES = re.compile(r"[\d.]+%( to [\d.]+%)?")


@dataclass(frozen=True)
class Item:
    what: str
    amount: float | str
    """A number, a range or a formula, as `read_amount` gives them."""
    is_cost: bool
    of: str = ""
    """Another item or an input, if the amount is a percentage of that."""

    @classmethod
    def read(cls, what: str, text: str, is_cost: bool, style: NumberStyle) -> "Item":
        if parts := _TYPED_SHARE.fullmatch(text):
            share = read_input(parts[1], style)
            if not (isinstance(share, str) and _PERCENTAGES.fullmatch(share)):
                raise InputError("Type a share like 30% of takings, or 25% to 35% of takings.")
            return cls(what, share, is_cost, parts[2])
        amount = read_amount(text, style)
        assert isinstance(amount, float | str)
        return cls(what, amount, is_cost)

    def typed(self, style: NumberStyle) -> str:
        if self.of:
            return f"{typed_form(self.amount, style)} of {self.of}"
        figures = [self.amount] if isinstance(self.amount, float) else range_in(self.amount)
        return " to ".join(map(style.typed, figures)) if figures else typed_form(self.amount, style)


class Listing:
    """The items of one branch. Each with a name or a range is an input that only it uses."""

    def __init__(self, figures: Figures, at: int) -> None:
        self._figures, self._at = figures, at
        self._owner = as_name(figures.outline.trail(at, 2))
        payoff, are_costs = figures.question.nodes[at].payoff, figures.question.goal is Goal.COST
        formula = typed_form(payoff, NumberStyle()) if isinstance(payoff, float | str) else ""
        terms = _TERM.findall(formula) if payoff and _SUM.fullmatch(formula) else []
        self.own = self._own([name_key(name) for _, _, name in terms])
        """By key, with the percentages that they are worked out from."""
        named = [self.own[key].name for _, _, n in terms if (key := name_key(n)) in self.own]
        self._prefix = _prefix(named, self._owner)
        self._whats = {name: self._what(name) for name in named}
        self.items = [
            self._item(name or float(number), (sign == "-") != are_costs)
            for sign, number, name in terms
        ] or [Item("", formula, are_costs)] * bool(payoff and formula)

    @property
    def is_itemised(self) -> bool:
        return len(self._whats) > 1

    def in_words(self) -> str:
        """Such as “Gains: takings $900. Costs: rent $200 and wages $300.”"""
        money, values = self._figures.style.money, self._figures.values
        amounts = {what: values[name_key(name)] for name, what in self._whats.items()}
        if len(amounts) < len(self.items) or any(map(math.isnan, amounts.values())):
            return ""
        sides = (
            (
                side,
                [f"{e.what} {money(amounts[e.what])}" for e in self.items if e.is_cost == is_cost],
            )
            for side, is_cost in (("Gains", False), ("Costs", True))
        )
        return " ".join(f"{side}: {listed(parts)}." for side, parts in sides if parts)

    def names_beside(self) -> list[str]:
        """Of a neighbouring branch's items, since two leases each have a rent."""
        outline = self._figures.outline
        neighbours = outline.children[outline.parents[self._at]][:_NEIGHBOURS_READ]
        lists = (Listing(self._figures, each) for each in neighbours)
        items = next((each.items for each in lists if each.is_itemised), [])
        return [item.what for item in items if item.what]

    def with_items(self, items: Iterable[Item]) -> DecideQuestion:
        """Raises `InputError` unless they can be added up."""
        question = self._figures.question
        items = [each if each in self.items else _without_a_minus(each) for each in items]
        inputs = [each for each in question.inputs if name_key(each.name) not in self.own]
        names = self._names(items, [each.name for each in inputs])
        rows = [(as_name(item.what), name) for item, name in zip(items, names, strict=True)]
        formula = ""
        for item, name in zip(items, names, strict=True):
            others = [row for row in rows if row[1] not in ("", name)]
            amount = item.amount
            if item.of:
                share = unused_name(f"{name} share", (*names, *(each.name for each in inputs)))
                inputs.append(with_own_range(Input(share, amount)))
                amount = f"{share} * {_in_full(as_name(item.of), others)}"
            elif isinstance(amount, str) and not range_in(amount):
                amount = _in_full(amount, others)
            inputs += [with_own_range(Input(name, amount))] if name else []
            term = name or typed_form(amount, NumberStyle()).removeprefix("=")
            term = term if re.fullmatch(f"{NUMBER}|{NAME}", term) else f"({term})"
            formula += f" {'+' if item.is_cost == (question.goal is Goal.COST) else '-'} {term}"
        payoff = re.sub("^- ", "-", formula.strip()).removeprefix("+ ") or None
        nodes = changed(question.nodes, self._at, payoff=payoff).nodes
        made = replace(question, nodes=nodes, inputs=tuple(inputs))
        self._check(made, zip(items, names, strict=True))
        return made

    def _names(self, items: list[Item], taken: list[str]) -> list[str]:
        """Those that start with the branch's former name take its present one."""
        is_current = self._prefix in ("", self._owner)
        had = {what: name for name, what in self._whats.items() if is_current}
        names: list[str] = []
        for item in items:
            wanted = had.get(item.what) or as_name(f"{self._owner} {item.what or 'amount'}")
            is_plain = isinstance(item.amount, float) or item in self.items
            is_input = item.what or item.of or range_in(item.amount) or not is_plain
            names.append(unused_name(wanted, (*taken, *names)) if is_input else "")
        return names

    def _check(self, made: DecideQuestion, named: Iterable[tuple[Item, str]]) -> None:
        after = Figures(made, self._figures.estimates, self._figures.style)
        for item, name in named:
            row = quoted(item.what or item.typed(after.style))
            if fault := after.input_faults.get(name_key(name)):
                raise InputError(f"In {row}: {fault}")
            if item.is_cost and item not in self.items and after.values.get(name_key(name), 0) < 0:
                raise InputError(f"{row} comes to less than nothing. Type a cost with no minus.")

    def _own(self, keys: list[str]) -> dict[str, Input]:
        figures, nodes = self._figures, self._figures.question.nodes
        node, inputs = nodes[self._at], figures.inputs
        is_shared = any(nodes[each].same_part for each in figures.outline.above(self._at))

        def is_only_here(key: str) -> bool:
            users = figures.users.get(key, ())
            return all(
                e == self._at or (is_shared and nodes[e].payoff == node.payoff) for e in users
            )

        own = {key for key in keys if keys.count(key) == 1 and key in inputs}
        shares = {key: share for key in own if (share := _share_in(inputs[key], inputs))}
        own = {k for k in (*own, *shares.values()) if _as_typed(inputs[k]) is not None}
        own = set(filter(is_only_here, own)) - {*suppliers(node.chance), *suppliers(node.second)}
        while used := own & {s for k in inputs.keys() - own for s in suppliers(inputs[k].value)}:
            own -= used
        return {key: inputs[key] for key in own}

    def _what(self, name: str) -> str:
        short = name.removeprefix(f"{self._prefix} ")
        return name if name_key(short) in self._figures.inputs else short

    def _item(self, term: float | str, is_cost: bool) -> Item:
        each = self.own.get(name_key(term)) if isinstance(term, str) else None
        if each is None or (amount := _as_typed(each)) is None:
            return Item("", term, is_cost)
        what = self._whats[each.name]
        if share := self.own.get(_share_in(each, self._figures.inputs)):
            whole = str(amount).partition(" * ")[2]
            return Item(what, str(_as_typed(share)), is_cost, self._whats.get(whole, whole))
        for name, short in self._whats.items() if isinstance(amount, str) else ():
            amount = with_name_changed(str(amount), name, as_name(short))
        return Item(what, amount, is_cost)


def _prefix(names: list[str], owner: str) -> str:
    """The branch's name as it was when they were listed."""
    if len(names) < 2 or any(name.startswith(f"{owner} ") for name in names):
        return owner
    columns = zip(*(name.split()[:-1] for name in names), strict=False)
    return " ".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns))


def _in_full(formula: str, rows: list[tuple[str, str]]) -> str:
    """With each row that it names called by its input's name."""

    def full(match: re.Match[str]) -> str:
        found = [name for what, name in rows if name_key(what) == name_key(match[0])]
        if len(found) > 1:
            raise InputError(f"Two amounts are called {quoted(match[0])}. Give each its own name.")
        return found[0] if found else match[0]

    return re.sub(rf"{NAME} *\(|\d[\w.]*|{NAME}", full, formula)


def _share_in(each: Input, inputs: dict[str, Input]) -> str:
    """The key of the percentage that was made for it, if it is a share of something."""
    parts = _KEPT_SHARE.fullmatch(each.value) if isinstance(each.value, str) else None
    share = inputs.get(name_key(parts[1])) if parts else None
    is_its_own = share and share.is_percentage and share.name.startswith(f"{each.name} share")
    return name_key(share.name) if share and is_its_own else ""


def _as_typed(each: Input) -> float | str | None:
    """None unless typing it again would give the same input."""
    ends = (typed_form(end, NumberStyle(), each.is_percentage) for end in (each.low, each.high))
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
