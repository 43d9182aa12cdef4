"""Charts as data. `widgets.charts` paints them for the screen and for every export."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from core.answer.estimate import Floats
from core.numbers.days import FIRST_MONDAY
from core.numbers.style import Unit

Numbers = Sequence[float] | Floats


@dataclass(frozen=True)
class Chart:
    title: str
    """Says what the chart shows. It is also what a screen reader speaks."""


@dataclass(frozen=True)
class Mark:
    """A labelled line across a chart, such as a threshold or a target."""

    at: float
    label: str


@dataclass(frozen=True)
class Bar:
    label: str
    value: float
    low: float | None = None
    high: float | None = None
    strong: bool = False
    """Picks out the answer, in colour and in bold type."""
    start: float = 0.0
    text: str = ""
    """Shown at the end of the row in place of the value."""
    usual: float | None = None
    """A figure to compare it with, drawn as a diamond on the same row."""


@dataclass(frozen=True)
class Bars(Chart):
    """A row for each name, with a whisker where it has a range."""

    bars: tuple[Bar, ...]
    unit: Unit
    marks: tuple[Mark, ...] = ()
    span: tuple[float, float] | None = None
    """The ends of the axis, where they should not follow the data."""
    in_ten: int = 9
    """How often a range holds the true figure."""


@dataclass(frozen=True)
class Axis:
    title: str
    unit: Unit = Unit.NUMBER
    """`DATE` counts days from 1970. `TEXT` is for years and the like, which take no grouping."""
    log: bool = False
    span: tuple[float, float] | None = None
    marks: tuple[Mark, ...] = ()
    weeks_from: int = FIRST_MONDAY
    """Dates that are labelled a week apart fall on this day's weekday."""


class Look(StrEnum):
    LINE = "line"
    STEPS = "steps"
    POINTS = "points"
    COLUMNS = "columns"
    BAND = "band"
    TILES = "tiles"
    """Cells of an even grid, for a map of regions."""
    HEXAGONS = "hexagons"
    """Points too many to tell apart, as hexagons that are darker where more of them fall."""


@dataclass(frozen=True, eq=False)
class Series:
    label: str
    """Its entry in the legend. Empty for none."""
    look: Look
    x: Numbers
    y: Numbers
    base: Numbers | None = None
    """The lower edge of a band. Zero if not given."""
    tone: int | None = 0
    """Picks a colour with a dash and a marker to match. 0 is the accent and None is grey."""


@dataclass(frozen=True)
class Plot(Chart):
    x: Axis
    y: Axis
    series: tuple[Series, ...]
