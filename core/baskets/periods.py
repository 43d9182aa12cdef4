"""Parts a pair's ordinary sales from those that a deal had, or may have had, a hand in."""

import datetime
import math
from dataclasses import dataclass

from core.answer.estimate import Floats
from core.baskets.jump import find_jump
from core.baskets.question import BasketsQuestion
from core.baskets.sales import Numbers
from core.baskets.tally import Tally, newest, tally
from core.errors import InputError
from core.numbers.days import date_of, day_of

_DAYS_OF_LATE = 30


@dataclass(frozen=True)
class Periods:
    usual: Tally
    later: Tally | None = None
    """The sales that are kept out of `usual`, if any."""
    start: datetime.date | None = None
    """Of those, or of a deal that has no sales yet."""
    is_deal: bool = False
    """The user says that the deal ran then. Otherwise the pair jumped for no known reason."""
    lately: Tally | None = None
    """The last few weeks of `usual`, where nothing is kept out of it."""


def periods_of(question: BasketsQuestion, kinds: Numbers, days: Floats | None) -> Periods:
    if days is None:
        if question.deal_from:
            raise InputError(
                "These sales have no dates, so those under the deal cannot be told from the rest.",
                "deal_from",
            )
        return Periods(tally(kinds, None))
    if question.deal_from:
        return _around_the_deal(question.deal_from, question.deal_until, kinds, days)
    cleared = day_of(question.no_deal_until) if question.no_deal_until else -math.inf
    if (jump := find_jump(kinds, days, cleared)) is None:
        return _all_usual(kinds, days)
    later = days >= jump
    return Periods(tally(kinds, days, ~later), tally(kinds, days, later), date_of(jump))


def _all_usual(kinds: Numbers, days: Floats, start: datetime.date | None = None) -> Periods:
    lately = tally(kinds, days, newest(days, _DAYS_OF_LATE))
    return Periods(tally(kinds, days), start=start, lately=lately)


def _around_the_deal(
    start: datetime.date, end: datetime.date | None, kinds: Numbers, days: Floats
) -> Periods:
    if end and end < start:
        raise InputError("The deal’s last day cannot be before its first.", "deal_until")
    later = (days >= day_of(start)) & (days <= (day_of(end) if end else math.inf))
    if not later.any():
        return _all_usual(kinds, days, start)
    usual, during = tally(kinds, days, ~later), tally(kinds, days, later)
    if not usual.both + sum(usual.alone):
        raise InputError(
            "Neither item was sold before the deal, so there is nothing to compare it with. "
            "Check the date, or add earlier sales.",
            "deal_from",
        )
    if not during.both + sum(during.alone):
        raise InputError("Neither item was sold while the deal ran. Check the date.", "deal_from")
    return Periods(usual, during, start, is_deal=True)
