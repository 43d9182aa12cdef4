"""The published models. Times are in seconds, distances in km, and paces in seconds a km."""

import math

from core.race.distances import HALF, MARATHON, MILE
from core.race.question import Result

RIEGEL_EXPONENT, VICKERS_EXPONENT = 1.06, 1.07

_OXYGEN_AT_REST, _OXYGEN_LINEAR, _OXYGEN_SQUARE = -4.60, 0.182258, 0.000104


def riegel(result: Result, km: float, exponent: float = RIEGEL_EXPONENT) -> float:
    """Riegel (1981)."""
    return result.seconds * math.pow(km / result.km, exponent)


def vickers_one(result: Result, weekly_km: float) -> float:
    """Vickers and Vertosick (2016), model 1: the marathon from one race."""
    scaled_speed = 1000 * MARATHON / riegel(result, MARATHON, VICKERS_EXPONENT)
    speed = 0.16018617 + 0.83076202 * scaled_speed + 0.06423826 * weekly_km / MILE / 10
    return 1000 * MARATHON / speed


def from_a_long_race(result: Result, weekly_km: float) -> float:
    """Model 1 allows for fading after a half. A longer race has some of that in it already."""
    plain = riegel(result, MARATHON, VICKERS_EXPONENT)
    still_to_come = math.log(MARATHON / result.km) / math.log(MARATHON / HALF)
    return plain * math.pow(vickers_one(result, weekly_km) / plain, max(still_to_come, 0))


def slowing(shorter: Result, longer: Result) -> float:
    """The runner's own exponent. At 1 they hold the same pace however far they go."""
    return math.log(longer.seconds / shorter.seconds) / math.log(longer.km / shorter.km)


def vickers_two(shorter: Result, longer: Result, weekly_km: float) -> float:
    """Vickers and Vertosick (2016), model 2: the marathon from two races."""
    own = slowing(shorter, longer)
    return riegel(
        longer, MARATHON, 1.4510756 - 0.23797948 * own - 0.01410023 * weekly_km / MILE / 10
    )


def tanda(weekly_km: float, pace: float) -> float:
    """Tanda (2011): the marathon from eight weeks' distance and average pace."""
    return MARATHON * (17.1 + 140 * math.exp(-0.0053 * weekly_km) + 0.55 * pace)


def blend(weekly_km: float, pace: float, best_run: Result) -> float:
    return math.sqrt(tanda(weekly_km, pace) * vickers_one(best_run, weekly_km))


def vdot(result: Result) -> float:
    """Daniels and Gilbert (1979): the oxygen uptake that a result implies."""
    minutes = result.seconds / 60
    speed = 1000 * result.km / minutes
    share_held = (
        0.8 + 0.1894393 * math.exp(-0.012778 * minutes) + 0.2989558 * math.exp(-0.1932605 * minutes)
    )
    return (_OXYGEN_AT_REST + _OXYGEN_LINEAR * speed + _OXYGEN_SQUARE * speed**2) / share_held


def pace_at(uptake: float) -> float:
    """The pace that costs so much oxygen, by the same authors' curve."""
    root = math.sqrt(_OXYGEN_LINEAR**2 + 4 * _OXYGEN_SQUARE * (uptake - _OXYGEN_AT_REST))
    return 60_000 * 2 * _OXYGEN_SQUARE / (root - _OXYGEN_LINEAR)
