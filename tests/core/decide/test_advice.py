import math
import re
from dataclasses import replace

import pytest

from core.answer.tree_chart import Slot
from core.decide.question import REST, Goal, Input, Rule
from core.decide.ranges import with_end, with_own_range
from core.decide.sketch import branch, choice, gamble
from core.numbers.style import POINTS
from core.report.short import shortened
from tests.trees import advice, either, information, rows, three_businesses, tree


def ranged(low, usual, high, **fields):
    nodes = choice("", branch("Go", "profit"), branch("Stay", 0))
    return advice(replace(tree(nodes, **fields), inputs=(Input("profit", usual, low, high),)))


def test_an_amount_whose_range_crosses_zero_has_a_chance_of_a_loss():
    # A triangle from −200 to 600 has an eighth of its area below zero, and there averages −200/3.
    answer = ranged(-200, 200.0, 600)
    assert answer.values["chance_of_loss"] == pytest.approx(1 / 8, abs=0.01)
    assert answer.headline.startswith("Choose “Go”: it is worth $200 on average, with a 1")
    finding_out = next(s.text for s in answer.sections if s.title == "What is worth finding out?")
    assert float(
        finding_out.partition("gain you about $")[2].split()[0].rstrip(",")
    ) == pytest.approx(200 / 24, rel=0.1)


def test_the_ranged_chance_of_a_loss_weighs_every_path():
    sales = gamble("Sales", branch("Good", 1000, 0.8), branch("Poor", "profit", REST))
    question = tree(choice("", branch("Go", -200, then=sales), branch("Stay", 0)))
    answer = advice(replace(question, inputs=(Input("profit", 400.0, 0, 800),)))
    assert answer.values["chance_of_loss"] == pytest.approx(0.2 / 8, abs=0.003)


@pytest.mark.parametrize(("floor", "is_safer"), [(-100, True), (100, False)])
def test_the_safer_option_is_never_the_worse_at_the_very_worst(floor, is_safer):
    # Two ranges seldom fall together, so “A” has the better bad case. Its very worst is 0.
    halves = (Input(name, 1000.0, 0, 2000) for name in "xy")
    question = tree(choice("", branch("A", "x + y"), branch("B", "z")))
    inputs = (*halves, Input("z", 1950.0, floor, 3900 - floor))
    assert (
        "also does better if things go badly" in advice(replace(question, inputs=inputs)).headline
    ) == is_safer


def test_a_short_report_gives_the_nearest_turning_point_once():
    answer = shortened(advice(tree(choice("", branch("A", 100.0), branch("B", 90.0)))))
    assert "Other figures could turn it too." in answer.detail
    assert not any("stays best" in each.text for each in answer.sections)


def test_options_that_share_a_doubt_are_charted_by_the_gain():
    question = tree(choice("", branch("A", "1.1 * sales"), branch("B", "sales")))
    (gain,) = advice(replace(question, inputs=(Input("sales", 200.0, 100, 300),))).charts[1].bars
    # A twentieth of the triangle lies within 100 × √0.1 of each end.
    assert (gain.value, gain.low, gain.high) == pytest.approx((20, 13.2, 26.8), rel=0.03)


def test_what_finding_out_is_worth_is_given_for_the_trees_own_period():
    root, *rest = choice("", branch("Go", "profit"), branch("Stay", 0))
    question = tree((replace(root, note="Amounts are for a year."), *rest))
    sections = advice(replace(question, inputs=(Input("profit", 200.0, -200, 600),))).sections
    assert any(" a year, through a better choice." in e.text for e in sections)


def test_a_choice_between_two_losses_says_what_paying_prevents():
    def risk(chance):
        return gamble("", branch("Breaks", -600.0, chance), branch("Holds", 0.0, REST))

    options = branch("Service", -100.0, then=risk(0.1)), branch("Don't", then=risk(0.3))
    said = advice(tree(choice("", *options))).detail
    assert "“Service” costs $100, and on average prevents about $120 of loss." in said
    dearer = branch("Service", -150.0, then=risk(0.1)), options[1]
    assert (
        "costs $150, and on average prevents about $120" in advice(tree(choice("", *dearer))).detail
    )


