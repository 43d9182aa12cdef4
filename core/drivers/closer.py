"""A tree's groups are wide. Where records are plentiful, one case is counted among closer ones."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from core.bands import CLOSE_BANDS, ENOUGH_IN_A_BAND, Bands, usual_bands
from core.drivers.asking import Ask, Path
from core.drivers.factors import is_measured, kind_of
from core.drivers.outcome import Codes
from core.drivers.question import Fact
from core.drivers.splits import Cut
from core.tables.sheet import Column

_ENOUGH_BY_NAME = 30
_BAND_COUNTS = (CLOSE_BANDS, 4)


@dataclass
class Alike:
    rows: Codes
    replies: Path
    bands: list[Bands] = field(default_factory=list)
    """For each column of figures, those that the rows were picked by."""

    def narrow(self, column: Column, fact: Fact) -> None:
        edges = {ask.cut.edge for ask, _ in self.replies if ask.cut and ask.column is column}
        if not is_measured(column):
            self._take(((Ask(column, fact.name), True),), _ENOUGH_BY_NAME)
        elif fact.number is not None and len(self.rows) > ENOUGH_IN_A_BAND:
            for count in _BAND_COUNTS:
                finer = edges.union(_usual_edges(column, count))
                replies = tuple(_around(fact.number, sorted(finer), column))
                if self._take(replies, ENOUGH_IN_A_BAND):
                    edges = finer
                    break
        if edges:
            self.bands.append(Bands(column.name, tuple(sorted(edges))))

    def _take(self, replies: Path, least: int) -> bool:
        rows = self.rows
        for ask, yes in replies:
            rows = rows[ask.of_rows(rows) == yes]
        if least <= len(rows) < len(self.rows):
            self.rows, self.replies = rows, (*self.replies, *replies)
        return len(rows) >= least


@lru_cache(maxsize=8)
def _usual_edges(column: Column, count: int) -> tuple[float, ...]:
    """Every keystroke in a case asks again, and these sort the whole column."""
    return usual_bands(column, count).edges


def _around(number: float, edges: list[float], column: Column) -> Iterator[tuple[Ask, bool]]:
    """Replies that pick out the number's band, and no blank."""
    band = bisect_left(edges, number)
    for at, is_top in ((band - 1, False), (band, True)):
        if 0 <= at < len(edges):
            cut = Cut(edges[at], math.nextafter(edges[at], math.inf), kind_of(column))
            yield Ask(column, cut=cut, or_blank=not is_top), is_top
