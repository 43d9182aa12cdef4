"""What a tree's advice rests on."""

import math
import re
from collections.abc import Collection, Iterator
from itertools import islice

from core.answer.model import AnswerTable, Basis, Heading
from core.answer.tree_chart import Shape
from core.decide.analysis.levers import input_units
from core.decide.diagram import arithmetic
from core.decide.figures import Figures
from core.decide.formula.entry import typed_form, with_name_changed
from core.decide.formula.suppliers import suppliers
from core.decide.naming import name_and_phrase
from core.decide.question import Rule
from core.decide.rollback import Rollback
from core.names import name_key, quoted
from core.numbers.style import Unit
from core.project.question import Link

_NODES_WORKED, _NOTES_GIVEN, _INPUTS_LISTED, _AMOUNTS_LISTED = 12, 40, 100, 8
_LONGEST_IN_A_CELL = 50
_TYPED, _ASSUMED = "taken as given", "see the assumptions"
_PERCENTAGE = re.compile(r"-?[\d.,]+%")


def basis(rollback: Rollback, listed: Collection[int]) -> Basis:
    """The amounts of the `listed` branches are added up in a table of their own."""
    figures = rollback.figures
    sums = _sums(figures, listed)
    sources = (source for estimate in figures.estimates.values() for source in estimate.sources)
    method = "Decision tree rollback by expected value"
    if rollback.rule is not Rule.AVERAGE:
        method = f"Decision tree rollback by the {rollback.rule}, whatever its chance"
    elif rollback.tolerance:
        method = "Decision tree rollback by certainty equivalent, with exponential utility"
    method += (
        ". Switch points move one figure at a time. In charts, a figure with no range moves a "
        "fifth either way, and a chance 10 points. Finding out is valued as perfect information. "
        "Trials draw a typed input from a triangular distribution between its low and high, "
        "counted chances with a Jeffreys prior, and a linked figure as its own question describes."
    )
    return Basis(
        tuple(sorted(set(sources), key=lambda each: each.table)),
        tuple(_assumptions(rollback, sums)),
        tuple(_working(rollback)),
        method,
        tuple(_named_figures(figures, sums)),
    )


def _assumptions(rollback: Rollback, sums: dict[int, str]) -> Iterator[str]:
    question, outline = rollback.figures.question, rollback.outline
    yield "Figures that were typed in, or come ready filled in, are taken on trust."
    nodes, shapes = outline.nodes, outline.shapes
    if any(isinstance(node.chance, Link) for node in nodes):
        yield "The tree shows linked chances rounded, and its sums use them in full."
    if any(node.payoff and outline.children[at] for at, node in enumerate(nodes)):
        yield "Each result is the sum of the amounts on the way to it."
    if any(shapes[at] is Shape.CHANCE and outline.is_outcome(at) for at in range(1, len(nodes))):
        yield "How one thing turns out does not sway another, unless the tree shows that it does."
    yield from sorted({e.assumption for e in rollback.figures.estimates.values() if e.assumption})
    for at, words in sums.items():
        if len(words) > _LONGEST_IN_A_CELL:
            yield f"The amount for {quoted(outline.trail(at, 2))} is {words}."
    if rollback.rate:
        rate = "a cost of " * (rollback.sign < 0) + rollback.figures.style.money(rollback.rate)
        yield f"Each one of {quoted(question.second_measure)} counts as {rate}."
    noted = [at for at, node in enumerate(outline.nodes) if node.note][:_NOTES_GIVEN]
    yield from (f"{f'{outline.trail(at)}: ' if at else ''}{outline.nodes[at].note}" for at in noted)


