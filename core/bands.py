"""Numbers put into a few named bands, so that they can be counted like any other answer."""

import math
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
import pandas as pd

from core.answer.estimate import Floats
from core.errors import InputError
from core.names import find_name, name_key, quoted
from core.numbers.days import date_of, day_of
from core.numbers.style import NumberStyle
from core.numbers.times import read_date, read_duration
from core.numbers.typed import currency_sign_in, read_number
from core.tables.column import Column, tidy
from core.tables.grid import Positions
from core.tables.sheet import read_sheet
from core.tables.table import Table
from core.tables.values import ColumnType

CLOSE_BANDS, ENOUGH_IN_A_BAND = 10, 100
"""For a case whose own figure is known, where there are records enough."""
FEW_VALUES = 8
"""A column with no more different figures than this is clearer without bands."""

_PLAIN = NumberStyle()
_CLOCK_STEPS = (3600, 1800, 900, 300, 60, 30, 10, 5, 1)
_ALL_DIGITS = 12


@dataclass(frozen=True)
class Bands:
    column: str
    edges: tuple[float, ...] = ()
    """Rising. Each is the top of a band and belongs to it. One more band lies above the last."""
    names: tuple[str, ...] = ()
    """For each band in turn. One with no name is called by its limits."""
    blank: str = ""
    """What a blank cell stands for. With no name it is not known."""

    def name(self, at: int) -> str:
        return self.names[at] if at < len(self.names) else ""

    def codes(self, numbers: Floats) -> Positions:
        """Each number's band, from 0, or -1 for NaN."""
        if any(low >= high for low, high in pairwise(self.edges)):
            raise InputError(f"The bands of {quoted(self.column)} must rise.", "bands")
        return np.where(np.isnan(numbers), -1, np.searchsorted(self.edges, numbers))

    def renamed(self, at: int, name: str) -> "Bands":
        names = [name if each == at else self.name(each) for each in range(len(self.edges) + 1)]
        return replace(self, names=tuple(names))


@dataclass(frozen=True, eq=False)
class Banding:
    """A column's bands, with what each is called."""

    column: Column
    bands: Bands
    names: list[str]

    def figure_in(self, text: str) -> float | None:
        """None for the name of a band, or anything else that is no figure."""
        if name_key(text) not in map(name_key, self.names):
            with suppress(InputError):
                return read_figure(text, self.column)
        return None

    def name_for(self, figure: float) -> str:
        return self.names[int(self.bands.codes(np.array([figure]))[0])]


def is_figures(column: Column) -> bool:
    return column.resembles is not ColumnType.TEXT


def needs_bands(column: Column) -> bool:
    """Whether it holds too many different figures for each to be counted by itself."""
    return is_figures(column) and len(np.unique(_known(column))) > FEW_VALUES


def usual_bands(column: Column, count: int = 4, others: Iterable[Column] = ()) -> Bands:
    """Up to `count` bands with round edges and about as many rows in each."""
    known = np.concatenate([_known(each) for each in (column, *others)])
    distinct = np.unique(known)
    if len(distinct) <= count:
        return Bands(column.name, tuple(distinct[:-1].tolist()))
    edges = set()
    for step in range(1, count):
        near = (step + np.array([-0.25, 0, 0.25])) / count
        low, middle, high = np.quantile(known, near, method="inverted_cdf").tolist()
        edges.add(_roundest(low, middle, high, column.resembles))
    inside = sorted(edge for edge in edges if edge < distinct[-1])
    return Bands(column.name, tuple(inside) or (float(distinct[-2]),))


def bands_for(column: Column, chosen: Iterable[Bands]) -> Bands | None:
    """The user's bands for the column, or else the usual ones if it needs any."""
    if not is_figures(column):
        return None
    own = (bands for bands in chosen if name_key(bands.column) == name_key(column.name))
    return next(own, None) or (usual_bands(column) if needs_bands(column) else None)


def with_bands(chosen: Iterable[Bands], bands: Bands) -> tuple[Bands, ...]:
    """`chosen`, with these in place of any for the same column."""
    return (*(each for each in chosen if name_key(each.column) != name_key(bands.column)), bands)


def limits(bands: Bands, column: Column, style: NumberStyle = _PLAIN) -> list[str]:
    """Each band in words: "up to 400", "over 400 and up to 1,600", "over 1,600"."""
    if not bands.edges:
        return ["any"]
    edges = [spelled(edge, column, style) for edge in bands.edges]
    over = "after" if column.resembles is ColumnType.DATE else "over"
    between = [f"{over} {low} and up to {high}" for low, high in pairwise(edges)]
    return [f"up to {edges[0]}", *between, f"{over} {edges[-1]}"]


def band_names(bands: Bands, column: Column, style: NumberStyle = _PLAIN) -> list[str]:
    return [tidy(bands.name(at)) or words for at, words in enumerate(limits(bands, column, style))]


