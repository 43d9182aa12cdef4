"""Telling when two tables say the same thing in different words."""

import math
import re
from collections.abc import Mapping, Sequence

from core.names import name_key

_SAME_AS = {
    **dict.fromkeys(("women", "woman", "girl", "ladie", "f", "w"), "female"),
    **dict.fromkeys(("men", "man", "boy", "m"), "male"),
    "ran": "run",
    "sex": "gender",
    "colour": "color",
    "km": "k",
}
_ABOVE = r">|≥|at least|\+|over|more|older|above"
_BELOW = r"<|≤|under|less|younger|below|up to"


def closest(
    attribute: str, value: str, offered: Mapping[str, Sequence[str]]
) -> tuple[str, str] | None:
    """The attribute and value that mean the same, if one clearly does."""
    heading, words = words_of(attribute), words_of(value)
    # One band, unlike a whole set of them, could be of anything.
    needs_heading = is_bare(value) or all(map(str.isdigit, words))
    found: dict[tuple[str, str], tuple[bool, bool, bool]] = {}
    for name, values in offered.items():
        related = bool(heading & words_of(name))
        for other in values:
            is_same = words == words_of(other)
            is_part = related and words < words_of(other)
            if heading == words_of(name) if needs_heading and is_same else is_same or is_part:
                found[name, other] = is_same, heading == words_of(name), related
    best = [pair for pair, fit in found.items() if fit == max(found.values())]
    return best[0] if len(best) == 1 else None


def is_bare(value: str) -> bool:
    """A yes, a no or a lone figure could answer any question."""
    return name_key(value) in ("yes", "no", "other") or value.isdigit()


def is_vague(value: str) -> bool:
    """In a sentence, it needs its question beside it."""
    return is_bare(value) or any(map(str.isdigit, value))


def words_of(name: str) -> frozenset[str]:
    plain = re.sub(r"'s\b", "", name_key(name))
    words = re.findall(r"\d+|[^\W\d_]+", plain)
    single = (word.removesuffix("s") if len(word) > 3 else word for word in words)
    # After a number, "m" is metres.
    return frozenset(
        word if word == "m" and len(words) > 1 else _SAME_AS.get(word, word) for word in single
    )


def span_of(value: str) -> tuple[float, float] | None:
    """The ends of a band such as `18-24` or `55+`."""
    figures = [float(each.replace(",", "")) for each in re.findall(r"\d[\d,]*(?:\.\d+)?", value)]
    if len(figures) == 2:
        return figures[0], figures[1]
    if len(figures) == 1 and re.search(_ABOVE, name_key(value)):
        return figures[0], math.inf
    if len(figures) == 1 and re.search(_BELOW, name_key(value)):
        return -math.inf, figures[0]
    return None


def place_on_a_scale(value: str) -> float | None:
    """Of a figure or a band of them, to put such answers in their own order."""
    if span := span_of(value):
        return span[0]
    return float(value) if value.isdecimal() else None
