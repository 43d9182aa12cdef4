"""A deal, as it is read."""

from core.answer.advice import Advice
from core.answer.charts import Bar, Bars
from core.answer.model import AnswerTable, Heading, Section, Standing
from core.baskets.deal import Deal, Route
from core.baskets.deal_estimates import deal_estimates
from core.baskets.deal_words import detail, headline, jump_note, lately_note, period, prices
from core.baskets.part import Part
from core.baskets.rates import Rates
from core.names import listed
from core.numbers.style import NumberStyle, Unit

_MEASURED = (
    "The take-up is the fall, while the deal ran, in the share of those buyers who went without "
    "the other item. Anything else that changed then, such as the season, is counted with it."
)
_ASSUMED = "The take-up is a guess, and anything from its lowest to its highest is possible."


def deal_findings(deal: Deal, rates: Rates, style: NumberStyle) -> Part:
    names, periods, months = deal.names, deal.periods, style.number(deal.months or 1)
    has_jumped = bool(periods.later) and not periods.is_deal
    is_unsure = has_jumped or (periods.is_deal and deal.is_too_close)
    note = jump_note(deal, style) if has_jumped else lately_note(deal, style)
    steps = ", ".join(
        f"{style.money(deal.given_away)} ÷ {style.money(each.profit)}"
        for each in deal.routes
        if each.needed
    )
    return Part(
        headline(deal, style),
        detail(deal, style),
        Standing.UNSURE if is_unsure else Standing.ANSWERED,
        sections=(Section(charts=(_chart(deal, style),), tables=(_table(deal, style),)),),
        notes=(note,) if note else (),
        estimates=(*deal_estimates(deal, rates, style), rates.of_bundle(deal.pair)),
        values={
            "given_away": deal.given_away,
            "break_even": deal.route.needed,
            "deal_profit": deal.result,
            "take_up": deal.take_up.share,
            "take_up_low": deal.take_up.low,
            "take_up_high": deal.take_up.high,
            "take_up_measured": periods.is_deal,
            "jumped_on": periods.start if has_jumped else None,
        },
        advice=Advice(f"{listed(sorted(names))} {'pays' if deal.result > 0 else 'loses'}"),
        unmoved_by_data=_still_a_guess(deal),
        assumptions=(
            prices(deal, style),
            f"The gain counts only buyers of {deal.has} who add {deal.adds}. Any other takers are "
            "extra.",
            *([_MEASURED] if periods.is_deal else [_ASSUMED]),
            "Everyone who buys both gets the discount, once a sale. Nobody buys less of anything "
            "else, and costs stay the same.",
        ),
        arithmetic=(
            f"Given away: {style.fixed(deal.both)} × {style.money(deal.discount)} = "
            f"{style.money(deal.given_away)}. A new taker adds the margin on whatever they did "
            "not buy before, less the discount.",
            *([f"Takers needed {period(deal, style)}, rounded up: {steps}."] if steps else []),
            *[f"For a month, divide by {months} before rounding."] * deal.is_told_by_the_month,
        ),
    )


def _still_a_guess(deal: Deal) -> str:
    if deal.periods.later or not deal.months:
        return ""
    mend = "If the deal has begun, give its first day under “Already running since”."
    if deal.periods.start:
        mend = "No sales from the days that it runs have been loaded yet."
    return f"The deal’s take-up is still a guess. {mend}"


def _table(deal: Deal, style: NumberStyle) -> AnswerTable:
    """Programs get the counts for all the sales, and readers those that the headline has."""
    names, is_monthly = deal.names, deal.is_told_by_the_month
    whom = (*(f"Buys {a}, adds {b}" for a, b in (names, names[::-1])), "Buys neither, takes both")
    headings = (
        Heading("who", "Who newly takes the deal"),
        Heading("profit", "Each adds", Unit.MONEY),
        Heading("needed", "Takers needed" * (not is_monthly), Unit.COUNT),
        Heading("people", "Out of" * (not is_monthly), Unit.COUNT),
        Heading("", "Takers needed a month" * is_monthly, Unit.COUNT),
        Heading("share", "", Unit.CHANCE),
        Heading("", "Share needed", Unit.CHANCE),
    )
    rows = [
        (
            *(who, each.profit, each.needed, each.people),
            deal.needed_a_month(each),
            *_shares(deal, each, style),
        )
        for who, each in zip(whom, deal.routes, strict=True)
    ]
    title = "What it would take from any one group to cover the discount"
    title += f" {period(deal, style)}" * (not is_monthly)
    return AnswerTable("deal", title, headings, rows)


def _shares(deal: Deal, route: Route, style: NumberStyle) -> tuple[float | None, str]:
    """For programs, and for readers to the same digit as in the headline."""
    if (share := deal.break_even(route)) > 1:
        return None, "more than all of them" if route.needed else "never"
    return route.share, style.fine_chance(share)


def _chart(deal: Deal, style: NumberStyle) -> Bars:
    route, take_up = deal.route, deal.take_up
    labels = {end: style.fine_chance(end) for end in (take_up.low, take_up.high)} | {0: "Nobody"}
    if route.needed and route.share <= 1:
        even = deal.break_even(route)
        labels[even] = f"{style.fine_chance(even)}: breaks even"
    how = "measured" if deal.periods.is_deal else "guessed"
    labels[take_up.share] = f"{style.fine_chance(take_up.share)}: {how}"
    bars = tuple(
        Bar(label, deal.a_month(deal.result_at(share)), strong=share == take_up.share)
        for share, label in sorted(labels.items())
    )
    when = "a month" if deal.months else period(deal, style)  # As in its tree.
    title = f"Change in profit {when}, by how many {deal.has} buyers add {deal.adds}"
    return Bars(title, bars, Unit.MONEY)
