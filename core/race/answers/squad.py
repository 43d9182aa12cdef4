"""A squad's forecasts in one table, and a pace sheet for each runner."""

from core.answer.charts import Bar, Bars
from core.answer.model import Answer, AnswerTable, Heading, Section
from core.names import some_of
from core.numbers.days import date_of
from core.numbers.style import Unit
from core.race.answers import grounds, pacing, weeks
from core.race.answers.cautions import cautions, for_the_runner
from core.race.answers.order import against_the_forecast, goal_chance, order
from core.race.answers.runner import likely_range, race_day
from core.race.answers.splits import splits, wristband
from core.race.answers.wording import Wording, paces
from core.race.entrants import Entrants
from core.race.forecast import Forecast
from core.race.question import RaceQuestion

_BARS_SHOWN = 30
_NAMED = 15
_EASING_OFF = "As a rule of thumb, drop to a slower column if the pace feels hard before halfway."


def squad_answer(
    forecasts: list[Forecast], question: RaceQuestion, entrants: Entrants, say: Wording
) -> Answer:
    ranked = sorted(forecasts, key=lambda each: each.finish.seconds)
    first, last = (say.roughly(ranked[at].finish.seconds) for at in (0, -1))
    times = f"between {first} and {last}" if first != last else f"about {first}"
    sections = [
        Section(charts=_chart(ranked, say), tables=(_table(forecasts, question, entrants, say),))
    ]
    notes = _unknown(entrants, say)
    if entrants.log:
        doubts = entrants.doubts_that_matter()
        notes += weeks.aside_notes(doubts, question, say)
        sections += weeks.set_aside(entrants.log, doubts, question, say)
    cautioned: dict[str, list[str]] = {}
    for each in forecasts:
        for brief in cautions(each, question, say):
            cautioned.setdefault(brief, []).append(each.runner.name)
    notes += [
        f"{brief.capitalize()}: {some_of(names, _NAMED)}." for brief, names in cautioned.items()
    ]
    return Answer(
        f"{say.count(len(ranked), 'runner')} can expect {times} for the {say.race(question.km)}.",
        "Eight in ten results fall inside the ranges.",
        values={"runners": len(ranked)},
        sections=tuple(sections),
        notes=tuple(notes),
        basis=grounds.basis_of(forecasts, entrants, say),
    )


def pace_sheets(
    forecasts: list[Forecast], question: RaceQuestion, entrants: Entrants, say: Wording
) -> Answer:
    """Each sheet stands alone on its page, to be handed to its runner."""
    if len(entrants.runners) == 1:
        (given,) = forecasts
        plans = pacing.plans_for(given, question.fallback)
        plans, why = pacing.as_decided(given, plans, question.decided, say)
        outlook = _outlook(given, question, plans[0], say)
        why = why if question.decided else pacing.ROUNDED
        detail = f"{outlook}{race_day(question, say)}\n{why}"
        times = splits(given, plans, say, to_race_by=True)
        finishes = [times.rows[-1][at] for at, each in times.titled if each.unit is Unit.DURATION]
        tables = (times, wristband(given, plans[0], say))
        easing_off = _EASING_OFF * (max(finishes) > finishes[0])
        sheet = Section(text=f"{question.message}\n{easing_off}".strip(), tables=tables)
        notes = for_the_runner(given, question, say)
        return Answer(order(given, plans[0], say), detail, sections=(sheet,), notes=notes)
    sheets = []
    for number, given in enumerate(forecasts, 1):
        plans = pacing.plans_for(given)
        said = [order(given, plans[0], say), _outlook(given, question, plans[0], say)]
        said += [*for_the_runner(given, question, say), question.message]
        text = "\n".join(said).strip()
        times = splits(given, plans, say, f"splits_{number}", to_race_by=True)
        tables = (times, wristband(given, plans[0], say))
        later = number > 1
        sheets.append(Section(given.runner.name, text, (), tables, folded=later, new_page=later))
    return Answer(
        f"For {say.count(len(forecasts), 'runner')} in the {say.race(question.km)}.",
        sections=tuple(sheets),
        notes=tuple(_unknown(entrants, say)),
    )


def _outlook(given: Forecast, question: RaceQuestion, plan: pacing.Plan, say: Wording) -> str:
    said = [
        against_the_forecast(given, plan, pacing.is_slowed(given, question), say),
        likely_range(given.finish, say),
        goal_chance(given, plan, say),
    ]
    if (training := given.runner.training) and given.uses_the_runs:
        last = say.date(date_of(training.runs.start[-1]))
        said.append(f"This goes by the runs up to {last}, and replaces any earlier sheet.")
    return " ".join(filter(None, said))


def _chart(ranked: list[Forecast], say: Wording) -> tuple[Bars, ...]:
    if len(ranked) > _BARS_SHOWN:
        return ()
    # A marker and not a bar, since bars from zero would leave no room for the differences.
    half = (ranked[-1].finish.high - ranked[0].finish.low) / 150
    bars = tuple(
        Bar(
            name,
            at.seconds + half,
            at.low,
            at.high,
            False,
            at.seconds - half,
            say.roughly(at.seconds),
        )
        for name, at in ((each.runner.name, each.finish) for each in ranked)
    )
    return (Bars("Each runner’s forecast, with its range", bars, Unit.DURATION, in_ten=8),)


def _table(
    forecasts: list[Forecast], question: RaceQuestion, entrants: Entrants, say: Wording
) -> AnswerTable:
    has_goals = any(each.goal for each in entrants.runners)
    headings = (
        Heading("runner", "Runner"),
        Heading("seconds", "Forecast", Unit.DURATION),
        Heading("low", "Likely from", Unit.DURATION),
        Heading("high", "To", Unit.DURATION),
        Heading("goal", "Goal" * has_goals, Unit.DURATION),
        Heading("goal_chance", "Chance" * has_goals, Unit.CHANCE),
        *say.pace_headings("start_seconds", "Starting pace"),
        Heading("method", ""),
        Heading("cautions", ""),
    )
    rows = {each.name: (each.name, *[None] * (len(headings) - 1)) for each in entrants.runners}
    filled = {}
    for given in forecasts:
        name, goal, finish = given.runner.name, given.runner.goal, given.finish
        filled[name] = (
            *(name, finish.seconds, finish.low, finish.high),
            *(goal, goal and finish.chance_of_beating(goal)),
            *paces(pacing.plans_for(given)[0].seconds / given.km),
            str(given.method),
            list(cautions(given, question, say)),
        )
    return AnswerTable("runners", "", headings, list((rows | filled).values()))


def _unknown(entrants: Entrants, say: Wording) -> list[str]:
    names = [each.name for each in entrants.runners if not each.is_known]
    lacking = "run in the months before the race" if entrants.log else "result"
    return [f"No forecast, as there is no {lacking}: {some_of(names, _NAMED)}."] if names else []
