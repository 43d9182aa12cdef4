import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.answer.model import Standing
from core.baskets.question import Aim, Portion, Pricing
from tests.core.baskets.shop import USUAL, asked, lists, till
from tests.core.drivers.records import rows_of
from tests.samples import table

SHOP = lists(
    [("coffee", "toast")] * 30 + [("coffee",)] * 200 + [("toast",)] * 10 + [("tea", "bun")] * 60
)
DEAL = {
    "aim": Aim.DEAL,
    "pair": ("toast", "coffee"),
    "pricings": (Pricing("Coffee", 3, 0.8), Pricing("toast", 2, 0.6)),
}


def test_a_deal_gives_away_the_discount_on_sales_that_had_both():
    answer = asked(SHOP, **DEAL)
    assert answer.values["given_away"] == pytest.approx(30 * 0.5)
    routes = [(row["profit"], row["needed"], row["people"]) for row in rows_of(answer, "deal")]
    assert np.array(routes) == pytest.approx(np.array([(1.9, 8, 10), (0.7, 22, 200), (3.1, 5, 60)]))
    assert (
        answer.headline
        == "If another 5% of coffee buyers add toast, which is a guess, the deal does not pay: "
        "you lose $8 in 300 sales. It breaks even at 11%."
    )
    assert "22 of the 200 who buy coffee without toast must add it." in answer.detail
    assert answer.values["deal_profit"] == pytest.approx(10 * 0.7 - 15)


@given(st.integers(1, 60))
def test_break_even_is_the_fewest_takers_that_restore_the_profit(cents):
    def profit(takers):
        return (30 + takers) * (240 + 120 - cents) + (200 - takers) * 240

    needed = rows_of(asked(SHOP, **DEAL, discount=Portion(cents / 100, False)), "deal")[1]["needed"]
    assert profit(needed) >= 30 * 360 + 200 * 240 > profit(needed - 1)


@pytest.mark.parametrize(
    ("discount", "words"),
    [(2.5, "It needs 69 more from people who now buy neither"), (4, "takes all that you make")],
)
def test_a_deal_that_cannot_pay_says_so(discount, words):
    assert words in asked(SHOP, **DEAL, discount=Portion(discount, False)).headline


def test_a_discount_over_the_price_is_refused_beside_its_field():
    (problem,) = asked(SHOP, **DEAL, discount=Portion(10, False)).problems
    assert (problem.place, "type it like 10%" in problem.message) == ("discount", True)


def test_without_prices_it_asks_for_them():
    answer = asked(SHOP, aim=Aim.DEAL, pair=("coffee", "toast"))
    assert (answer.standing, answer.headline) == (
        Standing.WAITING,
        "Give the prices of coffee and toast.",
    )


def test_linked_estimates_stay_live_on_another_tab_and_threshold():
    on_view = {each.key: each for each in (*asked(SHOP).estimates, *asked(SHOP, **DEAL).estimates)}
    elsewhere = asked(SHOP, wanted=on_view, **DEAL | {"aim": Aim.SUGGEST}, support=0.9)
    assert {each.key: each.value for each in elsewhere.estimates} == {
        key: each.value for key, each in on_view.items()
    }
    assert on_view["given away"].draw(4000).mean() == pytest.approx(15, rel=0.03)


def test_a_suggestion_is_what_such_customers_take_more_than_others():
    shop = lists(
        [("soup", "roll", "water")] * 40 + [("soup", "water")] * 40 + [("water", "pie")] * 300
    )
    answer = asked(shop, aim=Aim.SUGGEST, has=("SOUP",))
    assert (
        answer.headline
        == "Suggest roll: 50% of those who buy soup take it, against 0% of the others."
    )
    assert [row["item"] for row in rows_of(answer, "suggestions")] == ["roll", "water"]


def test_a_basket_never_seen_before_goes_by_part_of_it():
    answer = asked(SHOP, aim=Aim.SUGGEST, has=("tea", "toast"))
    assert answer.values["suggestion"] == "coffee"
    assert "Too few hold everything" in answer.detail


@pytest.mark.parametrize(
    ("given", "ends"), [({}, (0, 0.1)), ({"take_up_low": 0.03, "take_up_high": 0.2}, (0.03, 0.2))]
)
def test_the_range_that_is_shown_is_the_range_that_is_tried(given, ends):
    answer = asked(SHOP, **DEAL, **given)
    (take_up,) = (each for each in answer.estimates if each.key == "take up")
    draws = take_up.draw(10_000)
    assert (take_up.low, take_up.high) == ends
    assert (draws.min(), draws.mean(), draws.max()) == pytest.approx(
        (ends[0], 0.05, ends[1]), abs=0.002
    )
    words = f"{ends[0]:.0%} to {ends[1]:.0%}"
    assert words in answer.detail
    assert take_up.caution.endswith("guess that 5% of coffee buyers add toast.")
    assert f"anything from {words}" in take_up.terms


@pytest.mark.parametrize("given", [{"take_up_low": 0.06}, {"take_up_high": 0.04}])
def test_a_range_must_hold_the_take_up(given):
    assert asked(SHOP, **DEAL, **given).problems[0].place == "take_up"


def test_the_table_gives_break_even_as_the_headline_does():
    answer = asked(SHOP, **DEAL, discount=Portion(0.17, False))
    assert answer.headline.endswith("It breaks even at 2.5%.")
    assert answer.tables[0].rows[1][-1] == "2.5%"


def test_a_stray_date_does_not_stretch_the_month():
    def given_away(text):
        pricings = (Pricing("Coffee", 3), Pricing("Toast", 2))
        answer = asked(table(text), aim=Aim.DEAL, pair=("Coffee", "Toast"), pricings=pricings)
        return answer.estimates[0].value

    a_month = 2 * 0.5 * 365.25 / 12  # Two pairs a day, at 10% off $5.
    assert given_away(till(USUAL)) == pytest.approx(a_month)
    assert given_away(till(USUAL) + "2025-01-01,x,Tea\n") == pytest.approx(a_month, rel=0.02)
