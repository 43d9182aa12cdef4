"""How many of the user's own cases a published table is worth, where the two plainly differ.

The user's people are taken to have shares drawn from around the published ones, as closely as so
many cases would put them (a Dirichlet prior). That number is fitted to everything that both tables
hold, by maximum likelihood (empirical Bayes).
"""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from core.names import name_key
from core.narrow.filling import is_complete, known_shares
from core.narrow.own_counts import OwnCounts, keys_of
from core.narrow.pooling import AGREEMENT, cases_behind
from core.statistics.statement import OTHER, Group, Labels, Statement

FEWEST_ANSWERS = 10

_PLAINLY = 2.71
"""The likelihood-ratio statistic at 5%, for a parameter on the edge of its range."""
_ROUNDS_TO_ZERO = 0.005
_AS_GOOD_AS_EXACT = 1e6
_SIZES_TRIED = 60

Shares = Mapping[str, float]


class _Pair(NamedTuple):
    """One group's published shares and own counts, value by value."""

    shares: list[float]
    counts: list[int]
    part: float
    """The group's part of the published table's cases."""

    @property
    def gap(self) -> float:
        cases = sum(self.counts)
        return max(abs(c / cases - s) for c, s in zip(self.counts, self.shares, strict=True))

    def log_likelihood(self, cases: float) -> float:
        """Dirichlet-multinomial, less the terms that `cases` does not change."""
        worth = cases * self.part
        return (
            math.lgamma(worth)
            - math.lgamma(worth + sum(self.counts))
            + sum(
                math.lgamma(worth * share + count) - math.lgamma(worth * share)
                for share, count in zip(self.shares, self.counts, strict=True)
            )
        )


def worth_in_own_cases(
    statements: Sequence[Statement], own: OwnCounts, published: Mapping[str, Shares]
) -> float | None:
    """None unless the records differ from the table by more than sampling explains."""
    shared = [
        each
        for each in statements
        if len(each.about) == 1
        and not each.implied
        and own.overall(each.about[0]).total() >= FEWEST_ANSWERS
    ]
    pairs = [pair for each in shared for pair in _pairs(each, own, published)]
    if not any(pair.gap > AGREEMENT for pair in pairs):
        return None
    size = shared[0].source.sample_size or cases_behind(shared[0])
    sizes = np.geomspace(1, size or _AS_GOOD_AS_EXACT, _SIZES_TRIED).tolist()
    fits = [sum(pair.log_likelihood(cases) for pair in pairs) for cases in sizes]
    if 2 * (max(fits) - fits[-1]) < _PLAINLY:
        return None
    # A table of unknown size counts equally with the records, and differing must not raise that.
    most = size or max(own.overall(each.about[0]).total() for each in shared)
    return float(min(round(sizes[int(np.argmax(fits))]), most))


def _pairs(
    statement: Statement, own: OwnCounts, published: Mapping[str, Shares]
) -> Iterator[_Pair]:
    """Group by group if the records say who is in each group, and otherwise overall."""
    (name,) = statement.about
    groups = {key: _whole(group) for key, group in statement.groups.items()}
    groups = {key: shares for key, shares in groups.items() if shares}
    parts = _parts(statement, published)
    if counts := own.within(name, statement.given):
        for key, shares in groups.items():
            part = parts.get(key) or 1 / len(groups)
            yield from _pair(shares, counts.get(keys_of(key), Counter()), part)
    elif parts and len(groups) == len(parts):
        values = dict.fromkeys(value for shares in groups.values() for value in shares)
        overall = {v: sum(parts[key] * groups[key].get(v, 0) for key in groups) for v in values}
        yield from _pair(overall, own.overall(name), 1.0)


def _pair(shares: Shares, counts: Counter[str], part: float) -> Iterator[_Pair]:
    """A value that the table lacks is among its "other", or else was never offered."""
    cases = {value: counts[value] for value in shares}
    if not any(cases.values()):
        return
    if OTHER in cases:
        cases[OTHER] += counts.total() - sum(cases.values())
    floored = [max(share, _ROUNDS_TO_ZERO) for share in shares.values()]
    yield _Pair([share / sum(floored) for share in floored], list(cases.values()), part)


def _whole(group: Group) -> Shares:
    shares = {name_key(value): share for value, share in known_shares(group).items()}
    if shares and not is_complete(group):
        shares[OTHER] = shares.get(OTHER, 0.0) + 1 - sum(shares.values())
    return shares


def _parts(statement: Statement, published: Mapping[str, Shares]) -> dict[Labels, float]:
    """How common each group is. Empty where nothing says."""
    usual = {
        name_key(name): {name_key(value): share for value, share in shares.items()}
        for name, shares in published.items()
        if name_key(name) in keys_of(statement.given)
    }
    if len(usual) == len(statement.given):
        by = [usual[name] for name in keys_of(statement.given)]
        sizes = [
            math.prod(each.get(label, 0.0) for each, label in zip(by, keys_of(key), strict=True))
            for key in statement.groups
        ]
    else:
        sizes = [group.size or 0.0 for group in statement.groups.values()]
    if not (total := sum(sizes)) > 0:
        return {}
    return {key: size / total for key, size in zip(statement.groups, sizes, strict=True)}
