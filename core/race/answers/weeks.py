"""The weeks of a log, and the runs that were left out of them."""

from collections.abc import Iterator

import numpy as np

from core.answer.charts import Axis, Look, Plot, Series
from core.answer.model import Answer, AnswerTable, Basis, Heading, Section
from core.errors import InputError
from core.names import listed, quoted, some_of
from core.numbers.days import FIRST_MONDAY, date_of, day_of
from core.numbers.style import Unit
from core.race.answers.wording import Wording, distances, paces
from core.race.entrants import Entrants
from core.race.logs.log import Doubt, Log
from core.race.question import RaceQuestion
from core.race.runs import RUNS_IN_A_FULL_WEEK, Runs, Training
from core.tables.grid import Flags

_NAMED_AT_MOST = 7


def log_summary(question: RaceQuestion, entrants: Entrants, say: Wording) -> Answer:
    """Its totals are of the whole file, so that they can be checked against the app's own."""
    if (log := entrants.log) is None:
        raise InputError("Choose a training log to sum up.", "table")
    rows = log.rows_of[entrants.athlete] if len(entrants.runners) == 1 else np.arange(len(log.runs))
    runs, doubts = log.runs.where(rows), log.doubts_of(entrants.athlete)
    kept = runs.where(log.kept(question.restored)[rows])
    first = int(runs.start[0] - FIRST_MONDAY) // 7 * 7 + FIRST_MONDAY
    weeks = int(runs.start[-1] - first) // 7 + 1
    thin = kept.by_week(first, weeks) < RUNS_IN_A_FULL_WEEK
    thin[[0, -1]] = False  # The log covers only part of these.
    if question.on and 0 <= (race_week := (day_of(question.on) - first) // 7) < weeks:
        thin[race_week] = False
    km, seconds = float(runs.km.sum()), float(runs.seconds.sum())
    notes = [*aside_notes(doubts, question, say), *not_counted(log, say)]
    if thin.any():
        notes.append(
            f"{say.count(int(thin.sum()), 'week')} of {say.style.fixed(weeks)} had under "
            f"{RUNS_IN_A_FULL_WEEK} runs, so the log is probably incomplete there."
        )
    dates = " to ".join(say.date(date_of(runs.start[at])) for at in (0, -1))
    distance, time = map(quoted, log.columns)
    return Answer(
        f"The log has {say.count(len(runs), 'run')}: {say.distance(km)} in {say.time(seconds)}.",
        f"From {dates}, at {say.pace(seconds / km)} on average.",
        values={
            "runs": len(runs),
            "km": km,
            "run_seconds": seconds,
            "set_aside": len(runs) - len(kept),
            "kept_km": float(kept.km.sum()),
        },
        sections=(
            Section(
                charts=(_chart(kept, first, thin, say),), tables=(_table(runs, first, thin, say),)
            ),
            *set_aside(log, doubts, question, say),
        ),
        notes=tuple(notes),
        basis=Basis(
            entrants.sources,
            (
                f"The log gives distance in {distance} and time in {time}. Weeks start on Monday.",
                "The totals and the table include runs that are set aside. The chart does not.",
            ),
        ),
    )


def training_weeks(training: Training, say: Wording) -> Section:
    runs, first = training.runs, training.first
    starts = [date_of(first + 7 * at) for at in range(training.weeks)]
    thin = np.isin(np.array(starts), np.array(training.thin_weeks()))
    end = "the last run"
    if training.reaches_race_day:
        logged = say.date(date_of(runs.start[-1]))
        end = f"race day, so the last is race week, with runs up to {logged}"
    return Section(
        "The training",
        f"The weeks are counted back from {end}.",
        charts=(_chart(runs, first, thin, say),),
        tables=(_table(runs, first, thin, say),),
    )


def set_aside(log: Log, doubts: list[Doubt], question: RaceQuestion, say: Wording) -> list[Section]:
    if not doubts:
        return []
    headings = (
        Heading("number", "No.", Unit.COUNT),
        Heading("athlete", "Runner" if len(log.rows_of) > 1 else ""),
        Heading("date", "Date", Unit.DATE),
        *say.distance_headings("{}", "Distance ({})"),
        Heading("seconds", "Time", Unit.DURATION),
        Heading("reason", "Why"),
        Heading("restored", "Restored"),
    )
    numbers = {each.key: number for number, each in enumerate(log.doubts, 1)}
    rows = [
        (
            numbers[each.key],
            log.athletes[each.at] or None,
            date_of(log.runs.start[each.at]),
            *distances(float(log.runs.km[each.at])),
            float(log.runs.seconds[each.at]),
            each.reason,
            each.key in question.restored,
        )
        for each in doubts
    ]
    table = AnswerTable("set_aside", "", headings, rows)
    return [Section("Runs set aside", tables=(table,), folded=True)]


def aside_notes(doubts: list[Doubt], question: RaceQuestion, say: Wording) -> Iterator[str]:
    if aside := [each for each in doubts if each.key not in question.restored]:
        reasons = listed(dict.fromkeys(each.reason for each in aside), "or")
        yield f"Set aside as {reasons}: {say.count(len(aside), 'run')}. You can restore any."


def not_counted(log: Log, say: Wording) -> list[str]:
    sports = [f"{quoted(name)} ({count})" for name, count in log.other_sports.items()]
    blank = [f"{say.count(log.unrecorded, 'row')} with no distance or no time"]
    kinds = [*blank * bool(log.unrecorded), *sports]
    return [f"Not counted as runs: {some_of(kinds, _NAMED_AT_MOST)}."] if kinds else []


def _chart(runs: Runs, first: int, thin: Flags, say: Wording) -> Plot:
    days = first + 7.0 * np.arange(len(thin))
    amounts = runs.by_week(first, len(thin), runs.km) / say.measure.km
    series = [Series("", Look.COLUMNS, days, np.where(thin, 0, amounts))]
    if thin.any():
        label = f"Under {RUNS_IN_A_FULL_WEEK} runs"
        series.append(Series("", Look.COLUMNS, days[thin], amounts[thin], tone=None))
        series.append(Series(label, Look.POINTS, days[thin], amounts[thin], tone=2))
    x, y = Axis("Week starting", Unit.DATE, weeks_from=first), Axis(f"Distance ({say.measure})")
    return Plot("Distance run each week", x, y, tuple(series))


def _table(runs: Runs, first: int, thin: Flags, say: Wording) -> AnswerTable:
    headings = (
        Heading("week", "Week starting", Unit.DATE),
        Heading("runs", "Runs", Unit.COUNT),
        *say.distance_headings("{}", "Distance ({})"),
        *say.pace_headings("seconds", "Pace"),
        *say.distance_headings("longest_{}", "Longest ({})"),
        Heading("thin", "Too few runs" if thin.any() else ""),
    )
    sums = (runs.by_week(first, len(thin), each).tolist() for each in (None, runs.km, runs.seconds))
    rows = [
        (
            date_of(first + 7 * at),
            int(count),
            *distances(km),
            *paces(time / km if km else None),
            *distances(float(runs.between(first + 7 * at, first + 7 * at + 7).km.max(initial=0))),
            few,
        )
        for at, (count, km, time, few) in enumerate(zip(*sums, thin.tolist(), strict=True))
    ]
    return AnswerTable("weeks", "Week by week", headings, rows)
