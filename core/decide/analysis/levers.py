"""The figures of a tree that could be otherwise: inputs, links, chances and payoffs."""

import statistics
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain

import numpy as np

from core.answer.estimate import RANGE_DRAWS, Floats, generator_for, range_of
from core.answer.tree_chart import Shape, Slot
from core.decide.figures import Figures
from core.decide.formula.suppliers import suppliers
from core.decide.naming import name_and_phrase
from core.decide.question import REST, Goal, Rule
from core.decide.rollback import Rollback
from core.decide.uncertainties import Uncertainty
from core.decide.variation import Spot, Target
from core.names import name_key, quoted
from core.numbers.style import POINTS, NumberStyle, Unit
from core.progress import Progress
from core.project.question import Link

_CHANCE_WORDS = {"chance", "probability"}
_OFF_PLAN = 0.3
"""How much less a figure is likely to matter for each choice that leads away from it."""


@dataclass(frozen=True)
class Lever:
    name: str
    phrase: str
    """Its name inside a sentence."""
    targets: tuple[Target, ...]
    """All the places that move together."""
    base: float
    unit: Unit
    size: float
    """What counts as a large change in it."""
    span: tuple[float, float] | None = None
    """Its own range, if it has one."""
    weight: float = np.inf
    """A rough guess at how much it matters, to choose by in a tree too large to try everything."""

    is_percentage: bool = False
    """It was typed as one, though it is no chance."""
    is_a_size: bool = False
    """Of a listed gain or cost, which cannot be less than nothing."""
    as_a_cost: str = ""
    """For a branch that takes money away, the phrase for the amount without its minus."""

    @property
    def cost(self) -> "Lever":
        """For words alone, where it has `as_a_cost`."""
        name = f"{self.name.removesuffix(': score').removesuffix('amount').rstrip(': ')}: cost"
        return replace(self, name=name, phrase=self.as_a_cost, base=-self.base)

    @property
    def is_mid_range(self) -> bool:
        is_typed = isinstance(self.targets[0], str)
        return bool(is_typed and self.span and np.isclose(abs(self.base), abs(sum(self.span)) / 2))

    @property
    def is_nothing(self) -> bool:
        """A branch that brings nothing usually does so by definition, so it is no likely change."""
        return self.unit is Unit.MONEY and not self.base and isinstance(self.targets[0], Spot)

    def show(self, value: float, style: NumberStyle) -> str:
        """With a digit more than usual, if it would look the same as the figure itself."""
        if self.unit is Unit.CHANCE:
            if value == self.base or style.fine_chance(value) != style.fine_chance(self.base):
                return style.fine_chance(value)
            return f"{style.fixed(100 * value, 1 if abs(value - self.base) > 0.001 else 2)}%"
        usual = style.show(value, self.unit)
        alike = value != self.base and usual == style.show(self.base, self.unit)
        if self.is_percentage:
            return f"{style.number(100 * value, 4 if alike else 3)}%"
        return style.number(value, 6) if alike else usual

    def moved_to(self, values: Floats) -> dict[Target, Floats]:
        return dict.fromkeys(self.targets, values)


def levers(rollback: Rollback, uncertainties: list[Uncertainty], progress: Progress) -> list[Lever]:
    """Those likely to matter most come first."""
    weights = _weights(rollback)
    weighed = uncertainties if rollback.rule is Rule.AVERAGE else []
    chances = (lever for each in weighed for lever in _chances(rollback, each, weights))
    found = []
    typical = statistics.median([abs(each) for each in rollback.figures.payoffs if each] or [1.0])
    named = _named(rollback.figures, typical)
    for lever in chain(named, _payoffs(rollback, weights, typical), chances):
        progress.report()
        found.append(lever)
    seen: Counter[str] = Counter()
    for at, lever in enumerate(found):
        seen[lever.name] += 1
        if seen[lever.name] > 1:
            found[at] = replace(lever, name=f"{lever.name} ({seen[lever.name]})")
    return sorted(found, key=lambda lever: -lever.weight)


def counted_chances(uncertainty: Uncertainty, chances: Floats, cases: float, count: int) -> Floats:
    """Plausible chances, where they were counted from so many cases (Jeffreys prior)."""
    generator = generator_for(uncertainty.name, chances.round(9).tobytes(), cases)
    return generator.dirichlet(chances * cases + 0.5, count)


def input_units(figures: Figures) -> dict[str, Unit]:
    """Going by where each input is used, or by its being called a chance."""
    nodes = figures.question.nodes
    chances = {node.chance for node in nodes if isinstance(node.chance, str)}
    in_chances = {key for formula in chances for key in suppliers(formula)}
    for key in reversed(figures.inputs):
        if key in in_chances:
            in_chances.update(suppliers(figures.inputs[key].value))
    in_chances.update(key for key in figures.inputs if _CHANCE_WORDS & set(key.split()))
    sums = {n.payoff for n in nodes if isinstance(n.payoff, str) and not {*n.payoff} & {*"*/^("}}
    payoffs = {key for formula in sums for key in suppliers(formula)}
    payoffs |= {key for key, each in figures.inputs.items() if each.per}
    units = {key: Unit.MONEY if key in payoffs else Unit.NUMBER for key in figures.inputs}
    return units | {
        key: Unit.CHANCE for key in units if key in in_chances and 0 <= figures.values[key] <= 1
    }


