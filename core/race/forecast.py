"""Chooses the model that suits what is known of a runner, and applies it."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from enum import StrEnum

from core.race import formulas
from core.race.distances import HALF, MARATHON
from core.race.finish import Finish, Scatter
from core.race.question import WITHIN_REACH, Result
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
    TANDA = "Tanda"
    BLEND = "Blend"
    RIEGEL = "Riegel"
    CLUB = "The club's own model"


@dataclass(frozen=True)
class Runner:
    name: str = ""
    results: tuple[Result, ...] = ()
    weekly_km: float | None = None
    """As typed. It counts before the log's."""
    training: Training | None = None
    goal: float | None = None
    least_chance: float = WITHIN_REACH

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

    def by_club(self, finish: Finish) -> Forecast:
        methods = {**self.methods, Method.CLUB: finish.seconds}
        return replace(self, finish=finish, method=Method.CLUB, methods=methods)


def forecast(runner: Runner, km: float = MARATHON) -> Forecast:
    """For a runner who `is_known`. A race says more than a log, so it counts first."""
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
        # Only Tanda knows of pace, and it is half of the blend.
        ratio *= change if other.method is Method.TANDA else math.sqrt(change)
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
    if method is Method.LONG_RACE:
        scatter = _FROM_A_MARATHON
    elif runner.weekly_km is None and not training:
        scatter = Scatter(_WIDENED * scatter.faster, _WIDENED * scatter.slower, scatter.runners)
    finish = Finish(seconds, scatter if races else _FROM_A_LOG)
    return Forecast(runner, MARATHON, finish, method, methods, basis)


def _shorter(runner: Runner, km: float) -> Forecast:
    if races := runner.races:
        start = min(races, key=lambda each: abs(math.log(each.km / km)))
        step = km / start.km
        scatter = _STEPPING_UP if step > 1 else _STEPPING_DOWN
        if max(step, 1 / step) < _DISTINCT_DISTANCES:
            scatter = _SAME_DISTANCE
        best = runner.training.best_outdoors if runner.training else None
        # Fading in a long race says little of speed, and a run that was done proves some.
        is_long = start.km > _DISTINCT_DISTANCES * HALF
        if is_long and best and formulas.riegel(best, km) < formulas.riegel(start, km):
            start, scatter = best, _FROM_A_LOG
        basis: tuple[Result, ...] = (start,)
    else:
        # A log of easy runs has no run as good as the marathon that it points to.
        marathon = _marathon(runner)
        starts = (*marathon.basis, Result(MARATHON, marathon.finish.seconds))
        start = min(starts, key=lambda each: formulas.riegel(each, km))
        scatter, basis = _FROM_A_LOG, (start,) if start in marathon.basis else ()
    seconds = formulas.riegel(start, km)
    methods = {Method.RIEGEL: seconds}
    return Forecast(runner, km, Finish(seconds, scatter), Method.RIEGEL, methods, basis)
