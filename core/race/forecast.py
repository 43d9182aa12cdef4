"""Chooses the model that suits what is known of a runner, and applies it."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from enum import StrEnum

from core.race import formulas
from core.race.distances import HALF, MARATHON
from core.race.finish import Finish, Scatter
from core.race.question import GOOD_BET, WITHIN_REACH, Result
from core.race.runs import Training

ASSUMED_WEEKLY_KM = 60.0
FASTEST_RESULT, SLOWEST_RESULT = 120, 1200
"""Seconds a km. A result or goal outside these is a slip of the keyboard."""
MOST_WEEKLY_KM = 350

_FROM_A_RACE = (
    (3.5 * 3600, Scatter(0.05, 0.06, 192)),
    (4.0 * 3600, Scatter(0.06, 0.09, 137)),
    (math.inf, Scatter(0.09, 0.14, 116)),
)
"""By the forecast that each holds up to: slower runners are harder to predict."""
_WIDENED = 1.2
"""Where the weekly distance has to be assumed."""
_FROM_A_LOG = Scatter(0.11, 0.12, 24)
_FROM_A_MARATHON = Scatter(0.09, 0.14, 11)
_STEPPING_UP, _STEPPING_DOWN = Scatter(0.04, 0.08, 192), Scatter(0.07, 0.04, 192)
_SAME_DISTANCE = Scatter(0.04, 0.04, 24)
_BELIEVABLE_SLOWING = (0.9, 1.3)
"""Outside this, one result was a jog, a slip or long ago, and two races would mislead."""
_DISTINCT_DISTANCES = 1.2
_LONG_RUN_KM, _LONG_RUN_FOR_A_HALF = 15, 10


class Method(StrEnum):
    VICKERS_ONE = "Vickers and Vertosick, one race"
    VICKERS_TWO = "Vickers and Vertosick, two races"
    VICKERS_LOGGED = "Vickers and Vertosick, best logged run"
    LONG_RACE = "The runner's own long race"
    RACE_AND_LOG = "The long race and the blend, equally"
    TANDA = "Tanda"
    BLEND = "Blend"
    RIEGEL = "Riegel"
    CLUB = "The club's own model"


_TANDAS_SHARE = {Method.TANDA: 1, Method.RACE_AND_LOG: 0.25}
"""Only Tanda knows of pace. Elsewhere it has the half that it has in the blend."""


@dataclass(frozen=True)
class Runner:
    name: str = ""
    results: tuple[Result, ...] = ()
    weekly_km: float | None = None
    """As typed. It counts before the log's."""
    training: Training | None = None
    goal: float | None = None
    least_chance: float = WITHIN_REACH
    minds_long_runs: bool = True

    @property
    def is_known(self) -> bool:
        return bool(self.results or self.training)

    @property
    def weekly(self) -> float:
        if self.weekly_km is not None:
            return self.weekly_km
        return self.training.weekly_km if self.training else ASSUMED_WEEKLY_KM

    @property
    def races(self) -> list[Result]:
        """Shortest first, with only the better of two results over much the same distance."""
        kept: list[Result] = []
        for result in sorted(self.results, key=lambda each: formulas.riegel(each, MARATHON)):
            ratios = (max(result.km / each.km, each.km / result.km) for each in kept)
            if all(ratio >= _DISTINCT_DISTANCES for ratio in ratios):
                kept.append(result)
        return sorted(kept, key=lambda each: each.km)


@dataclass(frozen=True)
class Forecast:
    runner: Runner
    km: float
    finish: Finish
    method: Method
    methods: dict[Method, float] = field(default_factory=dict)
    """What every model that could be applied gives."""
    basis: tuple[Result, ...] = ()
    """The results, or the logged run, that it starts from."""
    counts_both: bool = False
    """The log counts as much as the long race in `basis`."""

    @property
    def longest_km(self) -> float:
        training = self.runner.training
        logged = training.runs.km.tolist() if training else []
        return max([*logged, *(each.km for each in self.runner.results)])

    @property
    def is_undertrained(self) -> bool:
        """The models come from people who trained for the distance, and this log shows none."""
        needed = _LONG_RUN_KM if self.km > HALF else _LONG_RUN_FOR_A_HALF
        return self.km >= HALF and bool(self.runner.training) and self.longest_km < needed

    @property
    def rests_on_a_race(self) -> bool:
        return any(each in self.runner.results for each in self.basis)

    @property
    def needs_weekly(self) -> bool:
        is_its_own_guide = self.method is Method.LONG_RACE and self.basis[0].km >= MARATHON
        return self.km == MARATHON and not is_its_own_guide

    @property
    def uses_the_runs(self) -> bool:
        gives_weekly = self.runner.weekly_km is None and self.needs_weekly
        return self.counts_both or gives_weekly or not self.rests_on_a_race

    @property
    def lacks_long_runs(self) -> bool:
        """Of late, for a marathon. No model allows for that."""
        if not (self.km == MARATHON and self.runner.training and self.uses_the_runs):
            return False
        return not self.is_undertrained and 0 < self.runner.training.longest_of_late < HALF

    @property
    def could_be_warier(self) -> bool:
        """Whoever will go at long odds has accepted a fade already."""
        return self.lacks_long_runs and WITHIN_REACH <= self.runner.least_chance < GOOD_BET

    @property
    def is_warier(self) -> bool:
        return self.could_be_warier and self.runner.minds_long_runs

    @property
    def least_chance(self) -> float:
        """Of beating a time, for its pace to be worth starting at."""
        return GOOD_BET if self.is_warier else self.runner.least_chance

    def by_club(self, finish: Finish) -> Forecast:
        methods = {**self.methods, Method.CLUB: finish.seconds}
        return replace(self, finish=finish, method=Method.CLUB, methods=methods)


