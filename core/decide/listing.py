"""A branch's amount as a list of gains and costs, such as takings and rent."""

import math
import re
from collections.abc import Iterable
from dataclasses import replace

from core.decide.editing import changed
from core.decide.figures import Figures
from core.decide.formula.entry import (
    as_name,
    range_in,
    typed_form,
    with_name_changed,
    with_names_changed,
)
from core.decide.formula.suppliers import suppliers
from core.decide.formula.syntax import NAME, NUMBER
from core.decide.item import Item, without_a_minus
from core.decide.period import (
    WHOLE_PERIOD,
    period_of,
    totals_and_rates,
    with_period,
)
from core.decide.question import DecideQuestion, Goal, Input
from core.decide.ranges import is_made_up, with_own_range
from core.decide.recurring import must_count
from core.errors import InputError
from core.names import listed, name_key, quoted, unused_name
from core.numbers.style import NumberStyle

_NEIGHBOURS_READ = 20
_HOW = "Type it like 900, 800 to 1000, 900 a week or 30% of takings."
_TERM = re.compile(rf"([-+]?) *(?:({NUMBER})|({NAME}))")
_SUM = re.compile(rf"-?(?:{NUMBER}|{NAME})(?: *[-+] *(?:{NUMBER}|{NAME}))*")
_KEPT_SHARE = re.compile(rf"({NAME}) \* ({NAME})")


class Listing:
    """The items of one branch. Each with a name or a range is an input that only it uses."""

    def __init__(self, figures: Figures, at: int) -> None:
        self._figures, self._at = figures, at
        self._owner = as_name(figures.outline.trail(at, 2))
        payoff, are_costs = figures.question.nodes[at].payoff, figures.question.goal is Goal.COST
        formula = typed_form(payoff, NumberStyle()) if isinstance(payoff, float | str) else ""
        terms = _TERM.findall(formula) if payoff and _SUM.fullmatch(formula) else []
        pairs = totals_and_rates(figures.question)
        self._rates = {name_key(total.name): name_key(rate.name) for total, rate in pairs}
        self.own = self._own([name_key(name) for _, _, name in terms])
        """By key, with the percentages and rates that they are worked out from."""
        named = (self.own[key] for _, _, n in terms if (key := name_key(n)) in self.own)
        self._whats = {each.name: each.item for each in named if each.item}
        self._terms: list[str | float] = [name or float(number) for _, number, name in terms]
        self.items = [
            self._item(term, (sign == "-") != are_costs)
            for term, (sign, _, _) in zip(self._terms, terms, strict=True)
        ] or [Item("", formula, are_costs)] * bool(payoff and formula)

    @property
    def is_itemised(self) -> bool:
        return bool(self._whats)

    def signed_amounts(self) -> list[float]:
        """Each item's part in the branch's amount."""
        are_costs = self._figures.question.goal is Goal.COST
        pairs = zip(self.items, self._amounts(), strict=True)
        return [amount if item.is_cost == are_costs else -amount for item, amount in pairs]

    def in_words(self) -> str:
        """Such as “Gains: takings $900. Costs: rent $200 and wages $300.”"""
        money, amounts = self._figures.style.money, self._amounts()
        if not self.is_itemised or any(map(math.isnan, amounts)):
            return ""
        said = [
            (item.is_cost, f"{item.what} {money(amount)}".strip())
            for item, amount in zip(self.items, amounts, strict=True)
        ]
        sides = (
            (side, [words for each, words in said if each == is_cost])
            for side, is_cost in (("Gains", False), ("Costs", True))
        )
        return " ".join(f"{side}: {listed(parts)}." for side, parts in sides if parts)

    def rows_beside(self) -> list[Item]:
        """A neighbouring branch's named items, since two leases each have a rent."""
        outline = self._figures.outline
        neighbours = outline.children[outline.parents[self._at]][:_NEIGHBOURS_READ]
        lists = (Listing(self._figures, each) for each in neighbours)
        items = next((each.items for each in lists if each.is_itemised), [])
        return [item for item in items if item.what]

    def with_items(self, items: Iterable[Item], period: str | None = None) -> DecideQuestion:
        """Raises `InputError` unless they can be added up. A `period` is for the whole tree."""
        question = self._figures.question
        items = [without_a_minus(each) if self._is_new(each) else each for each in items]
        kept = (each for each in question.inputs if name_key(each.name) not in self.own)
        question = replace(question, inputs=tuple(kept))
        question = question if period is None else with_period(question, period)
        inputs = list(question.inputs)
        others_count = len(inputs)
        items = [replace(e, what=e.what or ("Other" * bool(e.per))) for e in items]
        names = self._names(items, [each.name for each in inputs])
        rows = [(item.what, name) for item, name in zip(items, names, strict=True) if item.what]
        formula = ""
        for item, name in zip(items, names, strict=True):
            others, amount = [row for row in rows if row[1] != name], item.amount
            if item.of:
                share = unused_name(f"{name} share", (*names, *(each.name for each in inputs)))
                inputs.append(with_own_range(Input(share, amount, item=item.what or "share")))
                amount = f"{share} * {_whole(item.of, others)}"
            elif item.per:
                rate = unused_name(f"{name} a {item.per}", (*names, *(e.name for e in inputs)))
                inputs.append(with_own_range(Input(rate, amount, item=item.what, per=item.per)))
                amount = must_count(period_of(question), inputs[-1])
            elif isinstance(amount, str) and not range_in(amount):
                amount = _in_full(amount, others)
            row = Input(name, amount, item=item.what, per=WHOLE_PERIOD * bool(item.per))
            inputs += [with_own_range(row)] if name else []
            term = name or typed_form(amount, NumberStyle()).removeprefix("=")
            term = term if re.fullmatch(f"{NUMBER}|{NAME}", term) else f"({term})"
            formula += f" {'+' if item.is_cost == (question.goal is Goal.COST) else '-'} {term}"
        payoff = re.sub("^- ", "-", formula.strip()).removeprefix("+ ") or None
        nodes = changed(question.nodes, self._at, payoff=payoff).nodes
        before, after = inputs[: self._place], inputs[self._place : others_count]
        made = replace(question, nodes=nodes, inputs=(*before, *inputs[others_count:], *after))
        self._check(made, zip(items, names, strict=True))
        return made

    @property
    def _place(self) -> int:
        """Among the inputs, so that an edit leaves them in their order."""
        inputs = self._figures.question.inputs
        return next(
            (at for at, e in enumerate(inputs) if name_key(e.name) in self.own), len(inputs)
        )

    def _amounts(self) -> list[float]:
        values = self._figures.values
        return [values.get(name_key(t), math.nan) if isinstance(t, str) else t for t in self._terms]

    def _is_new(self, item: Item) -> bool:
        """Whether its amount is, whatever its name."""
        return all(replace(each, what=item.what) != item for each in self.items)

    def _names(self, items: list[Item], taken: list[str]) -> list[str]:
        """Empty for an item that can stand in the sum as it is."""
        names: list[str] = []
        for item in items:
            wanted = as_name(f"{self._owner} {item.what or 'amount'}")
            is_a_term = isinstance(item.amount, float) or re.fullmatch(NAME, item.amount)
            is_as_it_was = items == self.items and not self._terms
            is_input = item.what or item.of or not (is_a_term or is_as_it_was)
            names.append(unused_name(wanted, (*taken, *names)) if is_input else "")
        return names

    def _check(self, made: DecideQuestion, named: Iterable[tuple[Item, str]]) -> None:
        after = Figures(made, self._figures.estimates, self._figures.style)
        for total, rate in totals_and_rates(made):
            if name_key(total.name) not in after.unused_inputs:
                must_count(period_of(made), rate)
        for item, name in named:
            row = quoted(item.what or item.typed(after.style))
            if fault := after.input_faults.get(name_key(name)):
                raise InputError(f"In {row}: {fault} {_HOW}", item.what)
            has_a_minus = item.is_cost and str(item.amount).lstrip("=( ").startswith("-")
            if has_a_minus and self._is_new(item) and after.values.get(name_key(name), 0) < 0:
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

        own = {
            key
            for key in keys
            if keys.count(key) == 1 and key in inputs and is_made_up(inputs[key])
        }
        shares = {key: share for key in own if (share := _share_in(inputs[key], inputs))}
        rates = (self._rates[key] for key in own & self._rates.keys())
        parts = [*shares.values(), *(key for key in rates if not suppliers(inputs[key].value))]
        own = {k for k in (*own, *parts) if _as_typed(inputs[k]) is not None}
        own = set(filter(is_only_here, own)) - {*suppliers(node.chance), *suppliers(node.second)}
        while used := own & {s for k in inputs.keys() - own for s in suppliers(inputs[k].value)}:
            own -= used
        # A total that is made again would lose its tie to a rate that is not.
        own -= {total for total, rate in self._rates.items() if rate not in own}
        return {key: inputs[key] for key in own}

    def _item(self, term: float | str, is_cost: bool) -> Item:
        each = self.own.get(name_key(term)) if isinstance(term, str) else None
        if each is None or (amount := _as_typed(each)) is None:
            return Item("", term, is_cost)
        what = each.item
        if share := self.own.get(_share_in(each, self._figures.inputs)):
            whole = str(amount).partition(" * ")[2]
            return Item(what, str(_as_typed(share)), is_cost, self._whats.get(whole, whole))
        if rate := self.own.get(self._rates.get(name_key(each.name), "")):
            return Item(what, _as_typed(rate) or 0.0, is_cost, per=rate.per)
        if isinstance(amount, str):
            short = {name_key(name): as_name(row) for name, row in self._whats.items()}
            amount = with_names_changed(amount, short)
        return Item(what, amount, is_cost)


