"""The pace to start at, its splits, and the paces to train at."""

from dataclasses import dataclass

from core.answer.advice import Advice
from core.answer.charts import Bar, Bars
from core.answer.model import AnswerTable, Heading, Section
from core.names import listed, with_article
from core.numbers.style import Unit
from core.race import formulas
from core.race.answers.wording import Wording, paces, what_matters
from core.race.distances import HALF, MARATHON
from core.race.forecast import Forecast, forecast
from core.race.question import FADING_SHARE, WITHIN_REACH, RaceQuestion, Result

_COMFORTABLE = 0.8
"""A goal with a better chance than this is easy."""
_SAFE, _SAFE_IF_UNDERTRAINED = 0.9, 0.99
"""No start is slower than the time that is beaten this often, however soft the goal."""

ROUNDED = "The pace is rounded, so go by the times on the clock."
_GOALS = ("Goal", "Fallback")
_OTHER_RACES = (5.0, 10.0, HALF, MARATHON)
_EFFORTS = (("Easy, from", 0.70), ("Easy, to", 0.62), ("Threshold", 0.88), ("Intervals", 0.975))
"""Shares of VDOT, after Daniels' Running Formula."""
_MUCH_THE_SAME, _TOO_NEAR_TO_WEIGH = 0.015, 0.01
_CLOSE = 0.05
"""How near an even chance must be to the least one, for a close call. Long odds must be nearer."""


@dataclass(frozen=True)
class Plan:
    name: str
    seconds: float

    @property
    def is_goal(self) -> bool:
        return self.name in _GOALS

    @property
    def in_words(self) -> str:
        name = self.name.lower()
        return f"the {name}" if self.is_goal or self.name == "Forecast" else f"a {name} time"


@dataclass(frozen=True)
class Start:
    """A plan as an option in a decision, with a finish round enough to name it."""

    plan: Plan
    seconds: float
    pace: float
    chance: float


def plans_for(given: Forecast, fallback: float | None = None) -> list[Plan]:
    """The goals, and three paces that need none. The first is the one to start at."""
    return _plans(given, fallback, given.least_chance)


def _plans(given: Forecast, fallback: float | None, least: float) -> list[Plan]:
    finish, goal = given.finish, given.runner.goal
    goals = [Plan(name, each) for name, each in zip(_GOALS, (goal, fallback), strict=True) if each]
    others = [
        Plan("Forecast", finish.seconds),
        Plan("Bold", finish.time_beaten_with(0.25)),
        Plan("Cautious", finish.time_beaten_with(0.75)),
    ]
    is_wary = least > 0.5
    steady = Plan("Steady", finish.time_beaten_with(least)) if is_wary else others[0]
    # A goal or a steady start near the bold or the cautious time takes its place.
    rivalled = [*goals, *[steady] * is_wary]
    others[1:] = [
        each
        for each in others[1:]
        if all(abs(each.seconds / plan.seconds - 1) > _MUCH_THE_SAME for plan in rivalled)
    ]
    slowest = _slowest_start(given)
    paced = [each for each in goals if each.seconds <= slowest]
    if goal and goal > slowest:
        paced.append(Plan("Safe", slowest))
    reachable = [each for each in paced if finish.chance_of_beating(each.seconds) >= least - 1e-9]
    advised = reachable[0] if reachable else steady
    if given.is_undertrained:
        advised = max((*paced, *others, steady), key=lambda each: each.seconds)
    return [advised, *(each for each in (*goals, *others) if each is not advised)]


def close_rival(given: Forecast, fallback: float | None) -> Plan | None:
    """The start that a slightly different chance of a goal would have led to."""
    advised, least = plans_for(given, fallback)[0], given.least_chance
    step = _CLOSE * 4 * least * (1 - least)
    for other in (_plans(given, fallback, least + each)[0] for each in (-step, step)):
        is_apart = abs(other.seconds / advised.seconds - 1) > _TOO_NEAR_TO_WEIGH
        if is_apart and (other.is_goal or advised.is_goal):
            return other
    return None


def is_slowed(given: Forecast, question: RaceQuestion) -> bool:
    """Whether the want of long runs has ruled out a faster start."""
    usual = _plans(given, question.fallback, given.runner.least_chance)[0]
    return not question.decided and usual.seconds < plans_for(given, question.fallback)[0].seconds


def advice_to_start(plan: Plan, given: Forecast, say: Wording) -> Advice:
    return Advice("start", plan.seconds, figure_in_words=say.pace(plan.seconds / given.km))


