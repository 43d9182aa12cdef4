"""The shares of many attributes at once: counted from records, or else from published tables."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.answer.estimate import Source
from core.names import name_key
from core.narrow.alike import counts_among
from core.narrow.comparison import published_shares
from core.narrow.estimates import estimates_of
from core.narrow.gathering import Library
from core.narrow.inference import Inference
from core.narrow.records import as_asked
from core.progress import Progress
from core.statistics.statement import YES
from core.tables.grid import Positions
from core.tables.sheet import read_sheet, source_of
from core.tables.table import Table

MOST_TOPICS = 12


class Share(NamedTuple):
    value: str
    share: float
    low: float | None
    high: float | None
    published: float | None = None
    counted: tuple[float, float | None, float | None] | None = None
    """The plain count and its range, where the share also draws on published tables."""


class Topic(NamedTuple):
    name: str
    shares: list[Share]
    """Commonest first."""
    sources: tuple[Source, ...]

    @property
    def leaders(self) -> list[Share]:
        return [each for each in self.shares if math.isclose(each.share, self.shares[0].share)]

    @property
    def is_blended(self) -> bool:
        return self.shares[0].counted is not None

    @property
    def is_even(self) -> bool:
        """Whether a blend of two answers leaves it open which is the commoner."""
        top = self.shares[0]
        return self.is_blended and len(self.shares) == 2 and (top.low or 1) < 0.5

    @property
    def featured(self) -> list[Share]:
        """For a yes or no, always the yes. A slim lead that changed sides would seem a leap."""
        yes = [each for each in self.shares if name_key(each.value) == YES]
        return yes if yes and len(self.shares) == 2 else self.leaders


def main_records(library: Library, known: Sequence[str]) -> Table | None:
    """The table that holds what is known, then what is published, then the most columns.

    Beside published tables, records that share nothing with them may be about anything.
    """
    wanted, published = set(map(name_key, known)), set(map(name_key, library.published))

    def fit(table: Table) -> tuple[int, int, int]:
        names = set(map(name_key, library.records[table].columns))
        shared = len(names & published) + sum(
            not m.is_guess for m in library.matches.get(table, ())
        )
        return len(names & wanted), shared, len(names)

    tables = (table for table, records in library.records.items() if records.columns)
    best = max(tables, key=fit, default=None)
    return best if best and (not published or any(fit(best)[:2])) else None


def columns_by_topic(library: Library, table: Table, known: set[str]) -> dict[str, list[str]]:
    """A tick-all question's columns make one topic. Those that are published too come first."""
    ticked, published = read_sheet(table).ticked, set(map(name_key, library.published))
    topics: dict[str, list[str]] = {}
    for name in sorted(library.records[table].columns, key=lambda n: name_key(n) not in published):
        if name_key(name) not in known:
            topic = next((each for each in ticked if name.startswith(f"{each}: ")), name)
            topics.setdefault(topic, []).append(name)
    return topics


def counted_topic(
    library: Library, table: Table, topic: str, columns: list[str], rows: Positions
) -> Topic:
    from core.answer.counted import counted_range  # SciPy is slow to load.

    records, shares = library.records[table], []
    for name in columns:
        counts = counts_among(records, name, rows).astype(float)
        is_everyone = len(rows) == len(records.columns[name])
        theirs = published_shares(library).get(name_key(name), {}) if is_everyone else {}
        seen = dict(zip(records.columns[name].categories, counts, strict=True))
        if counts.any() and not theirs.keys().isdisjoint(map(name_key, seen)):
            # That none of yours are in a published group is worth seeing too.
            offered = next(v for n, v in library.published.items() if name_key(n) == name_key(name))
            missing = theirs.keys() - map(name_key, seen)
            seen |= {value: 0.0 for value in offered if name_key(value) in missing}
        for value, count in seen.items():
            if (count or name_key(value) in theirs) and (name == topic or name_key(value) == YES):
                low, high = map(float, counted_range(np.array([count, counts.sum() - count]), 0))
                label = value if name == topic else name.removeprefix(f"{topic}: ")
                share = float(count / counts.sum())
                shares.append(Share(label, share, low, high, theirs.get(name_key(value))))
    source = replace(source_of(table), sample_size=len(records.columns[columns[0]]))
    marked = set(map(name_key, columns)) if any(each.published for each in shares) else set()
    said = (each for statements in library.statements.values() for each in statements)
    cited = (each.source for each in said if name_key(each.about[-1]) in marked)
    shares.sort(key=lambda each: -each.share)
    return Topic(as_asked(table, topic), shares, (source, *cited))


def inferred_topics(
    inference: Inference, names: Sequence[str], progress: Progress
) -> Iterator[Topic]:
    for name in names:
        estimates = estimates_of(inference, name, set(), progress)
        values = inference.network.attributes[name].values
        shares = [
            Share(value, each.value, each.low, each.high)
            for value, each in zip(values, estimates, strict=True)
            if each.value
        ]
        yield Topic(name, sorted(shares, key=lambda each: -each.share), estimates[0].sources)
