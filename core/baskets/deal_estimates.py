"""A deal's figures, as a decision links to them."""

from dataclasses import replace

from core.answer.counted import counted_share
from core.answer.estimate import Estimate, Floats
from core.baskets.deal import Deal
from core.baskets.deal_words import caution, lately_note, prices, terms
from core.baskets.question import GIVEN_AWAY, POSSIBLE_TAKERS, PROFIT_ON_EACH, TAKE_UP
from core.baskets.rates import Rates
from core.numbers.style import NumberStyle, Unit


def deal_estimates(deal: Deal, rates: Rates, style: NumberStyle) -> tuple[Estimate, ...]:
    route, take_up, sales = deal.route, deal.take_up, deal.periods.usual.sales
    counts = (deal.both, route.people, sales - deal.both - route.people)
    name = rates.sales.bundle_name(deal.pair)

    def amount(key: str, label: str, at: int, scale: float, unit: Unit) -> Estimate:
        share = counted_share(key, label, counts, at, rates.source, name)

        def draw(count: int) -> Floats:
            assert share.draw
            return scale * share.draw(count)

        low, high = (scale * (end or 0) for end in (share.low, share.high))
        return replace(share, value=scale * share.value, low=low, high=high, unit=unit, draw=draw)

    span, when = (sales / deal.months, " each month") if deal.months else (sales, "")
    return (
        amount(GIVEN_AWAY, f"Given away on {name}{when}", 0, span * deal.discount, Unit.MONEY),
        amount(
            POSSIBLE_TAKERS, f"Buyers of {deal.has} without {deal.adds}{when}", 1, span, Unit.COUNT
        ),
        Estimate(
            PROFIT_ON_EACH,
            "Profit on each new taker",
            route.profit,
            Unit.MONEY,
            assumption=prices(deal, style),
        ),
        Estimate(
            TAKE_UP,
            f"Share of {deal.has} buyers who add {deal.adds}",
            take_up.share,
            Unit.CHANCE,
            take_up.low,
            take_up.high,
            (rates.source,) if deal.periods.is_deal else (),
            take_up.draw,
            caution=caution(deal, style),
            terms=terms(deal, style),
            warning=lately_note(deal, style),
            per="month" * bool(deal.months),
            is_share=True,
        ),
    )