def forecast(runner: Runner, km: float = MARATHON) -> Forecast:
    """For a runner who `is_known`. A race of up to 25 km counts before a log."""
    return _marathon(runner) if km == MARATHON else _shorter(runner, km)


def with_other_training(given: Forecast, weekly_km: float, pace: float | None = None) -> float:
    """The marathon of runners who were alike but for their weekly distance and training pace."""
    runner = given.runner
    other = _marathon(replace(runner, weekly_km=weekly_km))
    ratio = other.finish.seconds / _marathon(runner).finish.seconds
    if other.method is Method.LONG_RACE:  # It was run on the present training.
        before, after = (
            formulas.vickers_one(other.basis[0], km) for km in (runner.weekly, weekly_km)
        )
        ratio = after / before
    if pace and runner.training:
        change = formulas.tanda(weekly_km, pace) / formulas.tanda(weekly_km, runner.training.pace)
        ratio *= change ** _TANDAS_SHARE.get(other.method, 0.5)
    return given.finish.seconds * ratio


def _marathon(runner: Runner) -> Forecast:
    methods: dict[Method, float] = {}
    weekly, races = runner.weekly, runner.races
    basis: tuple[Result, ...] = ()
    method = Method.TANDA
    if training := runner.training:
        methods[method] = formulas.tanda(weekly, training.pace)
        if training.best:
            method, basis = Method.BLEND, (training.best,)
            methods[Method.VICKERS_LOGGED] = formulas.vickers_one(basis[0], weekly)
            methods[method] = formulas.blend(weekly, training.pace, basis[0])
    if races:  # An ultra says less of the marathon than a half does.
        nearest = min(races, key=lambda each: abs(math.log(each.km / MARATHON)))
        races = races[: races.index(nearest) + 1]
    if races and races[-1].km > _DISTINCT_DISTANCES * HALF:
        method, basis = Method.LONG_RACE, (races[-1],)
        methods[method] = formulas.from_a_long_race(races[-1], weekly)
        # One long race can go well or badly, and it may be months old.
        if training and training.best and not training.is_short:
            method = Method.RACE_AND_LOG
            methods[method] = math.sqrt(methods[Method.LONG_RACE] * methods[Method.BLEND])
    elif races:
        method, basis = Method.VICKERS_ONE, (races[-1],)
        methods[method] = formulas.vickers_one(races[-1], weekly)
        least, most = _BELIEVABLE_SLOWING
        if len(races) > 1 and least <= formulas.slowing(*races[-2:]) <= most:
            method, basis = Method.VICKERS_TWO, (races[-2], races[-1])
            methods[method] = formulas.vickers_two(races[-2], races[-1], weekly)
    if basis:
        methods[Method.RIEGEL] = formulas.riegel(basis[-1], MARATHON)
    seconds = methods[method]
    scatter = next(each for limit, each in _FROM_A_RACE if seconds < limit)
    if method in (Method.LONG_RACE, Method.RACE_AND_LOG):
        scatter = _FROM_A_MARATHON
    elif runner.weekly_km is None and not training:
        scatter = Scatter(_WIDENED * scatter.faster, _WIDENED * scatter.slower, scatter.runners)
    finish = Finish(seconds, scatter if races else _FROM_A_LOG)
    return Forecast(runner, MARATHON, finish, method, methods, basis, method is Method.RACE_AND_LOG)


def _shorter(runner: Runner, km: float) -> Forecast:
    race = min(runner.races, key=lambda each: abs(math.log(each.km / km)), default=None)
    if race and race.km <= _DISTINCT_DISTANCES * HALF:
        return _scaled(runner, race, km, _between(race.km, km), (race,))
    marathon = _marathon(runner)
    if race and not marathon.counts_both:
        options = [_scaled(runner, race, km, _between(race.km, km), (race,))]
    else:  # A log of easy runs has no run as good as the marathon that it points to.
        pointed_to, both = Result(MARATHON, marathon.finish.seconds), marathon.counts_both
        scaled = _scaled(runner, pointed_to, km, _FROM_A_LOG, marathon.basis if both else ())
        options = [replace(scaled, counts_both=both)]
    # Fading in a long race says little of speed, and a run that was done proves some.
    if best := runner.training and (
        runner.training.best_outdoors if race else runner.training.best
    ):
        options.append(_scaled(runner, best, km, _FROM_A_LOG, (best,)))
    return min(options, key=lambda each: each.finish.seconds)


def _between(from_km: float, to_km: float) -> Scatter:
    if max(from_km, to_km) / min(from_km, to_km) < _DISTINCT_DISTANCES:
        return _SAME_DISTANCE
    return _STEPPING_UP if to_km > from_km else _STEPPING_DOWN


def _scaled(
    runner: Runner, start: Result, km: float, scatter: Scatter, basis: tuple[Result, ...]
) -> Forecast:
    seconds = formulas.riegel(start, km)
    methods = {Method.RIEGEL: seconds}
    return Forecast(runner, km, Finish(seconds, scatter), Method.RIEGEL, methods, basis)
