"""One thing that a table says: the shares of an attribute's values, within groups or overall."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

from core.answer.estimate import Source
from core.names import listed, name_key, quoted

OTHER, YES, NO = "other", "yes", "no"

ROUNDING = 0.05 + 1e-9
"""Shares that add up to within this of 1 are taken to be complete, and rounded."""

Labels = tuple[str, ...]


def is_total(label: str) -> bool:
    return name_key(label) in {"all", "total", "totals", "overall", "grand total", "subtotal"}


@dataclass(frozen=True)
class Group:
    shares: Mapping[Labels, float]
    """As the table gives them, so they may add up to less than 1. NaN is a blank."""
    size: float | None = None
    """The number of cases behind them. One that was worked out from a blank is unknown."""

    def __post_init__(self) -> None:
        if self.size is not None and math.isnan(self.size):
            object.__setattr__(self, "size", None)


@dataclass(frozen=True)
class Statement:
    source: Source
    about: Labels
    """One attribute, or several for a breakdown's shares of their combinations."""
    given: Labels
    groups: Mapping[Labels, Group]
    partial: bool = False
    """It may list only its commonest rows, so what it leaves out is not zero."""
    implied: bool = False
    """Worked out from the table's totals, for use only where nothing states it."""
    is_counted: bool = False
    """From records, with its small groups smoothed."""
    cap: float | None = None
    """The cases that the whole table counts as, where that is not its sample size."""
    stated: Mapping[Labels, Mapping[str, float]] = field(default_factory=dict)
    """The table's own figures by `name_key`, where `groups` holds adjusted ones. () is overall."""

    @property
    def cases(self) -> float | None:
        return self.cap or self.source.sample_size

    def figures(self, group: Labels) -> Mapping[str, float]:
        """What a reader would find in the table for a group, by each value's `name_key`."""
        if self.stated:
            return self.stated.get(tuple(map(name_key, group)), {})
        shares = self.groups[group].shares if group in self.groups else {}
        return {name_key(names[-1]): share for names, share in shares.items() if share == share}

    def values(self, attribute: str) -> list[str]:
        """The values that it mentions, in the table's order."""
        if attribute in self.given:
            at = self.given.index(attribute)
            return list(dict.fromkeys(labels[at] for labels in self.groups))
        at = self.about.index(attribute)
        return list(dict.fromkeys(key[at] for each in self.groups.values() for key in each.shares))

    def in_words(self) -> str:
        about, given = listed(map(quoted, self.about)), listed(map(quoted, self.given))
        if self.implied:
            return f"The shares of {about}, worked out from the totals"
        if given:
            return f"How {about} {'vary' if len(self.about) > 1 else 'varies'} by {given}"
        return f"The overall shares of {about}"


def yes_or_no(share: float, size: float | None) -> Group:
    return Group({(YES,): share, (NO,): 1 - share}, size)
