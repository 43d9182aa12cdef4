"""An answer describes itself once, in the order in which it is read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from functools import partial
from typing import Any

from core.answer.advice import Advice
from core.answer.charts import Chart
from core.answer.estimate import Estimate, Source, Spread
from core.answer.turning import TurningPoint
from core.numbers.style import NumberStyle, Unit
from core.project.question import Link, Question

UNSET_STYLE = NumberStyle()
_ROWS_COMPARED = 50


class Standing(Enum):
    ANSWERED = auto()
    UNSURE = auto()
    """There is an answer, and it is "not enough information"."""
    WAITING = auto()
    """More must be entered first. The headline says what."""
    BAD_INPUT = auto()
    """The headline is the problem. The command line exits with status 2."""


class Gist(Enum):
    """What a short report keeps of a section."""

    AS_IN_VIEW = auto()
    """All of it, or nothing if it is folded."""
    NOTHING = auto()
    SENTENCE = auto()
    CHART = auto()
    """With the sentence."""
    TABLE = auto()
    """With the sentence. It says more than the charts, so it comes before them everywhere."""


class TableLook(StrEnum):
    """Of a table on a page. Each is a class in `report.css`."""

    PLAIN = "plain"
    LARGE = "large"
    """To be read at a glance."""
    CUT_OUT = "cut-out"


class Note(str):
    """A note that ends by saying what to do in the window. A page gives the fact alone."""

    fact: str

    def __new__(cls, fact: str, what_to_do: str) -> "Note":
        note = super().__new__(cls, f"{fact} {what_to_do}".strip())
        note.fact = fact
        return note

    def __getnewargs__(self) -> tuple[str, str]:  # type: ignore[override]
        return self.fact, self.removeprefix(self.fact).strip()


def fact_of(note: str) -> str:
    return note.fact if isinstance(note, Note) else note


@dataclass(frozen=True)
class Heading:
    key: str
    """The column's name in JSON, on which programs rely. A column with none is for readers only."""
    title: str
    """Its name for readers. A column with none appears in JSON only."""
    unit: Unit = Unit.TEXT
    is_strong: bool = False


@dataclass(frozen=True)
class AnswerTable:
    name: str
    """The table's name in JSON. One with none is an extract of another, for the screen and page."""
    title: str
    headings: tuple[Heading, ...]
    rows: Sequence[Sequence[Any]]
    """Plain values, unrounded: text, numbers, dates, lists of text, or None."""
    shown: bool = True
    """False keeps it off the screen and the page. Spreadsheets and JSON still hold it."""
    is_the_file: bool = False
    """The user's own rows with something added. A CSV export holds this table and nothing else."""
    has_total: bool = False
    """Its last row sums the rest."""
    look: TableLook = TableLook.PLAIN

    @property
    def titled(self) -> list[tuple[int, Heading]]:
        """The columns that readers see, with their positions in a row."""
        return [(at, heading) for at, heading in enumerate(self.headings) if heading.title]

    def is_bold(self, row: int, at: int) -> bool:
        return self.headings[at].is_strong or (self.has_total and row == len(self.rows) - 1)

    def spelling(self, at: int, style: NumberStyle) -> Callable[[Any], str]:
        """Of that column's cells."""
        unit = self.headings[at].unit
        cells = (row[at] for row in self.rows[:_ROWS_COMPARED]) if unit is Unit.NUMBER else ()
        figures = (style.number(each) for each in cells if isinstance(each, float))
        if decimals := max(map(style.decimals_in, figures), default=0):
            return partial(style.in_a_column, decimals=decimals)
        return partial(style.show, unit=unit)


@dataclass(frozen=True)
class Section:
    """A sentence, its charts and the tables behind them. The first usually needs no title."""

    title: str = ""
    text: str = ""
    charts: tuple[Chart, ...] = ()
    tables: tuple[AnswerTable, ...] = ()
    folded: bool = False
    """On screen it waits behind its title until clicked."""
    gist: Gist = Gist.AS_IN_VIEW
    new_page: bool = False
    """On paper it starts a page."""
    hint: str = ""
    """What to do in the window, which alone shows it."""

    @property
    def shown(self) -> tuple[Chart | AnswerTable, ...]:
        """In the order in which they are read."""
        tables = tuple(table for table in self.tables if table.shown)
        return (*tables, *self.charts) if self.gist is Gist.TABLE else (*self.charts, *tables)


@dataclass(frozen=True)
class Basis:
    """What this rests on."""

    sources: tuple[Source, ...] = ()
    assumptions: tuple[str, ...] = ()
    arithmetic: tuple[str | AnswerTable, ...] = ()
    method: str = ""
    """The technical name, for those who want it."""
    figures: tuple[AnswerTable, ...] = ()
    """Those that it was given, each with its range and where it came from."""


@dataclass(frozen=True)
class Problem:
    """Shown beside the field, cell or node that `place` names."""

    place: str
    message: str


@dataclass(frozen=True, eq=False)
class Answer:
    headline: str
    detail: str = ""
    standing: Standing = Standing.ANSWERED
    values: Mapping[str, Any] = field(default_factory=dict)
    sections: tuple[Section, ...] = ()
    notes: tuple[str, ...] = ()
    """What a reader must know before trusting the headline."""
    basis: Basis = Basis()
    estimates: tuple[Estimate, ...] = ()
    spreads: tuple[Spread, ...] = ()
    feedback: Mapping[str, Section] = field(default_factory=dict)
    """By id, a section for each question that feeds this one to show on its own page."""
    problems: tuple[Problem, ...] = ()
    advice: Advice | None = field(default=None, kw_only=True)
    odds: str = field(default="", kw_only=True)
    """How its advice could turn out, in a sentence, for a sheet that is read without it."""
    turning_points: Mapping[Link, TurningPoint] = field(default_factory=dict, kw_only=True)
    """Where each linked chance turns its advice, for a list of groups."""
    choices: tuple[tuple[str, str], ...] = field(default=(), kw_only=True)
    """By name, the best option for each group that it lists, in each decision that rests on it."""
    reversal: str = field(default="", kw_only=True)
    """That the user's own edits have changed its advice, for its page to say first."""
    pinned: Question | None = field(default=None, kw_only=True)
    """The question with the subject that was chosen for it, so that newer data keeps to that."""
    unmoved_by_data: str = field(default="", kw_only=True)
    """Why newer rows cannot move it, so that a reload is not taken to confirm it."""
    to_keep: AnswerTable | None = field(default=None, kw_only=True)
    """Rows that can become one of the project's tables."""
    given: Mapping[str, str] = field(default_factory=dict, kw_only=True)
    """The figures behind its advice as they read, by name, to tell later which have changed."""
    style: NumberStyle = UNSET_STYLE
    """How the sentences spell numbers, for tables and charts to match. Whoever asks fills it in."""
    linked: Mapping[Link, Estimate] = field(default_factory=dict)
    """Also set by whoever asks: what the question's links stood for."""

    @property
    def tables(self) -> list[AnswerTable]:
        return [table for section in self.sections for table in section.tables if table.name]

    @property
    def facts(self) -> tuple[str, ...]:
        """The notes, as a page gives them."""
        return tuple(map(fact_of, self.notes))

    @property
    def on_offer(self) -> list[Estimate]:
        return [each for each in self.estimates if not each.is_private]

    @property
    def charts(self) -> list[Chart]:
        return [chart for section in self.sections for chart in section.charts]
