"""The text on a tree's nodes and branches."""

import math
from collections.abc import Callable
from heapq import nlargest

from core.answer.tree_chart import Caption, Shape, Slot, TreeChart
from core.decide.formula.entry import typed_form
from core.decide.formula.suppliers import suppliers
from core.decide.question import REST, Amount, Rule
from core.decide.rollback import Rollback
from core.names import listed, name_key
from core.numbers.style import POINTS
from core.project.question import Link

_TERMS_SHOWN = 8
_LONGEST_FAULTY_TEXT = 24


class Diagram:
    def __init__(
        self, rollback: Rollback, editing: bool = False, level: tuple[str, ...] = ()
    ) -> None:
        """For `editing`, what follows a folded node is left out, and blanks stay blank.

        Options that are `level` are marked alike, as those that tie are.
        """
        self._rollback = rollback
        self._figures = rollback.figures
        self._style = rollback.figures.style
        self._editing = editing
        outline = self._outline = rollback.outline
        nodes = outline.nodes
        also = (
            at for at in rollback.options if outline.label(at) in level and rollback.is_complete
        )
        two = nlargest(2, also, key=rollback.worth.__getitem__)  # A third may share a name.
        self._as_good = {each for at in two for each, _ in rollback.follow(at)}
        self.shown = list(range(len(nodes)))
        """The tree's position for each of the chart's."""
        parents, shapes = outline.parents, outline.shapes
        if editing and any(node.folded for node in nodes):
            self.shown, at = [], 0
            while at < len(nodes):
                self.shown.append(at)
                at = outline.ends[at] if nodes[at].folded else at + 1
            position = {node: at for at, node in enumerate(self.shown)}
            parents = [position.get(parents[node], -1) for node in self.shown]
            shapes = [shapes[node] for node in self.shown]
        lengths = [len(nodes[node].label) for node in self.shown]
        wordiest = lengths.index(max(lengths))
        self.chart = TreeChart("The decision tree", parents, shapes, self._caption, wordiest)

    def is_marked(self, at: int) -> bool:
        return self._rollback.on_best_plan[at] or at in self._as_good

    def _caption(self, position: int) -> Caption:
        at = self.shown[position]
        rollback, figures, nodes = self._rollback, self._figures, self._outline.nodes
        node = nodes[at]
        texts: dict[Slot, str] = {}
        amounts: dict[Slot, Amount] = {}
        if at:
            texts[Slot.LABEL] = node.label if self._editing else self._outline.label(at)
            if self._outline.is_outcome(at):
                amounts[Slot.CHANCE] = node.chance
                texts[Slot.CHANCE] = self._chance(at)
            amounts[Slot.AMOUNT] = node.payoff
            texts[Slot.AMOUNT] = self._payoff(at)
        if node.shape is not Shape.END:
            texts[Slot.NAME] = figures.name_of(at)
        is_blended = rollback.rate and not rollback.tolerance
        total = rollback.worth_to_you(at) if is_blended else rollback.total(at)
        texts[Slot.VALUE] = "" if math.isnan(total) else self._style.money(total)
        hidden = self._outline.ends[at] - at - 1 if node.folded and self._editing else 0
        chances = (nodes[each].chance for each in self._outline.children[at])
        is_linked = node.same_chances and any(isinstance(each, Link) for each in chances)
        marks = {
            f"{hidden} hidden": hidden,
            "has a copy": node.same_part,
            "same odds elsewhere": node.same_chances and not (node.same_part or is_linked),
            "has a note": at and node.note,  # The tree's own is given with its advice.
        }
        details = [mark for mark, applies in marks.items() if applies and self._editing]
        if rollback.tolerance and texts[Slot.VALUE]:
            worth = self._style.money(rollback.worth_to_you(at))
            felt = f"feels like {worth}"
            details = [felt] * (worth != texts[Slot.VALUE]) + details
        if details:
            texts[Slot.DETAIL] = ", ".join(details)
        fault = figures.faults.get(at)
        linked = {slot: link for slot, each in amounts.items() if (link := self._link_in(each))}
        return Caption(
            texts,
            strong=self.is_marked(at),
            linked=frozenset(linked),
            faulty=frozenset([fault.slot] if fault and fault.slot else []),
            problem=fault.message if fault else "",
            remark="\n".join(filter(None, [node.note, *map(self._about_link, linked.values())])),
            hidden=hidden,
        )

    def _link_in(self, amount: Amount) -> Link | None:
        """Its own, or that of an input in its formula."""
        inputs = self._figures.inputs
        values = (
            inputs[each].value if isinstance(each, str) and each in inputs else each
            for each in suppliers(amount)
        )
        return next((each for each in values if isinstance(each, Link)), None)

    def _chance(self, at: int) -> str:
        amount, chance = self._outline.nodes[at].chance, self._figures.chances[at]
        if math.isnan(chance):
            return self._as_typed(amount)
        chance = self._figures.chance_as_shown(at)
        is_an_input = isinstance(amount, str) and name_key(amount) in self._figures.inputs
        if is_an_input and (ends := self._unsure(amount, chance, self._style.fine_chance)):
            return ends
        text = self._figures.chance_in_words(at)
        return f"{text} (rest)" if amount == REST else text

    def _payoff(self, at: int) -> str:
        node, figures = self._outline.nodes[at], self._figures
        payoff, second = figures.payoffs[at], figures.seconds[at]
        if math.isnan(payoff):
            return self._as_typed(node.payoff)
        texts = [] if node.payoff is None else [self._style.money(payoff)]
        is_score = figures.question.unit == POINTS and any(
            each.is_private for each in figures.estimates.values()
        )  # The tool that drew it up gave it a range, which the user never typed.
        if not is_score and (ends := self._unsure(node.payoff, payoff, self._style.money)):
            texts = [ends]
        if second:
            number = (
                self._as_typed(node.second) if math.isnan(second) else self._style.number(second)
            )
            texts.append(f"{number} {figures.question.second_measure}")
        return ", ".join(texts)

    def _unsure(self, amount: Amount, value: float, show: Callable[[float], str]) -> str:
        """Where it rests on a range that was typed, so that it does not pass for a sure figure."""
        inputs = self._figures.inputs
        keys = list(suppliers(amount))
        for key in keys:  # Also those that a total is worked out from.
            keys += (
                [e for e in suppliers(inputs[key].value) if e not in keys] if key in inputs else []
            )
        used = (inputs[key] for key in keys if isinstance(key, str) and key in inputs)
        for each in used:
            if each.low is not None and each.high is not None and not suppliers(each.value):
                is_middle = math.isclose(value, (each.low + each.high) / 2)
                if is_middle and name_key(str(amount)) == name_key(each.name):
                    return f"{show(each.low)} to {show(each.high)}"
                return f"about {show(value)}"
        return ""

    def _as_typed(self, amount: Amount) -> str:
        return (
            "?"
            if isinstance(amount, Link)
            else typed_form(amount, self._style)[:_LONGEST_FAULTY_TEXT]
        )

    def _about_link(self, link: Link) -> str:
        if (estimate := self._figures.estimates.get(link)) is None:
            return ""
        return f"{'Last value of' if estimate.lost else 'Linked to'} {estimate.label}"


