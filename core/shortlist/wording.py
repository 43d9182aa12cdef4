"""Phrases that more than one of Shortlist's answers use."""

from core.bands import band_names, limits
from core.names import listed, quoted
from core.numbers.style import NumberStyle
from core.shortlist.lists import Trait


def out_of(count: int, cases: int, style: NumberStyle) -> str:
    return f"{style.fixed(count)} of {style.fixed(cases)}"


def bands_in_words(trait: Trait, style: NumberStyle) -> str:
    """What each named band holds. Empty where the names say so themselves."""
    bands = trait.bands
    if not (bands and trait.figures and (any(bands.names) or bands.blank)):
        return ""
    ways = band_names(bands, trait.figures, style), limits(bands, trait.figures, style)
    parts = [f"{quoted(name)} is {words}" for name, words in zip(*ways, strict=True)]
    return listed([*parts, *[f"a blank is {quoted(bands.blank)}"] * bool(bands.blank)])


def visitor_in_words(name: str) -> str:
    return name if name.casefold().startswith("visitor") else f"visitor {name}"
