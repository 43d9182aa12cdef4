"""Which model a forecast used, and what it rests on."""

from dataclasses import replace

from core.answer.estimate import Source
from core.answer.model import AnswerTable, Basis, Heading, Note, Section
from core.names import capitalised, listed, quoted
from core.numbers.days import date_of
from core.numbers.style import Unit
from core.race.answers.weeks import not_counted
from core.race.answers.wording import Wording
from core.race.distances import MARATHON
from core.race.entrants import Entrants
from core.race.forecast import Forecast, Method, forecast
from core.race.question import Result
from core.race.runs import (
    FASTEST_PACE,
    LONG_RUN_WEEKS,
    SLOWEST_PACE,
    WEEKS,
    Training,
)

VICKERS = Source(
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
SOURCES = {
    Method.VICKERS_ONE: (VICKERS,),
    Method.VICKERS_TWO: (VICKERS,),
    Method.BLEND: (VICKERS, _TANDA),
    Method.RACE_AND_LOG: (VICKERS, _TANDA),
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
PARTS = {
    Method.BLEND: dict.fromkeys((Method.TANDA, Method.VICKERS_LOGGED), "in the blend"),
    Method.RACE_AND_LOG: {
        **dict.fromkeys((Method.TANDA, Method.VICKERS_LOGGED), "in the blend"),
        **dict.fromkeys((Method.BLEND, Method.LONG_RACE), "equal weight"),
    },
}


def sources_of(forecasts: list[Forecast], entrants: Entrants) -> tuple[Source, ...]:
    models = (source for each in forecasts for source in SOURCES.get(each.method, ()))
    own = entrants.sources
    if entrants.log and not any(each.uses_the_runs for each in forecasts):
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
    if (log := entrants.log) and any(each.uses_the_runs for each in forecasts):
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
        return f"The forecast comes from {_the_log(runner.weekly, training, say)}."
    day, run = (training and training.marathon) or (None, None)
    races = [
        say.result(each) + (f" on {say.date(day)}" if day and each == run else "")
        for each in given.basis
    ]
    if training and given.counts_both:
        is_twice = training.best and training.best.seconds == given.basis[0].seconds
        twice = " The race counts as a training run too." * bool(is_twice)
        return (
            f"Half of the forecast comes from {races[0]}. Half comes from the training, which by "
            f"itself points to {say.roughly(_by_the_log(given))}. The training is "
            f"{_the_log(runner.weekly, training, say)}.{twice}"
        )
    weekly = [f"{say.distance(runner.weekly)} a week"] * given.needs_weekly
    return f"The forecast comes from {listed(races + weekly)}."


def _the_log(weekly_km: float, training: Training, say: Wording) -> str:
    runs, last = say.count(len(training.runs), "run"), say.date(date_of(training.runs.start[-1]))
    runs += f" in the {say.count(training.weeks, 'week')}"
    text = f"{runs} up to {last}: {say.distance(weekly_km)} a week at {say.pace(training.pace)}"
    if best := training.best:
        text += f", and the best of them was {_the_run(best, training, say)}"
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
    if not (training := given.runner.training) or not given.uses_the_runs:
        return {}
    weekly = say.distance(given.runner.weekly)
    if given.runner.weekly_km is None and (full := training.weekly_km_until_race_week):
        weekly += f" ({say.distance(full)} without race week, which is meant to be light)"
    figures = {"the weekly distance": weekly}
    if given.km == MARATHON:
        longest = say.distance(training.longest_of_late)
        figures[f"the longest run in {LONG_RUN_WEEKS} weeks"] = longest
    if given.counts_both or not given.rests_on_a_race:
        figures["the training pace"] = say.pace(training.pace)
        if best := training.best:
            older = "; an older race still counts as a race" * given.counts_both
            which = f"the best recent run (runs drop out after {WEEKS} weeks{older})"
            figures[which] = _the_run(best, training, say)
    return figures


def methods_compared(given: Forecast, say: Wording) -> Section:
    headings = (
        Heading("method", "Model"),
        Heading("seconds", "Forecast", Unit.DURATION),
        Heading("used", ""),
        Heading("", "Used"),
    )
    parts = PARTS.get(given.method, {}) | {given.method: "yes"}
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


def what_the_log_adds(given: Forecast, say: Wording) -> list[str]:
    """Beside a race result, newer runs move the forecast little or not at all."""
    if given.counts_both or not (given.rests_on_a_race and (training := given.runner.training)):
        return []
    last = say.date(date_of(training.runs.start[-1]))
    part = "give only the weekly distance" if given.uses_the_runs else "are not counted"
    fact = (
        f"A race says more than training, so the log’s runs {part}. "
        f"By themselves, up to {last}, they point to {say.roughly(_by_the_log(given))}."
    )
    if training.best != training.best_outdoors:
        fact += " That rests on a treadmill run, whose distance a watch can misjudge."
    return [Note(fact, "If fitness has changed since, replace the race with a newer one.")]


def second_opinion(given: Forecast, say: Wording) -> str:
    """For the headline, where newer runs would otherwise seem to have changed nothing."""
    if not given.runner.training or given.uses_the_runs:
        return ""
    by_the_log = say.roughly(_by_the_log(given))
    return f"The forecast goes by the race: training alone points to {by_the_log}."


def _by_the_log(given: Forecast) -> float:
    return forecast(replace(given.runner, results=()), given.km).finish.seconds
