"""The factors in order, from records or from a summary of groups."""

from dataclasses import dataclass, field

import numpy as np

from core.answer.estimate import Floats
from core.drivers.chance import LEVEL, adjusted_p_values, p_value
from core.drivers.choices import summarised_outcomes
from core.drivers.factors import is_identifier, split_by
from core.drivers.outcome import Codes, Outcome
from core.drivers.question import DriversQuestion
from core.drivers.splits import BLANK, Split
from core.errors import InputError
from core.names import find_name, name_key, quoted
from core.progress import Progress
from core.statistics.reading import statements_of
from core.statistics.statement import Group, Statement
from core.tables.sheet import Column
from core.tables.table import Table

IDENTIFIER = "is different in nearly every row, like a name or serial number"
CONSTANT = "is the same in every row"
RESTATES = "merely restates the outcome"
ONE_GROUP = "has figures for only one group"
UNTICKED = "was left out by you"

_RESTATING_SHARE = 0.95
_LEAST_TO_RESTATE = 20
_LEAST_OF_A_VALUE = 5


@dataclass(frozen=True, eq=False)
class Ranked:
    split: Split
    p_value: float
    adjusted_p_value: float

    @property
    def matters(self) -> bool:
        return self.adjusted_p_value <= LEVEL


@dataclass(frozen=True, eq=False)
class Ranking:
    outcome: Outcome
    counts: Floats
    """Of each value of the outcome."""
    factors: list[Ranked]
    set_aside: dict[str, str] = field(default_factory=dict)
    """Why each column that is not ranked is not."""
    incomplete: tuple[str, ...] = ()
    """The groups of a summary that lack a size or a share."""

    @property
    def matter(self) -> list[str]:
        """The factors that chance does not explain, the strongest first."""
        return [each.split.factor for each in self.factors if each.matters]


def rank_records(
    columns: list[Column],
    outcome: Outcome,
    outcomes: Codes,
    question: DriversQuestion,
    progress: Progress,
) -> Ranking:
    left_out, kept = set(map(name_key, question.left_out)), set(map(name_key, question.kept))
    splits, set_aside = [], {}
    for at, column in enumerate(columns):
        progress.report(at / len(columns))
        judged = name_key(column.name) not in kept
        if name_key(column.name) in left_out:
            set_aside[column.name] = UNTICKED
        elif judged and is_identifier(column):
            set_aside[column.name] = IDENTIFIER
        elif len((split := split_by(column, outcomes, len(outcome.values))).groups) < 2:
            set_aside[column.name] = CONSTANT
        elif judged and _restates(split):
            set_aside[column.name] = RESTATES
        else:
            splits.append(split)
    counts = np.bincount(outcomes[outcomes >= 0], minlength=len(outcome.values))
    return Ranking(outcome, counts.astype(float), _ranked(splits), set_aside)


def rank_summary(table: Table, question: DriversQuestion) -> Ranking:
    if not (found := summarised_outcomes(table)):
        raise InputError(
            f"{table.name}: it does not say how many people are in each group, and how they "
            "turned out. Use a row for each case, or a row for each group with its size and share.",
            "table",
        )
    about = find_name(question.about or next(iter(found)), list(found), "outcome", "about")
    values = tuple(dict.fromkeys(value for each in found[about] for value in each.values(about)))
    splits = [split for each in found[about] for split in _splits_of(each, values)]
    if not splits:
        raise InputError(f"{table.name}: no group has a size and a share for {quoted(about)}.")
    left_out = set(map(name_key, question.left_out))
    set_aside = {split.factor: ONE_GROUP for split in splits if len(split.groups) < 2}
    set_aside |= {split.factor: UNTICKED for split in splits if name_key(split.factor) in left_out}
    counts = np.mean([split.counts.sum(axis=0) for split in splits], axis=0)
    ranked = _ranked([split for split in splits if split.factor not in set_aside])
    incomplete = tuple(
        "; ".join(map(": ".join, zip(each.given, labels, strict=True)))
        for each in statements_of(table)
        for labels, group in each.groups.items()
        if each.about == (about,) and labels and _counts_of(group, values) is None
    )
    return Ranking(Outcome(about, values), counts, ranked, set_aside, incomplete)


def _counts_of(group: Group, values: tuple[str, ...]) -> Floats | None:
    shares = np.array([group.shares.get((value,), 0.0) for value in values])
    return group.size * shares / shares.sum() if group.size and shares.sum() > 0 else None


def _splits_of(statement: Statement, values: tuple[str, ...]) -> list[Split]:
    """Groups that several labels define are added up by each label in turn."""
    splits = []
    for at, factor in enumerate(statement.given):
        groups: dict[str, Floats] = {}
        for labels, group in statement.groups.items():
            if (counts := _counts_of(group, values)) is not None:
                groups[labels[at]] = groups.get(labels[at], 0) + counts
        if groups:
            splits.append(Split(factor, tuple(groups), np.array(list(groups.values()))))
    return splits


def _ranked(splits: list[Split]) -> list[Ranked]:
    """What is real comes first, by strength. The rest follow by how nearly they were."""
    ranked = map(Ranked, splits, map(p_value, splits), adjusted_p_values(splits))
    return sorted(
        ranked, key=lambda each: (0, -each.split.explained) if each.matters else (1, each.p_value)
    )


def _restates(split: Split) -> bool:
    """It gives the outcome away, or is filled in for just one side, like a reason for leaving."""
    counts = split.counts
    if counts.sum() < _LEAST_TO_RESTATE or np.sort(counts.sum(axis=0))[-2] < _LEAST_OF_A_VALUE:
        return False
    views = [split]
    if BLANK in split.groups:
        sides = np.array([counts[-1], counts[:-1].sum(axis=0)])
        for value in np.flatnonzero(counts.sum(axis=0) >= _LEAST_OF_A_VALUE):
            one_or_rest = np.column_stack([sides[:, value], sides.sum(axis=1) - sides[:, value]])
            views.append(Split(split.factor, (BLANK, ""), one_or_rest))
    return any(view.explained >= _RESTATING_SHARE for view in views)
