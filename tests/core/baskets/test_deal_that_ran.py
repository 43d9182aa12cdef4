import datetime

import numpy as np
import pytest

from core.answer.model import Standing
from core.baskets.jump import find_jump
from core.baskets.question import Aim, Portion, Pricing
from core.baskets.tally import BOTH, FIRST, newest, tally
from core.numbers.style import Unit
from tests.core.baskets.shop import USUAL, WITH_DEAL, asked, lists, till
from tests.samples import table

START, END = datetime.date(2026, 3, 2), datetime.date(2026, 3, 21)
DEAL = {
    "aim": Aim.DEAL,
    "pair": ("Coffee", "Toast"),
    "pricings": (Pricing("Coffee", 2.8, 0.75), Pricing("Toast", 2.5, 0.6)),
    "discount": Portion(0.5, False),
}


def weighed(*spells, **fields):
    return asked(table(till(*spells)), **DEAL | fields)


def test_takers_are_not_counted_as_having_had_both_anyway():
    answer = weighed(USUAL, WITH_DEAL, deal_from=START)
    assert answer.headline == (
        "The deal has paid: about 50% of those who would buy Coffee without Toast added it, "
        "and it breaks even at 5%."
    )
    assert answer.values["given_away"] == 120 * 0.5
    assert answer.values["deal_profit"] == pytest.approx(600 * 1 - 60)
    # A day: 10 more toasts at 1.50, less 0.50 on each of 12 pairs.
    assert "In its 20 days it has gained about $180" in answer.detail
    assert answer.values["take_up_low"] < 0.5 < answer.values["take_up_high"] < 0.6


def test_an_unexplained_jump_is_pointed_out_and_does_not_turn_the_advice():
    before, answer = weighed(USUAL), weighed(USUAL, WITH_DEAL)
    assert (answer.standing, answer.values["jumped_on"]) == (Standing.UNSURE, START)
    assert answer.headline.startswith(before.headline)
    assert "55% of Coffee buyers took Toast, against the usual 9.1%" in answer.headline
    assert answer.values["deal_profit"] == before.values["deal_profit"]


def test_a_jump_that_was_no_deal_counts_as_usual_until_the_next():
    answer = weighed(USUAL, WITH_DEAL, no_deal_until=END)
    assert (answer.values["jumped_on"], answer.values["given_away"]) == (None, 360 * 0.5)
    again = (10, WITH_DEAL[1] | {"Coffee+Toast": 21, "Coffee": 1})
    later = weighed(USUAL, WITH_DEAL, again, no_deal_until=END)
    assert later.values["jumped_on"] == END + datetime.timedelta(1)


def test_sales_after_a_deal_has_ended_are_usual_again():
    answer = weighed(USUAL, WITH_DEAL, (10, USUAL[1]), deal_from=START, deal_until=END)
    assert (answer.values["take_up"], answer.values["given_away"]) == pytest.approx((0.5, 70))
    assert "gives away $30.44 a month" in answer.detail


def test_it_is_measured_among_the_buyers_who_changed():
    moved = (20, USUAL[1] | {"Coffee+Toast": 4, "Toast": 1})
    answer = weighed(USUAL, moved, deal_from=START)
    assert "67% of those who would buy Toast without Coffee" in answer.headline
    assert "gained about $44" in answer.detail  # A day: 2 coffees at 2.10, less 4 discounts.


@pytest.mark.parametrize(("days", "verdict"), [(2, "Too soon to tell"), (200, "has not paid")])
def test_a_deal_that_changed_nothing(days, verdict):
    assert verdict in weighed(USUAL, (days, USUAL[1]), deal_from=START).headline


def test_a_deal_that_is_yet_to_start_keeps_the_assumed_take_up():
    answer = weighed(USUAL, deal_from=END)
    assert (answer.values["take_up"], "still assumed" in answer.notes[0]) == (0.05, True)


def test_dates_that_cannot_be_used_are_refused_at_their_fields():
    answers = (
        weighed(USUAL, deal_from=datetime.date(2025, 1, 1)),
        asked(lists([("Coffee", "Toast")] * 9), **DEAL, deal_from=START),
        weighed(USUAL, deal_from=END, deal_until=START),
    )
    assert [each.problems[0].place for each in answers] == ["deal_from", "deal_from", "deal_until"]


@pytest.mark.parametrize(
    "spells",
    [
        ((60, {"Coffee": 22, "Tea+Bun": 18}), WITH_DEAL),
        (USUAL, (20, {"Coffee+Toast": 6, "Coffee": 16, "Toast": 9, "Tea+Bun": 9})),
    ],
    ids=["a new item", "an item in season"],
)
def test_more_of_one_item_is_no_jump(spells):
    assert weighed(*spells).values["jumped_on"] is None


