"""Which model a forecast used, where it is stretched, and what it rests on."""

import datetime
from collections.abc import Iterator
from dataclasses import replace

from core.answer.estimate import Source
from core.answer.model import AnswerTable, Basis, Heading, Note, Section
from core.names import capitalised, counted, listed, quoted
from core.numbers.days import date_of, day_of
from core.numbers.style import Unit
from core.race.answers.pacing import plans_for
from core.race.answers.weeks import not_counted
from core.race.answers.wording import Wording
from core.race.distances import HALF, MARATHON
from core.race.entrants import Entrants
from core.race.forecast import ASSUMED_WEEKLY_KM, Forecast, Method, forecast
from core.race.logs.log import LONGEST_RUN
from core.race.question import RaceQuestion, Result
from core.race.runs import (
    FASTEST_PACE,
    RUNS_IN_A_FULL_WEEK,
    SHORTEST_BEST_RUN,
    SLOWEST_PACE,
    WEEKS,
    Training,
)

_DATES_LISTED = 3
_TOO_GOOD = 0.65
"""Of the average pace. Even a 5 km race is seldom so much faster than training."""
_TANDA_TIMES = (167 * 60, 216 * 60)
_SURVEY_TIMES, _SURVEY_WEEKLY_KM = (138 * 60, 386 * 60), (16, 194)
_RIEGEL_TIMES = (3.5 * 60, 230 * 60)

_VICKERS = Source(
    "Vickers and Vertosick’s models",
    "An empirical study of race times in recreational endurance runners. BMC Sports Science, "
    "Medicine and Rehabilitation 8:26",
    "2016",
    "Recreational runners who answered a survey",
    2303,
)
_TANDA = Source(
    "Tanda’s formula",
    "Prediction of marathon performance time on the basis of training indices. Journal of Human "
    "Sport and Exercise 6(3)",
    "2011",
    "Marathons run in 2:47 to 3:36",
    46,
)
_RIEGEL = Source(
    "Riegel’s formula",
    "Athletic records and human endurance. American Scientist 69(3):285–290",
    "1981",
    "World records",
)
_SOURCES = {
    Method.VICKERS_ONE: (_VICKERS,),
    Method.VICKERS_TWO: (_VICKERS,),
    Method.BLEND: (_VICKERS, _TANDA),
    Method.RACE_AND_LOG: (_VICKERS, _TANDA),
    Method.TANDA: (_TANDA,),
    Method.RIEGEL: (_RIEGEL,),
}
_BLEND = (
    "an average (the geometric mean) of two published formulas: Tanda’s, from weekly distance and "
    "pace, and Vickers and Vertosick’s, from the best run"
)
_EXPLAINED = {
    Method.BLEND: capitalised(_BLEND),
    Method.RACE_AND_LOG: f"Midway between the runner’s own long race and {_BLEND}",
}
_PARTS = {
    Method.BLEND: dict.fromkeys((Method.TANDA, Method.VICKERS_LOGGED), "in the blend"),
    Method.RACE_AND_LOG: {
        **dict.fromkeys((Method.TANDA, Method.VICKERS_LOGGED), "in the blend"),
        **dict.fromkeys((Method.BLEND, Method.LONG_RACE), "equal weight"),
    },
}


def sources_of(forecasts: list[Forecast], entrants: Entrants) -> tuple[Source, ...]:
    models = (source for each in forecasts for source in _SOURCES.get(each.method, ()))
    own = entrants.sources
    if entrants.log and not any(map(_uses_the_runs, forecasts)):
        races = sum(len(each.basis) for each in forecasts)
        own = (Source("Recent races", "As entered", sample_size=races, counts="race"),)
    return (*own, *dict.fromkeys(models))


