"""Times, paces and distances in the reader's own measure."""

import datetime
from dataclasses import dataclass

from core.answer.model import Heading
from core.names import counted
from core.numbers.style import NumberStyle, Unit
from core.race.distances import MILE, Measure, race_name
from core.race.forecast import Forecast
from core.race.question import GOOD_BET, LONG_SHOT, SAFE_BET, WITHIN_REACH, Result

WISHES = {
    LONG_SHOT: "Beating the goal, even at long odds",
    WITHIN_REACH: "Both the goal and not fading",
    GOOD_BET: "Mostly not fading",
    SAFE_BET: "Not fading. The time is a bonus",
}
"""What matters more on the day, by the least chance to start on."""
SHORT_OF_LATE = "recent long runs are short"
MIND_LONG_RUNS = "Start slower if long runs are short"


@dataclass(frozen=True)
class Wording:
    """A table holds each distance and pace twice. Programs get both, and readers see one."""

    style: NumberStyle
    measure: Measure

    def time(self, seconds: float) -> str:
        return self.style.duration(seconds)

    def roughly(self, seconds: float) -> str:
        """A forecast of hours is not good to the second."""
        if seconds < 3600:
            return self.time(seconds)
        return self.time(60 * round(seconds / 60)).removesuffix(":00")

    def goal(self, seconds: float) -> str:
        return self.time(seconds) if round(seconds) % 60 else self.roughly(seconds)

    def pace(self, seconds_a_km: float) -> str:
        return self.measure.pace(seconds_a_km, self.style)

    def distance(self, km: float) -> str:
        return self.measure.distance(km, self.style)

    def race(self, km: float) -> str:
        return race_name(km, self.style)

    def result(self, result: Result) -> str:
        return f"{self.time(result.seconds)} for the {self.race(result.km)}"

    def date(self, date: datetime.date) -> str:
        return self.style.show(date, Unit.DATE)

    def count(self, count: int, noun: str, plural: str = "") -> str:
        return f"{self.style.fixed(count)} {counted(count, noun, plural)}"

    def distance_headings(self, key: str, title: str) -> tuple[Heading, ...]:
        """`{}` in the key and the title stands for the unit. `distances` fills these."""
        return tuple(
            Heading(key.format(each), title.format(each) * (each is self.measure), Unit.NUMBER)
            for each in Measure
        )

    def pace_headings(self, key: str, title: str) -> tuple[Heading, ...]:
        """`paces` fills these."""
        return tuple(
            Heading(
                f"{key}_per_{each.one}",
                f"{title} a {each.one}" * (each is self.measure),
                Unit.DURATION,
            )
            for each in Measure
        )


def distances(km: float | None) -> tuple[float | None, ...]:
    return km, km and km / MILE


def paces(seconds_a_km: float | None) -> tuple[float | None, ...]:
    return seconds_a_km, seconds_a_km and seconds_a_km * MILE


def what_matters(given: Forecast) -> str:
    if given.is_warier:
        return SHORT_OF_LATE
    if (least := given.least_chance) == WITHIN_REACH:
        return "beating the goal and avoiding a fade both matter"
    return f"{'beating the goal' if least < WITHIN_REACH else 'avoiding a fade'} matters more"
