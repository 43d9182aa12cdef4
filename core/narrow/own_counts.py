"""The user's own records, counted in the way that a published table is laid out."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from core.names import name_key
from core.narrow.counting import counts_of
from core.narrow.records import Records
from core.statistics.statement import Labels

_MOST_CELLS = 100_000

Counts = Mapping[Labels, Counter[str]]
"""For each group, the cases of each value. Every name is a `name_key`."""


def keys_of(labels: Labels) -> Labels:
    return tuple(map(name_key, labels))


class OwnCounts:
    def __init__(self, records: Iterable[Records]) -> None:
        self._tables = [{name_key(n): c for n, c in each.columns.items()} for each in records]
        self._counted: dict[Labels, Counts] = {}

    def within(self, name: str, given: Labels) -> Counts:
        """Empty unless some table has all of these columns."""
        names = keys_of((*given, name))
        if names not in self._counted:
            self._counted[names] = self._count(names)
        return self._counted[names]

    def overall(self, name: str) -> Counter[str]:
        return self.within(name, ()).get((), Counter())

    def spelling(self, name: str, value: str) -> str:
        columns = (each[name_key(name)] for each in self._tables if name_key(name) in each)
        return next(str(v) for each in columns for v in each.categories if name_key(v) == value)

    def _count(self, names: Labels) -> Counts:
        found: dict[Labels, Counter[str]] = defaultdict(Counter)
        for table in (each for each in self._tables if each.keys() >= set(names)):
            columns = [table[name] for name in names]
            if np.prod([float(len(each.categories)) for each in columns]) > _MOST_CELLS:
                continue
            counts = counts_of(*columns)
            for at in np.argwhere(counts):
                *group, value = (
                    name_key(c.categories[i]) for c, i in zip(columns, at, strict=True)
                )
                found[tuple(group)][value] += int(counts[tuple(at)])
        return dict(found)
