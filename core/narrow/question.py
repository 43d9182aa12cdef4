"""What the user wants to know, and what they know so far."""

from dataclasses import dataclass

from core.bands import Bands
from core.errors import InputError
from core.names import listed, quoted
from core.numbers.style import NumberStyle
from core.numbers.typed import read_chance
from core.project.question import Question

EVERYTHING = "*"
"""In place of an attribute to ask about: all of them, in one picture."""
WHO = "Who are they?"


@dataclass(frozen=True)
class Finding:
    attribute: str
    values: tuple[str, ...]
    """It is one of these."""
    ruled_out: bool = False
    """It is none of them."""
    trust: float = 1.0
    """How often a report like this one is right."""
    figure: str = ""
    """Once a figure among `values` has been put in its band, the figure."""

    def in_words(self, style: NumberStyle) -> str:
        values = listed(map(quoted, self.values), "or")
        if self.figure and not self.ruled_out:
            values = f"{self.figure} ({self.values[0]})"
        verb = "is not" if self.ruled_out else "is"
        name = self.attribute
        if name.endswith("?"):
            name = f"the answer to {quoted(name)}"
        if self.trust < 1:
            return f"{name} probably {verb} {values} ({style.chance(self.trust)} sure)"
        return f"{name} {verb} {values}"


@dataclass(frozen=True, kw_only=True)
class NarrowQuestion(Question):
    tool = "narrow"
    view_field = "about"

    about: str = ""
    findings: tuple[Finding, ...] = ()
    threshold: float = 0.6
    left_out: tuple[str, ...] = ()
    """Ids of tables not to learn from. All others are used, including those loaded later."""
    trusted: str = ""
    """The id of the table to believe where tables disagree. With none they are pooled."""
    caps: tuple[tuple[str, float], ...] = ()
    """By table id, the most cases that it counts as."""
    bands: tuple[Bands, ...] = ()
    population: str = ""
    """Whom the question is about."""
    each: str = ""
    """The id of a table whose every row gets a verdict."""

    def uses(self, table_id: str) -> bool:
        return table_id == self.each or self.learns_from(table_id)

    def learns_from(self, table_id: str) -> bool:
        return table_id not in self.left_out


def read_finding(text: str, attributes: list[str]) -> Finding:
    """`A=v`, `A=v1|v2`, `A!=v` or `A=v@0.8`. Names may hold these signs too (`>=25`)."""
    splits = [at for at, character in enumerate(text) if character == "="]
    if not splits:
        raise InputError(f"The finding {quoted(text)} needs the form attribute=value.")
    known = {name.casefold() for name in attributes}
    at = next((at for at in splits if text[:at].rstrip("! ").casefold() in known), splits[0])
    attribute, values, trust = text[:at].strip(), text[at + 1 :], 1.0
    before, sign, after = values.rpartition("@")
    if sign and not any(character.isalpha() for character in after):
        values, trust = before, read_chance(after, NumberStyle())
    names = tuple(value.strip() for value in values.split("|"))
    return Finding(attribute.removesuffix("!").strip(), names, attribute.endswith("!"), trust)
