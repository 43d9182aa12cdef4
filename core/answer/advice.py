"""What an answer says to do or to conclude, to tell whether newer data has changed that."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field

_SLIGHT = 0.01


@dataclass(frozen=True)
class Quoted:
    """A figure that a finding gives, with its likely range."""

    name: str
    value: float
    low: float | None
    high: float | None
    leads: bool = True
    """False for a runner-up, which is kept since the lead may pass to it."""

    def allows(self, value: float) -> bool:
        return self.low is not None and self.high is not None and self.low <= value <= self.high


@dataclass(frozen=True)
class Advice:
    what: str
    figure: float = 0.0
    """Such as a pace. A slight change in it is the same advice."""
    among: tuple[str, ...] = ()
    """A decision's options, in alphabetical order."""
    is_finding: bool = False
    """It says how things are, and not what to do."""
    quotes: tuple[Quoted, ...] = ()
    figure_in_words: str = ""
    is_close: bool = field(default=False, compare=False)
    level: tuple[str, ...] = ()
    """Two options that are so near that either will do."""

    def is_like(self, other: "Advice") -> bool:
        return self.what == other.what and math.isclose(self.figure, other.figure, rel_tol=_SLIGHT)


def finding(what: str, figures: Iterable[Quoted]) -> Advice:
    return Advice(what, is_finding=True, quotes=tuple(e for e in figures if e.low is not None))
