"""Everything that a question's tables say, with their names spelled alike."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache, partial

import pandas as pd

from core.bands import Banding, Bands
from core.names import name_key
from core.narrow.counting import counted
from core.narrow.filling import remainder_name
from core.narrow.likeness import worth_in_own_cases
from core.narrow.matching import Match, matches
from core.narrow.own_counts import OwnCounts
from core.narrow.pooling import capped
from core.narrow.question import NarrowQuestion
from core.narrow.records import Records, common_bands, records_of, stacked
from core.narrow.scales import published_bands, spread_out
from core.narrow.unoffered import Unoffered, unoffered_in, with_room_for
from core.statistics.layout import layout_of
from core.statistics.reading import statements_of
from core.statistics.renaming import renamed
from core.statistics.statement import OTHER, Statement
from core.tables.sheet import source_of
from core.tables.table import Kind, Table

_FEW_CELLS = 50_000


@lru_cache(maxsize=8)
def _shared(library: "Library") -> "Library":
    """Equal libraries become one object, which works things out only once."""
    return library


@dataclass(frozen=True)
class Library:
    """The tables to learn from, and how the user wants them weighed."""

    tables: tuple[Table, ...]
    bands: tuple[Bands, ...] = ()
    caps: tuple[tuple[str, float], ...] = ()
    trusted: str = ""

    @classmethod
    def of(cls, question: NarrowQuestion, tables: tuple[Table, ...]) -> "Library":
        used = tuple(table for table in tables if question.learns_from(table.id))
        trusted = next((table.name for table in used if table.id == question.trusted), "")
        return _shared(cls(used, question.bands, question.caps, trusted))

    @property
    def is_quick(self) -> bool:
        """Whether `values` is known already, or has too few cells to go through to be noticed."""
        cells = sum(table.grid.height * table.grid.width for table in self.tables)
        return "values" in vars(self) or cells <= _FEW_CELLS

    @cached_property
    def statements(self) -> dict[Table, tuple[Statement, ...]]:
        return {table: statements_of(table) for table in self.tables}

    @cached_property
    def records(self) -> dict[Table, Records]:
        tables = [
            table
            for table, said in self.statements.items()
            if not said and layout_of(table).kind is Kind.RECORDS
        ]
        theirs = (each for table in tables for each in published_bands(table, self.published))
        bands = (*self.bands, *theirs, *common_bands(tables))
        return {table: self._lined_up(records_of(table, bands)) for table in tables}

    def _lined_up(self, records: Records) -> Records:
        published = {name_key(name): shares for name, shares in self.published.items()}
        columns, spread = dict(records.columns), {}
        for name in (each for each in columns if name_key(each) in published):
            columns[name], spread[name] = spread_out(columns[name], published[name_key(name)])
        return replace(
            records, columns=columns, spread={name: each for name, each in spread.items() if each}
        )

    @cached_property
    def published(self) -> dict[str, dict[str, float]]:
        """Each attribute of the tables of statistics, with its values' rough shares."""
        found: dict[str, dict[str, float]] = {}
        for each in (one for statements in self.statements.values() for one in statements):
            shares = found.setdefault(each.about[-1], {})
            for group in each.groups.values():
                for names, share in group.shares.items():
                    shares[names[-1]] = shares.get(names[-1], 0.0) + (
                        share if share == share else 0.0
                    )
        return found

    @cached_property
    def own(self) -> OwnCounts:
        return OwnCounts(self.records.values())

    @cached_property
    def discounts(self) -> dict[Table, float]:
        """The cases that tables about other people count as, unless the user has weighed them."""
        found = {
            table: worth_in_own_cases(said, self.own, self.published)
            for table, said in self.statements.items()
            if self.records and table.name != self.trusted and not dict(self.caps).get(table.id)
        }
        return {table: cases for table, cases in found.items() if cases}

    @cached_property
    def settled(self) -> set[str]:
        """By `name_key`, what the trusted table describes."""
        said = (each for statements in self.statements.values() for each in statements)
        return {name_key(each.about[0]) for each in said if each.source.table == self.trusted}

    @cached_property
    def unoffered(self) -> dict[str, Unoffered]:
        """By `name_key`. What a trusted table describes is left as it says."""
        said = [each for statements in self.statements.values() for each in statements]
        found = unoffered_in(said, self.own) if self.records else {}
        return {name: each for name, each in found.items() if name not in self.settled}

    @cached_property
    def matches(self) -> dict[Table, list[Match]]:
        """Columns of records that seem to be published attributes in other words."""
        published = {name: list(shares) for name, shares in self.published.items()}
        found = {table: matches(table, published) for table in self.records if published}
        return {table: each for table, each in found.items() if each}

    @cached_property
    def values(self) -> dict[str, list[str]]:
        """Every attribute with its values, found without counting or fitting anything."""
        spelling = Spelling()
        found: dict[str, dict[str, None]] = {}
        said = [each for statements in self.statements.values() for each in statements]
        listed = [(n, each.values(n)) for each in said for n in (*each.given, *each.about)]
        for each in said:
            rest = OTHER if len(each.about) > 1 else remainder_name(each)
            listed += [(name, [rest]) for name in each.about if rest]
        listed += [
            (n, list(c.categories))
            for each in self.records.values()
            for n, c in each.columns.items()
        ]
        for name, values in listed:
            found.setdefault(spelling.attribute(name), {}).update(
                dict.fromkeys(spelling.value(name, v) for v in values)
            )
        return {name: list(values) for name, values in found.items()}


