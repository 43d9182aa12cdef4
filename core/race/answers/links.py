"""The chances of beating a time, as estimates that decisions link to."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from core.answer.estimate import (
    RANGE_DRAWS,
    Course,
    Estimate,
    Floats,
    Outcome,
    Source,
    Spread,
    range_of,
)
from core.names import with_article
from core.numbers.style import Unit
from core.race.answers.pacing import Start, advice_to_start
from core.race.answers.wording import Wording, what_matters
from core.race.finish import Finish
from core.race.forecast import Forecast
from core.race.question import FADING_SHARE, FASTER, SLOWER, STEADY_SCORE

_GUESSED = "The chance of a bad fade, such as hitting the wall and walking, rests on a guess."
_HAIR = 1e-6
"""A start with exactly the least chance must not tie with its rival."""


def beating(km: float, goal: float) -> str:
    """An estimate's key. It names the time, so a tree stays true to its labels if goals change."""
    return f"{km:g} km under {goal:g} s"


def linked_times(km: float, wanted: frozenset[str]) -> list[float]:
    found = (
        re.match(rf"(?:not )?{km:g} km under ([1-9][0-9]*(?:\.[0-9]+)?) s", key)
        for key in sorted(wanted)
    )
    return [float(each[1]) for each in found if each]


def of_times(
    given: Forecast, goals: list[float], sources: tuple[Source, ...], say: Wording
) -> Iterator[Estimate]:
    finish = given.finish
    for goal in goals:
        yield (beats := _beats(given, goal, sources, say))
        assert beats.low is not None
        assert beats.high is not None
        misses = (1 - beats.value, Unit.CHANCE, 1 - beats.high, 1 - beats.low, sources)
        draw = partial(_draw_misses, finish, goal)
        yield Estimate(f"not {beats.key}", f"Misses {say.goal(goal)}", *misses, draw)
    times = (finish.seconds, Unit.DURATION, finish.low, finish.high)
    yield Estimate("time", "Finishing time", *times, sources, finish.draw_times)


def of_starts(
    given: Forecast,
    rivals: tuple[Start, Start],
    is_scored: bool,
    sources: tuple[Source, ...],
    say: Wording,
) -> Iterator[Estimate]:
    """For a pace tree. Their keys name no time, so the tree moves with the forecast."""
    by_time = sorted(rivals, key=lambda each: each.plan.seconds)
    starts = dict(zip((FASTER, SLOWER), by_time, strict=True))
    is_one_pace = len({say.pace(each.pace) for each in rivals}) == 1
    words, beats = {"race": say.race(given.km)}, {}
    for key, start in starts.items():
        time = say.goal(start.seconds)
        words[f"{key} time"], words[f"{key} plan"] = time, start.plan.in_words
        words[f"{key} pace"] = say.pace(start.pace) + f" (for {time})" * is_one_pace
        beats[key] = replace(_beats(given, start.plan.seconds, sources, say), label=f"Beats {time}")
    least = given.least_chance
    for key, start in starts.items():
        chance = with_article(say.style.chance(beats[key].value))
        course = Course(
            advice_to_start(start.plan, given, say),
            f"for {chance} chance of beating {words[f'{key} time']}",
            is_scored or start is not rivals[0],
        )
        own = replace(beats[key], key=key, is_private=True, moves_alone=key == FASTER)
        footnote = f"{_left_out(given, by_time, say)} {_GUESSED}".strip()
        yield replace(own, words=tuple(words.items()), course=course, footnote=footnote)
    terms = f"This follows the forecast, where {what_matters(given)}."
    if given.is_undertrained:
        terms = (
            "For want of long runs, the forecast starts slowly whatever matters more on the day."
        )
    how = (
        f"The points for a steady finish are set so that the tree agrees with the forecast: "
        f"{words['faster time']} is worth going for with a chance of {say.style.chance(least)}."
    )
    least += -_HAIR if starts[FASTER] is rivals[0] else _HAIR
    points = _points(beats[SLOWER], least, "Score for a steady finish")
    score = f"A steady finish scores {points.value:.0f}, to agree with the forecast."
    score += " The risk of a fade then decides." * (round(points.value) == 100)
    yield replace(points, terms=terms, footnote=score, assumption=how)


def _left_out(given: Forecast, by_time: list[Start], say: Wording) -> str:
    goal, (faster, slower) = given.runner.goal, (each.plan.seconds for each in by_time)
    if goal and goal < faster:
        return f"The goal, {say.goal(goal)}, is left out as too long a shot."
    return (
        f"Neither start is for the goal, {say.goal(goal)}."
        if goal and goal not in (faster, slower)
        else ""
    )


def _points(slower: Estimate, least: float, label: str) -> Estimate:
    """The standard gamble: at the least chance, and the usual risk of fading, the starts tie."""

    def tie(chances: Floats | float) -> Floats:
        steadier = 1 - FADING_SHARE * (1 - chances) - (1 - least) * (1 - FADING_SHARE)
        return np.asarray(np.minimum(100, 100 * least / steadier))

    def draw(count: int) -> Floats:
        assert slower.draw
        return tie(slower.draw(count))

    low, high = map(float, range_of(draw(RANGE_DRAWS)))
    value = float(tie(slower.value)), Unit.MONEY, low, high
    return Estimate(STEADY_SCORE, label, *value, draw=draw, is_private=True, moves_alone=False)


def spread(km: float, goal: float, say: Wording) -> Spread:
    key, time = beating(km, goal), say.goal(goal)
    outcomes = (Outcome(f"Beats {time}", key), Outcome(f"Misses {time}", f"not {key}"))
    return Spread(f"Under {time}?", outcomes)


def _beats(given: Forecast, goal: float, sources: tuple[Source, ...], say: Wording) -> Estimate:
    draw = partial(given.finish.draw_chances, goal)
    low, high = map(float, range_of(draw(RANGE_DRAWS)))
    chance = (given.finish.chance_of_beating(goal), Unit.CHANCE, low, high)
    return Estimate(beating(given.km, goal), f"Beats {say.goal(goal)}", *chance, sources, draw)


def _draw_misses(finish: Finish, goal: float, count: int) -> Floats:
    return 1 - finish.draw_chances(goal, count)
