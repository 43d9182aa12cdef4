"""An input as a reader knows it. One that was typed on a branch is named after that branch."""

import re

from core.decide.figures import Figures
from core.decide.formula.entry import as_name
from core.decide.formula.suppliers import suppliers
from core.decide.ranges import typed_range_on
from core.names import quoted


def name_and_phrase(figures: Figures, key: str) -> tuple[str, str]:
    """For a table, and for the inside of a sentence."""
    name = figures.inputs[key].name
    return _as_a_range(figures, key) or _as_a_row(figures, key) or (name, quoted(name))


def _as_a_range(figures: Figures, key: str) -> tuple[str, str] | None:
    for at in figures.users.get(key, ())[:1]:
        trail = _trail(figures, at)
        for field, noun, of in (("payoff", "amount", "for"), ("chance", "chance", "of")):
            is_here = key in suppliers(getattr(figures.question.nodes[at], field))
            if is_here and typed_range_on(figures, at, field):
                return f"{trail}: {noun}", f"the {noun} {of} {quoted(trail)}"
    return None


def _as_a_row(figures: Figures, key: str) -> tuple[str, str] | None:
    """Of a list of gains and costs, unless the user has given its input a name of their own."""
    each = figures.inputs[key]
    words = re.escape(as_name(f"x {each.item}")[1:])
    found = each.item and re.fullmatch(rf".+{words}( \d+)?( share| a {each.per})?", each.name)
    if not found:
        return None
    totals = (k for k, e in figures.inputs.items() if found[2] and key in suppliers(e.value))
    users = figures.users.get(next(totals, key), [])
    if len(users) > 1:  # Another branch draws on it too.
        named = {at: as_name(figures.outline.trail(at, 2)) for at in users}
        users = [at for at in users if each.name.startswith(f"{named[at]} ")]
    for at in users[:1]:
        trail, row = _trail(figures, at, 3), each.item + "".join(found.groups(""))
        return f"{trail}: {row}", f"{quoted(row)} for {quoted(trail)}"
    return None


def _trail(figures: Figures, at: int, steps: int = 2) -> str:
    return figures.outline.trail(at, steps).removeprefix("… › ")