def _named(figures: Figures, typical: float) -> Iterator[Lever]:
    units, payoffs = input_units(figures), (node.payoff for node in figures.question.nodes)
    added = {name_key(each) for each in payoffs if isinstance(each, str)}
    for key, each in figures.inputs.items():
        if key in figures.input_faults or suppliers(each.value):
            continue
        value, unit = figures.values[key], units[key]
        is_chance = unit is Unit.CHANCE
        low, high = (value if end is None else end for end in (each.low, each.high))
        span = (low, high) if low < high else None
        percent = each.is_percentage and not is_chance
        is_cost = value < 0 and key in added and figures.question.goal is Goal.PROFIT
        name, phrase = name_and_phrase(figures, key)
        yield Lever(
            name,
            phrase,
            (key,),
            value,
            unit,
            _size(value, unit, typical if unit is Unit.MONEY else 1),
            span,
            is_percentage=percent,
            is_a_size=bool(each.item) and low >= 0,
            as_a_cost=f"the cost in {quoted(each.name)}" if is_cost else "",
        )
    shorts = Counter(each.short_label for each in figures.estimates.values())
    for link in sorted(figures.estimates, key=lambda link: (link.question, link.key)):
        linked = figures.estimates[link]
        span = None if linked.low is None or linked.high is None else (linked.low, linked.high)
        phrase = linked.phrase(in_full=shorts[linked.short_label] > 1)
        size = _size(linked.value, linked.unit, 1)
        yield Lever(linked.label, phrase, (link,), linked.value, linked.unit, size, span)


def _payoffs(rollback: Rollback, weights: list[float], typical: float) -> Iterator[Lever]:
    outline, payoffs = rollback.outline, rollback.figures.payoffs
    together: dict[object, list[int]] = {}
    marks: list[tuple[str, int] | None] = [None] * len(outline)
    for at, node in enumerate(outline.nodes):
        if at and (above := marks[outline.parents[at]]):
            marks[at] = above
        if (
            at
            and not isinstance(node.payoff, Link)
            and not suppliers(node.payoff)
            and (payoffs[at] or node.shape is Shape.END)
        ):
            mark = marks[at]
            together.setdefault((mark[0], at - mark[1]) if mark else at, []).append(at)
        if node.same_part:
            marks[at] = (node.same_part, at)
    short = [outline.trail(places[0], 2).removeprefix("… › ") for places in together.values()]
    uses = Counter(short)
    noun = "score" if rollback.figures.question.unit == POINTS else "amount"
    for places, trail in zip(together.values(), short, strict=True):
        at = places[0]
        size = _size(payoffs[at], Unit.MONEY, typical)
        if uses[trail] > 1:  # Such as the same outcome after each result of a survey.
            trail = outline.trail(at, 4).removeprefix("… › ")
        yield Lever(
            f"{trail}: {noun}",
            f"the {noun} for {quoted(trail)}",
            tuple(Spot(each, Slot.AMOUNT) for each in places),
            payoffs[at],
            Unit.MONEY,
            size,
            weight=size * sum(weights[each] for each in places),
            as_a_cost=f"the cost of {quoted(trail)}" if payoffs[at] < 0 < rollback.sign else "",
        )


def _chances(rollback: Rollback, uncertainty: Uncertainty, weights: list[float]) -> Iterator[Lever]:
    outline = rollback.outline
    alike: dict[bytes, tuple[Floats, list[list[int]]]] = {}
    for chances, branches in zip(uncertainty.chances, uncertainty.branches.values(), strict=True):
        alike.setdefault(chances.round(9).tobytes(), (chances, []))[1].append(branches)
    for chances, copies in alike.values():
        first = copies[0]
        amounts = [outline.nodes[at].chance for at in first]
        free = [at for at, amount in enumerate(amounts) if amount != REST] or list(
            range(len(first))
        )
        if len(first) <= 2:  # One moves the other.
            free = [] if len(first) < 2 or any(map(suppliers, amounts)) else free[:1]
        parent = outline.parents[first[0]]
        cases = outline.nodes[parent].cases
        ends = (
            range_of(counted_chances(uncertainty, chances, cases, RANGE_DRAWS)) if cases else None
        )
        worths = [rollback.worth[at] for at in first]
        weight = (max(worths) - min(worths)) * len(copies) * weights[parent] / 2
        for at in (each for each in free if not suppliers(amounts[each])):
            whole = len(copies) > 1 or not parent
            is_named_after_it = outline.label(first[at]) in uncertainty.name.split(" or ")
            trail = (
                f"{uncertainty.name} › {outline.label(first[at])}"
                if whole
                else outline.trail(first[at], 2)
            )
            trail = (
                outline.label(first[at])
                if whole and is_named_after_it
                else trail.removeprefix("… › ")
            )
            yield Lever(
                f"{trail}: chance",
                f"the chance of {quoted(trail)}",
                tuple(Spot(branches[at], Slot.CHANCE) for branches in copies),
                float(chances[at]),
                Unit.CHANCE,
                _size(float(chances[at]), Unit.CHANCE, 1),
                (float(ends[0][at]), float(ends[1][at])) if ends else None,
                weight=weight,
            )


def _size(base: float, unit: Unit, typical: float) -> float:
    return max(base, 0.1) if unit is Unit.CHANCE else abs(base) or typical


def _weights(rollback: Rollback) -> list[float]:
    weights = list(rollback.figures.chances)
    for at, parent in enumerate(rollback.outline.parents):
        if at:
            is_choice = rollback.outline.shapes[parent] is Shape.DECISION
            passed_over = is_choice and at not in rollback.picks[parent]
            weights[at] *= weights[parent] * (_OFF_PLAN if passed_over else 1)
    return weights
