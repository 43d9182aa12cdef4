"""The time on the clock along the course, as a table and as a band for the wrist."""

import math

from core.answer.model import AnswerTable, Heading, TableLook
from core.numbers.style import Unit
from core.race.answers.pacing import Plan, repeats_a_goal
from core.race.answers.wording import Wording
from core.race.distances import HALF, MARATHON, Measure
from core.race.forecast import Forecast

_MOST_SPLITS, _FIRST_SPLITS, _MOST_ON_A_BAND = 14, 3, 8


def splits(
    given: Forecast, plans: list[Plan], say: Wording, name: str = "splits", to_race_by: bool = False
) -> AnswerTable:
    """One `to_race_by` shows no faster plan, which would only tempt its runner."""
    shown = [each for each in plans if each is plans[0] or each.name not in ("Bold", "Cautious")]
    shown[1:] = sorted(shown[1:], key=lambda each: each.seconds)

    def title(plan: Plan) -> str:
        if repeats_a_goal(plan, plans, say) or (to_race_by and plan.seconds < plans[0].seconds):
            return ""
        pace = say.pace(plan.seconds / given.km)
        return f"Run this: {pace}" if plan is plans[0] else f"{plan.name}, at {pace}"

    headings = (
        Heading("marker", "At"),
        Heading("km", "", Unit.NUMBER),
        *(
            Heading(each.name.lower(), title(each), Unit.DURATION, is_strong=each is plans[0])
            for each in shown
        ),
    )
    rows = [
        (marker, km, *(each.seconds * km / given.km for each in shown))
        for km, marker in _markers(given.km, say)
    ]
    look = TableLook.LARGE if to_race_by else TableLook.PLAIN
    return AnswerTable(name, "Time on the clock, at even pace", headings, rows, look=look)


def wristband(given: Forecast, plan: Plan, say: Wording) -> AnswerTable:
    markers = [*_evenly(given.km, say, (1, 2, 3, 5), _MOST_ON_A_BAND).items(), (given.km, "Finish")]
    if given.km == MARATHON:
        markers[markers.index(min(markers, key=lambda each: abs(each[0] - HALF)))] = HALF, "Halfway"
    headings = tuple(Heading("", marker, Unit.DURATION, is_strong=True) for _, marker in markers)
    row = tuple(plan.seconds * km / given.km for km, _ in markers)
    title = f"To cut out for the wrist: {say.pace(plan.seconds / given.km)}"
    return AnswerTable("", title, headings, [row], look=TableLook.CUT_OUT)


def _markers(race_km: float, say: Wording) -> list[tuple[float, str]]:
    """As many as fit on one page, and all the first few, where the starting pace is set."""
    markers = _evenly(race_km, say, (1, 2, 5), _MOST_SPLITS, _FIRST_SPLITS)
    if race_km == MARATHON:
        markers[HALF] = "Halfway"
    return [*sorted(markers.items()), (race_km, "Finish")]


def _evenly(
    race_km: float, say: Wording, steps: tuple[int, ...], most: int, first: int = 0
) -> dict[float, str]:
    whole = range(1, math.ceil(race_km / say.measure.km - 1e-6))
    step = next((each for each in steps if len(whole) // each <= most), steps[-1])
    label = "Mile {}" if say.measure is Measure.MILES else "{} km"
    return {n * say.measure.km: label.format(n) for n in whole if n <= first or n % step == 0}
