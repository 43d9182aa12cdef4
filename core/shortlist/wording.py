"""Phrases that more than one of Shortlist's answers use."""

from core.bands import band_names, limits
from core.names import listed, quoted
from core.numbers.style import NumberStyle
from core.shortlist.lists import Trait


def out_of(count: int, cases: int, style: NumberStyle) -> str:
    return f"{style.fixed(count)} of {style.fixed(cases)}"


def band_limits(trait: Trait, style: NumberStyle) -> dict[str, str]:
    """What each named band holds. Empty where the names say so themselves."""
    bands = trait.bands
    if not (bands and trait.figures and (any(bands.names) or bands.blank)):
        return {}
    held: dict[str, list[str]] = {}
    for name, words in zip(
        band_names(bands, trait.figures, style), limits(bands, trait.figures, style), strict=True
    ):
        held.setdefault(name, []).append(words)
    if bands.blank:
        held.setdefault(bands.blank, []).append("any with no figure")
    return {name: listed(each, "or") for name, each in held.items() if each != [name]}


def bands_in_words(trait: Trait, style: NumberStyle) -> str:
    return listed(f"{quoted(name)} is {words}" for name, words in band_limits(trait, style).items())


def visitor_in_words(name: str) -> str:
    return name if name.casefold().startswith("visitor") else f"visitor {name}"
