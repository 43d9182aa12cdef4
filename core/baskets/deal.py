"""Would a discount on a pair pay? All who buy both get it, and only new takers earn it back."""

import math
from dataclasses import dataclass

from core.baskets.findings import commonest_bundles
from core.baskets.periods import Periods, periods_of
from core.baskets.question import BasketsQuestion
from core.baskets.study import Study
from core.baskets.take_up import TakeUp, assumed, measured
from core.baskets.tally import kinds_of
from core.errors import InputError
from core.numbers.style import NumberStyle

_CRUMB = 1e-9
_CLEAR_ERRORS, _SURE_ERRORS, _FEW_A_MONTH = 2, 3, 10
_FEWEST_EXPECTED = 5
_DAYS_IN_A_MONTH = 365.25 / 12


@dataclass(frozen=True)
class Route:
    """One way in which somebody new takes the deal."""

    has: int | None
    """Which of the pair they buy now. None for those who buy neither."""
    people: int
    profit: float
    """What each adds, after the discount."""
    needed: int | None
    """To break even. None where each of them loses money."""

    @property
    def share(self) -> float:
        return math.inf if self.needed is None or not self.people else self.needed / self.people


@dataclass(frozen=True)
class Deal:
    """Its counts and amounts are for the usual sales, which no deal had a hand in."""

    pair: tuple[int, int]
    names: list[str]
    periods: Periods
    prices: list[float]
    margins: list[float]
    discount: float
    routes: tuple[Route, Route, Route]
    route: Route
    """The one that the take-up is about."""
    take_up: TakeUp

    @property
    def has(self) -> str:
        return self.names[self.route.has or 0]

    @property
    def adds(self) -> str:
        return self.names[not self.route.has]

    @property
    def both(self) -> int:
        return self.periods.usual.both

    @property
    def given_away(self) -> float:
        return self.both * self.discount

    def break_even(self, route: Route) -> float:
        """The share that must take it, with no rounding up to whole people."""
        is_possible = route.needed and route.share <= 1
        return self.given_away / route.profit / route.people if is_possible else route.share

    def result_at(self, take_up: float) -> float:
        return round(take_up * self.route.people * self.route.profit - self.given_away, 9)

    @property
    def result(self) -> float:
        return self.result_at(self.take_up.share)

    @property
    def months(self) -> float | None:
        """That the usual sales cover. A tree's amounts are for one, however much data is loaded."""
        usual = self.periods.usual
        return usual.days / usual.dated / _DAYS_IN_A_MONTH if usual.days else None

    def a_month(self, total: float) -> float:
        """Of a total over the usual sales. With no dates, it is all of it."""
        return total / (self.months or 1)

    def needed_a_month(self, route: Route) -> int | None:
        if not (route.needed and self.months):
            return route.needed
        return math.ceil(self.given_away / route.profit / self.months - _CRUMB)

    def people_a_month(self, route: Route) -> int:
        people = round(self.a_month(route.people))
        return max(people, self.needed_a_month(route) or 0) if route.share <= 1 else people

    @property
    def is_told_by_the_month(self) -> bool:
        """As its headline is, if it can pay and has enough buyers to round."""
        is_open = bool(self.route.needed) and self.route.share <= 1
        return is_open and bool(self.months) and self.people_a_month(self.route) >= _FEW_A_MONTH

    @property
    def result_so_far(self) -> float:
        """For as many buyers as there were while it ran."""
        later, has = self.periods.later, self.route.has or 0
        buyers = later.both + later.alone[has] if later else 0
        return self.result * buyers / max(self.both + self.route.people, 1)

    @property
    def turned_lately(self) -> float | None:
        """The result a month at the newest sales, if they clearly differ and would reverse it."""
        usual, lately = self.periods.usual, self.periods.lately
        if not (lately and lately.days and self.is_told_by_the_month):
            return None
        has = self.route.has or 0
        expected = usual.rate(has) * (lately.both + lately.alone[has])
        gained = self.take_up.share * lately.alone[has] * self.route.profit
        result = gained - lately.both * self.discount
        is_unusual = abs(lately.both - expected) > _CLEAR_ERRORS * math.sqrt(expected)
        is_turned = expected >= _FEWEST_EXPECTED and is_unusual and result * self.result < 0
        return result * _DAYS_IN_A_MONTH / lately.days if is_turned else None

    @property
    def is_too_close(self) -> bool:
        return self.result_at(self.take_up.low) < 0 < self.result_at(self.take_up.high)


