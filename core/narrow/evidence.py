"""How much findings from records count when there are several.

Each finding's evidence is its plain count: how much commoner it is for one value than another.
Adding these up would count related columns twice. So each gets a weight, from how the columns'
evidence is correlated among cases that have the same value (linear discriminant analysis on
weights of evidence). One finding alone, or one unrelated to the rest, has the full weight.

That cannot see two findings that mean more together than apart. So the records that match every
finding are counted too, and the more there are, the nearer the answer is to their plain share.

Other tables may describe a column too. Its pooled evidence then takes the place of its plain count,
while the records still say how it goes with the rest. But a column that another table ties to
something else is left to the network. What is wanted here is then only what the other columns add:
the fit of all the findings, over the fit of the tied ones.
"""

from collections.abc import Mapping, Set
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple

import numpy as np
import pandas as pd

from core.answer.estimate import Floats
from core.answer.half_cases import HALF_A_CASE
from core.bands import ENOUGH_IN_A_BAND
from core.narrow.counting import counts_of, sampled_rows, shares_of
from core.narrow.same_cases import SameCases
from core.progress import Progress
from core.tables.grid import Positions

_MOST_WEIGHED = 40
_LEAST_SHRINKAGE = 0.005
_PATTERNS_AT_ONCE = 2000
_MOST_MATCHED, _FEW_PAIRS = 8, 200_000_000
"""With more findings, few records match them all, so it is not worth the time in a large file."""
_WORTH = 40
"""How many records the weighed evidence counts as, beside none that match."""


def worth_beside(matches: Floats | float) -> Floats:
    """It fades as matches grow, so that plenty of them give just what a spreadsheet would."""
    return np.asarray(_WORTH * np.maximum(1 - matches / ENOUGH_IN_A_BAND, 0))


class _Cases(NamedTuple):
    codes: Mapping[str, Positions]
    common: Mapping[str, Floats]
    size: int
    outcomes: Positions | None
    progress: Progress

    @property
    def names(self) -> set[str]:
        return {*self.codes, *self.common}

    def only(self, names: Set[str]) -> "_Cases":
        return self._replace(
            codes={name: each for name, each in self.codes.items() if name in names},
            common={name: each for name, each in self.common.items() if name in names},
        )

    def knows(self, name: str) -> np.ndarray:
        return np.ones(self.size, bool) if name in self.common else self.codes[name] >= 0

    def fit(self, name: str, shares: Floats) -> Floats:
        """For each case, the chance of its finding given each outcome."""
        fallback = shares @ self.common.get(name, np.ones(shares.shape[1]))
        return np.asarray(
            np.vstack([shares.T, fallback])[self.codes.get(name, np.full(self.size, -1))]
        )