def as_decided(
    given: Forecast, plans: list[Plan], decided: float | None, say: Wording
) -> tuple[list[Plan], str]:
    """The plans, led by any that a decision has settled on, and why to start at the first."""
    if not decided:
        return plans, _reason(given, plans, say)
    first = next((each for each in plans if each.seconds == decided), Plan("Chosen", decided))
    pace = say.pace(first.seconds / given.km)
    trade = "It gives up a faster time, for less risk of a bad fade."
    if decided == min(each.plan.seconds for each in rivals(given, plans)):
        trade = "It risks a bad fade more than a slower start, but a slower one gives that time up."
    why = f"{pace} is even pace for {say.roughly(first.seconds)}. {trade} That risk is a guess."
    why += _rounding(first, given, say) * first.is_goal
    return [first, *(each for each in plans if each is not first)], why


def _slowest_start(given: Forecast) -> float:
    return given.finish.time_beaten_with(_SAFE_IF_UNDERTRAINED if given.is_undertrained else _SAFE)


def rivals(given: Forecast, plans: list[Plan]) -> tuple[Start, Start]:
    """The advised start, then the nearest goal, or else a slower start, or else a faster one.

    The choice between the two should turn on whether the faster is within reach, as the advice did.
    """
    advised = _start(given, plans[0])

    def order(other: Start) -> tuple[float, ...]:
        is_faster = other.seconds < advised.seconds
        is_reachable = min(other.chance, advised.chance) >= given.least_chance - 1e-9
        return (
            is_reachable == is_faster,
            not other.plan.is_goal,
            is_faster,
            abs(other.seconds - advised.seconds),
        )

    last_resort = Plan("Bold", given.finish.time_beaten_with(min(given.least_chance / 2, 0.2)))
    others = (
        _start(given, each)
        for each in (*plans[1:], last_resort)
        if each.seconds <= _slowest_start(given)
    )
    return advised, min((each for each in others if _are_two(each, advised)), key=order)


def _are_two(one: Start, other: Start) -> bool:
    """Their names differ, in the same direction as their times, and by enough to matter."""
    if not one.plan.is_goal and abs(one.seconds / other.seconds - 1) < _TOO_NEAR_TO_WEIGH:
        return False
    return (one.seconds - other.seconds) * (one.plan.seconds - other.plan.seconds) > 0


def _start(given: Forecast, plan: Plan) -> Start:
    step = 60 if plan.seconds >= 3600 else 1
    seconds = plan.seconds if plan.is_goal else step * round(plan.seconds / step)
    return Start(
        plan, seconds, plan.seconds / given.km, given.finish.chance_of_beating(plan.seconds)
    )


def _reason(given: Forecast, plans: list[Plan], say: Wording) -> str:
    advised, goal, least = plans[0], given.runner.goal, given.least_chance
    pace = f"{say.pace(advised.seconds / given.km)} is even pace for"
    if given.is_undertrained:
        return (
            f"{pace} {say.roughly(advised.seconds)}: a careful start, for want of long runs, "
            "whatever matters more on the day."
        )
    if advised.seconds != goal:
        text = f"{pace} {say.roughly(advised.seconds)}"
        odds = with_article(say.style.chance(least))
        text += f", the time that has {odds} chance." if advised.name == "Steady" else "."
        text += " That margin is a rule of thumb." * (advised.name == "Steady" and given.is_warier)
        if goal and goal > advised.seconds:
            text += (
                f" The goal, {say.goal(goal)}, is slower than nine in ten runners like this "
                "finish, so it does not set the pace. There is room to aim higher."
            )
        elif goal and say.roughly(goal) != say.roughly(advised.seconds):
            text += f" The goal needs {say.pace(goal / given.km)}. {_the_rule(given, goal, say)}"
        return text
    if given.finish.chance_of_beating(goal) < WITHIN_REACH:
        return (
            f"{pace} the goal. The odds are against it, and a bad fade is likelier than after a "
            f"slower start, but {what_matters(given)}.{_rounding(advised, given, say)}"
        )
    if given.finish.chance_of_beating(goal) <= _COMFORTABLE:
        is_close = given.finish.chance_of_beating(goal) < least + _CLOSE
        more = f" {_the_rule(given, goal, say)}" * is_close + _rounding(advised, given, say)
        return f"{pace} the goal, which is within reach.{more}"
    return (
        f"{pace} the goal. There is room to aim higher: the forecast needs "
        f"{say.pace(given.finish.seconds / given.km)}."
    )