def test_a_rounded_saving_stays_on_its_own_side_of_the_cost():
    def risk(chance):
        return gamble("", branch("Breaks", -12_300.0, chance), branch("Holds", 0.0, REST))

    nodes = choice("", branch("Service", -2480.0, then=risk(0.1)), branch("Don't", then=risk(0.3)))
    assert "costs $2,480, and on average prevents about $2,460" in advice(tree(nodes)).detail


def test_a_lead_that_the_ranges_swamp_is_a_close_call():
    # A twentieth of the triangle lies within 400 × √0.1 of its low end.
    assert ranged(-380, 20.0, 420).headline == (
        "It is a close call. Choose “Go”, $20 better on average, if you could live with losing "
        "about $250 in a bad case (1 time in 20). If not, choose “Stay”."
    )
    assert "The very worst result would be −$380 for “Go”." in ranged(-380, 20.0, 420).detail
    assert ranged(-420, -20.0, 380).headline.startswith(
        "It is a close call. Choose “Stay”, which also does better if things go badly:"
    )
    assert "close call" not in ranged(-200, 200.0, 600).headline


def test_a_ranged_amount_is_never_called_certain():
    assert "on average, with no loss even at the worst of" in ranged(100, 200.0, 300).headline
    assert ranged(-300, -200.0, -100, goal=Goal.COST).headline.endswith("on average.")


def test_the_tornado_crosses_zero_where_the_advice_changes():
    tornado = next(c for c in ranged(-200, 200.0, 600).charts if "stay ahead" in c.title)
    assert (tornado.bars[0].start, tornado.bars[0].value) == pytest.approx((-200, 600))
    assert (tornado.bars[0].text, tornado.bars[0].strong) == ("at worst $200 behind", True)


def test_the_tornado_tells_a_range_that_nobody_typed_as_a_step():
    toss = gamble("", branch("Up", 1000.0, 0.5), branch("Down", 0.0, REST))
    answer = advice(tree(choice("", branch("Bold", then=toss), branch("Safe", 100.0))))
    tornado = next(c for c in answer.charts if "stay ahead" in c.title)
    assert {(bar.label, bar.text, bar.strong) for bar in tornado.bars} == {
        ("Bold › Up: chance, give or take 10 points", "at worst $300 ahead", False),
        ("Bold › Up: amount, give or take 20%", "at worst $300 ahead", False),
        ("Safe: amount, give or take 20%", "at worst $380 ahead", False),
    }


def test_an_option_with_outcomes_but_no_amounts_is_pointed_out():
    blank = gamble("", branch("Rain", chance=0.5), branch("Sun", chance=REST))
    answer = advice(tree(choice("", branch("Go", 5), branch("Wait", -1, then=blank), branch("No"))))
    assert answer.notes == ("No amount is given for what follows “Wait”, so that counts as $0.",)


def test_a_slim_lead_is_a_close_call_and_a_cost_is_spoken_of_as_one():
    rent = branch("High street", -1000, then=gamble("", branch("Trade", 500, 1.0)))
    answer = advice(tree(choice("", rent, branch("Side street", -510))))
    assert answer.headline.startswith("It is a close call. Choose “High street”")
    assert "unless the cost of “High street” rises above $1,010 (now $1,000)" in answer.detail


def said(answer, title):
    return next(each.text for each in answer.sections if each.title == title)


def test_ranges_that_lean_towards_another_option_are_no_close_call():
    # The triangle's mean is (−2,000 + 100 + 200) / 3.
    answer = ranged(-2000, 100.0, 200)
    assert answer.headline.endswith("by about $570 on average, so narrow them before you commit.")
    assert "Stay" not in answer.headline
    assert "Over the whole of their ranges, “Stay” does better." in answer.detail
    assert "comes to −$570, not the tree’s $100" in said(answer, "How sure is this advice?")


