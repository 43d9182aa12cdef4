"""What is said of a deal, before it has run and after."""

from core.baskets.deal import Deal
from core.baskets.tally import Tally
from core.names import counted
from core.numbers.style import NumberStyle, Unit

_DAYS_WORTH_COUNTING, _ONLY_JUST = 60, 0.15


def headline(deal: Deal, style: NumberStyle) -> str:
    if deal.periods.is_deal:
        return _how_it_went(deal, style)
    asked = f" But {_rise(deal, style)}. Was the deal already on?" if deal.periods.later else ""
    turned = " But the newest sales point the other way." * (deal.turned_lately is not None)
    return _what_it_needs(deal, style) + asked + turned


def detail(deal: Deal, style: NumberStyle) -> str:
    usual, later, price = deal.periods.usual, deal.periods.later, sum(deal.prices)
    which = ""
    if later:
        which = " without the deal" if deal.periods.is_deal else f" before {_start(deal, style)}"
    offer = (
        f"At {style.money(price - deal.discount)} instead of {style.money(price)}, it gives away"
    )
    cost = (
        f"{offer} {style.money(deal.given_away)} on the {style.fixed(deal.both)} "
        f"{counted(deal.both, 'sale')} that had both anyway, out of "
        f"{style.fixed(usual.sales)}{which}."
    )
    verb = "gain" if deal.result >= 0 else "lose"
    each_month = f"{style.money(deal.a_month(abs(deal.result)))} a month"
    result = f"{verb} {style.money(abs(deal.result))} {period(deal, style)}"
    result += f", or {each_month}" * bool(deal.months)
    both = round(deal.a_month(deal.both))
    monthly = f"{offer} {style.money(deal.a_month(deal.given_away))} a month to "
    monthly += f"the {style.fixed(both)} or so who" if both > 1 else "those who"
    if later and deal.periods.is_deal:
        if deal.is_told_by_the_month:
            cost, result = f"{monthly} would buy both anyway.", f"{verb} {each_month}"
        made = f"{'gained' if deal.result_so_far >= 0 else 'lost'} about"
        return (
            f"In its {_span(later, style)} it has {made} "
            f"{style.money(round(abs(deal.result_so_far)))}: {_rise(deal, style)}. The take-up is "
            f"likely {_range(deal, style)}.\n{cost} With this take-up you would {result}."
        )
    route = deal.route
    if route.needed and route.share <= 1:  # The headline has the result.
        rate = style.fine_chance(usual.rate(route.has or 0))
        guess = (
            f"The guess could be anything from {_range(deal, style)}. It is on top of the {rate} "
            f"who have {deal.adds} anyway."
        )
        lacking = f"who buy {deal.has} without {deal.adds} must add it."
        if not deal.is_told_by_the_month:
            needed, people = map(style.fixed, (route.needed, route.people))
            return f"{guess}\n{cost} To cover that, {needed} of the {people} {lacking}"
        takers = deal.needed_a_month(route) or 0
        needed, people = map(style.fixed, (takers, deal.people_a_month(route)))
        return (
            f"{guess}\n{monthly} buy both anyway. To cover that, {needed} of the {people} a month "
            f"{lacking} These are averages {period(deal, style)}{which}."
        )
    return (
        f"{cost} Assuming that {style.fine_chance(deal.take_up.share)} of {deal.has} buyers add "
        f"{deal.adds}, you {result}. That share is a guess, which could be "
        f"anything from {_range(deal, style)}."
    )


def period(deal: Deal, style: NumberStyle) -> str:
    """What the deal's results are counted over."""
    usual = deal.periods.usual
    return f"over {_span(usual, style)}" if usual.days else f"in {style.fixed(usual.sales)} sales"


def jump_note(deal: Deal, style: NumberStyle) -> str:
    return (
        f"The sales from {_start(deal, style)} are left out, since a deal’s own takers would count "
        "as people who had both anyway. Give the day that the deal began to measure its take-up, "
        "or say that no deal has run to count them all."
    )


def lately_note(deal: Deal, style: NumberStyle) -> str:
    result, lately = deal.turned_lately, deal.periods.lately
    if result is None or not lately:
        return ""
    has = deal.route.has or 0
    now, usually = (style.fine_chance(each.rate(has)) for each in (lately, deal.periods.usual))
    return (
        f"In the newest {_span(lately, style)}, {now} of {deal.has} buyers had {deal.adds} anyway, "
        f"against {usually} over all the sales. If that lasts, the deal would "
        f"{'gain' if result > 0 else 'lose'} {style.money(abs(result))} a month instead."
    )