def _named_figures(figures: Figures, sums: dict[int, str]) -> list[AnswerTable]:
    style, units, rows = figures.style, input_units(figures), []

    def finely(value: float, unit: Unit) -> str:
        return style.fine_chance(value) if unit is Unit.CHANCE else style.show(value, unit)

    def span(low: float | None, high: float | None, unit: Unit) -> str:
        ends = ["…" if end is None else finely(end, unit) for end in (low, high)]
        return "" if low is None and high is None else " to ".join(ends)

    def exactly(value: float, unit: Unit) -> str:
        if unit is Unit.CHANCE:
            return f"{style.number(100 * value)}%"
        return style.money(value) if unit is Unit.MONEY else style.number(value, 4)

    for each in figures.question.inputs[:_INPUTS_LISTED]:
        key = name_key(each.name)
        parts = (figures.inputs.get(str(part)) for part in suppliers(each.value))
        # A row's total, from its own rate or share, is in the table of gains and costs.
        is_a_total = each.item and any(part and part.item == each.item for part in parts)
        if isinstance(each.value, Link) or key in figures.unused_inputs or is_a_total:
            continue
        typed = typed_form(each.value, style) if isinstance(each.value, str) else ""
        unit = Unit.CHANCE if _PERCENTAGE.fullmatch(typed) else units[key]
        value = "" if key in figures.input_faults else exactly(figures.values[key], unit)
        origin = _in_words(str(each.value), figures) if suppliers(each.value) else _TYPED
        if each.low is not None and each.high is not None and each.low < each.high:
            is_middle = math.isclose(figures.values.get(key, math.nan), (each.low + each.high) / 2)
            origin = "the middle of its range" if is_middle and origin == _TYPED else origin
        name, _ = name_and_phrase(figures, key)
        rows.append((name, value, span(each.low, each.high, unit), origin))
    if figures.inputs or figures.estimates:  # Otherwise the tree itself says it all.
        rows += islice(_on_branches(figures, sums), _INPUTS_LISTED)
    for estimate in sorted(figures.estimates.values(), key=lambda each: each.label):
        origin = (
            "last value"
            if estimate.lost
            else ", ".join(s.table for s in estimate.sources)
            or ("a guess" if estimate.is_a_guess else "")
            or (_ASSUMED if estimate.assumption else "your figures")
        )
        value = finely(estimate.value, estimate.unit)
        rows.append(
            (estimate.label, value, span(estimate.low, estimate.high, estimate.unit), origin)
        )
    headings = (
        Heading("figure", "Figure"),
        Heading("value", "Value"),
        Heading("range", "Could really be"),
        Heading("from", "From"),
    )
    return [AnswerTable("inputs", "The figures used", headings, rows)] if rows else []


def _in_words(formula: str, figures: Figures) -> str:
    """A reader knows a linked input by what it is linked to."""
    formula = typed_form(formula, figures.style)
    for each in figures.inputs.values():
        if isinstance(each.value, Link) and (estimate := figures.estimates.get(each.value)):
            formula = with_name_changed(formula, each.name, quoted(estimate.short_label))
    return re.sub(r" ?\* ?", " × ", formula.removeprefix("=")).replace(" - ", " − ")


def _sums(figures: Figures, listed: Collection[int]) -> dict[int, str]:
    """Each formula on a branch, once."""
    places = {
        node.payoff: at for at, node in enumerate(figures.outline.nodes) if at and at not in listed
    }
    sums = (
        (at, _in_words(formula, figures))
        for formula, at in places.items()
        if isinstance(formula, str) and name_key(formula.lstrip("-")) not in figures.inputs
    )
    return dict(islice(sums, _INPUTS_LISTED))


def _on_branches(figures: Figures, sums: dict[int, str]) -> Iterator[tuple[str, str, str, str]]:
    """Typed figures if they are few, and formulas, of which the tree shows only the result."""
    nodes = figures.outline.nodes
    typed = [at for at, n in enumerate(nodes) if at and isinstance(n.payoff, float) and n.payoff]
    origins = dict.fromkeys(typed if len(typed) <= _AMOUNTS_LISTED else (), _TYPED)
    for at, words in sums.items():
        origins[at] = words if len(words) <= _LONGEST_IN_A_CELL else _ASSUMED
    for at, origin in sorted(origins.items()):
        yield figures.outline.trail(at, 2), figures.style.money(figures.payoffs[at]), "", origin
    guessed = [at for at, node in enumerate(nodes) if isinstance(node.chance, float)]
    for at in guessed if len(guessed) <= _AMOUNTS_LISTED else ():
        chance = figures.style.fine_chance(figures.chances[at])
        yield f"{figures.outline.trail(at, 2)}: chance", chance, "", _TYPED


def _working(rollback: Rollback) -> Iterator[str]:
    """The nodes nearest the root, from the ends back."""
    outline = rollback.outline
    inner = [at for at, children in enumerate(outline.children) if children]
    nearest = sorted(inner, key=lambda at: outline.nodes[at].depth)[:_NODES_WORKED]
    for at in sorted(nearest, key=lambda at: -outline.nodes[at].depth):
        if worked := arithmetic(rollback, at):
            yield f"{outline.trail(at)}: {worked}."
