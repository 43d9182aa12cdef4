"""What an answer says to do or to conclude, to tell whether newer data has changed that."""

import math
from dataclasses import dataclass

_SLIGHT = 0.01


@dataclass(frozen=True)
class Advice:
    what: str
    figure: float = 0.0
    """Such as a pace. A slight change in it is the same advice."""
    among: tuple[str, ...] = ()
    """A decision's options, in alphabetical order."""
    is_finding: bool = False
    """It says how things are, and not what to do."""

    def is_like(self, other: "Advice") -> bool:
        return self.what == other.what and math.isclose(self.figure, other.figure, rel_tol=_SLIGHT)