def _the_rule(given: Forecast, goal: float, say: Wording) -> str:
    chance, least = given.finish.chance_of_beating(goal), given.least_chance
    needed, has = say.style.chance(least), say.style.chance(chance)
    has = f"just {'under' if chance < least else 'over'} that" if has == needed else has
    usual = f", not the usual {say.style.chance(given.runner.least_chance)}," * given.is_warier
    return (
        f"When {what_matters(given)}, a goal needs at least {with_article(needed)} chance{usual} "
        f"to be worth going for. {say.goal(goal)} has {has}."
    )


def _rounding(plan: Plan, given: Forecast, say: Wording) -> str:
    """Half a second a km too slow misses a marathon goal by twenty seconds."""
    pace = plan.seconds / given.km * say.measure.km
    if (round(pace) - pace) * given.km / say.measure.km < 1:
        return ""
    return f" {ROUNDED}"


def repeats_a_goal(plan: Plan, plans: list[Plan], say: Wording) -> bool:
    goals = (say.roughly(each.seconds) for each in plans if each.is_goal)
    return not plan.is_goal and plan is not plans[0] and say.roughly(plan.seconds) in goals


def risk_of_fading(given: Forecast, plans: list[Plan], say: Wording) -> str:
    """At the advised pace, and at a faster goal's. Only a long race has such a thing."""
    faster = (e for e in plans[1:] if e.name == "Goal" and e.seconds < plans[0].seconds)
    aim = say.roughly(plans[0].seconds)
    starts = [plans[0], *(each for each in faster if say.roughly(each.seconds) != aim)]
    misses = ((1 - given.finish.chance_of_beating(e.seconds), e.seconds / given.km) for e in starts)
    risks = (f"{say.style.chance(miss * FADING_SHARE)} at {say.pace(at)}" for miss, at in misses)
    guess = f"{say.style.chance(FADING_SHARE)} of those who miss their time fade badly"
    said = (
        f" The risk of a bad fade, such as hitting the wall, is {listed(risks)}. Such risks rest "
        f"on a guess: that {guess}."
    )
    return said * (given.km >= HALF)


def starting_paces(given: Forecast, plans: list[Plan], say: Wording) -> Section:
    ranked = sorted(plans, key=lambda each: each.seconds)
    chances = [given.finish.chance_of_beating(each.seconds) for each in ranked]
    bars = tuple(
        Bar(
            f"{each.name} {say.roughly(each.seconds)}, at {say.pace(each.seconds / given.km)}",
            chance,
            strong=each is plans[0],
        )
        for each, chance in zip(ranked, chances, strict=True)
        if not repeats_a_goal(each, plans, say)
    )
    headings = (
        Heading("plan", "Plan"),
        Heading("seconds", "Finish", Unit.DURATION),
        *say.pace_headings("seconds", "Pace"),
        Heading("chance", "Chance of beating it", Unit.CHANCE),
        Heading("advised", "Start at this"),
    )
    rows = [
        (each.name, each.seconds, *paces(each.seconds / given.km), chance, each is plans[0])
        for each, chance in zip(ranked, chances, strict=True)
    ]
    return Section(
        charts=(Bars("The chance of beating each time", bars, Unit.CHANCE, span=(0, 1)),),
        tables=(AnswerTable("plans", "Starting paces", headings, rows, shown=False),),
    )


def other_races(given: Forecast, say: Wording) -> AnswerTable:
    headings = (
        Heading("race", "Race"),
        Heading("km", "", Unit.NUMBER),
        Heading("seconds", "Forecast", Unit.DURATION),
        Heading("low", "Likely from", Unit.DURATION),
        Heading("high", "To", Unit.DURATION),
        *say.pace_headings("seconds", "Pace"),
    )
    rows = []
    for km in _OTHER_RACES:
        finish = (given if km == given.km else forecast(given.runner, km)).finish
        times = (finish.seconds, finish.low, finish.high)
        rows.append((say.race(km).capitalize(), km, *times, *paces(finish.seconds / km)))
    return AnswerTable("distances", "Forecasts for the same fitness", headings, rows)


def training_paces(given: Forecast, say: Wording) -> AnswerTable:
    """They follow the 10 km, since a marathon's forecast allows for fading."""
    fitness = formulas.vdot(Result(10, forecast(given.runner, 10).finish.seconds))
    marathon = given if given.km == MARATHON else forecast(given.runner)
    efforts = [(name, formulas.pace_at(share * fitness)) for name, share in _EFFORTS]
    efforts.insert(2, ("Marathon", marathon.finish.seconds / MARATHON))
    headings = (Heading("effort", "Kind of run"), *say.pace_headings("seconds", "Pace"))
    rows = [(name, *paces(pace)) for name, pace in efforts]
    return AnswerTable("training_paces", "Training paces", headings, rows)