def test_a_slight_lean_is_only_a_close_call():
    assert ranged(-1100, 10.0, 1000).headline.startswith("It is a close call.")


@pytest.mark.parametrize(
    ("name", "value", "then"), [("Busy amount", 80.0, 70), ("rent", None, None), ("rent", 80.0, 80)]
)
def test_a_value_follows_its_range_only_if_nobody_typed_it(name, value, then):
    assert with_end(Input(name, value, 70.0, 90.0), "low", 50.0) == Input(name, then, 50, 90)


def test_rounded_chances_add_up_to_a_whole():
    ends = (branch("A", 1, "4 / 15"), branch("B", 2, "7 / 60"), branch("C", 3, REST))
    chart = advice(tree(gamble("", *ends))).charts[0]
    assert [chart.caption(at).texts[Slot.CHANCE] for at in (1, 2, 3)] == [
        "27%",
        "12%",
        "61% (rest)",
    ]


def test_a_ranged_amount_has_a_lowest_and_a_highest():
    # A twentieth of this triangle lies within 1,000 × √0.1 of each end.
    text = said(ranged(0, 1000.0, 2000), "How could it turn out?")
    ends = re.search(r"“Go” is likely to end between \$(.+) and \$([\d,]+)\.", text).groups()
    assert [int(each.replace(",", "")) for each in ends] == pytest.approx([316, 1684], abs=15)


def test_a_rare_chance_that_must_treble_is_no_close_call():
    fire = either("Fire", 0.001, -100_000, 0)
    answer = advice(tree(choice("", branch("Risk it", then=fire), branch("Insure", -300))))
    assert "close call" not in answer.headline


def test_an_outcome_that_was_never_counted_is_not_ruled_out():
    head, *rest = either("", 1.0, 100, -50)
    go = branch("Go", then=(replace(head, cases=9.0), *rest))
    answer = advice(tree(choice("", go, branch("Stay", 0))))
    assert answer.values["chance_of_loss"] == pytest.approx(0.5 / 10, abs=0.003)


def test_a_tie_gives_the_named_option_its_own_figures_and_is_not_called_safe():
    nodes = choice("", branch("A", 100, second=5), branch("B", 200, second=15))
    answer = advice(tree(nodes, second_measure="hours", exchange_rate=-10.0))
    assert "“A” comes to $100 and 5 hours" in answer.headline
    assert "Allowing for hours, it is worth $50 to you, against $50 for “B”." in answer.detail
    assert said(answer, "What would change my mind?").startswith("Even a slight change")


def test_an_uncertain_second_measure_is_an_average():
    hours = gamble("", branch("Quick", 5, 0.5, second=2), branch("Slow", 5, REST, second=4))
    answer = advice(tree(choice("", branch("A", then=hours), branch("B")), second_measure="hours"))
    assert "$5 and 3 hours on average" in answer.headline


def test_the_worst_case_rule_says_its_figure_once_and_what_it_ignores():
    answer = advice(three_businesses(goal=Goal.COST, rule=Rule.WORST_CASE, risk_tolerance=1e5))
    assert answer.headline.count("worst case") == 1
    assert "the Risk tab has no effect" in answer.notes[0]


def test_what_cannot_happen_is_nobodys_worst_case():
    nodes = choice("", branch("A", then=either("", 1.0, 10, -99)), branch("B", 5))
    assert "Safest is “A”, with a worst case of $10." in said(
        advice(tree(nodes)), "How much risk can I bear?"
    )


@pytest.mark.parametrize("tolerance", [1e18, 1e300])
def test_a_vast_risk_tolerance_gives_the_plain_values(tolerance):
    plain, bold = advice(three_businesses()), advice(three_businesses(risk_tolerance=tolerance))
    assert bold.values["perfect_information"] == pytest.approx(194_952)
    assert information(bold) == pytest.approx(information(plain))
    assert [row["switch_at"] for row in rows(bold, "switch_points")] == pytest.approx(
        [row["switch_at"] for row in rows(plain, "switch_points")]
    )