def basis_of(forecasts: list[Forecast], entrants: Entrants, say: Wording) -> Basis:
    assumptions = [
        "The course and weather are ordinary, and the runner is well and races all out.",
        "The range and the chances come from how far such forecasts have missed for real runners, "
        "who paced themselves in all sorts of ways. A start that is too fast costs more than they "
        "show.",
    ]
    if (log := entrants.log) and any(map(_uses_the_runs, forecasts)):
        distance, time = map(quoted, log.columns)
        assumptions.append(
            f"The log gives distance in {distance} and time in {time}. Only its latest {WEEKS} "
            f"weeks count, with nothing from race day on, and only runs at "
            f"{say.pace(FASTEST_PACE)} to {say.pace(SLOWEST_PACE)}, which keeps walks out."
        )
        assumptions += not_counted(log, say)
    if any(each.counts_both for each in forecasts):
        assumptions.append("A race in those weeks counts as a training run too.")
    if entrants.squad and (unread := entrants.squad.marathons):
        assumptions.append(f"{quoted(unread.name)} is not used: it may be the race to predict.")
    methods = dict.fromkeys(each.method for each in forecasts)
    named = (_EXPLAINED.get(each, each) for each in methods)
    method = f"{'; '.join(named)}. Training paces follow Daniels and Gilbert, from the 10 km time."
    is_read = not log or any(each.runner.training for each in forecasts)
    sources = tuple(dict.fromkeys((*sources_of(forecasts, entrants), *entrants.sources * is_read)))
    return Basis(sources, tuple(assumptions), method=method)


def how_it_was_made(given: Forecast, say: Wording) -> str:
    runner, training = given.runner, given.runner.training
    if training and not runner.results:
        return f"It is worked out from {_the_log(runner.weekly, training, say)}."
    day, run = (training and training.marathon) or (None, None)
    races = [
        say.result(each) + (f" on {say.date(day)}" if day and each == run else "")
        for each in given.basis
    ]
    if training and given.counts_both:
        return (
            f"It gives equal weight to {races[0]} and to the training, which by itself points to "
            f"{say.roughly(_by_the_log(given))}. That is {_the_log(runner.weekly, training, say)}."
        )
    weekly = [f"{say.distance(runner.weekly)} a week"] * _needs_weekly(given)
    return f"It is worked out from {listed(races + weekly)}."


def _the_log(weekly_km: float, training: Training, say: Wording) -> str:
    runs, last = say.count(len(training.runs), "run"), say.date(date_of(training.runs.start[-1]))
    text = f"{runs} up to {last}: {say.distance(weekly_km)} a week at {say.pace(training.pace)}"
    if best := training.best:
        text += f", with a best of {_the_run(best, training, say)}"
    return text


def _the_run(best: Result, training: Training, say: Wording) -> str:
    where = (
        " on a treadmill"
        if best != training.best_outdoors
        else " outdoors" * training.has_treadmill_best
    )
    return f"{say.distance(best.km)} in {say.time(best.seconds)}{where}"


def training_figures(given: Forecast, say: Wording) -> dict[str, str]:
    """Those that the forecast rests on, to say later why it has moved."""
    if not (training := given.runner.training) or not _uses_the_runs(given):
        return {}
    weekly = say.distance(given.runner.weekly)
    if given.runner.weekly_km is None and (full := training.weekly_km_until_race_week):
        weekly += f" ({say.distance(full)} without race week, which is meant to be light)"
    figures = {"the weekly distance": weekly}
    if given.counts_both or not _rests_on_a_race(given):
        figures["the training pace"] = say.pace(training.pace)
        if best := training.best:
            figures[f"the best run in the last {WEEKS} weeks"] = _the_run(best, training, say)
    return figures


def methods_compared(given: Forecast, say: Wording) -> Section:
    headings = (
        Heading("method", "Model"),
        Heading("seconds", "Forecast", Unit.DURATION),
        Heading("used", ""),
        Heading("", "Used"),
    )
    parts = _PARTS.get(given.method, {}) | {given.method: "yes"}
    rows = [
        (str(name), time, name is given.method, parts.get(name, "no"))
        for name, time in given.methods.items()
    ]
    text = ""
    riegel = given.methods.get(Method.RIEGEL)
    if riegel and riegel < given.finish.seconds - 60:
        text = (
            f"Most free calculators use Riegel’s formula and would say {say.roughly(riegel)}. "
            "It sends most amateurs off too fast in a marathon."
        )
    table = AnswerTable("methods", "", headings, rows)
    return Section("The model used, and what others would say", text, tables=(table,), folded=True)


