"""Who a question is about, from its table and from what was typed."""

from dataclasses import dataclass, replace

from core.answer.estimate import Source
from core.errors import InputError
from core.names import find_name
from core.numbers.days import day_of
from core.numbers.style import NumberStyle
from core.project.context import Context
from core.race.distances import Measure, race_name
from core.race.forecast import FASTEST_RESULT, MOST_WEEKLY_KM, SLOWEST_RESULT, Runner
from core.race.logs.layout import log_layout
from core.race.logs.log import Doubt, Log
from core.race.logs.reading import read_log
from core.race.logs.squad_sheet import Squad, is_squad_sheet, read_squad
from core.race.question import LONG_SHOT, RaceQuestion, Result, View
from core.race.runs import Training, training_before
from core.tables.sheet import source_of
from core.tables.table import Table

STALE_AFTER = 26 * 7
"""Days from the last run to the race, after which a log says nothing of it."""


@dataclass(frozen=True, eq=False)
class Entrants:
    runners: list[Runner]
    measure: Measure
    log: Log | None = None
    squad: Squad | None = None
    sources: tuple[Source, ...] = ()

    @property
    def athlete(self) -> str:
        """The one runner's name in the table. Empty for a whole squad."""
        return self.runners[0].name if len(self.runners) == 1 else ""

    def doubts_that_matter(self) -> list[Doubt]:
        """The doubtful runs in the weeks that the forecasts rest on."""
        if (log := self.log) is None:
            return []
        weeks = {each.name: each.training for each in self.runners}
        return [
            doubt
            for doubt in log.doubts
            if (training := weeks.get(log.athletes[doubt.at]))
            and training.first <= log.runs.start[doubt.at] < training.end
        ]


def read_runners(table: Table, question: RaceQuestion) -> Log | Squad:
    if log_layout(table) is None and is_squad_sheet(table):
        return read_squad(table, question.km, question.unit, question.on)
    return read_log(table, question.unit, question.run_types)


def entrants_of(question: RaceQuestion, context: Context) -> Entrants:
    entrants = Entrants([Runner()], Measure.KM)
    if question.table:
        table = context.table(question.table)
        read = read_runners(table, question)
        names = list(read.rows_of if isinstance(read, Log) else read.runners)
        if question.runner and names != [""]:
            names = [find_name(question.runner, names, "runner", "runner")]
        counted, kind = (
            (len(read.runs), "run") if isinstance(read, Log) else (len(read.runners), "runner")
        )
        sources = (replace(source_of(table), sample_size=counted, counts=kind),)
        if isinstance(read, Log):
            runners = _logged(read, names, question, context)
            entrants = Entrants(runners, read.measure, log=read, sources=sources)
        else:
            runners = [read.runners[name] for name in names]
            entrants = Entrants(runners, read.measure, squad=read, sources=sources)
    _check(question, context)
    runners = [
        replace(each, least_chance=question.least_chance, minds_long_runs=question.minds_long_runs)
        for each in entrants.runners
    ]
    if question.view not in (View.FORECAST, View.PACE_SHEETS):
        return replace(entrants, measure=question.measure or entrants.measure)
    if len(runners) == 1:
        runners = [_with_typed(runners[0], question)]
    elif any(each.seconds for each in question.results) or question.weekly_km is not None:
        raise InputError("Say which runner the results or the weekly distance belong to.", "runner")
    elif question.goal:
        runners = [replace(each, goal=each.goal or question.goal) for each in runners]
    return replace(entrants, runners=runners, measure=question.measure or entrants.measure)


def check_time(km: float, seconds: float, style: NumberStyle, place: str = "") -> None:
    if not (km > 0 and FASTEST_RESULT <= seconds / km <= SLOWEST_RESULT):
        cause = "too fast" if seconds < FASTEST_RESULT * km else "too slow"
        raise InputError(
            f"{style.duration(seconds)} is {cause} for the {race_name(km, style)}. "
            f"Type it like {style.duration(round(km * 5.5) * 60)}.",
            place,
        )


def _logged(log: Log, names: list[str], question: RaceQuestion, context: Context) -> list[Runner]:
    runs, runners = log.runs_by_athlete(question.restored), []
    for name in names:
        context.progress.report()
        training = training_before(runs[name], question.on, question.km)
        training = training and replace(training, prefers_outdoors=question.prefers_outdoors)
        runners.append(Runner(name, training=None if _is_stale(training, question) else training))
    return runners


def _is_stale(training: Training | None, question: RaceQuestion) -> bool:
    return bool(training and question.on and day_of(question.on) - training.end > STALE_AFTER)


def _with_typed(runner: Runner, question: RaceQuestion) -> Runner:
    typed = [Result(each.km, each.seconds) for each in question.results if each.seconds]
    return replace(
        runner,
        results=tuple(typed) or runner.results,
        weekly_km=runner.weekly_km if question.weekly_km is None else question.weekly_km,
        goal=question.goal or runner.goal,
    )


def _check(question: RaceQuestion, context: Context) -> None:
    style = context.style
    if not 1 <= question.km <= 42.2:
        raise InputError("Choose a race between 1 km and the marathon.", "km")
    if not LONG_SHOT <= question.least_chance <= 0.9:
        raise InputError("Choose a chance between 10% and 90%.", "least_chance")
    times = [("results", each.km, each.seconds) for each in question.results]
    times += [("goal", question.km, question.goal), ("fallback", question.km, question.fallback)]
    times.append(("what_if_pace", 1, question.what_if_pace))
    for place, km, seconds in times:
        if seconds is not None:
            check_time(km, seconds, style, place)
    for place in ("weekly_km", "what_if_km"):
        if not 0 <= (getattr(question, place) or 0) <= MOST_WEEKLY_KM:
            most = (question.measure or Measure.KM).distance(MOST_WEEKLY_KM, style)
            raise InputError(f"A week’s running lies between 0 and {most}.", place)