def banded(column: Column, bands: Bands | None, style: NumberStyle = _PLAIN) -> pd.Categorical:
    """Each row's band, or with no bands its label. Bands that share a name are one.

    A cell such as "about 12" is in no band, and stays as it was written.
    """
    if bands is None:
        return column.labels
    names = band_names(bands, column, style)
    # A date's edge is a whole day, whatever the time on it.
    is_date = column.resembles is ColumnType.DATE
    codes = bands.codes(np.floor(column.numbers) if is_date else column.numbers)
    if len(odd := column.unreadable):
        found, spellings = pd.factorize(column.text[odd])
        codes[odd] = len(names) + found
        names += map(tidy, spellings)
    names.append(tidy(bands.blank))  # Last, where a code of -1 finds it.
    firsts = {name_key(name): name for name in reversed(names)}
    keys = pd.Index(list(dict.fromkeys(filter(None, map(name_key, names)))))
    merged = keys.get_indexer(pd.Index([name_key(name) for name in names]))
    return pd.Categorical.from_codes(
        merged[codes], pd.Index([firsts[key] for key in keys], dtype=object)
    )


def read_bands(text: str, tables: Iterable[Table]) -> Bands:
    """From a command: `age=30,50`, or `distance=sprint:400,middle:1600,long,blank:field`."""
    name, _, listing = text.rpartition("=")
    if not name or not listing:
        raise InputError(f"--bands {quoted(text)} needs the form column=30,50.")
    columns = {each.name: each for table in tables for each in read_sheet(table).columns}
    figures = [name for name, column in columns.items() if is_figures(column)]
    column = columns[find_name(name, figures, "column of figures")]
    parts, blank, last = [part.strip() for part in listing.split(",")], "", ""
    if parts[-1].startswith("blank:"):
        blank = parts.pop().removeprefix("blank:")
    if parts and parts[-1][:1].isalpha() and ":" not in parts[-1]:
        last = parts.pop()
    pairs = [part.split(":", 1) if part[:1].isalpha() else ["", part] for part in parts]
    edges = tuple(read_figure(pair[-1], column) for pair in pairs)
    return Bands(column.name, edges, (*(pair[0] for pair in pairs), last), blank)


def read_figure(text: str, column: Column, style: NumberStyle = _PLAIN) -> float:
    """As the column holds it: dates are days from 1970, and durations are seconds."""
    if column.resembles is ColumnType.DATE:
        return float(day_of(read_date(text, style)))
    if column.resembles is ColumnType.DURATION:
        return read_duration(text, float(np.median(_known(column))))
    try:
        bare = text.strip().casefold()
        if column.unit not in ("", "%"):
            unit = column.unit.casefold()  # Left on, the "c" of "20 C" would be read as cents.
            bare = bare.removeprefix(unit).removesuffix(unit).removesuffix(unit.lstrip("°"))
        number = read_number(bare, style)
    except InputError:
        # Another unit cannot be dropped unread: "4 years" is not 4 where the column counts months.
        low, high = (style.number(float(end(_known(column)))) for end in (np.min, np.max))
        raise InputError(
            f"{quoted(text)} is not a number by itself. In the table, {quoted(column.name)} runs "
            f"from {low} to {high}."
        ) from None
    is_percentage = column.unit == "%" and "%" not in text and abs(number) >= 1
    return number / 100 if is_percentage else number


def written(figure: float, column: Column) -> str:
    """As in no locale, and so that `read_figure` gives it back."""
    if column.resembles is ColumnType.DATE:
        return date_of(figure).isoformat()
    if column.resembles is ColumnType.DURATION:
        minutes, seconds = divmod(round(figure, 3), 60)
        return f"{minutes // 60:.0f}:{minutes % 60:02.0f}:{seconds:06.3f}"
    return (
        f"{_PLAIN.exact(round(100 * figure, 10))}%" if column.unit == "%" else _PLAIN.exact(figure)
    )


def _known(column: Column) -> Floats:
    return column.likely_numbers[~np.isnan(column.likely_numbers)]


def _roundest(low: float, middle: float, high: float, kind: ColumnType) -> float:
    """The roundest figure near `middle` that lies from `low` to `high`."""
    if kind is ColumnType.DATE:
        return float(math.floor(middle))
    largest = math.ceil(math.log10(max(abs(low), abs(high)) or 1))
    powers = range(largest, largest - _ALL_DIGITS, -1)
    steps = [10.0**power / part for power in powers for part in (1, 2)]
    for step in (*_CLOCK_STEPS, *steps) if kind is ColumnType.DURATION else steps:
        edge = float(f"{round(middle / step) * step:.{_ALL_DIGITS}g}")
        if low <= edge <= high:
            return edge
    return middle


def spelled(edge: float, column: Column, style: NumberStyle = _PLAIN) -> str:
    if column.resembles is ColumnType.DATE:
        return date_of(edge).strftime(style.date_pattern)
    if column.resembles is ColumnType.DURATION:
        whole, hundredths = divmod(round(100 * edge), 100)
        return style.duration(whole) + style.number(hundredths / 100).removeprefix("0")
    if column.unit == "%":
        return f"{style.number(100 * edge, _ALL_DIGITS)}%"
    digits = style.number(edge, _ALL_DIGITS)
    if column.is_whole and 1900 <= edge <= 2100:  # A year takes no grouping.
        digits = digits.replace(style.group, "")
    is_money = currency_sign_in(column.unit)
    return column.unit + digits if is_money else f"{digits} {column.unit}".strip()