def test_with_nothing_to_choose_nothing_is_worth_finding_out():
    twice = (branch(name, 1, 0.5, either("", 0.5, 1, 2)) for name in "ab")
    assert advice(tree(gamble("", *twice))).values["perfect_information"] == 0


def test_later_ties_are_valued_as_the_plan_takes_them():
    later = choice("", branch("Sure", 0), branch("Toss", then=either("", 0.5, 100, 0)))
    answer = advice(tree(choice("", branch("A", 5, then=later), branch("B")), risk_tolerance=1e-99))
    assert (answer.values["value"], rows(answer, "risk_profile")[0]["payoff"]) == (5, 5)


def test_a_worst_case_does_not_claim_to_cover_the_ranges():
    answer = ranged(-200, 200.0, 600, rule=Rule.WORST_CASE)
    assert "$200 in the worst case at your usual figures" in answer.headline


def leases(high, side):
    return advice(tree(choice("", branch("High Street", high), branch("Side Street", side))))


def test_losses_alone_are_told_as_costs():
    assert leases(-48_000, -30_000).headline == (
        "Choose “Side Street”: it costs $30,000, $18,000 less than “High Street”."
    )


def test_sure_gains_alone_may_be_prices():
    assert "If they are costs" in leases(48_000, 30_000).notes[0]
    assert not leases(-48_000, -30_000).notes


def test_a_close_call_names_the_safer_option_and_each_ending():
    high = branch("High", then=either("Trade", 0.6, 72_000, -8_000))
    answer = advice(
        tree(choice("", high, branch("Side", then=either("Trade", 0.6, 52_000, 20_000))))
    )
    assert answer.headline == (
        "It is a close call. Choose “High”, $800 better on average, if you could live with losing "
        "$8,000 at worst (a 40% chance). If not, choose “Side”."
    )
    assert answer.detail.startswith(
        "“High” is worth $40,000 on average, with a 40% chance of a loss. "
        "“Side” comes to $20,000 at worst (a 40% chance), and $39,200 on average."
    )
    assert [each["way"] for each in rows(answer, "endings")] == ["High › Bad", "High › Good"]


def test_the_nearest_chance_is_told_even_where_amounts_are_nearer_and_costs_have_no_minus():
    high = branch("High", -48_000, then=either("Trade", 0.6, 110_000, 40_000))
    side = branch("Side", -24_000, then=either("Other trade", 0.6, 70_000, 45_000))
    answer = advice(tree(choice("", high, side)))
    section = next(each for each in answer.sections if each.title.startswith("What would"))
    # 110p + 40(1 − p) − 48 = 36 at p = 44/70.
    assert "rises above 63% (now 60%)" in section.text
    assert ("High: cost", "below $46,000 (now\xa0$48,000)") in [
        (r[1], r[4]) for r in section.shown[0].rows
    ]


def test_the_worst_case_allows_for_ranges():
    trade = gamble("", branch("Busy", 3000, 0.5), branch("Quiet", "quiet", REST))
    question = tree(choice("", branch("High street", -1000, then=trade), branch("Lane", 990)))
    answer = advice(replace(question, inputs=(Input("quiet", 1000.0, 0, 2000),)))
    worst = re.search(r"losing about \$(\d+) in a bad case", answer.headline)
    assert "“Lane” comes to $990 for sure." in answer.detail
    assert int(worst[1]) == pytest.approx(1000 - 316, abs=20)
    assert answer.charts[0].caption(3).texts[Slot.AMOUNT] == "$0 to $2,000"


