"""The pace to start at, in a sentence, and its odds. The forecast and its sheet share them."""

from core.names import with_article
from core.race.answers.pacing import Plan
from core.race.answers.wording import SHORT_OF_LATE, Wording
from core.race.distances import HALF
from core.race.forecast import Forecast


def order(given: Forecast, plan: Plan, say: Wording, who: str = "") -> str:
    start = f"{f'{who} should start' if who else 'Start'} at {say.pace(plan.seconds / given.km)}"
    time, race = say.roughly(plan.seconds), say.race(given.km)
    if time == say.roughly(given.finish.seconds):
        return f"{start}, and expect about {time} for the {race}."
    return f"{start}, to finish the {race} in {time}."


def against_the_forecast(given: Forecast, plan: Plan, is_slowed: bool, say: Wording) -> str:
    expected = say.roughly(given.finish.seconds)
    if say.roughly(plan.seconds) == expected:
        return ""
    why = f"as {SHORT_OF_LATE}" * is_slowed
    if not why and given.km >= HALF and (given.is_undertrained or plan.name == "Steady"):
        why = "to make a bad fade less likely"
    ours, theirs = (
        round(e / given.km * say.measure.km) for e in (plan.seconds, given.finish.seconds)
    )
    if why and ours > theirs:
        margin = f"{say.count(ours - theirs, 'second')} a {say.measure.one}"
        return f"That is {margin} slower than the forecast of {expected}, {why}."
    return f"The forecast is {expected}."


def goal_chance(given: Forecast, plan: Plan, say: Wording) -> str:
    if not (goal := given.runner.goal):
        return ""
    chance, least = given.finish.chance_of_beating(goal), given.least_chance
    told = say.style.chance(chance)
    if goal >= plan.seconds or say.roughly(goal) == say.roughly(plan.seconds):
        return f"The chance of beating {say.goal(goal)} is {told}."
    under = "just under " * (chance < least and told == say.style.chance(least))
    risk = ", and more risk of a bad fade" * (given.km >= HALF)
    odds = f"{under}{with_article(told)} chance of beating {say.goal(goal)}"
    return f"A faster start would have {odds}{risk}."
