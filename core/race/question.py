"""Who is racing, how far and when, and what is known of their running."""

import datetime
from dataclasses import dataclass
from enum import StrEnum

from core.project.question import Question
from core.race.distances import MARATHON, Measure

FASTER, SLOWER, STEADY_SCORE = "faster", "slower", "points"
"""Keys of the estimates for the two starts that a pace tree weighs up."""
LONG_SHOT, WITHIN_REACH, GOOD_BET, SAFE_BET = 0.1, 0.4, 0.6, 0.75
"""The least chance to start on, from caring only for the goal to caring only not to fade."""
FADING_SHARE = 0.5
"""Of the runners who miss the time that they start for, those who fade badly. It is a guess."""


class View(StrEnum):
    FORECAST = "forecast"
    PACE_SHEETS = "pace sheets"
    LOG = "log"
    ACCURACY = "accuracy"
    FEATURES = "features"


class FeatureSet(StrEnum):
    WEEKLY = "weekly"
    FORTNIGHTLY = "fortnightly"
    COMBINED = "combined"


@dataclass(frozen=True)
class Result:
    km: float
    seconds: float


@dataclass(frozen=True)
class Entry:
    """A result as far as it has been typed."""

    km: float
    seconds: float | None = None


@dataclass(frozen=True)
class Goals:
    km: float
    goal: float | None = None
    fallback: float | None = None


@dataclass(frozen=True, kw_only=True)
class RaceQuestion(Question):
    tool = "race"
    decided_field = "decided"
    subject_fields = ("view", "table", "runner", "km")

    view: View = View.FORECAST
    table: str = ""
    """The id of a training log or a squad sheet. Empty where everything is typed."""
    unit: Measure | None = None
    """Of that table's distances, where nothing in it says."""
    run_types: tuple[str, ...] = ()
    """Kinds of activity to count as runs, besides those that are recognised."""
    restored: tuple[str, ...] = ()
    """Keys of runs that count although they would be set aside."""
    prefers_outdoors: bool = True
    """The best run is never one on a treadmill, if enough is outdoors: watches misjudge those."""
    runner: str = ""
    """Empty for everyone in the table."""
    name: str = ""
    """For the pace sheet, where no table names its runner."""
    message: str = ""
    """The coach's own words, for the pace sheet."""
    km: float = MARATHON
    on: datetime.date | None = None
    goal: float | None = None
    fallback: float | None = None
    """A second goal, to weigh against the first."""
    least_chance: float = WITHIN_REACH
    """Of beating a time, for its pace to be worth starting at."""
    minds_long_runs: bool = True
    """Short ones before a marathon make that chance at least a good bet."""
    decided: float | None = None
    """The finish to start for, where a decision has settled that."""
    other_goals: tuple[Goals, ...] = ()
    """Those typed for other races, kept until each race is chosen again."""
    results: tuple[Entry, ...] = ()
    training_marathon: datetime.date | None = None
    """The day of a logged one that is said to have been no race."""
    weekly_km: float | None = None
    measure: Measure | None = None
    """To show distances in. Unless chosen, the table's own."""
    what_if_km: float | None = None
    what_if_pace: float | None = None
    """Seconds a km."""
    past: str = ""
    """The id of a table of the marathons that the log's runners have run."""
    good_day: bool = False
    feature_set: FeatureSet = FeatureSet.COMBINED

    @property
    def usual_heading(self) -> str:
        whose = self.runner or self.name.strip()
        return f"The race forecast for {whose}" * bool(whose and self.view is View.FORECAST)

    def uses(self, table_id: str) -> bool:
        return table_id in (self.table, self.past)
