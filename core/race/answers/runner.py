"""The forecast for one runner."""

import datetime
from dataclasses import dataclass, replace

from core.answer.model import Answer, AnswerTable, Heading, Section, Standing, fact_of
from core.names import quoted
from core.numbers.days import date_of
from core.numbers.style import Unit
from core.race.answers import grounds, links, pacing, weeks
from core.race.answers.cautions import TOO_FAST, cautions
from core.race.answers.logged_marathon import if_it_was_raced, what_racing_it_did
from core.race.answers.order import against_the_forecast, goal_chance, order
from core.race.answers.splits import splits
from core.race.answers.wording import WISHES, Wording, distances, paces
from core.race.distances import MARATHON, Measure
from core.race.entrants import Entrants
from core.race.finish import Finish
from core.race.forecast import Forecast, with_other_training
from core.race.question import FASTER, SLOWER, STEADY_SCORE, Entry, RaceQuestion

_WEEKLY_STEPS = {Measure.KM: (-10, 10, 20), Measure.MILES: (-5, 5, 10)}
_PACE_STEPS = (10, -10)
_FEW_RUNS = 6
_BY_THE_RACE = (
    "The forecast goes by the race, so new runs move only what the training alone points to. "
    "To update the forecast, replace the race with a newer one, or with a time trial."
)


@dataclass(frozen=True, eq=False, kw_only=True)
class RunnerAnswer(Answer):
    logged_marathon: tuple[datetime.date, Entry] | None
    """For the panel to ask whether it was a race."""
    could_be_warier: bool
    has_treadmill_best: bool
    is_decided: bool
    """A decision has settled the pace, and not the least chance."""


def runner_answer(
    given: Forecast,
    question: RaceQuestion,
    entrants: Entrants,
    say: Wording,
    wanted: frozenset[str],
) -> Answer:
    finish, runner = given.finish, given.runner
    plans = pacing.plans_for(given, question.fallback)
    typed = filter(None, [runner.goal, question.fallback])
    goals = list(dict.fromkeys([*typed, *links.linked_times(given.km, wanted)]))
    basis = grounds.basis_of([given], entrants, say)
    sources = grounds.sources_of([given], entrants)
    cautioned = cautions(given, question, say)
    estimates = list(links.of_times(given, goals, sources, say))
    if wanted & {FASTER, SLOWER, STEADY_SCORE}:
        is_scored = STEADY_SCORE not in wanted
        estimates += links.of_starts(given, pacing.rivals(given, plans), is_scored, sources, say)
    warning = " ".join(fact_of(cautioned[each]) for each in TOO_FAST if each in cautioned)
    estimates = [replace(each, warning=warning) for each in estimates]
    plans, why = pacing.as_decided(given, plans, question.decided, say)
    why += "" if question.decided else pacing.risk_of_fading(given, plans, say)
    notes = [
        *grounds.what_the_log_adds(given, say),
        *cautioned.values(),
    ]
    what_if = _what_if(given, question, say)
    sections = [
        pacing.starting_paces(given, plans, say),
        *(each for each in what_if if not each.folded),
        Section("Why this pace", why),
        Section("Splits", tables=(splits(given, plans, say),)),
        *([weeks.training_weeks(runner.training, say)] if runner.training else []),
        Section(
            "Other distances and training paces",
            tables=(pacing.other_races(given, say), pacing.training_paces(given, say)),
            folded=True,
        ),
        *(each for each in what_if if each.folded),
        grounds.methods_compared(given, say),
    ]
    if log := entrants.log:
        doubts = entrants.doubts_that_matter()
        notes += weeks.aside_notes(doubts, question, say)
        sections += weeks.set_aside(log, doubts, question, say)
        if not runner.training:
            last = say.date(date_of(log.runs.start[log.rows_of[runner.name]].max()))
            notes.append(
                f"{log.name} has no runs in the months before race day, so it is not used. Its "
                f"last is on {last}. A race result as old as that may no longer hold."
            )
    doubt = "Too little long running to be sure. " * given.is_undertrained
    if not runner.results and runner.training and len(runner.training.runs) < _FEW_RUNS:
        doubt = "Too few runs to be sure. "
    logged = runner.training and runner.training.marathon
    least = f"a chance of at least {say.style.chance(runner.least_chance)}"
    wish = quoted(WISHES[runner.least_chance]) if runner.least_chance in WISHES else least
    made = grounds.how_it_was_made(given, say)
    is_slowed = pacing.is_slowed(given, question)
    rival = None if question.decided or is_slowed else pacing.close_rival(given, question.fallback)
    return RunnerAnswer(
        doubt + _headline(given, question, plans[0], rival, say),
        f"{likely_range(finish, say)} {made}{race_day(question, say)}",
        Standing.UNSURE if doubt else Standing.ANSWERED,
        values={
            "seconds": finish.seconds,
            "low": finish.low,
            "high": finish.high,
            "method": str(given.method),
            "goal": runner.goal,
            "goal_chance": finish.chance_of_beating(runner.goal) if runner.goal else None,
            "start_seconds_per_km": plans[0].seconds / given.km,
            "weekly_km": runner.weekly,
        },
        sections=tuple(sections),
        notes=tuple(notes),
        basis=basis,
        estimates=tuple(estimates),
        spreads=tuple(links.spread(given.km, goal, say) for goal in goals),
        advice=replace(pacing.advice_to_start(plans[0], given, say), is_close=bool(rival)),
        reversal=what_racing_it_did(given, question, say),
        given={
            "the forecast": say.roughly(finish.seconds),
            **grounds.training_figures(given, say),
            "what matters more on the day": wish,
        },
        unmoved_by_data=_BY_THE_RACE * bool(grounds.second_opinion(given, say)),
        logged_marathon=(logged[0], Entry(MARATHON, round(logged[1].seconds))) if logged else None,
        could_be_warier=given.could_be_warier,
        is_decided=bool(question.decided),
        has_treadmill_best=bool(runner.training and runner.training.has_treadmill_best),
    )


