"""The times that decisions link to, and what a pace tree says when it parts from the forecast."""

import math
import re
from collections.abc import Callable

from core.answer.model import Note
from core.race.answers.pacing import MUCH_THE_SAME, Plan, Start
from core.race.answers.wording import Wording

_UPDATE = "Press “Update the pace tree” on the forecast’s page."


def beating(km: float, goal: float) -> str:
    """An estimate's key. It names the time, so a tree stays true to its labels if goals change."""
    return f"{km:g} km under {goal:g} s"


def linked_times(km: float, wanted: frozenset[str]) -> list[float]:
    found = (
        re.match(rf"(?:not )?{km:g} km under ([1-9][0-9]*(?:\.[0-9]+)?) s", key)
        for key in sorted(wanted)
    )
    return [float(each[1]) for each in found if each]


def objection_to(
    seconds: float, plans: list[Plan], rivals: tuple[Start, Start], say: Wording
) -> Callable[[bool], str]:
    """For the estimate of one time."""
    advised = rivals[0]
    is_current = any(
        math.isclose(seconds, each.seconds, rel_tol=1e-5 if each.is_goal else MUCH_THE_SAME)
        for each in plans
        if each.is_goal or any(start.plan is each for start in rivals)
    )

    def objection(is_chosen: bool) -> str:
        said = [] if is_current else [f"The forecast has moved on from {say.goal(seconds)}."]
        if is_chosen and seconds != advised.seconds:
            said.append(f"The forecast alone would start at {say.pace(advised.pace)}.")
        return Note(" ".join(said), "" if is_current else _UPDATE)

    return objection