def cautions(given: Forecast, question: RaceQuestion, say: Wording) -> dict[str, str]:
    """Each in a few words, for a squad's table, and in full."""
    runner = given.runner
    found = dict(_stretches(given, say))
    if runner.training and _uses_the_runs(given):
        found = dict(_gaps(runner.training, question, say)) | found
    elif runner.training and _is_old(runner.training, question):
        last = say.date(date_of(runner.training.end - 1))
        found["old log"] = f"Nothing is logged after {last}, so fitness may have changed since."
    if given.is_undertrained:
        found = {
            "no long runs": (
                f"The longest run is only {say.distance(given.longest_km)}. The models come from "
                "people who trained for the distance, so with no long runs this may be too fast."
            )
        } | found
    if runner.training and Method.BLEND in (given.method, *_PARTS.get(given.method, ())):
        found = dict(_treadmill_best(given, runner.training, question, say)) | found
    if runner.training and not runner.results:
        found = dict(_logged_marathon(runner.training, say)) | found
    has_ultra = runner.results and given.km == MARATHON and runner.races[-1] != given.basis[-1]
    if has_ultra or (Method.LONG_RACE in given.methods and len(runner.races) > 1):
        found["one result not used"] = "Only the result nearest in distance is used."
    if _needs_weekly(given) and runner.weekly_km is None and not runner.training:
        found["weekly distance assumed"] = (
            f"No weekly distance is given, so this assumes {say.distance(ASSUMED_WEEKLY_KM)}. "
            "Give the real one for a better forecast."
        )
    if given.method is Method.VICKERS_ONE and runner.races[0] != given.basis[0]:
        found["results disagree"] = (
            "The two results are too unlike to show the same fitness, so only the longer is used."
        )
    if given.km != MARATHON and not runner.results and not given.is_undertrained:
        found["no race result"] = (
            "Training runs are seldom all out, so this may be too slow, and its range is a rough "
            "one. Add a recent race for a better forecast."
        )
    return found


def what_the_log_adds(given: Forecast, say: Wording) -> list[str]:
    """Beside a race result, newer runs move the forecast little or not at all."""
    if given.counts_both or not (_rests_on_a_race(given) and (training := given.runner.training)):
        return []
    last = say.date(date_of(training.runs.start[-1]))
    part = "give only the weekly distance" if _uses_the_runs(given) else "are not counted"
    fact = (
        f"A race says more than training, so the log’s runs {part}. "
        f"By themselves, up to {last}, they point to {say.roughly(_by_the_log(given))}."
    )
    if training.best != training.best_outdoors:
        fact += " That rests on a treadmill run, whose distance a watch can misjudge."
    return [Note(fact, "If fitness has changed since, replace the race with a newer one.")]


def second_opinion(given: Forecast, say: Wording) -> str:
    """For the headline, where newer runs would otherwise seem to have changed nothing."""
    if not given.runner.training or _uses_the_runs(given):
        return ""
    return (
        f", going by the race result (training alone points to {say.roughly(_by_the_log(given))})"
    )


def _by_the_log(given: Forecast) -> float:
    return forecast(replace(given.runner, results=()), given.km).finish.seconds


def _uses_the_runs(given: Forecast) -> bool:
    gives_weekly = given.runner.weekly_km is None and _needs_weekly(given)
    return given.counts_both or gives_weekly or not _rests_on_a_race(given)


def _rests_on_a_race(given: Forecast) -> bool:
    return any(each in given.runner.results for each in given.basis)


def _needs_weekly(given: Forecast) -> bool:
    return given.km == MARATHON and not (
        given.method is Method.LONG_RACE and given.basis[0].km >= MARATHON
    )


def _logged_marathon(training: Training, say: Wording) -> Iterator[tuple[str, str]]:
    if training.marathon:
        day, run = training.marathon
        said = f"The log has a marathon in {say.time(run.seconds)} on {say.date(day)}"
        mend = "If it was a race, add it under “Recent races” for a better forecast."
        yield "a marathon in the log", Note(f"{said}, which is not counted as a race.", mend)