def _headline(
    given: Forecast,
    question: RaceQuestion,
    plan: pacing.Plan,
    rival: pacing.Plan | None,
    say: Wording,
) -> str:
    """Whoever has a goal has come for a pace, and anyone else for the forecast."""
    name, expected = given.runner.name, say.roughly(given.finish.seconds)
    who, pace = f"{'Runner ' * name.isdecimal()}{name}", say.pace(plan.seconds / given.km)
    if given.runner.goal or say.roughly(plan.seconds) != expected:
        said = [order(given, plan, say, who)]
    else:
        expect = f"{who} can expect" if who else "Expect"
        said = [f"{expect} about {expected} for the {say.race(given.km)}. Start at {pace}."]
    said += [
        against_the_forecast(given, plan, pacing.is_slowed(given, question), say),
        grounds.second_opinion(given, say),
        goal_chance(given, plan, say),
        if_it_was_raced(given, question, say) or _close_call(given, rival, say),
    ]
    return " ".join(filter(None, said))


def _close_call(given: Forecast, rival: pacing.Plan | None, say: Wording) -> str:
    if not rival:
        return ""
    aim = rival.in_words if rival.is_goal else say.roughly(rival.seconds)
    return (
        f"It is a close call: {say.pace(rival.seconds / given.km)}, for {aim}, is almost as good."
    )


def race_day(question: RaceQuestion, say: Wording) -> str:
    return f" Race day is {say.date(question.on)}." if question.on else ""


def likely_range(finish: Finish, say: Wording) -> str:
    low, high = say.roughly(finish.low), say.roughly(finish.high)
    if finish.low < 3600 <= finish.high:  # "58:10 and 1:06" would read as if reversed.
        high = say.time(finish.high)
    return f"Eight in ten runners like this finish between {low} and {high}."


def _what_if(given: Forecast, question: RaceQuestion, say: Wording) -> list[Section]:
    if given.km != MARATHON:
        return []
    runner, unit = given.runner, say.measure.km
    weekly, pace = runner.weekly, runner.training.pace if runner.training else None
    steps = (weekly + step * unit for step in _WEEKLY_STEPS[say.measure])
    cases = [(weekly, pace), *((each, pace) for each in steps if each >= weekly / 2)]
    cases += [(weekly, pace + step / unit) for step in _PACE_STEPS if pace]
    asked = question.what_if_km is not None or bool(pace and question.what_if_pace)
    told = (weekly + _WEEKLY_STEPS[say.measure][1] * unit, pace)
    if asked:
        km = weekly if question.what_if_km is None else question.what_if_km
        cases.insert(1, told := (km, pace and (question.what_if_pace or pace)))
    times = {case: with_other_training(given, *case) for case in cases}
    at_pace = f" at {say.pace(told[1])}" if told[1] else ""
    text = (
        f"Similar runners who ran {say.distance(told[0])} a week{at_pace} finished in about "
        f"{say.roughly(times[told])}. That is what they did, and no promise that changing the "
        "training would do the same."
    )
    headings = (
        *say.distance_headings("weekly_{}", "A week ({})"),
        *(
            each if pace else replace(each, title="")
            for each in say.pace_headings("seconds", "Training pace")
        ),
        Heading("seconds", "Similar runners ran", Unit.DURATION),
        Heading("change", "", Unit.DURATION),
        Heading("", "Against the forecast"),
    )
    rows = [
        (*distances(km), *paces(at), time, gap := time - given.finish.seconds, _in_words(gap, say))
        for (km, at), time in times.items()
    ]
    table = AnswerTable("what_if", "", headings, rows)
    # Its title changes once asked, so that it opens even if it was folded before.
    title = "With the training that you asked about" if asked else "What if the training differed?"
    return [Section(title, text, tables=(table,), folded=not asked)]


def _in_words(gap: float, say: Wording) -> str:
    minutes, way = round(abs(gap) / 60), "slower" if gap > 0 else "faster"
    return f"{say.count(minutes, 'minute')} {way}" if minutes else "The same"