@pytest.mark.parametrize("header", ["Date,Item 1,Item 2", "Date,Coffee,Toast,Tea"])
def test_a_row_for_each_sale_is_dated_too(header):
    cells = ("Coffee,Toast", "Coffee,") if "Item" in header else ("1,1,0", "1,0,0")
    rows = [
        f"2026-03-0{day},{cells[at >= both]}" for day, both in ((1, 2), (2, 6)) for at in range(10)
    ]
    answer = asked(table("\n".join([header, *rows])), **DEAL, deal_from=START)
    assert answer.values["take_up"] == pytest.approx(0.5)


def test_steady_sales_seldom_seem_to_jump():
    random, days = np.random.default_rng(1), np.repeat(np.arange(150.0), 60)
    shops = (random.choice(4, len(days), p=(0.5, 0.44, 0.03, 0.03)) for _ in range(200))
    assert sum(find_jump(kinds, days) is not None for kinds in shops) <= 1


def test_a_gentle_rise_of_long_ago_is_usual_trade_and_hides_no_newer_jump():
    drifted = (70, USUAL[1] | {"Coffee+Toast": 4, "Coffee": 18})
    assert weighed(USUAL, drifted).values["jumped_on"] is None
    assert weighed(USUAL, drifted, WITH_DEAL).values["jumped_on"] == START + datetime.timedelta(70)
    assert weighed(USUAL, (90, WITH_DEAL[1])).values["jumped_on"] == START


def test_readers_get_the_takers_a_month_everywhere_and_programs_the_total():
    answer = weighed(USUAL, take_up=0.2)
    (deal,) = answer.tables
    (needed,) = (deal.rows[0][at] for at, each in deal.titled if each.unit is Unit.COUNT)
    assert answer.headline.endswith(f"or {needed} takers a month.")
    assert f"{needed} of the 609 a month" in answer.detail
    assert (needed, answer.values["break_even"]) == (31, 60)


@pytest.mark.parametrize("days", [1, 7, 60])
def test_the_takers_a_month_do_not_depend_on_how_many_days_show_the_same_sales(days):
    (deal,) = weighed((days, USUAL[1]), take_up=0.2).tables
    needed = next(at for at, each in deal.titled if each.title == "Takers needed a month")
    # A month gives away 2 × 0.50 × 30.44, and a taker adds 1.00, 1.60 or 3.10.
    assert [row[needed] for row in deal.rows] == [31, 20, 10]


def test_a_reload_asks_for_the_deals_first_day_only_while_that_would_help():
    assert "give its first day" in weighed(USUAL).unmoved_by_data
    assert "loaded yet" in weighed(USUAL, deal_from=START).unmoved_by_data
    assert not weighed(USUAL, WITH_DEAL, deal_from=START).unmoved_by_data


def test_a_newest_month_that_would_reverse_the_advice_is_pointed_out():
    busier = (30, USUAL[1] | {"Coffee+Toast": 3, "Coffee": 19})
    answer = weighed((120, USUAL[1]), busier, take_up=0.06, no_deal_until=datetime.date(2030, 1, 1))
    assert answer.values["deal_profit"] > 0
    assert answer.headline.endswith("But the newest sales point the other way.")
    # A day: 6% of 19 add 1.00 each, and 3 get 0.50 off.
    assert answer.notes[0].endswith("the deal would lose $10.96 a month instead.")
    assert not weighed((150, USUAL[1]), take_up=0.06).notes


def test_one_sale_with_a_mistyped_date_is_no_newest_month():
    sales = till((150, USUAL[1]))
    _, *rows = till((1, {"Coffee+Toast": 1})).replace("2026", "2062").splitlines()
    answer = asked(table("\n".join([sales.rstrip(), *rows])), **DEAL, take_up=0.06)
    assert "2062" in " ".join(answer.basis.assumptions)
    assert not answer.notes


def test_sales_with_no_date_add_nothing_to_a_month():
    kinds = np.tile([BOTH, FIRST], 60)
    days = np.r_[np.arange(60.0) // 2, np.full(60, np.nan)]
    counted = tally(kinds, days)
    assert counted.both * counted.dated / counted.days == 1


def test_the_newest_sales_by_the_month_are_the_last_months_however_long():
    assert newest(np.array([0.0, 30, 61, 91, 122]), 30).tolist() == [False] * 4 + [True]
