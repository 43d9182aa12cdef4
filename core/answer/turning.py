"""Where a linked rate turns a decision, which settles the choice for other groups too."""

from dataclasses import dataclass

from core.answer.estimate import Estimate, Group
from core.names import quoted, without_a_long_aside
from core.numbers.style import NumberStyle

_CLOSE = 0.1
"""Of the way to the nearer of 0% and 100%. A small slip in any other figure would cover that."""


@dataclass(frozen=True)
class TurningPoint:
    rate: Estimate
    at: float
    below: str
    above: str
    """The options that are best on either side of it."""
    is_level: bool
    """The rate is so near that either will do."""

    @property
    def groups_above(self) -> list[Group]:
        return [each for each in self.rate.groups if each.rate > self.at]

    @property
    def whom(self) -> str:
        return without_a_long_aside(self.rate.whom)

    def best_for(self, group: Group) -> str:
        return self.above if group.rate > self.at else self.below

    def is_close_for(self, group: Group) -> bool:
        is_near = abs(group.rate - self.at) < _CLOSE * min(self.at, 1 - self.at)
        return is_near or group.low < self.at < group.high

    def rule(self, style: NumberStyle) -> str:
        return (
            f"{quoted(self.above)} is best where the rate of {quoted(self.rate.event)} is above "
            f"{style.fine_chance(self.at)}, and {quoted(self.below)} elsewhere."
        )

    def unlike_the_groups(self, style: NumberStyle) -> str:
        """Why the decision, which is for its own rate, need not go with them."""
        said = f"The rate {self.whom} is {style.fine_chance(self.rate.value)}"
        if self.is_level:
            return f"{said}, so near that line that it is a toss-up."
        is_against = bool(self.groups_above) and self.rate.value < self.at
        return f"{said}, so there the advice is {quoted(self.below)}." * is_against