def test_a_rent_inside_a_formula_is_among_the_figures_used():
    question = tree(choice("", branch("Lane", "takings - 12000"), branch("Stay", 0)))
    answer = advice(replace(question, inputs=(Input("takings", 37_500.0, 26_000, 45_000),)))
    assert list(answer.basis.figures[0].rows) == [
        ("takings", "$37,500", "$26,000 to $45,000", "taken as given"),
        ("Lane", "$25,500", "", "takings − 12000"),
    ]
    assert answer.given["“takings”"] == "$37,500 ($26,000 to $45,000)"


def test_a_cap_that_spoils_the_average_is_in_the_headline():
    # Sales fall short of 100 by 100 / 6 on average, so stocking averages −$67.
    nodes = choice("", branch("Stock", "10 * min(demand, 100) - 900"), branch("Skip", 20))
    answer = advice(replace(tree(nodes), inputs=(Input("demand", 100.0, 0, 200),)))
    lead = re.search(r"lean against it, by about \$(\d+) ", answer.headline)
    assert int(lead[1]) == pytest.approx(87, abs=6)


@pytest.mark.parametrize(("typed", "ends"), [("10%", (0.1, 0.75)), (0.9, (0.25, 0.9))])
def test_a_value_typed_outside_its_range_widens_that(typed, ends):
    widened = with_own_range(Input("risk", typed, 0.25, 0.75))
    assert (widened.value, widened.low, widened.high) == (typed, *ends)


def test_a_range_inside_a_sum_is_pointed_to_the_inputs():
    answer = advice(tree(choice("", branch("Lane", "2 * (30000 to 45000)"), branch("Stay", 0))))
    assert "give it a name under Inputs" in answer.detail


@pytest.mark.parametrize(("high", "best"), [(200, "Stay"), (400, "Go")])
def test_an_input_with_only_a_range_counts_as_its_middle(high, best):
    question = tree(choice("", branch("Go", "takings"), branch("Stay", 200)))
    assert (
        advice(replace(question, inputs=(Input("takings", None, 100, high),))).values["best"]
        == best
    )


def test_a_risky_choice_is_set_beside_the_safest_of_the_rest():
    assert advice(three_businesses()).detail.startswith(
        "Choose “Food truck” instead if you could not live with losing $128,000 at worst "
        "(a 48% chance). “Food truck” comes to −$45,000 at worst (a 40% chance)."
    )


@pytest.mark.parametrize(("sign", "goal"), [(1, Goal.COST), (-1, Goal.PROFIT)])
def test_a_close_call_between_costs_speaks_of_costs(sign, goal):
    own = branch("Own", then=either("Repairs", 0.5, sign * 500, sign * 1480))
    answer = advice(tree(choice("", own, branch("Hire", sign * 1000)), goal=goal))
    assert "$10 better on average, if you could live with a cost of $1,480 at" in answer.headline
    assert answer.detail.startswith("“Own” costs $990 on average. “Hire” costs $1,000 for sure.")


def two_ways(name, chance, good, bad):
    return branch(name, then=either(f"{name}?", chance, good, bad))


def test_a_milder_worst_case_is_not_safer_if_it_is_far_likelier():
    rare = two_ways("Rare", 0.999, 1010, -500)
    ahead = advice(tree(choice("", rare, two_ways("Often", 0.5, 2400, -400))))
    assert "choose “often”" not in f"{ahead.headline} {ahead.detail}".lower()
    behind = advice(tree(choice("", rare, two_ways("Often", 0.5, 2420, -400))))
    assert "safer" not in behind.headline
    assert "wary of risk, choose “Rare” instead." in behind.detail


def test_the_option_to_fall_back_on_is_the_one_that_caution_would_take():
    options = two_ways("A", 0.5, 2100, -100), two_ways("B", 0.5, 1900, 80), branch("C", 100)
    assert advice(tree(choice("", *options))).headline.endswith("If not, choose “B”.")
    later = branch("Go", then=choice("", options[0], branch("Small", 995)))
    answer = advice(tree(choice("", later, branch("Stay", 990))))
    assert "choose “stay”" not in f"{answer.headline} {answer.detail}".lower()


