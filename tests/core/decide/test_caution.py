"""Caution treats an amount that has a range as the gamble that it is."""

import math
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.decide.question import REST, Goal, Input
from core.decide.sketch import branch, choice, gamble
from tests.trees import advice, rows, tree


def charge(half_width, tolerance):
    """For a symmetric triangle, from its moment-generating function."""
    x = half_width / tolerance / 2
    return 2 * tolerance * math.log(math.sinh(x) / x)


def wide_or_sure(tolerance, payoff="profit", sure=20_000.0, **fields):
    nodes = choice("", branch("Wide", payoff), branch("Sure", sure))
    question = tree(nodes, risk_tolerance=tolerance, **fields)
    return advice(replace(question, inputs=(Input("profit", 25_000.0, -50_000, 100_000),)))


def worths(answer):
    return {row["option"]: row["worth"] for row in rows(answer, "options")}


def test_a_wide_range_loses_to_a_sure_amount_for_the_wary():
    answer = wide_or_sure(40_000)
    assert answer.headline.startswith("Choose “Sure”, given your caution")
    assert "close call" not in answer.headline
    assert 25_000 - worths(answer)["Wide"] == pytest.approx(charge(75_000, 40_000), rel=0.05)
    assert wide_or_sure(400_000).values["best"] == "Wide"


def test_the_advice_turns_at_the_tolerance_that_is_given_for_it():
    (turn,) = rows(wide_or_sure(None), "risk_switches")
    at = turn["risk_tolerance"]
    assert charge(75_000, at) == pytest.approx(5000, rel=0.05)
    assert [wide_or_sure(at * by).values["best"] for by in (1.01, 0.99)] == ["Wide", "Sure"]


def test_a_cost_with_a_range_costs_the_wary_more():
    answer = wide_or_sure(40_000, sure=30_000.0, goal=Goal.COST)
    assert answer.values["best"] == "Sure"
    assert worths(answer)["Wide"] - 25_000 == pytest.approx(charge(75_000, 40_000), rel=0.05)


def test_a_range_counts_through_a_formula_and_before_a_gamble():
    toss = gamble("", branch("Up", 10_000.0, 0.5), branch("Down", 0.0, REST))
    nodes = choice("", branch("Go", "2 * half", then=toss), branch("Stay", 0.0))
    inputs = (Input("size", 0.0, -20_000, 20_000), Input("half", "size / 2"))
    answer = advice(replace(tree(nodes, risk_tolerance=20_000), inputs=inputs))
    tossed = -20_000 * math.log((1 + math.exp(-0.5)) / 2)
    assert tossed - worths(answer)["Go"] == pytest.approx(charge(20_000, 20_000), rel=0.05)


def test_a_figure_that_cancels_along_a_path_is_no_risk():
    toss = gamble("", branch("Up", "3 * orders", 0.5), branch("Down", "2 * orders", REST))
    nodes = choice("", branch("Go", "-2 * orders", then=toss), branch("Stay", 0.0))
    inputs = (Input("orders", 10_000.0, 0, 20_000),)
    answer = advice(replace(tree(nodes, risk_tolerance=5000), inputs=inputs))
    up = 10_000 - charge(10_000, 5000)
    expected = -5000 * math.log((1 + math.exp(-up / 5000)) / 2)
    assert worths(answer)["Go"] == pytest.approx(expected, rel=0.02)


def test_trials_take_nothing_off_for_a_range_that_they_draw():
    toss = gamble("", branch("Up", 0.0, 0.5), branch("Down", 0.0, REST))
    nodes = choice("", branch("Wide", "profit", then=toss), branch("Sure", 25_000.0))
    inputs = (Input("profit", 25_000.0, -50_000, 100_000),)
    answer = advice(replace(tree(nodes, risk_tolerance=20_000), inputs=inputs))
    assert [row["best_in"] for row in rows(answer, "sureness")] == pytest.approx(
        [0.5, 0.5], abs=0.02
    )


@given(st.floats(1e-3, 1e12))
def test_no_caution_makes_a_range_worse_than_its_low_end_or_better_than_its_middle(tolerance):
    assert -50_000 <= worths(wide_or_sure(tolerance))["Wide"] <= 25_000 + 1e-6


@pytest.mark.parametrize(("goal", "usual", "sure"), [("profit", 10, 9), ("cost", 100, 101)])
@pytest.mark.parametrize("tolerance", [None, 20.0])
def test_a_range_that_can_only_turn_out_better_is_no_risk(goal, usual, sure, tolerance):
    nodes = choice("", branch("Open", "amount"), branch("Sure", float(sure)))
    question = tree(nodes, risk_tolerance=tolerance, goal=Goal(goal))
    answer = advice(replace(question, inputs=(Input("amount", float(usual), 10, 100),)))
    assert (answer.values["best"], worths(answer)["Open"]) == ("Open", usual)
    assert not rows(answer, "risk_switches")


def test_caution_settles_a_tie_on_average():
    (risk,) = (
        e for e in wide_or_sure(None, sure=25_000.0).sections if e.title.startswith("How much")
    )
    assert risk.text == "There is a tie on average, and caution settles it for “Sure”."
    assert risk.charts[0].bars[0].text == "a tie"


def test_a_better_high_end_never_makes_a_range_worth_less():
    nodes = choice("", branch("Open", "amount"), branch("Sure", 97.0))
    question = tree(nodes, risk_tolerance=200.0)
    inputs = (Input("amount", 100.0, 0, high) for high in range(200, 216))
    found = [worths(advice(replace(question, inputs=(each,))))["Open"] for each in inputs]
    assert found == sorted(found)
