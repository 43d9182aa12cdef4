"""Where a forecast is stretched, or its log has gaps."""

import datetime
from collections.abc import Iterator
from dataclasses import replace

from core.answer.model import Note, fact_of
from core.names import counted, listed, quoted
from core.numbers.days import date_of, day_of
from core.race.answers.grounds import PARTS, SOURCES, VICKERS
from core.race.answers.pacing import is_slowed, plans_for
from core.race.answers.wording import MIND_LONG_RUNS, Wording
from core.race.distances import HALF, MARATHON
from core.race.forecast import ASSUMED_WEEKLY_KM, Forecast, Method, forecast
from core.race.logs.log import LONGEST_RUN
from core.race.question import RaceQuestion
from core.race.runs import (
    LONG_RUN_WEEKS,
    RUNS_IN_A_FULL_WEEK,
    SHORTEST_BEST_RUN,
    WEEKS,
    Training,
)

_DATES_LISTED, _STALE_DAYS = 3, 7
_TOO_GOOD = 0.65
"""Of the average pace. Even a 5 km race is seldom so much faster than training."""
_TANDA_TIMES = (167 * 60, 216 * 60)
_SURVEY_TIMES, _SURVEY_WEEKLY_KM = (138 * 60, 386 * 60), (16, 194)
_RIEGEL_TIMES = (3.5 * 60, 230 * 60)
_SHORT_LONG_RUNS = "long runs are short"

TOO_FAST = ("no long runs", _SHORT_LONG_RUNS)
"""The cautions that a choice of pace must carry."""
_FOR_THE_COACH = ("log stops early", "a marathon in the log", "outside the model’s range")


def cautions(given: Forecast, question: RaceQuestion, say: Wording) -> dict[str, str]:
    """Each in a few words, for a squad's table, and in full."""
    runner = given.runner
    found = dict(_stretches(given, say))
    if runner.training and given.uses_the_runs:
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
    elif runner.training and given.lacks_long_runs:
        found[_SHORT_LONG_RUNS] = _short_long_runs(given, runner.training, question, say)
    if runner.training and Method.BLEND in (given.method, *PARTS.get(given.method, ())):
        found = dict(_treadmill_best(given, runner.training, question, say)) | found
    if runner.training and not runner.results:
        found = dict(_logged_marathon(runner.training, question, say)) | found
    has_ultra = runner.results and given.km == MARATHON and runner.races[-1] != given.basis[-1]
    if has_ultra or (Method.LONG_RACE in given.methods and len(runner.races) > 1):
        found["one result not used"] = "Only the result nearest in distance is used."
    if given.needs_weekly and runner.weekly_km is None and not runner.training:
        found["weekly distance assumed"] = Note(
            f"No weekly distance is given, so this assumes {say.distance(ASSUMED_WEEKLY_KM)}.",
            "Give the real one for a better forecast.",
        )
    if given.method is Method.VICKERS_ONE and runner.races[0] != given.basis[0]:
        found["results disagree"] = (
            "The two results are too unlike to show the same fitness, so only the longer is used."
        )
    if given.km != MARATHON and not runner.results and not given.is_undertrained:
        found["no race result"] = Note(
            "Training runs are seldom all out, so this may be too slow, and its range is rough.",
            "Add a recent race for a better forecast.",
        )
    return found


def for_the_runner(given: Forecast, question: RaceQuestion, say: Wording) -> tuple[str, ...]:
    found = cautions(given, question, say).items()
    return tuple(fact_of(said) for brief, said in found if brief not in _FOR_THE_COACH)


def _short_long_runs(
    given: Forecast, training: Training, question: RaceQuestion, say: Wording
) -> str:
    said = (
        f"The longest run in the log’s last {LONG_RUN_WEEKS} weeks is only "
        f"{say.distance(training.longest_of_late)}, short of a half marathon, so the forecast may "
        "be too fast."
    )
    if question.decided:
        return said
    room = " The slower start leaves some room for that."
    if is_slowed(given, question):
        mend = f"If longer ones were run but not logged, untick {quoted(MIND_LONG_RUNS)}."
        return Note(said + room, mend)
    return said + room * (plans_for(given, question.fallback)[0].name == "Steady")


def _logged_marathon(
    training: Training, question: RaceQuestion, say: Wording
) -> Iterator[tuple[str, str]]:
    if training.marathon and training.marathon[0] != question.training_marathon:
        day, run = training.marathon
        said = f"The log has a marathon in {say.time(run.seconds)} on {say.date(day)}"
        mend = "Say on the left whether it was one."
        yield "a marathon in the log", Note(f"{said}, which is not counted as a race.", mend)


def _treadmill_best(
    given: Forecast, training: Training, question: RaceQuestion, say: Wording
) -> Iterator[tuple[str, str]]:
    if training.best_outdoors not in (None, training.best):
        outdoors = replace(given.runner, training=replace(training, prefers_outdoors=True))
        other = forecast(outdoors)
        if (seconds := other.finish.seconds) > given.finish.seconds + 60:
            start = say.pace(plans_for(other, question.fallback)[0].seconds / other.km)
            yield (
                "best run on a treadmill",
                Note(
                    "A watch can misjudge distance on a treadmill. With the best run outdoors "
                    f"instead, the forecast would be {say.roughly(seconds)}.",
                    "Unless you trust the watch indoors, tick “Ignore treadmills for the best "
                    f"run”. That points to a start at {start}.",
                ),
            )


def _is_old(training: Training, question: RaceQuestion) -> bool:
    return not question.on and day_of(datetime.date.today()) - training.end > 7 * WEEKS


def _gaps(training: Training, question: RaceQuestion, say: Wording) -> Iterator[tuple[str, str]]:
    last = say.date(date_of(training.end - 1))
    if question.on and not training.reaches_race_day:
        assumed = "This assumes that fitness holds until the race."
        mend = "In race week, reload the log for a final pace."
        if day_of(datetime.date.today()) - training.end >= _STALE_DAYS:
            mend = "If there are newer runs, reload the log."
        yield (
            "log stops early",
            Note(f"The last logged run before race day was on {last}. {assumed}", mend),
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
    if VICKERS in SOURCES.get(method, ()) and not _within(given.runner.weekly, _SURVEY_WEEKLY_KM):
        least, most = (say.style.fixed(km / say.measure.km) for km in _SURVEY_WEEKLY_KM)
        limits.append(f"weeks of {least} to {most} {say.measure}")
    if Method.LONG_RACE in given.methods and given.basis[0].km > LONGEST_RUN:
        limits.append(f"results of up to {say.distance(LONGEST_RUN)}")
    if method is Method.RIEGEL and not _within(seconds, _RIEGEL_TIMES):
        limits.append("races of 3½ minutes to nearly 4 hours")
    if limits:
        study = "One of the two studies" if method in PARTS else "The study"
        mend = "" if given.runner.results else " A recent 10 km or half would firm it up."
        yield (
            "outside the model’s range",
            f"{study} behind this forecast covered only {listed(limits)}, so the real range may "
            f"be wider.{mend}",
        )


def _within(value: float, ends: tuple[float, float]) -> bool:
    return ends[0] <= value <= ends[1]