def pair_of(question: BasketsQuestion, found: Study) -> tuple[int, int] | None:
    """Unless chosen: the strongest pair, or else the commonest."""
    sales = found.takings.sales
    if question.pair:
        return sales.find(question.pair[0], "pair"), sales.find(question.pair[1], "pair")
    pairs = [[*habit.ifs, habit.then] for habit in found.habits if len(habit.ifs) == 1]
    pairs += [items for items, _ in commonest_bundles(found.patterns)] + [[0, 1]]
    return (pairs[0][0], pairs[0][1]) if len(sales.names) > 1 else None


def deal_of(question: BasketsQuestion, found: Study, style: NumberStyle) -> Deal | None:
    """None while a price is missing."""
    sales = found.takings.sales
    if (pair := pair_of(question, found)) is None:
        raise InputError("A deal needs two items, and these sales have only one.", "pair")
    if pair[0] == pair[1]:
        raise InputError("Choose two different items.", "pair")
    prices, margins = [], []
    for name in (sales.names[item] for item in pair):
        pricing = question.pricing_of(name)
        if (price := pricing.price_among(found.takings.prices, name)) is None:
            return None
        cost = price * (1 - pricing.margin) if pricing.cost is None else pricing.cost
        if price < 0:
            raise InputError(f"The price of {name} cannot be negative.", "pair")
        if not 0 <= cost <= price:
            cause = f"The cost of {name} must lie between nothing and its price"
            raise InputError(f"{cause}, which is a margin of 0% to 100%.", "pair")
        margin = pricing.margin if pricing.cost is None or not price else 1 - cost / price
        prices.append(price)
        margins.append(margin)
    profits = [price * margin for price, margin in zip(prices, margins, strict=True)]
    discount = question.discount.of(sum(prices))
    if not 0 <= discount <= sum(prices):
        raise InputError(
            f"The discount must lie between nothing and the pair’s price, "
            f"{style.money(sum(prices))}. For a percentage, type it like 10%.",
            "discount",
        )
    periods = periods_of(question, kinds_of(sales, pair), found.takings.days)
    both, alone = periods.usual.both, periods.usual.alone

    def route(has: int | None, people: int, profit: float) -> Route:
        profit -= discount
        needed = math.ceil(both * discount / profit - _CRUMB) if profit > _CRUMB else None
        return Route(has, people, profit, needed)

    routes = (
        route(0, alone[0], profits[1]),
        route(1, alone[1], profits[0]),
        route(None, periods.usual.sales - both - sum(alone), sum(profits)),
    )
    main = _main_route(routes[:2], periods)
    if periods.later and periods.is_deal:
        take_up = measured(periods.usual, periods.later, main.has or 0)
    else:
        take_up = assumed(question)
    names = [sales.short_names[item] for item in pair]
    return Deal(pair, names, periods, prices, margins, discount, routes, main, take_up)


def _main_route(routes: tuple[Route, Route], periods: Periods) -> Route:
    """The group of which the fewest would have to change, unless it was the other that did."""
    likeliest, other = sorted(routes, key=lambda route: (route.share, -route.people))
    usual, later = periods.usual, periods.later
    if not (later and periods.is_deal):
        return likeliest

    def gone(route: Route) -> float:
        """How many fewer than usual bought that item alone."""
        return route.people * later.sales / usual.sales - later.alone[route.has or 0]

    expected = other.people * later.sales / usual.sales
    error = math.sqrt(expected * (1 + later.sales / usual.sales))
    has_moved = gone(other) > max(gone(likeliest), _SURE_ERRORS * error)
    has_buyers = later.both + later.alone[likeliest.has or 0]
    return other if has_moved or not has_buyers else likeliest
