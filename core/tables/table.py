"""A table in a project: its cells, the user's corrections, and where it came from."""

from dataclasses import dataclass, field
from enum import StrEnum

from core.project.question import new_id
from core.tables.grid import Grid


class Kind(StrEnum):
    SHARES = "shares"
    GROUPED_SHARES = "shares within groups"
    SURVEY = "survey"
    BREAKDOWN = "breakdown"
    GROUP_SUMMARY = "group summary"
    RATES = "rates"
    CROSS_TAB = "cross-tab"
    RECORDS = "records"
    LISTS = "lists"
    """No headings, and a row for each list, such as a basket, with an item in each cell."""


class ReadAs(StrEnum):
    """A way to read one column's cells."""

    TEXT = "text"
    NUMBER = "number"
    DECIMAL_POINT = "decimal-point"
    DECIMAL_COMMA = "decimal-comma"
    DATE = "date"
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"
    MINUTES_SECONDS = "minutes-seconds"
    HOURS_MINUTES = "hours-minutes"
    TICK_ALL = "tick-all"


class Role(StrEnum):
    """What a column does in a table of statistics."""

    TOPIC = "topic"
    QUESTION = "question"
    ANSWER = "answer"
    GROUP = "group"
    GROUPED_BY = "grouped by"
    GROUP_NAME = "group name"
    SHARE = "share"
    COUNT = "count"
    YES_SHARE = "yes share"
    RATE = "rate"
    SAMPLE_SIZE = "sample size"
    IGNORED = "ignored"


@dataclass(frozen=True)
class Reading:
    """The user's corrections to how the cells are read. What is not set is worked out."""

    sheet: str = ""
    encoding: str = ""
    separator: str = ""
    """These three take effect when the file is read."""
    header_row: int | None = None
    """From 1, as the user sees it. 0 is a table with no headings."""
    header_rows: int | None = None
    """How many rows the headings take: 1 or 2."""
    keep_every_row: bool = False
    """Rows that look like totals, footnotes or repeated headings are data."""
    columns: tuple[tuple[str, ReadAs], ...] = ()
    """By column name."""
    in_doubt: tuple[ReadAs, ...] = ()
    """Settles any column that could be read two ways."""
    filled_down: tuple[tuple[str, bool], ...] = ()
    """By column name: whether a blank stands for the label above it."""
    kind: Kind | None = None
    roles: tuple[tuple[str, Role], ...] = ()
    """By column name."""
    attribute_names: tuple[tuple[str, str], ...] = ()
    """(as written, new name)"""
    value_names: tuple[tuple[str, str, str], ...] = ()
    """(attribute as written, value as written, new name). Values given one name are merged."""


@dataclass(frozen=True)
class Provenance:
    citation: str = ""
    date: str = ""
    population: str = ""
    sample_size: float | None = None


@dataclass(frozen=True, kw_only=True)
class Table:
    id: str = field(default_factory=new_id)
    name: str
    grid: Grid
    reading: Reading = Reading()
    provenance: Provenance = Provenance()
    origin: str = ""
    """The file that it was loaded from."""
    added: tuple[str, ...] = ()
    """The names of the newer exports whose rows were added."""
    kept_from: str = ""
    """The id of the question whose answer it was made from."""
    edited: bool = False
    """Its cells are no longer just those of that file."""
    sheets: tuple[str, ...] = ()
    """All those of its workbook."""
    usual_decimal: str = "."
    """The decimal mark that its source leads one to expect. Empty where that could be either."""
