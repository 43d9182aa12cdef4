"""Attributes, each with its shares given the attributes that it varies by."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.answer.estimate import Floats, Source, generator_for
from core.bands import Banding
from core.names import name_key
from core.narrow.evidence import Evidence

_LEAST_CASES = 0.03
"""With fewer, a draw rounds to zero, and rules out a finding that is only rare."""


class Guess(NamedTuple):
    """A gap in a table that had to be filled."""

    words: str
    about: str
    given: tuple[str, ...] = ()
    groups: tuple[tuple[str, ...], ...] = ()
    """The groups that it was made for. With none, it was made for all."""


@dataclass(frozen=True, eq=False)
class Attribute:
    name: str
    values: tuple[str, ...]
    parents: tuple[str, ...]
    shares: Floats
    """An axis for each parent, then one for its own values."""
    sizes: Floats
    """Cases behind each group's shares. NaN where unknown."""
    sources: tuple[Source, ...] = ()
    guesses: tuple[Guess, ...] = ()
    """An answer that rests on them says so."""
    assumptions: tuple[str, ...] = ()
    unlisted: frozenset[str] = frozenset()
    """Values that some groups count only under "other"."""
    disagreements: tuple[str, ...] = ()
    is_scaled: bool = False
    """Its table's shares missed 100% by enough to notice."""
    is_derived: bool = False
    """Its groups or their sizes are not a table's own, and many have next to no cases."""
    unoffered: tuple[str, ...] = ()
    """Values that only the user's records could have shown."""
    own_cases: float = 0.0
    """The cases behind those values' shares."""

    @cached_property
    def has_range(self) -> bool:
        """Shares that are all or nothing by definition need no sample size."""
        return bool(np.all(np.isfinite(self.sizes) | (self.shares.max(axis=-1) == 1)))

    def draw(self, count: int) -> Floats:
        """Plausible versions of its shares, along a new first axis (Jeffreys prior)."""
        spelling = [name_key(name) for name in (self.name, *self.values)]
        generator = generator_for(spelling, self.shares.round(9).tobytes())
        # Half a case of every value would swamp such groups, and pull draws away from the answer.
        prior = self.shares * len(self.values) / 2 if self.is_derived else 0.5
        cases = self.shares * np.nan_to_num(self.sizes)[..., None] + prior
        drawn = generator.standard_gamma(cases.clip(min=_LEAST_CASES), (count, *cases.shape))
        drawn *= self.shares > 0
        drawn /= drawn.sum(axis=-1, keepdims=True)
        if self.unoffered and (part := self.own_cases / max(np.nansum(self.sizes), 1)) < 1:
            drawn = self._with_own_doubt(drawn, (cases - prior) * part, generator)
        return np.where(np.isfinite(self.sizes)[..., None], drawn, self.shares)

    def _with_own_doubt(
        self, drawn: Floats, own_cases: Floats, generator: np.random.Generator
    ) -> Floats:
        """Redraws the unoffered values' shares. The rest keep their proportions."""
        rest = ~np.isin(self.values, self.unoffered)
        prior = np.where(rest, 0.5 / rest.sum(), 0.5)
        own = generator.standard_gamma(own_cases + prior, drawn.shape) * (self.shares > 0)
        own /= own.sum(axis=-1, keepdims=True)
        now, wanted = (each[..., rest].sum(axis=-1, keepdims=True) for each in (drawn, own))
        return np.where(rest, drawn * wanted / now.clip(min=1e-300), own)


class Shown(NamedTuple):
    """A table gives one attribute's shares within the groups of some others."""

    table: str
    about: str
    given: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Network:
    attributes: Mapping[str, Attribute] = field(default_factory=dict)
    """Parents come before their children."""
    shown: tuple[Shown, ...] = ()
    counted: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """By table, the attributes that were counted from its records."""
    bands: Mapping[str, Banding] = field(default_factory=dict)
    """For attributes that are numbers."""
    has_overlaps: bool = False
    evidence: Evidence | None = None
    """For the columns that only the records speak of, where those hold what is asked about."""

    def with_ancestors(self, names: Iterable[str]) -> set[str]:
        found: set[str] = set()
        waiting = list(names)
        while waiting:
            if (name := waiting.pop()) not in found:
                found.add(name)
                waiting += self.attributes[name].parents
        return found

    def connected_to(self, name: str) -> set[str]:
        """The attributes that some chain of tables links to this one."""
        families = [(each.name, *each.parents) for each in self.attributes.values()]
        return {member for at in joined_to([name], families) for member in families[at]}


def joined_to(names: Iterable[str], sets: list[tuple[str, ...]]) -> list[int]:
    """Positions of the sets that reach any of the names, directly or through each other."""
    holding: dict[str, list[int]] = {}
    for at, members in enumerate(sets):
        for member in members:
            holding.setdefault(member, []).append(at)
    reached: set[int] = set()
    waiting = list(names)
    while waiting:
        for at in holding.pop(waiting.pop(), ()):
            if at not in reached:
                reached.add(at)
                waiting += sets[at]
    return sorted(reached)