class Spelling:
    """The first spelling of each name stands for all."""

    def __init__(self) -> None:
        self._first: dict[tuple[str, str], str] = {}

    def attribute(self, name: str) -> str:
        return self._first.setdefault((name_key(name), ""), name)

    def value(self, of: str, name: str) -> str:
        key = name_key(name)
        return key if key == OTHER else self._first.setdefault((name_key(of), key), name)


@dataclass
class Gathered:
    statements: list[Statement] = field(default_factory=list)
    counted: dict[str, frozenset[str]] = field(default_factory=dict)
    bands: dict[str, Banding] = field(default_factory=dict)
    columns: dict[str, pd.Categorical] = field(default_factory=dict)
    """Of the records that hold what is asked about."""


def gathered(library: Library, about: str) -> Gathered:
    spelling, found, caps = Spelling(), Gathered(), dict(library.caps)
    caps |= {table.id: cases for table, cases in library.discounts.items()}
    said = {
        table: tuple(with_room_for(each, library.unoffered, library.own) for each in statements)
        for table, statements in library.statements.items()
    }
    names = [name for each in library.statements.values() for one in each for name in one.about]
    names += [name for records in library.records.values() for name in records.columns]
    shared = {name for name, count in Counter(map(name_key, names)).items() if count > 1}
    for table, records in library.records.items():
        if not records.columns:
            continue
        root = _root(table, records, about, library)
        source = source_of(table)
        source = replace(source, sample_size=float(len(records.columns[root])))
        said[table] = tuple(counted(records.columns, root, source, shared))
    # Published tables are spelled first, as in `Library.values`.
    for table in sorted(said, key=lambda table: table in library.records):
        for statement in said[table]:
            statement = renamed(statement, spelling.attribute, spelling.value)
            found.statements.append(
                capped(statement, caps[table.id]) if caps.get(table.id) else statement
            )
    for table, records in library.records.items():
        found.counted[table.name] = frozenset(map(spelling.attribute, records.columns))
        found.bands |= {spelling.attribute(name): each for name, each in records.bands.items()}
    holding = [
        {
            spelling.attribute(name): labels.rename_categories(partial(spelling.value, name))
            for name, labels in records.columns.items()
        }
        for records in library.records.values()
        if name_key(about) in map(name_key, records.columns)
    ]
    found.columns = stacked(holding) if holding else {}
    return found


def _root(table: Table, records: Records, about: str, library: Library) -> str:
    """The column to count all the others against: the one asked about, or a shared one."""
    keys = {name_key(name): name for name in records.columns}
    if name_key(about) in keys:
        return keys[name_key(about)]
    others = replace(library, tables=tuple(each for each in library.tables if each is not table))
    shared = (keys[key] for key in map(name_key, others.values) if key in keys)
    return next(shared, next(iter(records.columns)))