def caution(deal: Deal, style: NumberStyle) -> str:
    """What a decision's advice must add. It names the items, as the pair can be changed."""
    sales = f"The amounts are for {style.fixed(deal.periods.usual.sales)} sales. " * (
        not deal.months
    )
    takers = f"{style.fine_chance(deal.take_up.share)} of {deal.has} buyers add {deal.adds}"
    if deal.periods.is_deal:
        doubt = " It is too soon to be sure of that share." * deal.is_too_close
        return f"{sales}So far {takers}.{doubt}"
    asked = f" Was the deal already on from {_start(deal, style)}?" if deal.periods.later else ""
    return f"{sales}These figures guess that {takers}.{asked}"


def terms(deal: Deal, style: NumberStyle) -> str:
    """The rest of what a decision's reader must know."""
    price = f"The deal is {style.money(sum(deal.prices) - deal.discount)} the pair."
    price += " Its figures are for a month." * bool(deal.months)
    if deal.periods.is_deal:
        return f"{price} Its take-up is measured from {_start(deal, style)}."
    said = f"{price} Its take-up is taken to be anything from {_range(deal, style)}."
    if deal.periods.later:
        said += f" Sales from {_start(deal, style)} are left out, as the pair’s rate jumped then."
    return said


def prices(deal: Deal, style: NumberStyle) -> str:
    each = (
        f"{name} sells at {style.money(price)} and costs {style.money(price * (1 - margin))}"
        for name, price, margin in zip(deal.names, deal.prices, deal.margins, strict=True)
    )
    off = style.money(deal.discount)
    gain = f"Each extra {deal.adds} earns its price, less its cost and the {off} discount"
    return f"{'. '.join([*each, gain])}."


def _start(deal: Deal, style: NumberStyle) -> str:
    return style.show(deal.periods.start, Unit.DATE)


def _range(deal: Deal, style: NumberStyle) -> str:
    return f"{style.fine_chance(deal.take_up.low)} to {style.fine_chance(deal.take_up.high)}"


def _rise(deal: Deal, style: NumberStyle) -> str:
    usual, later, has = deal.periods.usual, deal.periods.later, deal.route.has or 0
    assert later
    return (
        f"from {_start(deal, style)}, {style.fine_chance(later.rate(has))} of {deal.has} buyers "
        f"took {deal.adds}, against the usual {style.fine_chance(usual.rate(has))}"
    )


def _span(sales: Tally, style: NumberStyle) -> str:
    days = sales.days or 0
    count, unit = (days, "day") if days < _DAYS_WORTH_COUNTING else (round(days / 7), "week")
    return f"{style.fixed(count)} {counted(count, unit)}"


def _how_it_went(deal: Deal, style: NumberStyle) -> str:
    route = deal.route
    verdict = "The deal has paid" if deal.result > 0 else "The deal has not paid"
    if deal.is_too_close:
        verdict = "Too soon to tell whether the deal pays"
    needs = "no take-up could cover the discount"
    if route.share <= 1:
        needs = f"it breaks even at {style.fine_chance(deal.break_even(route))}"
    return (
        f"{verdict}: about {style.fine_chance(deal.take_up.share)} of those who would buy "
        f"{deal.has} without {deal.adds} added it, and {needs}."
    )


def _what_it_needs(deal: Deal, style: NumberStyle) -> str:
    route, newcomers = deal.route, deal.routes[2]
    if route.needed == 0:
        return f"The deal gives nothing away, and each new taker adds {style.money(route.profit)}."
    if route.needed and route.share <= 1:
        guess = style.fine_chance(deal.take_up.share)
        verdict = "pays" if deal.result > 0 else "does not pay"
        if abs(deal.result) < _ONLY_JUST * deal.given_away:
            verdict = "only just pays" if deal.result > 0 else "just falls short"
        takers = f"If another {guess} of {deal.has} buyers add {deal.adds}, which is a guess,"
        even = style.fine_chance(deal.break_even(route))
        if not deal.result or even == guess:
            return f"{takers} the deal just breaks even."
        amount = style.money(deal.a_month(abs(deal.result)))
        if deal.is_told_by_the_month and (each_month := deal.needed_a_month(route)):
            even += f", or {style.fixed(each_month)} {counted(each_month, 'taker')} a month"
        return (
            f"{takers} the deal {verdict}: you {'gain' if deal.result > 0 else 'lose'} {amount} "
            f"{'a month' if deal.months else period(deal, style)}. It breaks even at "
            f"{even}."
        )
    if newcomers.needed is None:
        return "The deal cannot pay: the discount takes all that you make on the pair."
    return (
        "The deal cannot pay from those who buy just one of the two. It needs "
        f"{style.fixed(max(newcomers.needed, 1))} more from people who now buy neither."
    )
