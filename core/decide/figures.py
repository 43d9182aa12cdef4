"""Every input, chance and payoff of a tree as a number, with whatever is wrong and where."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from core.answer.estimate import Estimate
from core.answer.tree_chart import Shape, Slot
from core.decide.formula.entry import range_in
from core.decide.formula.evaluation import evaluate, inputs_in
from core.decide.formula.rates import and_how_often
from core.decide.formula.suppliers import Supplier, suppliers
from core.decide.live_words import worded
from core.decide.outline import Outline
from core.decide.question import REST, Amount, DecideQuestion, Input
from core.errors import InputError
from core.names import name_key, quoted
from core.numbers.style import NumberStyle
from core.numbers.typed import LARGEST
from core.project.question import Link

SLACK = 1e-9
_CENTS_AMONG_THOUSANDS = 100
"""Beside amounts that show no cents, only those under this keep theirs."""
_FEW_BRANCHES, _SMALL_CHANCE = 4, 0.03


@dataclass(frozen=True)
class Fault:
    slot: Slot | None
    message: str
    is_gap: bool = False
    """Something is merely not filled in yet."""


A_RATE = Fault(
    Slot.AMOUNT, "A rate like this is counted in the branch’s list of gains and costs.", is_gap=True
)


class Figures:
    """NaN stands for whatever cannot be worked out."""

    def __init__(
        self, question: DecideQuestion, estimates: Mapping[Link, Estimate], style: NumberStyle
    ) -> None:
        self.question = question
        self.estimates = estimates
        self.style = question.style(style)
        self.outline = Outline(worded(question.nodes, estimates))
        self.faults: dict[int, Fault] = {}
        self.input_faults: dict[str, str] = {}
        self.inputs: dict[str, Input] = {}
        """By key, each after those that it is worked out from."""
        self.values: dict[str, float] = {}
        self.users: dict[Supplier, list[int]] = defaultdict(list)
        self._formulas: dict[str, float] = {}
        self._work_out_inputs()
        nodes = question.nodes
        self.payoffs = self._amounts([node.payoff for node in nodes])
        if any(abs(each) >= self.style.cents_under for each in self.payoffs):
            self.style = replace(self.style, cents_under=_CENTS_AMONG_THOUSANDS)
        second = bool(question.second_measure)
        self.seconds = self._amounts([n.second for n in nodes]) if second else [0.0] * len(nodes)
        self.chances = [1.0] * len(nodes)
        for at, shape in enumerate(self.outline.shapes):
            if shape is not Shape.END and not self.outline.children[at]:
                what = "options" if shape is Shape.DECISION else "ways that it could turn out"
                self.faults[at] = Fault(None, f"Add the {what}, or make this an end.", is_gap=True)
            elif shape is Shape.CHANCE:
                self._work_out_chances(at)
                if not 0 <= (nodes[at].cases or 0) <= LARGEST:
                    self.faults.setdefault(
                        at, Fault(None, "Type how many past cases were counted, such as 400.")
                    )

    def name_of(self, at: int) -> str:
        """Its own title or, for whether a linked event happens, what that link is called now."""
        nodes, children = self.outline.nodes, self.outline.children[at]
        if nodes[at].name or nodes[at].shape is not Shape.CHANCE or len(children) != 2:
            return nodes[at].name
        first, second = (nodes[child].chance for child in children)
        is_event = isinstance(first, Link) and first in self.estimates and second == REST
        return self.estimates[first].short_label if is_event and isinstance(first, Link) else ""

    def chance_in_words(self, at: int) -> str:
        """A typed 12.5% must not seem to have become 13%."""
        chance = self.chance_as_shown(at)
        is_exact = round(100 * chance, 9) == round(100 * chance, 2)
        return f"{self.style.number(100 * chance, 5)}%" if is_exact else self.style.chance(chance)

    def chance_as_shown(self, at: int) -> float:
        """A lone rest takes up what rounding the others leaves, so that they add up to 100%."""
        branches = self.outline.children[self.outline.parents[at]]
        if len(branches) > _FEW_BRANCHES:
            return self.chances[at]
        if [each for each in branches if self.question.nodes[each].chance == REST] != [at]:
            return self.chances[at]
        others = [self.chances[each] for each in branches if each != at]
        is_exact = round(100 * self.chances[at], 9) == round(100 * self.chances[at], 2)
        if is_exact or not min(self.chances[each] for each in branches) > _SMALL_CHANCE:
            return self.chances[at]
        return round(1 - sum(round(each, 2) for each in others), 2)

    @cached_property
    def unused_inputs(self) -> list[str]:
        """Keys of those that no branch draws on, as when a figure was typed over one."""
        used = set(self.users)
        for key in reversed(self.inputs):
            if key in used:
                used.update(suppliers(self.inputs[key].value))
        return [key for key in self.inputs if key not in used]

    def _work_out_inputs(self) -> None:
        inputs = {name_key(each.name): each for each in self.question.inputs}
        names = Counter(name_key(each.name) for each in self.question.inputs)
        for key in (key for key, count in names.items() if count > 1):
            self.input_faults[key] = "Two inputs have this name. Delete one."
        needs = {
            key: [
                need for need in suppliers(each.value) if isinstance(need, str) and need in inputs
            ]
            for key, each in inputs.items()
        }
        self.values = dict.fromkeys(inputs, math.nan)
        while True:
            try:
                order = list(TopologicalSorter(needs).static_order())
                break
            except CycleError as error:
                for key in error.args[1]:
                    self.input_faults[key] = "This is worked out from itself."
                    needs[key] = []
        for key in order:
            each = self.inputs[key] = inputs[key]
            if key in self.input_faults:
                continue
            try:
                if each.value is not None:
                    value = self._value(each.value)
                elif each.low is not None and each.high is not None:
                    value = (each.low + each.high) / 2
                else:
                    raise InputError("Type its value, or its low and its high.")
                low, high = (value if end is None else end for end in (each.low, each.high))
                if not low <= value <= high and not isinstance(each.value, Link):
                    raise InputError("Its value must lie between its low and its high.")
                if not abs(high - low) <= 2 * LARGEST:
                    raise InputError("Type its low and its high again.")
                self.values[key] = value
            except InputError as error:
                self.input_faults[key] = str(error)

    def _amounts(self, amounts: list[Amount]) -> list[float]:
        amounts[0] = None
        return [
            amount
            if type(amount) is float and -LARGEST <= amount <= LARGEST
            else 0.0
            if amount is None
            else self._at(at, Slot.AMOUNT, amount)
            for at, amount in enumerate(amounts)
        ]

    def _at(self, at: int, slot: Slot, amount: float | str | Link) -> float:
        try:
            value = self._value(amount)
        except InputError as error:
            is_a_rate = slot is Slot.AMOUNT and and_how_often(str(amount), NumberStyle())[1]
            self.faults.setdefault(at, A_RATE if is_a_rate else Fault(slot, str(error)))
            return math.nan
        for supplier in suppliers(amount):
            self.users[supplier].append(at)
        return value

    def _value(self, amount: float | str | Link) -> float:
        if isinstance(amount, Link):
            if amount not in self.estimates:
                raise InputError("What this was linked to is gone. Type a number instead.")
            value = self.estimates[amount].value
        elif isinstance(amount, str):
            if amount not in self._formulas:
                if range_in(amount):
                    raise InputError("Press Enter in its box to take this as a range.")
                for key, name in inputs_in(amount).items():
                    if key not in self.values:
                        hint = " To multiply, type *." if "x" in key.split()[1:] else ""
                        raise InputError(
                            f"{quoted(name)} is not a number, nor one of your inputs.{hint}"
                        )
                    if math.isnan(self.values[key]):
                        why = self.input_faults.get(key, "")
                        raise InputError(f"The input {quoted(name)} needs mending. {why[-160:]}")
                self._formulas[amount] = float(evaluate(amount, self.values))
            value = self._formulas[amount]
        else:
            value = float(amount)
        if not abs(value) <= LARGEST:
            raise InputError(
                "This cannot be worked out: it divides by zero, has no answer, or is far too large."
            )
        return value

    def _work_out_chances(self, parent: int) -> None:
        nodes, chances = self.question.nodes, self.chances
        total, resting = 0.0, []
        for at in self.outline.children[parent]:
            chance = nodes[at].chance
            if chance == REST:
                resting.append(at)
            else:
                chances[at] = (
                    chance if type(chance) is float and 0 <= chance <= 1 else self._chance(at)
                )
                total += chances[at]
        if total > 1 + SLACK or (not resting and total < 1 - SLACK):
            mend = "Lower one." if resting else "Change one, or type “rest” in one."
            percent = self.style.number(100 * total, 4 if abs(total - 1) > 1e-3 else 10)
            message = f"The chances add up to {percent}%, not 100%. {mend}"
            self.faults.setdefault(parent, Fault(None, message))
            total = math.nan
        for at in resting:
            chances[at] = 0.0 if 1 - total < 1e-15 else (1 - total) / len(resting)

    def _chance(self, at: int) -> float:
        amount = self.question.nodes[at].chance
        if amount is None:
            self.faults.setdefault(at, Fault(Slot.CHANCE, "Type its chance.", is_gap=True))
            return math.nan
        chance = self._at(at, Slot.CHANCE, amount)
        if chance < -SLACK or chance > 1 + SLACK:
            typed = self.style.number(chance, 6)
            message = f"A chance lies between 0 and 1 (100%), and {typed} does not."
            self.faults.setdefault(at, Fault(Slot.CHANCE, message))
            return math.nan
        return min(max(chance, 0.0), 1.0)
