"""Each person's chance of each answer, learnt from the people who gave one."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.answer.estimate import Floats, generator_for
from core.answer.half_cases import with_half_cases
from core.fill.people import Asked
from core.fill.regression import Given, Regression
from core.progress import Progress
from core.tables.grid import Flags, Positions

_MOST_TEACHERS = 30_000
_PEOPLE_AT_ONCE = 100_000
_MOST_PATTERNS = 32
_COMMON_PATTERN = 0.02
_ENOUGH_COMPLETE = 100
_MODEL_WORTH = np.array([1e9, 300, 100, 30, 10, 3, 1])


@dataclass(frozen=True, eq=False)
class Group:
    """People whose answers are about equally likely."""

    people: int
    cases: Floats
    """How many known answers of each kind their chances are worth."""


@dataclass(frozen=True, eq=False)
class Chances:
    each: Floats
    """A row for each person and a column for each answer."""
    has_clue: Flags
    groups: list[Group]
    told: Floats
    """The same, as given for any one person. Totals add up `each`."""


def chances_of(
    about: Asked, clues: Sequence[Asked], known: Positions, who: Positions, progress: Progress
) -> Chances:
    """Only the answers of `known` are read, so `who` may be people whose answers are hidden."""
    if len(clues) == 1:
        return _counted(about, clues[0], known, who)
    if len(known) > _MOST_TEACHERS:
        known = np.sort(generator_for("teachers").choice(known, _MOST_TEACHERS, replace=False))
    said = np.eye(len(about.values)).take(about.codes[known], axis=0)
    everyone = (np.stack([clue.codes for clue in clues]) + 1).astype(np.uint8)
    teachers, pupils = everyone.take(known, axis=1), everyone.take(who, axis=1)
    for taught, asked, clue in zip(teachers, pupils, clues, strict=True):
        for unseen in np.flatnonzero(np.bincount(taught, minlength=len(clue.values) + 1) == 0):
            asked[asked == unseen] = 0  # No one shows what that value means.
    theirs, ours = _patterns(teachers), _patterns(pupils)
    shares = said.mean(axis=0)
    each = np.tile(shares, (len(who), 1))
    sway = (said - shares) * np.count_nonzero(ours == 0) / len(known)
    bias = 0.0
    for pattern, alike, is_exact in _alike(ours, len(clues)):
        used = [at for at in range(len(clues)) if pattern >> at & 1]
        complete, some = theirs & pattern == pattern, theirs & pattern != 0
        is_enough = complete.sum() >= min(_ENOUGH_COMPLETE, some.sum() / 2)
        rows = np.flatnonzero(complete if is_enough and is_exact else some)
        examples = teachers[used].take(rows, axis=1)
        model = Regression(said[rows], examples, progress)
        for start in range(0, len(alike), _PEOPLE_AT_ONCE):
            part = alike[start : start + _PEOPLE_AT_ONCE]
            given = pupils[used].take(part, axis=1)
            each[part], moved, pulled = _weighed(
                model, given, _twins(examples, given) if is_exact else None
            )
            sway[rows] += moved
            bias += pulled
    variance = float((sway**2).sum()) + bias**2
    return Chances(each, ours != 0, _by_likeliest(each, variance, len(known)), each)


def _counted(about: Asked, clue: Asked, known: Positions, who: Positions) -> Chances:
    """The plain count. Anyone with no clue to go by gets the shares among all who answered."""
    table = np.zeros((len(clue.values) + 1, len(about.values)))
    np.add.at(table, (clue.codes[known], about.codes[known]), 1)
    table[-1] = table.sum(axis=0)
    rows = clue.codes[who].astype(np.intp)
    rows[table.sum(axis=1)[rows] == 0] = -1
    groups = [
        Group(int(size), table[row])
        for row, size in zip(*np.unique(rows, return_counts=True), strict=True)
    ]
    each = table[rows] / table.sum(axis=1)[rows, None]
    return Chances(each, rows >= 0, groups, with_half_cases(table)[rows])


def _patterns(given: Given) -> NDArray[np.uint32]:
    """A bit for each clue that the person gave."""
    patterns = np.zeros(given.shape[1], np.uint32)
    for at, clue in enumerate(given):
        patterns += (clue > 0) * np.uint32(1 << at)
    return patterns


def _alike(patterns: NDArray[np.uint32], clues: int) -> Iterator[tuple[int, Positions, bool]]:
    """People who gave the same clues get a model of their own. Rare patterns share one."""
    kinds, sizes = np.unique(patterns, return_counts=True)
    is_common = (sizes >= _COMMON_PATTERN * len(patterns)) & (sizes > 2)
    rest = patterns != 0
    for kind in kinds[(is_common | (2**clues <= _MOST_PATTERNS)) & (kinds != 0)].tolist():
        rest &= patterns != kind
        yield kind, np.flatnonzero(patterns == kind), True
    if rest.any():
        yield 2**clues - 1, np.flatnonzero(rest), False


def _twins(examples: Given, given: Given) -> tuple[Positions, Positions]:
    """A number for each person, shared by those who gave exactly the same clues."""
    cells = np.zeros(examples.shape[1] + given.shape[1], np.intp)
    for clue in np.hstack([examples, given]):
        cells = pd.factorize(cells * 256 + clue)[0]
    return cells[: examples.shape[1]], cells[examples.shape[1] :]


def _weighed(
    model: Regression, given: Given, twins: tuple[Positions, Positions] | None
) -> tuple[Floats, Floats, float]:
    """The chances, and their `Regression.sway`.

    Where a person's exact twins disagree with the model, as when two columns matter only together,
    the twins count for as much as best predicts each of them from the others.
    """
    design = model.design(given)
    chances = model.chances(design)
    if twins is None:
        return chances, *model.sway(design, chances, np.ones(len(chances)))
    theirs, ours = twins
    cells = max(theirs.max(), ours.max()) + 1
    sizes, counts = np.bincount(theirs, minlength=cells), np.zeros((cells, chances.shape[1]))
    np.add.at(counts, theirs, model.said)

    def error(worth: float) -> float:
        others = counts[theirs] - model.said + worth * model.fitted
        return float(((others / (sizes[theirs, None] - 1 + worth) - model.said) ** 2).sum())

    worth = min(_MODEL_WORTH, key=error)
    weights = sizes + worth
    blended = (counts[ours] + worth * chances) / weights[ours, None]
    surprise = model.said - (counts[theirs] + worth * model.fitted) / weights[theirs, None]
    direct = (np.bincount(ours, minlength=cells) / weights)[theirs, None] * surprise
    moved, pulled = model.sway(design, chances, worth / weights[ours])
    return blended, direct + moved, pulled


def _by_likeliest(each: Floats, variance: float, known: int) -> list[Group]:
    """Groups whose cases are just so many as to give the expected totals this variance."""
    likeliest = each.argmax(axis=1)
    sizes = np.bincount(likeliest)
    sums = [(likeliest == at) @ each for at in np.flatnonzero(sizes)]
    spread = sum(float(total @ (1 - total / total.sum())) for total in sums)
    worth = min(spread / max(variance, 1e-12), known / max(len(each), 1))
    return [
        Group(int(size), worth * total) for size, total in zip(sizes[sizes > 0], sums, strict=True)
    ]