def arithmetic(rollback: Rollback, at: int) -> str:
    """How a node's value comes about, as a textbook would show it."""
    outline, style = rollback.outline, rollback.figures.style
    adjusted = bool(rollback.tolerance or rollback.rate)
    value = rollback.worth_to_you if adjusted else rollback.total
    children = outline.children[at]
    if math.isnan(value(at)):
        return ""

    def term(amount: float) -> str:
        return f"({style.money(amount)})" if amount < 0 else style.money(amount)

    def some(terms: list[str]) -> list[str]:
        return terms if len(terms) <= _TERMS_SHOWN else [*terms[: _TERMS_SHOWN - 1], "…"]

    result = style.money(value(at))
    if not children:
        path = list(outline.above(at))[::-1]
        steps = [rollback.sign * rollback.scores[each] for each in path if rollback.scores[each]]
        if at in rollback.charges:
            result = f"{style.money(math.fsum(steps))}. With its range, that feels like {result}"
        return (
            f"{' + '.join(some(list(map(term, steps))))} = {result}" if len(steps) > 1 else result
        )
    if outline.shapes[at] is Shape.DECISION or rollback.rule is not Rule.AVERAGE:
        worst = outline.shapes[at] is Shape.CHANCE and rollback.rule is Rule.WORST_CASE
        among = listed(some([style.money(value(child)) for child in children]))
        return f"The {'worst' if worst else 'best'} of {among} is {result}"
    chances = [style.number(rollback.figures.chances[child], 4) for child in children]
    pairs = list(zip(chances, (term(value(child)) for child in children), strict=True))
    if rollback.tolerance:
        sign = "−" if rollback.sign > 0 else ""
        terms = some([f"{chance} × exp({sign}{amount} ÷ R)" for chance, amount in pairs])
        tolerance = style.money(rollback.tolerance)
        return f"{sign}R × ln({' + '.join(terms)}) = {result}, where R is {tolerance}"
    return f"{' + '.join(some([f'{chance} × {amount}' for chance, amount in pairs]))} = {result}"