@pytest.mark.parametrize(("goal", "worst"), [(Goal.PROFIT, "$3,500"), (Goal.COST, "$46,000")])
def test_the_very_ends_of_typed_ranges_are_worked_out(goal, worst):
    inputs = Input("takings", 175_000.0, 145_000, 205_000), Input("rent", 98_000.0, 97_500, 98_000)
    nodes = choice("", branch("High", "0.7 * takings - rent"), branch("Stay", 20_000))
    answer = advice(replace(tree(nodes, goal=goal), inputs=inputs))
    assert said(answer, "How could it turn out?").endswith(f"“High” would come to {worst}.")


@pytest.mark.parametrize("formula", ["abs(n - 10) * 100 - 300", "n * ln(n)", "1000 - 500 / n"])
def test_no_very_worst_is_given_where_a_formula_is_worst_midway_or_fails_at_an_end(formula):
    nodes = choice("", branch("Go", formula), branch("Stay", -5000))
    answer = advice(replace(tree(nodes), inputs=(Input("n", 12.0, 0, 20),)))
    assert "would come to" not in said(answer, "How could it turn out?")


def test_the_wary_are_not_sent_to_an_option_that_is_barely_safer():
    options = two_ways("A", 0.5, 1000, -800), two_ways("B", 0.5, 900, -702), branch("C", 90)
    answer = advice(tree(choice("", *options)))
    assert "If not" not in answer.headline
    assert answer.detail.startswith("Choose “C” instead if you could not live with losing $800")


def test_points_are_not_discounted_for_risk_a_second_time():
    answer = advice(tree(choice("", two_ways("A", 0.5, 100, 0), branch("B", 49)), unit=POINTS))
    assert "wary" not in " ".join(each.text for each in answer.sections) + answer.detail
    assert rows(answer, "risk_switches")


def test_a_tiny_switch_point_is_given_as_a_figure():
    ends = branch("Up", 2020, 0.5), branch("Flat", 0, 0.5), branch("Ruin", -49_990, 0.0)
    answer = advice(tree(choice("", branch("A", then=gamble("", *ends)), branch("B", 1000))))
    assert "rises above 0.02% (now 0%)" in answer.detail


def test_a_slim_lead_is_charted_inside_its_range():
    go, stay = next(c.bars for c in ranged(-380, 20.0, 420).charts if "Each" in c.title)
    assert (go.low, go.high, stay.low) == (
        pytest.approx(-253.5, abs=3),
        pytest.approx(293.5, abs=3),
        None,
    )


def test_branches_that_share_the_rest_are_each_rounded_as_they_are():
    chart = advice(tree(gamble("", *(branch(name, 1, REST) for name in "ABC")))).charts[0]
    assert {chart.caption(at).texts[Slot.CHANCE] for at in (1, 2, 3)} == {"33% (rest)"}


def test_caution_is_named_where_it_would_turn_the_advice_or_has_done():
    toss = gamble("", branch("Up", 210.0, 0.5), branch("Down", 0.0, REST))
    question = tree(choice("", branch("Bold", then=toss), branch("Safe", 100.0)))
    assert advice(question).headline.endswith("at worst (a 50% chance). If not, choose “Safe”.")
    wary = advice(replace(question, risk_tolerance=100.0))
    assert wary.headline.startswith("Choose “Safe”, given your caution: it is worth $100")
    # −100 ln((exp(−2.1) + 1) / 2) is 57.76.
    assert "a sure $100, against $57.76 for “Bold”." in wary.detail


def test_a_safer_option_is_only_named_where_it_would_take_great_caution_to_prefer_it():
    toss = gamble("", branch("Up", 1000.0, 0.5), branch("Down", -10.0, REST))
    detail = advice(tree(choice("", branch("Bold", then=toss), branch("Safe", 5.0)))).detail
    assert detail.startswith(
        "Choose “Safe” instead if you could not live with losing $10 at worst (a 50% chance)."
    )


