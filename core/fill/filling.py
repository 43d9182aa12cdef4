"""One column filled in: each blank's chances, and the totals that they come to."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from core.answer.estimate import RANGE_DRAWS, Floats, generator_for, range_of
from core.fill.chances import Chances, Group, chances_of
from core.fill.check import Check, check
from core.fill.overlap import Overlap
from core.fill.people import Asked, Clues
from core.progress import Progress
from core.tables.grid import Positions

_NEARLY = 1e-6


@dataclass(frozen=True, eq=False)
class Totals:
    about: Asked
    expected: Floats
    groups: list[Group]

    def draws(self, count: int) -> Floats:
        """Plausible totals, which allow both for the few known answers and for plain luck."""
        return _draws(self, count)

    @cached_property
    def range(self) -> tuple[Floats, Floats]:
        low, high = range_of(self.draws(RANGE_DRAWS))
        return np.minimum(low, self.expected), np.maximum(high, self.expected)


@dataclass(frozen=True, eq=False)
class Filling:
    about: Asked
    used: list[Asked]
    overlap: Overlap
    blanks: Positions
    chances: Chances
    check: Check | None

    @cached_property
    def totals(self) -> Totals:
        expected = self.about.counts + self.chances.each.sum(axis=0).round(9)
        return Totals(self.about, expected, self.chances.groups)

    @cached_property
    def in_both(self) -> int:
        """How many gave the answer and at least one of the clues."""
        any_clue = np.any([clue.codes >= 0 for clue in self.used], axis=0)
        return int((any_clue & (self.about.codes >= 0)).sum())


def fill(about: Asked, clues: Clues, keep_all: bool, progress: Progress) -> Filling | None:
    """None where nothing can be inferred: no one with a blank is like anyone who answered."""
    known, blanks = np.flatnonzero(about.codes >= 0), np.flatnonzero(about.codes < 0)
    if not len(known) or not clues.columns:
        return None
    overlap = Overlap(about, clues, known)
    if not (used := overlap.best_clues(keep_all)):
        return None
    chances = chances_of(about, used, known, blanks, progress)
    if not chances.has_clue.any():
        return None
    return Filling(about, used, overlap, blanks, chances, check(about, clues, keep_all, progress))


def unsure(chances: Floats) -> Floats:
    """An estimate is never certain, even where everyone like this person answered alike."""
    return np.clip(chances, _NEARLY, 1 - _NEARLY)


@lru_cache(maxsize=4)
def _draws(totals: Totals, count: int) -> Floats:
    about = totals.about
    generator = generator_for(about.name, about.counts.tolist())
    drawn = np.tile(about.counts.astype(float), (count, 1))
    for group in totals.groups:
        # One more case, shared among the answers, keeps the unseen possible.
        shares = generator.dirichlet(group.cases + 1 / len(group.cases), count)
        drawn += generator.multinomial(group.people, shares)
    return drawn
