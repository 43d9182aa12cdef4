"""Counting the records that match all of a case's findings, as a spreadsheet's filter would.

Each value of each column has a bit for every record, so a match is a few ANDs.
"""

from collections.abc import Mapping
from functools import lru_cache
from itertools import compress

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from core.answer.estimate import Floats
from core.progress import Progress
from core.tables.grid import Positions

_WORD, _WORDS_AT_ONCE = 64, 500_000
_WEIGHT_DIGITS = 3

Bits = NDArray[np.uint64]
Findings = tuple[tuple[str, tuple[float, ...]], ...]


class SameCases:
    def __init__(self, outcome: pd.Categorical, columns: Mapping[str, pd.Categorical]) -> None:
        self._columns = columns
        groups = [np.flatnonzero(outcome.codes == at) for at in range(len(outcome.categories))]
        padded = [np.pad(g, (0, _WORD - len(g) % _WORD), constant_values=-1) for g in groups]
        self._rows = np.concatenate(padded)
        """The records in order of outcome. Each outcome starts a word, and -1 fills the gaps."""
        self._starts = np.cumsum([0, *map(len, padded[:-1])]) // _WORD
        self._bits: dict[str, Bits] = {}
        self._fitting = lru_cache(maxsize=8)(self._records_fitting)

    def counts(
        self,
        codes: Mapping[str, Positions],
        common: Mapping[str, Floats],
        count: int,
        progress: Progress,
    ) -> Floats:
        """For each case, its matches by outcome. For a code of -1, a common finding stands in."""
        kinds = np.zeros(count, np.intp)  # Cases that are alike are looked up once.
        for own in codes.values():
            kinds = pd.factorize(kinds * (own.max() + 2) + own + 1)[0]
        firsts = np.unique(kinds, return_index=True)[1]
        codes, count = {name: own[firsts] for name, own in codes.items()}, len(firsts)
        found = np.zeros((count, len(self._starts)))
        stands_in = [codes.get(name, np.full(count, -1)) < 0 for name in common]
        ways, way = np.unique(np.reshape(stands_in, (-1, count)).T, axis=0, return_inverse=True)
        for at, used in enumerate(ways):
            cases = np.flatnonzero(way == at)
            findings = tuple((name, tuple(common[name])) for name in compress(common, used))
            for weight, records in self._fitting(findings):
                found[cases] += weight * self._among(records, codes, cases, progress)
        return found[kinds]

    def _records_fitting(self, findings: Findings) -> list[tuple[float, Bits]]:
        """By how well they fit. Under a finding that is unsure, some count as part of a record."""
        weights = (self._rows >= 0).astype(float)
        for name, fit in findings:
            weights *= np.array([*fit, 0])[self._codes(name)] / max(fit)
        weights = weights.round(_WEIGHT_DIGITS)
        return [(each, _packed(weights == each)) for each in np.unique(weights[weights > 0])]

    def _among(
        self, records: Bits, codes: Mapping[str, Positions], cases: Positions, progress: Progress
    ) -> Floats:
        found = []
        for some in np.array_split(cases, 1 + len(cases) * len(records) // _WORDS_AT_ONCE):
            progress.report()
            matching = np.tile(records, (len(some), 1))
            for name, own in codes.items():
                if len(known := np.flatnonzero(own[some] >= 0)):
                    matching[known] &= self._bits_of(name)[own[some[known]]]
            found.append(np.add.reduceat(np.bitwise_count(matching), self._starts, 1, float))
        return np.concatenate(found)

    def _codes(self, name: str) -> Positions:
        return np.asarray(self._columns[name].codes[self._rows])

    def _bits_of(self, name: str) -> Bits:
        if name not in self._bits:
            values = np.arange(len(self._columns[name].categories))
            self._bits[name] = _packed(self._codes(name) == values[:, None])
        return self._bits[name]


def _packed(flags: NDArray[np.bool_]) -> Bits:
    return np.packbits(flags, axis=-1).view(np.uint64)