@dataclass(frozen=True, eq=False)
class Evidence:
    about: str
    shares: Mapping[str, Floats]
    """For each column, its values' shares (across) for each value of what is asked about (down)."""
    filled: Floats
    """The logarithm of how often each column is filled in, for each of those values."""
    weighed: Positions
    """The columns that count when there are several findings."""
    correlation: Floats
    spread: Floats
    signal: Floats
    """Each weighed column's spread, less the part that luck explains."""
    cases: Floats
    """The records with each of those values."""
    same: SameCases
    untied: frozenset[str]
    """The columns whose findings bear on the answer by way of this, and not the network."""
    pooled: Mapping[str, Floats]
    """As `shares`, by all the tables, for those of them that other tables describe too."""
    lucky: frozenset[str]
    """Those that only the records speak for, and whose differences there could be chance."""

    def of_case(self, likelihoods: Mapping[str, Floats]) -> Floats:
        """How well each value fits those of the findings that are about these columns."""
        return np.asarray(self.of_cases({}, likelihoods, 1)[0])

    def of_cases(
        self,
        codes: Mapping[str, Positions],
        common: Mapping[str, Floats],
        count: int,
        outcomes: Positions | None = None,
        progress: Progress | None = None,
    ) -> Floats:
        """The same for many cases. A code of -1 is a blank, where a common finding stands in.

        Cases that are themselves among the records come with their `outcomes`, so that none
        matches itself.
        """
        cases = _Cases(codes, common, count, outcomes, progress or Progress())
        if not (untied := cases.only(self.untied)).names:
            return np.ones((count, len(self.cases)))
        fits = self._fits(cases.only(self.shares.keys()), least_weighed=2)
        if (tied := cases.only(self.shares.keys() - self.untied)).names:
            has_more = np.any([untied.knows(name) for name in untied.names], axis=0)
            fits = np.where(has_more[:, None], fits / self._fits(tied, least_weighed=1), 1.0)
        for name in sorted(untied.names & self.pooled.keys()):
            change = cases.fit(name, self.pooled[name]) / cases.fit(name, self.shares[name])
            fits *= np.where(cases.knows(name)[:, None], change, 1)
        return fits

    def matches(self, likelihoods: Mapping[str, Floats]) -> float:
        """How many records count beside the weighed evidence for one case."""
        found = {name: each for name, each in likelihoods.items() if name in self.shares}
        is_matched = len(found) > 1 and self.untied & found.keys()
        return float(self.same.counts({}, found, 1, Progress()).sum()) if is_matched else 0

    def _fits(self, cases: _Cases, least_weighed: int) -> Floats:
        """A case with fewer findings than `least_weighed` gets the plain count."""
        codes, common, count, outcomes, progress = cases
        known, logs = np.zeros((count, len(self.shares)), dtype=bool), {}
        for at, (name, shares) in enumerate(self.shares.items()):
            if name in codes or name in common:
                known[:, at] = cases.knows(name)
                logs[name] = np.log(cases.fit(name, shares))
        sizes = known.sum(axis=1)
        is_weighed = sizes >= least_weighed
        weights = np.where(is_weighed[:, None], self._weights(known), known)
        fits = self._combined(known, weights, logs)
        is_small = count * self.cases.sum() <= _FEW_PAIRS
        if len(some := np.flatnonzero(is_weighed & (is_small | (sizes <= _MOST_MATCHED)))):
            codes = {name: each[some] for name, each in codes.items()}
            matches = self.same.counts(codes, common, len(some), progress)
            if outcomes is not None:
                is_whole = sizes[some] == sum(each >= 0 for each in codes.values())
                itself = is_whole[:, None] & (outcomes[some, None] == np.arange(len(self.cases)))
                matches = (matches - itself).clip(min=0)
            expected = fits[some] * self.cases
            expected /= expected.sum(axis=1, keepdims=True)
            steadied = matches + expected * worth_beside(matches.sum(axis=1, keepdims=True))
            fits[some] = np.maximum(steadied, expected) / self.cases  # None so far is not never.
        return fits

    def _combined(self, known: np.ndarray, weights: Floats, logs: Mapping[str, Floats]) -> Floats:
        # A count uses only the rows where its column is filled in. With several findings those are
        # mostly the same rows, so their effects are averaged.
        total = known @ self.filled / known.sum(axis=1, keepdims=True).clip(min=1)
        for at, name in enumerate(self.shares):
            if name in logs:
                total += weights[:, [at]] * logs[name]
        return np.asarray(np.exp(total - total.max(axis=1, keepdims=True)))

    def _weights(self, known: np.ndarray) -> Floats:
        """Solved once for each pattern of blanks."""
        some = known[:, self.weighed]
        _, firsts, pattern = np.unique(
            some @ (1 << np.arange(some.shape[1])), return_index=True, return_inverse=True
        )
        solved = np.zeros((len(firsts), some.shape[1]))
        sizes = some[firsts].sum(axis=1)
        for size in np.unique(sizes[sizes > 0]):
            alike = np.flatnonzero(sizes == size)
            for part in np.array_split(alike, 1 + len(alike) // _PATTERNS_AT_ONCE):
                columns = np.nonzero(some[firsts[part]])[1].reshape(-1, size)
                among = self.correlation[columns[:, :, None], columns[:, None, :]]
                weights = np.linalg.solve(among, self.signal[columns][..., None])[..., 0]
                solved[part[:, None], columns] = weights / self.spread[columns]
        weights = np.zeros(known.shape)
        weights[:, self.weighed] = solved[pattern]
        return weights


def evidence_of(
    about: str,
    outcome: pd.Categorical,
    columns: Mapping[str, pd.Categorical],
    untied: frozenset[str],
    pooled: Mapping[str, Floats],
) -> Evidence:
    cases = counts_of(outcome).clip(min=HALF_A_CASE)
    pairs = [counts_of(outcome, labels) for labels in columns.values()]
    shares = [shares_of(each) for each in pairs]
    # With the half cases that `shares_of` adds, so that they leave the other counts as they stand.
    # Pooled shares take the place of those, half cases and all.
    answered = [
        np.where(
            each.any(axis=1),
            each.clip(min=HALF_A_CASE * (name not in pooled)).sum(axis=1),
            HALF_A_CASE,
        )
        for name, each in zip(columns, pairs, strict=True)
    ]
    filled = np.log(answered / cases)
    statistic, luck = np.transpose([_strength(each) for each in pairs])
    beyond_luck = statistic - luck
    reliability = beyond_luck.clip(min=0) / statistic.clip(min=1e-300)
    is_lucky = beyond_luck <= 2 * np.sqrt(2 * luck)  # Two standard deviations of chi-square.
    lucky = untied.difference(pooled).intersection(compress(columns, is_lucky))
    weighed = np.sort(np.argsort(-beyond_luck, kind="stable")[:_MOST_WEIGHED])
    rows, labels = sampled_rows(outcome), list(columns.values())
    departures = np.stack(
        [
            _departures(
                shares[at], cases / cases.sum(), outcome.codes[rows], labels[at].codes[rows]
            )
            for at in weighed
        ]
    )
    present = np.array([labels[at].codes[rows] >= 0 for at in weighed], dtype=float)
    flat = departures.reshape(len(weighed), -1)
    covariance = flat @ flat.T / (present @ present.T).clip(min=1)
    spread = np.sqrt(np.diag(covariance)).clip(min=1e-9)
    correlation = _steadied(covariance / np.outer(spread, spread), len(rows))
    named = dict(zip(columns, shares, strict=True))
    signal, same = spread * reliability[weighed], SameCases(outcome, columns)
    return Evidence(
        about,
        named,
        filled,
        weighed,
        correlation,
        spread,
        signal,
        cases,
        same,
        untied,
        pooled,
        lucky,
    )


def _strength(counts: Floats) -> tuple[float, float]:
    """The likelihood-ratio statistic, and what luck alone gives on average."""
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    seen = counts > 0
    statistic = 2 * float(np.sum(counts[seen] * np.log(counts[seen] / expected[seen])))
    return statistic, (int(seen.any(axis=1).sum()) - 1) * (int(seen.any(axis=0).sum()) - 1)


def _departures(shares: Floats, overall: Floats, outcomes: Positions, codes: Positions) -> Floats:
    """Each row's evidence, less the average for rows with its outcome. Zero for a blank."""
    logs = np.log(shares)
    evidence = ((logs - overall @ logs) * np.sqrt(overall)[:, None]).T
    return np.where(codes[:, None] >= 0, evidence[codes] - (shares @ evidence)[outcomes], 0)


def _steadied(correlation: Floats, rows: int) -> Floats:
    """Few rows give noisy correlations, and blanks can give ones that cannot all be true."""
    sizes, directions = np.linalg.eigh(np.clip(correlation, -1, 1))
    possible = directions * sizes.clip(min=0) @ directions.T
    scale = np.sqrt(np.diag(possible).clip(min=1e-12))
    steadied = (
        possible / np.outer(scale, scale) * (1 - _LEAST_SHRINKAGE) * rows / (rows + len(sizes))
    )
    np.fill_diagonal(steadied, 1)
    return np.asarray(steadied)
