"""Counting records into statements: tree-augmented naive Bayes.

Every column is counted against the one asked about, and against the column that it most repeats.
That gives a network that can be pooled with other tables, and that says how any column bears on any
other. It is too sure of itself given many findings, which `core.narrow.evidence` corrects.
"""

import math
from collections.abc import Iterator, Set
from dataclasses import replace

import numpy as np
import pandas as pd

from core.answer.estimate import Floats, Source, generator_for
from core.answer.half_cases import with_half_cases
from core.names import name_key
from core.narrow.raking import raked
from core.statistics.statement import Group, Labels, Statement
from core.tables.grid import Positions

_ROWS_FOR_SHAPE = 20_000
_IMAGINED_CASES = 2.0
"""In each group, leaning towards the column's shares without its second parent."""


def counted(
    columns: dict[str, pd.Categorical], root: str, source: Source, shared: Set[str]
) -> Iterator[Statement]:
    """Columns whose `name_key` is `shared` with another table keep their plain shares too."""
    for each in _smoothed(columns, root, source):
        (name,) = each.about
        is_shared = name_key(name) in shared
        yield replace(each, stated=_plain_shares(name, each.given, columns)) if is_shared else each


def _smoothed(columns: dict[str, pd.Categorical], root: str, source: Source) -> Iterator[Statement]:
    start = counts_of(columns[root])
    yield _statement(source, root, (), columns, start / start.sum(), start.sum())
    others = {name: labels for name, labels in columns.items() if name != root}
    pairs = {name: counts_of(columns[root], labels) for name, labels in others.items()}
    others = {name: labels for name, labels in others.items() if pairs[name].any()}
    joints = {name: shares_of(pairs[name]) * (start / start.sum())[:, None] for name in others}
    for name, partner in _partners(columns[root], others).items():
        if partner is None:
            yield _statement(
                source, name, (root,), columns, shares_of(pairs[name]), pairs[name].sum(axis=1)
            )
            continue
        counts = counts_of(columns[root], columns[partner], columns[name])
        smooth = counts + _IMAGINED_CASES * shares_of(pairs[name])[:, None, :]
        joint = smooth / smooth.sum(axis=2, keepdims=True) * joints[partner][:, :, None]
        names = (root, partner, name)
        joint = raked(joint, names, {(root, name): joints[name], (root, partner): joints[partner]})
        shares = joint / joint.sum(axis=2, keepdims=True).clip(min=1e-300)
        yield _statement(source, name, (root, partner), columns, shares, counts.sum(axis=2))


def sampled_rows(root: pd.Categorical) -> Positions:
    """Enough of the rows where the root is known to tell how the columns go together."""
    rows = np.flatnonzero(root.codes >= 0)
    return (
        rows
        if len(rows) <= _ROWS_FOR_SHAPE
        else generator_for(len(rows)).choice(rows, _ROWS_FOR_SHAPE, replace=False)
    )


def counts_of(*columns: pd.Categorical) -> Floats:
    """Among the rows where all are filled in."""
    shape = [len(each.categories) for each in columns]
    known = np.logical_and.reduce([each.codes >= 0 for each in columns])
    cells = np.ravel_multi_index([each.codes[known] for each in columns], shape)
    return np.bincount(cells, minlength=math.prod(shape)).reshape(shape).astype(float)


def shares_of(counts: Floats) -> Floats:
    """Each row as shares. A row with no cases at all takes everyone's."""
    counts = np.where(counts.any(axis=1, keepdims=True), counts, counts.sum(axis=0))
    return with_half_cases(counts)


def _partners(root: pd.Categorical, columns: dict[str, pd.Categorical]) -> dict[str, str | None]:
    """A maximum spanning forest (Prim) over how much each pair shares beyond chance."""
    names, gain = list(columns), _gains(root, list(columns.values()))
    partners: dict[str, str | None] = {}
    best, source = np.zeros(len(names)), np.full(len(names), -1)
    left = np.ones(len(names), dtype=bool)
    while left.any():
        at = int(np.where(left, best, -1).argmax())
        left[at] = False
        partners[names[at]] = names[source[at]] if source[at] >= 0 else None
        closer = gain[at] > best
        best[closer], source[closer] = gain[at][closer], at
    return partners


def _gains(root: pd.Categorical, columns: list[pd.Categorical]) -> Floats:
    """For each pair, the log-likelihood gained by linking them, less twice what luck would gain."""
    if not columns:
        return np.zeros((0, 0))
    rows = sampled_rows(root)
    widths = [len(each.categories) for each in columns]
    starts, owner = np.cumsum([0, *widths[:-1]]), np.repeat(np.arange(len(columns)), widths)
    gain = np.zeros((len(columns), len(columns)))
    for value in range(len(root.categories)):
        some = rows[root.codes[rows] == value]
        marks = np.hstack(
            [
                each.codes[some, None] == np.arange(w)
                for each, w in zip(columns, widths, strict=True)
            ]
        ).astype(np.float32)
        both = (marks.T @ marks).astype(float)
        one = np.add.reduceat(both, starts, axis=1)  # each value, where the other column is filled
        cases = np.add.reduceat(one, starts, axis=0)
        with np.errstate(divide="ignore", invalid="ignore"):
            expected = one[:, owner] * one[:, owner].T / cases[np.ix_(owner, owner)]
            terms = np.where(both > 0, both * np.log(both / expected), 0)
        free = (np.add.reduceat((one > 0).astype(int), starts, axis=0) - 1).clip(min=0)
        gain += (
            np.add.reduceat(np.add.reduceat(terms, starts, axis=0), starts, axis=1) - free * free.T
        )
    return gain


def _statement(
    source: Source,
    name: str,
    given: Labels,
    columns: dict[str, pd.Categorical],
    shares: Floats,
    sizes: Floats,
) -> Statement:
    values = [(value,) for value in columns[name].categories]
    groups = {
        tuple(columns[by].categories[i] for by, i in zip(given, at, strict=True)): Group(
            dict(zip(values, shares[at].tolist(), strict=True)), float(sizes[at])
        )
        for at in np.ndindex(shares.shape[:-1])
        if shares[at].any()
    }
    return Statement(source, (name,), given, groups, is_counted=True)


def _plain_shares(
    name: str, given: Labels, columns: dict[str, pd.Categorical]
) -> dict[Labels, dict[str, float]]:
    """With nothing smoothed: overall, and within each group that has any cases."""
    values, found = list(map(name_key, columns[name].categories)), {}
    for by in {(), given}:
        counts = counts_of(*(columns[each] for each in (*by, name)))
        labels = [list(map(name_key, columns[each].categories)) for each in by]
        for at in np.ndindex(counts.shape[:-1]):
            if cases := counts[at].sum():
                key = tuple(each[i] for each, i in zip(labels, at, strict=True))
                found[key] = dict(zip(values, (counts[at] / cases).tolist(), strict=True))
    return found
