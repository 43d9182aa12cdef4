"""A range typed where one figure goes, such as `45k to 55k`, becomes an input that has it."""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from core.decide.editing import changed
from core.decide.figures import Figures
from core.decide.formula.entry import as_name, leading_range, range_in, typed_form
from core.decide.outline import Outline
from core.decide.question import DecideQuestion, Input
from core.errors import InputError
from core.names import name_key, unused_name
from core.numbers.style import NumberStyle
from core.numbers.typed import read_number

_NAMES = {"chance": "{} chance", "payoff": "{} amount", "second": "{} figure"}


def with_own_range(each: Input) -> Input:
    """If its value is a range, the middle of that. A value outside its old range widens that."""
    ends = range_in(each.value)
    if ends:
        return replace(_ranged(each.name, ends, each.is_percentage), item=each.item, per=each.per)
    value = each.value
    with suppress(InputError):
        value = read_number(value, NumberStyle()) if isinstance(value, str) else value
    if not isinstance(value, float):
        return each
    low = each.low if each.low is None else min(each.low, value)
    return replace(each, low=low, high=each.high if each.high is None else max(each.high, value))


def with_ranges_named(
    question: DecideQuestion, places: Iterable[int], fields: Iterable[str] = tuple(_NAMES)
) -> DecideQuestion:
    """The same question if none of those fields holds a range."""
    for at in places:
        for field in fields:
            if found := leading_range(getattr(question.nodes[at], field)):
                ends, rest = found
                wanted = as_name(_NAMES[field].format(Outline(question.nodes).trail(at, 2)))
                name = unused_name(wanted, (each.name for each in question.inputs))
                question = replace(
                    question,
                    nodes=changed(question.nodes, at, **{field: name + rest}).nodes,
                    inputs=(*question.inputs, _ranged(name, ends, field == "chance")),
                )
    return question


def range_on(figures: Figures, at: int, field: str) -> str:
    """If that field holds an input of its own that is just a range, that range."""
    own = _own_input(figures, at, field)
    return _as_a_range(own, figures.style, field == "chance") if own else ""


def typed_range_on(figures: Figures, at: int, field: str) -> str:
    """The same, unless the user named that input."""
    own = _own_input(figures, at, field)
    return range_on(figures, at, field) if own and _has_a_made_up_name(own, field) else ""


def _own_input(figures: Figures, at: int, field: str) -> Input | None:
    value = getattr(figures.question.nodes[at], field)
    key = name_key(value) if field in _NAMES and isinstance(value, str) else ""
    return figures.inputs.get(key) if figures.users.get(key) == [at] else None


def is_made_up(each: Input) -> bool:
    """Whether it only holds what was typed on a branch, and so belongs to that branch."""
    return bool(each.item) or any(_has_a_made_up_name(each, field) for field in _NAMES)


def _has_a_made_up_name(each: Input, field: str) -> bool:
    """Whether its name is the kind that a typed range is given."""
    return bool(re.fullmatch(_NAMES[field].format(".+") + r"( \d+)?", each.name))


def _as_a_range(each: Input, style: NumberStyle, is_chance: bool) -> str:
    """As it was typed, if it was typed as a range."""
    if each.low is None or each.high is None:
        return ""
    ends = (typed_form(end, style, is_chance) for end in (each.low, each.high))
    return " to ".join(ends) * (
        replace(each, item="", per="") == _ranged(each.name, (each.low, each.high), is_chance)
    )


def _ranged(name: str, ends: tuple[float, float], is_percentage: bool) -> Input:
    middle = float(f"{sum(ends) / 2:.13g}")
    return Input(name, typed_form(middle, NumberStyle(), True) if is_percentage else middle, *ends)


def with_end(each: Input, field: str, end: float | None) -> Input:
    """A range that was typed on the tree keeps its value in the middle."""
    moved = replace(each, low=end) if field == "low" else replace(each, high=end)
    follows = is_made_up(each) and _as_a_range(each, NumberStyle(), each.is_percentage)
    if follows and moved.low is not None and moved.high is not None and moved.low <= moved.high:
        ranged = _ranged(each.name, (moved.low, moved.high), each.is_percentage)
        return replace(ranged, item=each.item, per=each.per)
    return moved
