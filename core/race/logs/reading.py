"""From a table to a `Log`."""

from collections import Counter
from functools import lru_cache

import numpy as np

from core.answer.estimate import Floats
from core.errors import InputError
from core.names import listed, name_key, quoted, some_of
from core.race.distances import Measure
from core.race.logs import words
from core.race.logs.cells import days_in, find_column, names_in, sure_figures, times_in, women_in
from core.race.logs.layout import LogLayout, Maker, log_layout
from core.race.logs.log import Log
from core.race.logs.units import logged_km
from core.race.runs import Runs
from core.tables.grid import Flags
from core.tables.sheet import Sheet, read_sheet
from core.tables.table import Table

FOOT = 0.3048
SPORT_PLACE = "run_types"


@lru_cache(maxsize=8)
def read_log(table: Table, unit: Measure | None = None, run_types: tuple[str, ...] = ()) -> Log:
    """`unit` counts only where the table does not settle it."""
    sheet, layout = read_sheet(table), log_layout(table)
    if layout is None:
        raise InputError(
            f"{table.name}: a training log needs columns called date, distance and time. A squad "
            "sheet needs one called runner, and one for each race, such as 10k or half. "
            f"Its columns are {some_of(map(quoted, sheet.names), 8)}.",
            "table",
        )
    others = other_sports(layout, run_types)
    rows = np.ones(len(sheet), bool)
    if layout.sport:
        rows = ~np.isin(_sports(layout), list(others))
    km, measure, asked = logged_km(sheet, layout, rows, unit)
    seconds = _seconds(sheet, layout, km)
    recorded = ~np.isnan(km + seconds)
    if not recorded.any():
        raise _no_runs(table, others)
    days = days_in(sheet, layout.date, recorded)
    order = np.flatnonzero(recorded)[np.argsort(days[recorded], kind="stable")]
    athletes = np.full(len(sheet), "", dtype=object)
    if layout.athlete and len(layout.athlete.labels.categories):
        athletes = names_in(sheet, layout.athlete, recorded)
    age = find_column(sheet.columns, words.AGE)
    climb, in_utc = _climb(layout, measure), layout.maker is Maker.STRAVA
    runs = Runs(days, km, seconds, climb, _on_treadmill(layout, len(sheet)), in_utc)
    return Log(
        table.name,
        runs.where(order),
        athletes[order],
        women_in(find_column(sheet.columns, words.SEX), len(sheet))[order],
        sure_figures(age, len(sheet))[order],
        measure,
        asked,
        (layout.distance.name, layout.time.name),
        others,
        int(np.sum(rows & ~recorded)),
    )


def other_sports(layout: LogLayout, run_types: tuple[str, ...] = ()) -> dict[str, int]:
    """The kinds of activity that are not runs, commonest first, with how many there are."""
    if not layout.sport:
        return {}
    chosen = set(map(name_key, run_types))
    return {
        sport: count
        for sport, count in Counter(_sports(layout)).most_common()
        if name_key(sport) not in chosen and not _is_run(words.plain(sport), layout.maker)
    }


def _sports(layout: LogLayout) -> list[str]:
    return [text.strip() for text in layout.sport.text] if layout.sport else []


def _on_treadmill(layout: LogLayout, rows: int) -> Flags:
    sports = _sports(layout)
    kinds = [each for each in set(sports) if words.TREADMILL.search(words.plain(each))]
    return np.isin(sports, kinds) if kinds else np.zeros(rows, bool)


def _is_run(sport: str, maker: Maker) -> bool:
    is_session = maker is Maker.COACH and words.SESSION.search(sport)
    return bool(words.RUN.search(sport) or is_session) and not words.OTHER_SPORT.search(sport)


def _seconds(sheet: Sheet, layout: LogLayout, km: Floats) -> Floats:
    seconds = times_in(sheet, layout.time, km)
    if layout.elapsed:
        untimed = np.where(np.isnan(seconds), km, np.nan)
        return np.fmax(seconds, times_in(sheet, layout.elapsed, untimed))
    return seconds


def _climb(layout: LogLayout, measure: Measure) -> Floats:
    """Unless its header says, climb is in feet where distance is in miles."""
    header = f"{layout.climb.name} {layout.climb.unit}" if layout.climb else ""
    in_feet = {"ft", "feet"} & set(words.plain(header).split())
    unit = FOOT if in_feet or (measure is Measure.MILES and not words.km_in(header)) else 1
    return unit * sure_figures(layout.climb, len(layout.date.grid_rows))


def _no_runs(table: Table, others: dict[str, int]) -> InputError:
    if not others:
        return InputError(f"{table.name}: no row has both a distance and a time.", "table")
    kinds = listed(map(quoted, list(others)[:6]))
    return InputError(
        f"{table.name}: it has no runs, only {kinds}. Say if any of those means running.",
        SPORT_PLACE,
    )
