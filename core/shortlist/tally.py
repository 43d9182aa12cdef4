"""What each visitor's pages hold most, and which other pages would suit them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array
from scipy.stats import hypergeom

from core.answer.estimate import Floats
from core.progress import Progress
from core.shortlist.lists import Trait
from core.tables.grid import Flags, Positions

_LEADERS = 5
_CELLS_AT_ONCE = 1_000_000
_MOST_TRUST = 0.95
_SLACK, _AS_SHOWN = 1e-9, 0.005


@dataclass(frozen=True, eq=False)
class Tally:
    """One trait's leading values, with a row for each visitor, the commonest first."""

    trait: Trait
    values: Positions
    counts: Positions
    """Of the visitor's pages that hold the value. 0 pads a row."""
    pages: Positions

    @cached_property
    def shares(self) -> Floats:
        return self.counts / np.maximum(self.pages, 1)[:, None]

    @cached_property
    def is_everywhere(self) -> Flags:
        return self.trait.is_everywhere(self.values, self.counts, self.pages[:, None])

    @cached_property
    def pull(self) -> Floats:
        """How much each value says of the visitor. One that every page holds says nothing.

        The share is squared so that a habit outweighs several things seen once.
        """
        return self.shares**2 * (1 - self.trait.usual[self.values])

    def pull_towards(self, pages: Positions) -> Floats:
        """Given a page for each visitor, the pull of those of their values that it holds."""
        held = self.trait.holds[pages.repeat(self.values.shape[1]), self.values.ravel()]
        return np.where(held.reshape(self.values.shape) > 0, self.pull, 0)

    def mostly(self, threshold: float | None) -> Flags:
        """Whose first value is on enough of their pages, with no other level with it."""
        share = self.shares[:, 0]
        enough = share > 0.5 if threshold is None else reaches(share, threshold)
        return np.asarray(enough & (self.counts[:, 0] > self.counts[:, 1]))

    def mostly_by_chance(self, value: int, threshold: float | None) -> float:
        """The share of visitors who would have enough of it, had each opened pages at random."""
        opened, visitors = np.unique(self.pages[self.pages > 0], return_counts=True)
        too_few = (
            opened // 2 if threshold is None else np.ceil((threshold - _AS_SHOWN) * opened) - 1
        )
        pages, holding = self.trait.holds.shape[0], int(self.trait.totals[value])
        return float(np.average(hypergeom.sf(too_few, pages, holding, opened), weights=visitors))

    def leans(self, threshold: float | None) -> Flags:
        """Whose first value is also commoner on their pages than on pages at large."""
        above = self.shares[:, 0] > self.trait.usual[self.values[:, 0]] + _SLACK
        return self.mostly(threshold) & above & ~self.is_everywhere[:, 0]


def reaches(shares: Floats, threshold: float) -> Flags:
    """As the share is shown, so that 2 of 3 reaches 67%."""
    as_shown: Flags = np.round(shares, 2) == threshold
    return (shares >= threshold - _SLACK) | (as_shown & (threshold < 1))


def trust_in(count: int, pages: int) -> float:
    """Laplace's rule of succession: 4 of 4 is 83%, not certain."""
    return min((count + 1) / (pages + 2), _MOST_TRUST)


def tally(trait: Trait, opened: csr_array, progress: Progress) -> Tally:
    """Of values that are level, the rarer comes first. Those found everywhere come last of all."""
    visitors = opened.shape[0]
    values, counts = np.zeros((2, visitors, _LEADERS), np.intp)
    pages = np.diff(opened.indptr).astype(np.intp)
    typical = opened.nnz / max(visitors, 1) * trait.holds.nnz / trait.holds.shape[0]
    most, rarity = int(pages.max()), np.argsort(np.argsort(trait.totals, kind="stable"))
    for rows in _batches(visitors, typical, progress):
        found = (opened[rows] @ trait.holds).tocsr()
        who = np.repeat(np.arange(found.shape[0]), np.diff(found.indptr))
        # Among a list's many names, one that is everywhere would hide the one that matters.
        hiding = trait.is_everywhere(found.indices, found.data, pages[rows][who])
        hiding &= not trait.is_single
        # One key sorts several times as fast as four.
        lacking = np.where(hiding, most + 1, most - found.data)
        order = np.argsort((who * (most + 2) + lacking) * len(rarity) + rarity[found.indices])
        place = np.arange(len(order)) - found.indptr[who]
        kept = (place < _LEADERS) & ~hiding[order]
        values[rows][who[kept], place[kept]] = found.indices[order[kept]]
        counts[rows][who[kept], place[kept]] = found.data[order[kept]]
    return Tally(trait, values, counts, pages)


def suggest(
    tallies: Sequence[Tally], opened: csr_array, most: int, progress: Progress
) -> tuple[Positions, Floats]:
    """Each visitor's best unseen pages, and their fit from 0 to 1. A fit of 0 pads a row.

    A page earns, for each trait, the pull of the best value that it holds. So a big meet cannot
    outscore the likely team's meet by sheer numbers.
    """
    visitors, pages = opened.shape
    most = min(most, pages)
    best, fits = np.zeros((visitors, most), np.intp), np.zeros((visitors, most))
    holders = [each.trait.holds.T.tocsr().astype(np.float32) for each in tallies]
    for rows in _batches(visitors, pages, progress):
        scores = np.zeros((rows.stop - rows.start, pages), np.float32)
        for each, held in zip(tallies, holders, strict=True):
            scores += _earned(each.values[rows], each.pull[rows], held, each.trait.is_single)
        scores[opened[rows].nonzero()] = 0
        each_row = np.arange(len(scores))
        for place in range(most):
            best[rows, place] = top = scores.argmax(axis=1)
            fits[rows, place] = scores[each_row, top]
            scores[each_row, top] = 0
    perfect = np.sum([each.pull.max(axis=1) for each in tallies], axis=0)
    return best, np.round(fits / np.maximum(perfect, _SLACK)[:, None], 6)


def _earned(values: Positions, pulls: Floats, holders: csr_array, is_single: bool) -> Floats:
    """For each visitor and page, the strongest pull among the values that the page holds."""
    earned = np.zeros((len(values), holders.shape[1]), np.float32)
    if is_single and holders.shape[0] < holders.shape[1]:
        by_value = np.zeros((len(values), holders.shape[0]), np.float32)
        np.add.at(by_value, (np.arange(len(values))[:, None], values), pulls)
        return np.asarray(by_value @ holders)
    for value, pull in zip(values.T, pulls.T, strict=True):
        who = np.flatnonzero(pull)
        found = holders[value[who]].tocoo()
        cells = who[found.row], found.col
        earned[cells] = np.maximum(earned[cells], pull[cells[0]])
    return np.asarray(earned)


def _batches(rows: int, cells_in_each: float, progress: Progress) -> Iterator[slice]:
    step = max(1, int(_CELLS_AT_ONCE / max(cells_in_each, 1)))
    for start in range(0, rows, step):
        progress.report(start / rows)
        yield slice(start, min(start + step, rows))
