"""A fit's charts: the points with their curve and band, the seasons, and the misses."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from core.answer.charts import Axis, Bar, Bars, Look, Mark, Plot, Series
from core.answer.estimate import Floats, generator_for
from core.answer.model import Gist, Section
from core.answer.rounding import roughly
from core.names import listed, quoted
from core.numbers.style import NumberStyle, Unit
from core.trend.dates import (
    MONTHS_IN,
    WEEKDAYS,
    first_day,
    month_names,
    month_of,
    period_number,
    weekday_of,
)
from core.trend.fit import Fit, in_years
from core.trend.predictions import Outlook
from core.trend.question import Axes, Period, Shape
from core.trend.seasons import WEEK, Season
from core.trend.wording import measure_name

_MOST_DRAWN = 2000
_CURVE_POINTS = 160
_RECENT_DAYS, _MOST_DAYS_IN_DETAIL = 56, 180


def trend_charts(fit: Fit, outlook: Outlook, held: Floats, axes: Axes) -> tuple[Plot, ...]:
    """A weekly pattern is only legible close up, so it gets a chart of the latest weeks first."""
    points = fit.points
    ends = [points.x[0], points.x[-1], *(each.at for each in outlook.predictions)]
    low, high = min(ends), max(ends)
    title = f"The trend in {quoted(points.y_name)}"
    weekly = any(season.cycle == WEEK for season in fit.seasons)
    spaced = np.geomspace if low > 0 and axes is Axes.LOG_LOG else np.linspace
    grid = spaced(low, high, _CURVE_POINTS)
    if points.period in MONTHS_IN:
        grid = np.unique(first_day(period_number(grid, points.period), points.period))
    whole = _plot(title, fit, outlook, held, axes, grid, underlying=weekly)
    if not weekly:
        return (whole,)
    start = max(low, np.floor(points.x[-1]) - _RECENT_DAYS)
    days = np.arange(np.floor(start), min(high, start + _MOST_DAYS_IN_DETAIL) + 1)
    days = days[np.isin(weekday_of(days), points.open_weekdays)]
    close = _plot("The latest weeks, and what comes next", fit, outlook, held, axes, days, False)
    return close, whole


def season_sections(fit: Fit, style: NumberStyle) -> Iterator[Section]:
    column = 1 + len(fit.points.other_names)
    for season in fit.seasons:
        slopes = fit.regression.slopes[column : column + len(season.names)]
        column += len(season.names)
        effects = _effects(fit, season, slopes)
        unit = fit.points.y_unit if fit.shape is Shape.LINE else Unit.CHANCE
        sizes = {
            n: e if fit.shape is Shape.LINE else float(np.expm1(e)) for n, e in effects.items()
        }
        top, bottom = max(sizes, key=sizes.__getitem__), min(sizes, key=sizes.__getitem__)
        largest = max(map(abs, sizes.values()))
        bars = tuple(
            Bar(name, size, strong=name == top, text=_signed(size, unit, style, largest))
            for name, size in sizes.items()
        )
        yield Section(
            season.cycle.capitalize(),
            f"{top} is usually the highest, and {bottom} the lowest. Predictions allow for this.",
            (Bars(f"Above or below the trend, by {season.cycle}", bars, unit),),
            folded=True,
            gist=Gist.SENTENCE,
        )


def misses_section(fit: Fit, style: NumberStyle) -> Section:
    points, rows = fit.points, _drawn(len(fit.points))
    chart = Plot(
        "How far each point is from the trend",
        _across(fit, log=fit.shape is Shape.POWER),
        Axis("above or below", points.y_unit, marks=(Mark(0, ""),)),
        (Series("", Look.POINTS, points.x[rows], fit.misses[rows]),),
    )
    miss = roughly(fit.usual_miss, points.y_unit, style, fit.usual_miss)
    text = f"The usual miss is {miss}. Where the shape suits, the misses form an even cloud."
    return Section("The misses", text, (chart,), folded=True)


def outlook_series(outlook: Outlook, low: float, high: float) -> Iterator[Series]:
    if shown := [each for each in outlook.predictions if low <= each.at <= high]:
        x, y = [each.at for each in shown], [each.value for each in shown]
        yield Series("Prediction", Look.POINTS, x, y, tone=1)


def upright(title: str, outlook: Outlook, axes: Axes) -> Axis:
    target = outlook.target
    marks = () if target is None else (Mark(target, f"target: {outlook.target_text}"),)
    return Axis(title, outlook.unit, log=axes is not Axes.PLAIN, marks=marks)


def _plot(
    title: str, fit: Fit, outlook: Outlook, held: Floats, axes: Axes, x: Floats, underlying: bool
) -> Plot:
    points, style = fit.points, outlook.style
    inside = np.arange(
        *np.searchsorted(points.x, [x[0], np.nextafter(x[-1], np.inf) + points.dated])
    )
    rows = inside[_drawn(len(inside))]
    label = "Your figures"
    if len(rows) < len(inside):
        label = f"{style.fixed(len(rows))} of your {style.fixed(len(inside))} figures"
    heights = points.y[rows]
    if len(held):
        heights = heights + (held - points.others[rows]) @ fit.regression.slopes[1 : 1 + len(held)]
        label += f", adjusted to the same {listed(map(quoted, points.other_names))}"
    middle, low, high = fit.band(fit.terms(x, held, underlying), outlook.level)
    band = Series(f"{style.chance(outlook.level)} range", Look.BAND, x, high, low)
    series = (
        *([] if underlying else [band]),
        Series(label, Look.POINTS, points.x[rows], heights, tone=None),
        Series("Underlying trend" if underlying else "Trend", Look.LINE, x, middle),
        *outlook_series(outlook, x[0], x[-1]),
    )
    across = _across(fit, log=axes is Axes.LOG_LOG)
    return Plot(title, across, upright(measure_name(points), outlook, axes), series)


def _across(fit: Fit, log: bool) -> Axis:
    points = fit.points
    if points.dated:
        return Axis("", Unit.DATE)
    if points.steps:
        return Axis(points.steps.axis_title(points.x_name, points.x[0]), Unit.TEXT, log)
    return Axis(points.x_name, Unit.TEXT if in_years(points) else points.x_unit, log)


def _drawn(count: int) -> NDArray[np.intp]:
    """At random, since every nth row could be every Sunday."""
    if count <= _MOST_DRAWN:
        return np.arange(count)
    return np.sort(generator_for("drawn", count).choice(count, _MOST_DRAWN, replace=False))


def _effects(fit: Fit, season: Season, slopes: Floats) -> dict[str, float]:
    if season.cycle == WEEK:
        days = first_day(np.zeros(1), Period.WEEK) + np.arange(7)
        return _named(WEEKDAYS, season.terms(days) @ slopes, weekday_of(fit.points.x))
    days = first_day(np.arange(12.0), Period.MONTH) + 14 * (fit.points.period not in MONTHS_IN)
    return _named(
        month_names(fit.points.period), season.terms(days) @ slopes, month_of(fit.points.x)
    )


def _named(names: tuple[str, ...], effects: Floats, seen: Floats) -> dict[str, float]:
    return {names[at]: float(effects[at]) for at in np.unique(seen).astype(int)}


def _signed(size: float, unit: Unit, style: NumberStyle, largest: float) -> str:
    return f"{'−' if size < 0 else '+'}{roughly(abs(size), unit, style, largest)}"
