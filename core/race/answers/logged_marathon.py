"""What a marathon in the log does to the starting pace, if it counts as a race."""

from dataclasses import replace

from core.answer.advice import Advice
from core.race.answers.pacing import advice_to_start, plans_for
from core.race.answers.wording import Wording
from core.race.distances import MARATHON
from core.race.forecast import Forecast, forecast
from core.race.question import RaceQuestion


def if_it_was_raced(given: Forecast, question: RaceQuestion, say: Wording) -> str:
    """Where the reply to that would move the pace."""
    logged = given.runner.training and given.runner.training.marathon
    is_settled = given.runner.results or question.decided
    if not logged or is_settled or logged[0] == question.training_marathon:
        return ""
    raced = forecast(replace(given.runner, results=(logged[1],)), given.km)
    if _start(raced, question, say).is_like(_start(given, question, say)):
        return ""
    return f"The pace changes if the marathon on {say.date(logged[0])} was a race."


def what_racing_it_did(given: Forecast, question: RaceQuestion, say: Wording) -> str:
    """Or the pace would seem to have moved for no reason, where the forecast has not."""
    runner = given.runner
    logged = runner.training and runner.training.marathon
    if not logged or runner.results != (logged[1],) or question.decided or question.past:
        return ""
    unraced = forecast(replace(runner, results=()), given.km)
    before, after = (_start(each, question, say) for each in (unraced, given))
    if before.is_like(after):
        return ""
    paces = f"from {before.figure_in_words} to {after.figure_in_words}"
    said = f"Counting the race moved the start {paces}"
    was, now = (say.roughly(each.finish.seconds) for each in (unraced, given))
    if was != now:
        return f"{said}, and the forecast from {was} to {now}."
    why = "The forecast is the same, but a recent marathon makes a much faster time less likely"
    if runner.goal and runner.goal < given.finish.seconds and given.km == MARATHON:
        old, new = (each.finish.chance_of_beating(runner.goal) for each in (unraced, given))
        if (old_text := say.style.chance(old)) != (new_text := say.style.chance(new)) and new < old:
            return f"{said}. {why}, so the goal’s chance fell from {old_text} to {new_text}."
    return f"{said}. The forecast is the same, but its range has changed."


def _start(given: Forecast, question: RaceQuestion, say: Wording) -> Advice:
    return advice_to_start(plans_for(given, question.fallback)[0], given, say)