def test_it_names_the_estimate_that_is_most_worth_pinning_down():
    inputs = (Input("narrow", 100.0, 95, 105), Input("wide", 99.0, 0, 198))
    question = tree(choice("", branch("A", "narrow"), branch("B", "wide")))
    sections = advice(replace(question, inputs=inputs)).sections
    assert any(each.text.endswith("Check “wide” first.") for each in sections)


def test_one_risk_is_not_told_twice():
    answer = ranged(-200, 200.0, 600)
    assert "chance of a loss" in answer.headline
    assert "better bet" not in answer.detail


def test_advice_that_holds_across_a_range_says_that_typed_chances_have_none():
    toss = gamble("", branch("Up", "prize", 0.6), branch("Down", 0.0, REST))
    question = tree(choice("", branch("Bold", then=toss), branch("Safe", 55.0)))
    answer = advice(replace(question, inputs=(Input("prize", 100.0, 99, 101),)))
    assert (
        "holds for any likely value. This assumes that the chance of “Bold › Up” is exactly 60%"
        in next(each.text for each in answer.sections if each.title == "How sure is this advice?")
    )
    assert "holds for any" not in answer.detail
    assert "falls below 55% (now 60%)" in answer.detail


def test_points_that_a_branch_takes_away_are_named_as_its_cost():
    nodes = choice("", branch("Rest", -5.0), branch("Race", -8.0))
    answer = advice(tree(nodes, unit="points"))
    (turns,) = (t for s in answer.sections for t in s.tables if "advice turns to" in t.title)
    assert {row[1] for row in turns.rows} == {"Rest: cost", "Race: cost"}


def shops(quiet, **fields):
    high = gamble("", branch("Busy", 50_000.0, 0.6), branch("Quiet", quiet, REST))
    mill = gamble("", branch("Busy", 37_000.0, 0.5), branch("Quiet", 14_000.0, REST))
    return tree(choice("", branch("High", then=high), branch("Mill", then=mill)), **fields)


def test_a_chance_of_loss_that_the_tree_does_not_show_says_why():
    assert "with a 40% chance of a loss." in advice(shops(-2500.0)).headline
    ranged = replace(shops("quiet"), inputs=(Input("quiet", -2500.0, -10_000, 5000),))
    # The triangle has 1 - 5000² / (15000 * 7500) = 7/9 of its area under zero.
    answer = advice(ranged)
    assert answer.headline.endswith("with a 31% chance of a loss.")
    assert answer.detail.startswith(
        "The 31% allows for the estimates being off. If they are right, it is 40%."
    )


def test_the_risk_chart_names_the_winner_for_each_level_of_caution():
    answer = advice(shops(-2500.0, risk_tolerance=30_000))
    (chart,) = next(each for each in answer.sections if "much risk" in each.title).charts
    assert [(bar.label, bar.strong) for bar in chart.bars] == [
        ("If risk does not matter: “High”", False),
        ("If you could bear to lose $80,000: “High”", False),
        ("If you could bear to lose $20,000: “Mill”", False),
        ("As you could bear to lose $15,000: “Mill”", True),
        ("If you could bear to lose $8,000: “Mill”", False),
    ]

    assert "“High” does better on average, at $29,000, but with a 40% chance of a" in answer.detail

    def sure(*ends):
        return -30_000 * math.log(sum(chance * math.exp(-x / 30_000) for x, chance in ends))

    own = sure((37_000, 0.5), (14_000, 0.5)) - sure((50_000, 0.6), (-2500, 0.4))
    assert (chart.bars[0].value, chart.bars[3].value) == pytest.approx((3500, own))


@pytest.mark.parametrize(("prize", "shown"), [(900.0, "$300.30"), (9000.0, "$300")])
def test_cents_are_dropped_from_hundreds_only_among_thousands(prize, shown):
    nodes = choice("", branch("A", then=either("", 300.3 / prize, prize, 0.0)), branch("B", 2.5))
    assert f"is worth {shown} on average" in advice(tree(nodes)).headline