def _treadmill_best(
    given: Forecast, training: Training, question: RaceQuestion, say: Wording
) -> Iterator[tuple[str, str]]:
    if training.best_outdoors not in (None, training.best):
        outdoors = replace(given.runner, training=replace(training, prefers_outdoors=True))
        other = forecast(outdoors)
        if (seconds := other.finish.seconds) > given.finish.seconds + 60:
            start = say.pace(plans_for(other, question.fallback)[0].seconds / MARATHON)
            yield (
                "best run on a treadmill",
                Note(
                    "A watch can misjudge distance on a treadmill. With the best run outdoors "
                    f"instead, the forecast would be {say.roughly(seconds)}.",
                    "Unless you trust the watch indoors, tick “Take the best run from outdoors”. "
                    f"That points to a start at {start}.",
                ),
            )


def _is_old(training: Training, question: RaceQuestion) -> bool:
    return not question.on and day_of(datetime.date.today()) - training.end > 7 * WEEKS


def _gaps(training: Training, question: RaceQuestion, say: Wording) -> Iterator[tuple[str, str]]:
    last = say.date(date_of(training.end - 1))
    if question.on and not training.reaches_race_day:
        yield (
            "log stops early",
            Note(
                f"The last run before race day is on {last}. This assumes that training goes on "
                "as it went until then.",
                "Reload the log nearer the race.",
            ),
        )
    if _is_old(training, question):
        yield (
            "old log",
            Note(
                f"The last run is on {last}, so this is the fitness of that time.",
                "Load a newer log for a race that is still to come.",
            ),
        )
    if training.is_short:
        yield (
            "short log",
            f"The log has only {say.count(len(training.runs), 'run')} in "
            f"{say.count(training.weeks, 'week')}. The models were made for {WEEKS} weeks of "
            "regular running, so the real range is wider.",
        )
    best = training.best
    if best and best.seconds / best.km < _TOO_GOOD * training.pace:
        yield (
            "one run far faster than the rest",
            f"The best run, {say.distance(best.km)} in {say.time(best.seconds)}, is far faster "
            "than the rest. If it was a ride or a faulty recording, delete its row from the log.",
        )
    if thin := training.thin_weeks():
        weeks = f"the {counted(len(thin), 'week')} from {listed(map(say.date, thin))}"
        if len(thin) > _DATES_LISTED:
            weeks = f"{len(thin)} of the {training.weeks} weeks"
        yield (
            "log probably incomplete",
            f"The log is probably incomplete: it has under {RUNS_IN_A_FULL_WEEK} runs in "
            f"{weeks}. If runs are missing, the forecast is too slow.",
        )


def _stretches(given: Forecast, say: Wording) -> Iterator[tuple[str, str]]:
    method, seconds, limits = given.method, given.finish.seconds, []
    if method is Method.TANDA:
        shortest = say.distance(SHORTEST_BEST_RUN)
        yield "no long run", f"No run is as long as {shortest}, so this is only a rough guide."
    if method in (Method.TANDA, Method.BLEND) and not _within(seconds, _TANDA_TIMES):
        limits.append("marathons of 2:47 to 3:36")
    if method in (Method.VICKERS_ONE, Method.VICKERS_TWO):
        if not _within(seconds, _SURVEY_TIMES):
            limits.append("marathons of about 2:20 to 6:25")
        if not all(_within(each.km, (5, HALF)) for each in given.basis):
            limits.append("results from 5 km to the half marathon")
    if _VICKERS in _SOURCES.get(method, ()) and not _within(given.runner.weekly, _SURVEY_WEEKLY_KM):
        least, most = (say.style.fixed(km / say.measure.km) for km in _SURVEY_WEEKLY_KM)
        limits.append(f"weeks of {least} to {most} {say.measure}")
    if Method.LONG_RACE in given.methods and given.basis[0].km > LONGEST_RUN:
        limits.append(f"results of up to {say.distance(LONGEST_RUN)}")
    if method is Method.RIEGEL and not _within(seconds, _RIEGEL_TIMES):
        limits.append("races of 3½ minutes to nearly 4 hours")
    if limits:
        study = "One of the two studies" if method in _PARTS else "The study"
        mend = "" if given.runner.results else " A recent 10 km or half would firm it up."
        yield (
            "outside the model’s range",
            f"{study} behind this forecast covered only {listed(limits)}, so the real range may "
            f"be wider.{mend}",
        )


def _within(value: float, ends: tuple[float, float]) -> bool:
    return ends[0] <= value <= ends[1]
