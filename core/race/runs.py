"""One athlete's runs, and the weeks of them that lead up to a race."""

from __future__ import annotations

import datetime
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.answer.estimate import Floats
from core.numbers.days import date_of, day_of
from core.race.distances import MARATHON
from core.race.formulas import VICKERS_EXPONENT
from core.race.question import Result
from core.tables.grid import Flags, Positions

WEEKS, LONG_RUN_WEEKS = 8, 4
FASTEST_PACE, SLOWEST_PACE = 170, 600
"""Seconds a km. The formulas take only runs between these, which keeps walks out."""
SHORTEST_BEST_RUN = 5
RUNS_IN_A_FULL_WEEK = 3
_FEWEST_RUNS = 12
_LIGHT_WEEK, _OUTDOORS = 0.9, 1 / 3

_LONGEST_REST, _LONGEST_REST_TO_COME = 8, 3
"""Days off before a past race, and a coming one. After more, it is the log that has stopped."""
_SHORTEST_FULL_LOG = 42
_WATCH_ERROR, _WEEKS_IN_A_SEASON = 0.025, 26
_FURTHEST_AHEAD_OF_UTC = 14 / 24


@dataclass(frozen=True, eq=False)
class Runs:
    """Oldest first."""

    start: Floats
    """Days from 1970, with the time of day where it is known."""
    km: Floats
    seconds: Floats
    climb: Floats
    """Metres, or NaN."""
    on_treadmill: Flags
    in_utc: bool = False

    def __len__(self) -> int:
        return len(self.km)

    def where(self, chosen: Flags | Positions) -> Runs:
        parts = (self.start, self.km, self.seconds, self.climb)
        start, km, seconds, climb = (part[chosen] for part in parts)
        return Runs(start, km, seconds, climb, self.on_treadmill[chosen], self.in_utc)

    @property
    def pace(self) -> Floats:
        return self.seconds / self.km

    def counted_before(self, day: float, race_km: float) -> Runs:
        """The only way in for a forecast, so that none can see race day or later."""
        known = self.start < day
        if self.in_utc:  # A morning race in Sydney is dated the evening before.
            on_the_day = self.start >= day - _FURTHEST_AHEAD_OF_UTC
            known &= ~(on_the_day & (self.km >= 0.95 * race_km))
        return self.where(known & (self.pace >= FASTEST_PACE) & (self.pace <= SLOWEST_PACE))

    def best(self) -> Result | None:
        """The run that would make the fastest marathon, taken whole as if it were a race."""
        runs = self.where(self.km >= SHORTEST_BEST_RUN)
        if not runs:
            return None
        at = np.argmin(runs.seconds / runs.km**VICKERS_EXPONENT)
        return Result(float(runs.km[at]), float(runs.seconds[at]))

    def between(self, first: int, end: int) -> Runs:
        return self.where((self.start >= first) & (self.start < end))

    def by_week(self, first: int, weeks: int, amounts: Floats | None = None) -> Floats:
        """How many runs, or the sum of their amounts, in each week from the first day on."""
        week = ((self.start - first) // 7).astype(np.intp)
        return np.bincount(week, amounts, weeks).astype(float)


@dataclass(frozen=True, eq=False)
class Training:
    """The counted runs of the last weeks before a race. There is at least one."""

    runs: Runs
    end: int
    """The day after the last of its weeks."""
    weeks: int
    reaches_race_day: bool
    season: Runs
    """Those of the last half year."""
    prefers_outdoors: bool = False

    @property
    def first(self) -> int:
        return self.end - 7 * self.weeks

    @property
    def is_short(self) -> bool:
        """Shorter than any of the logs that the models were checked on."""
        return self.weeks < WEEKS or len(self.runs) < _FEWEST_RUNS

    @cached_property
    def weekly_km(self) -> float:
        return float(self.runs.km.sum()) / self.weeks

    @property
    def weekly_km_until_race_week(self) -> float | None:
        """None unless race week is among its weeks, and brings their average down."""
        *full, last = self.runs.by_week(self.first, self.weeks, self.runs.km)
        is_light = self.reaches_race_day and full and last < _LIGHT_WEEK * self.weekly_km
        return float(np.mean(full)) if is_light else None

    @cached_property
    def pace(self) -> float:
        return float(self.runs.seconds.sum() / self.runs.km.sum())

    @cached_property
    def longest_of_late(self) -> float:
        return float(self.runs.between(self.end - 7 * LONG_RUN_WEEKS, self.end).km.max(initial=0))

    @cached_property
    def best(self) -> Result | None:
        return (
            self.prefers_outdoors and self.has_treadmill_best and self.best_outdoors
        ) or self.runs.best()

    @cached_property
    def has_treadmill_best(self) -> bool:
        """And enough running outdoors to go by instead. A jog or two would say too little."""
        is_enough = self.runs.km[~self.runs.on_treadmill].sum() >= _OUTDOORS * self.runs.km.sum()
        return bool(is_enough) and self.best_outdoors not in (None, self.runs.best())

    @cached_property
    def best_outdoors(self) -> Result | None:
        return self.runs.where(~self.runs.on_treadmill).best()

    @cached_property
    def marathon(self) -> tuple[datetime.date, Result] | None:
        """The latest run of that length. Only the runner knows whether it was a race."""
        runs = self.season.where(np.abs(self.season.km / MARATHON - 1) < _WATCH_ERROR)
        if not runs:
            return None
        return date_of(runs.start[-1]), Result(MARATHON, float(runs.seconds[-1]))

    def thin_weeks(self, last: int = WEEKS) -> list[datetime.date]:
        """The first days of those with too few runs. Race week is meant to be light."""
        counts = self.runs.by_week(self.first, self.weeks)
        weeks = range(max(self.weeks - last, 0), self.weeks - self.reaches_race_day)
        return [date_of(self.first + 7 * at) for at in weeks if counts[at] < RUNS_IN_A_FULL_WEEK]


def training_before(runs: Runs, on: datetime.date | None, race_km: float) -> Training | None:
    """Weeks that the log does not reach, at either end, are unknown and not weeks of rest."""
    race_day = day_of(on) if on else math.inf
    counted = runs.counted_before(race_day, race_km)
    if not counted:
        return None
    last = math.floor(counted.start[-1])
    is_past = race_day <= day_of(datetime.date.today())
    reaches = race_day - last <= (_LONGEST_REST if is_past else _LONGEST_REST_TO_COME)
    end = int(race_day) if reaches else last + 1
    days_logged = end - math.floor(counted.start[0])
    weeks = WEEKS if days_logged >= _SHORTEST_FULL_LOG else math.ceil(days_logged / 7)
    season = counted.between(end - 7 * _WEEKS_IN_A_SEASON, end)
    return Training(counted.between(end - 7 * weeks, end), end, weeks, reaches, season)