def _whole(of: str, rows: list[tuple[str, str]]) -> str:
    """The name of what a share is of."""
    if not (re.fullmatch(NAME, of) or any(name_key(what) == name_key(of) for what, _ in rows)):
        raise InputError(
            f"No row is called {quoted(of)}. For a share of a sum, type 30% * (a - b)."
        )
    return _in_full(as_name(of), rows)


def _in_full(formula: str, rows: list[tuple[str, str]]) -> str:
    """With each row that it names called by its input's name."""
    names: dict[str, str] = {}
    for what, name in rows:
        key = name_key(as_name(what))
        if key in names and with_name_changed(formula, key, "") != formula:
            raise InputError(f"Two amounts are called {quoted(what)}. Give each its own name.")
        names[key] = name
    return with_names_changed(formula, names)


def _share_in(each: Input, inputs: dict[str, Input]) -> str:
    """The key of the percentage that was made for it, if it is a share of something."""
    parts = _KEPT_SHARE.fullmatch(each.value) if isinstance(each.value, str) else None
    share = inputs.get(name_key(parts[1])) if parts else None
    is_its_own = share and share.is_percentage and share.item == (each.item or "share")
    return name_key(share.name) if share and is_its_own else ""


def _as_typed(each: Input) -> float | str | None:
    """None unless typing it again would give the same input."""
    ends = (typed_form(end, NumberStyle(), each.is_percentage) for end in (each.low, each.high))
    amount = each.value if each.low is None else " to ".join(ends)
    is_whole = with_own_range(Input(each.name, amount, item=each.item, per=each.per)) == each
    return amount if is_whole and isinstance(amount, float | str) else None
