import itertools
import math
import random
from dataclasses import replace

import pytest
from hypothesis import given, settings

from core.answer.tree_chart import Shape, Slot
from core.decide.outline import Outline
from core.decide.question import REST, DecideQuestion, Input, Rule
from core.decide.sketch import branch, choice, gamble
from core.decide.templates import TEMPLATE_TITLES, template
from core.decide.trial import Trial, with_trial, worth_of
from core.decide.uncertainties import uncertainties
from core.numbers.style import NumberStyle
from core.project.answers import Answers, ask
from core.project.context import Context
from tests.samples import example
from tests.trees import (
    advice,
    bushy,
    condominiums,
    drivetek,
    either,
    figures,
    goferbroke,
    information,
    party,
    random_nodes,
    rolled_back,
    rows,
    switch_points,
    three_businesses,
    tree,
)

approx = pytest.approx


def text_of(answer, title):
    return next(section.text for section in answer.sections if section.title.startswith(title))


def test_three_businesses():
    answer = advice(three_businesses())
    assert rows(answer, "switch_points")[0]["switch_at"] == approx(0.399038, abs=1e-6)
    assert "falls below 40%" in answer.detail
    assert answer.values["perfect_information"] == approx(194_952)
    assert information(answer)["Restaurant"] == approx(139_440)
    (change,) = rows(answer, "risk_switches")
    assert (round(change["risk_tolerance"]), change["below"]) == (514_013, "Food truck")
    assert rows(answer, "risk_profile") == [
        {"payoff": -128_000, "probability": approx(0.48)},
        {"payoff": 600_000, "probability": approx(0.52)},
    ]


def test_a_chance_counted_from_fifty_restaurants_leaves_the_advice_96_percent_sure():
    nodes = list(three_businesses().nodes)
    nodes[4] = replace(nodes[4], cases=50)
    best = rows(advice(tree(tuple(nodes))), "sureness")[0]
    assert best["best_in"] == approx(0.96, abs=0.007)
    chances = [(best[end] + 128_000) / 728_000 for end in ("low", "high")]
    assert chances == approx([0.405, 0.633], abs=0.004)


def test_an_input_is_drawn_between_its_low_and_high():
    nodes = choice("", branch("Risk it", "x"), branch("Safe", 2))
    answer = advice(replace(tree(nodes), inputs=(Input("x", 5.0, 0, 10),)))
    # A symmetric triangle on 0 to 10 has 2² / 50 of its area below 2.
    assert rows(answer, "sureness")[0]["best_in"] == approx(0.92, abs=0.01)


def test_goferbroke():
    answer = advice(goferbroke())
    assert (answer.values["value"], answer.values["best"]) == (100, "Drill")
    assert answer.values["perfect_information"] == approx(142.5)
    assert switch_points(answer, "oil") == approx([0.2375])


def test_a_survey_added_to_goferbroke_gives_the_published_tree():
    before, survey = figures(goferbroke()), Trial("Survey", 30, [0.6, 0.8])
    (land,) = uncertainties(before)
    assert worth_of(before, land, survey) == approx(53)
    answer = advice(with_trial(before, land, survey))
    assert (answer.values["value"], answer.values["best"]) == (approx(123), "Survey first")
    assert [step["choose"] for step in rows(answer, "plan")] == ["Survey first", "Drill", "Sell"]
    assert switch_points(answer, "Survey cost") == approx([53])
    assert switch_points(answer, "oil") == approx([0.168317, 0.308081], abs=1e-6)
    assert answer.values["perfect_information"] == approx(119.5)
    assert information(answer) == approx({"Land": 119.5, "Survey result": 30})


def test_a_perfect_trial_is_worth_perfect_information_and_a_coin_toss_nothing():
    three = gamble(
        "Demand", branch("High", 90, 0.2), branch("Mid", 10, REST), branch("Low", -40, 0.3)
    )
    before = figures(tree(choice("", branch("Go", then=three), branch("Stop", 0))))
    (demand,) = uncertainties(before)
    assert worth_of(before, demand, Trial("Test", 0, [1, 1, 1])) == approx(0.3 * 40)
    assert worth_of(before, demand, Trial("Test", 0, [1 / 3] * 3)) == 0


def test_condominiums():
    answer = advice(condominiums())
    assert (answer.values["value"], answer.values["perfect_information"]) == approx((14.2, 3.2))
    assert switch_points(answer, "strong") == approx([0.25, 0.7])
    assert switch_points(answer, "Large › Good: amount") == approx([17.5])
    assert switch_points(answer, "Large › Bad: amount") == approx([-19])
    assert "Safest is “Small”, with a worst case of $7" in text_of(answer, "How much risk")
    assert advice(condominiums(rule=Rule.BEST_CASE)).values["value"] == 20


def test_drivetek():
    answer = advice(drivetek())
    assert (answer.values["value"], answer.values["perfect_information"]) == approx((20, 44.5))
    assert information(answer) == approx({"Contract": 25, "Electronic": 13.5, "Magnetic": 10.5})
    assert [tuple(row.values()) for row in rows(answer, "risk_profile")] == [
        (-50, 0.5),
        (30, 0.25),
        (150, 0.25),
    ]
    points = [switch_points(answer, name) for name in ("award", "electronic", "magnetic")]
    assert points == [approx([5 / 14]), approx([0.45]), approx([0.75])]
    assert "If “Awarded”, choose “Electronic”." in text_of(answer, "The best plan")


def test_the_party_problem():
    neutral, averse = advice(party()), advice(party(risk_tolerance=50 / math.log(2)))
    assert (neutral.values["best"], neutral.values["perfect_information"]) == ("Porch", approx(22))
    assert switch_points(neutral, "Weather › Good: chance") == approx([0.375, 2 / 3])
    assert averse.values["best"] == "Indoors"
    assert averse.values["certainty_equivalent"] == approx(45.83, abs=0.005)
    assert averse.values["perfect_information"] == approx(20.26, abs=0.005)


@pytest.mark.parametrize(
    ("names", "chances", "why"),
    [
        (("Sales", "Sales"), (0.7, 0.4), "depend on what you choose"),
        (("", ""), (0.5, 0.5), "the same as another"),
    ],
)
def test_information_that_the_tree_does_not_determine_gets_no_number(names, chances, why):
    options = (
        branch(f"Plan {c}", then=either(n, c, 10, -5)) for n, c in zip(names, chances, strict=True)
    )
    answer = advice(tree(choice("", *options)))
    assert answer.values["perfect_information"] is None
    assert set(information(answer).values()) == {None}
    assert why in text_of(answer, "What is worth")


def test_dominance_is_pointed_out():
    nodes = choice(
        "",
        branch("A", then=either("x", 0.5, 10, 6)),
        branch("B", 5),
        branch("C", then=either("y", 0.3, 10, 6)),
    )
    said = text_of(advice(tree(nodes)), "How could it")
    assert "“A” is better than “B” in every case" in said
    assert "at least as likely to reach it as “C”" in said


def certain(nodes, outcomes):
    outline = Outline(nodes)
    settled = {outline.parents[at] for at in outcomes}
    return tuple(
        replace(node, chance=float(at in outcomes)) if outline.parents[at] in settled else node
        for at, node in enumerate(nodes)
    )


@settings(max_examples=15)
@given(random_nodes())
def test_information_agrees_with_trying_every_outcome(nodes):
    nodes = tuple(replace(node, name=f"node {at}") for at, node in enumerate(nodes))
    outline, answer = Outline(nodes), advice(tree(nodes))
    gambles = [at for at, shape in enumerate(outline.shapes) if shape is Shape.CHANCE]

    def gain(known):
        return -answer.values["value"] + sum(
            math.prod(nodes[at].chance for at in outcomes)
            * rolled_back(tree(certain(nodes, outcomes))).expected[0]
            for outcomes in itertools.product(*(outline.children[at] for at in known))
        )

    assert information(answer) == approx({f"node {at}": gain([at]) for at in gambles}, abs=1e-7)
    if len(gambles) < 7:
        assert answer.values["perfect_information"] == approx(gain(gambles), abs=1e-7)


@settings(max_examples=15)
@given(random_nodes())
def test_the_plan_holds_up_to_each_payoffs_switch_point_and_no_further(nodes):
    nodes = tuple(replace(node, payoff=f"x{at}") if at else node for at, node in enumerate(nodes))
    values = {f"x{at}": random.Random(at).uniform(-50, 50) for at in range(1, len(nodes))}

    def plan(**changes):
        return [at for at, _ in rolled_back(tree(nodes, values | changes)).follow()]

    found = rows(advice(tree(nodes, values)), "switch_points")
    assert found
    for name in {row["input"] for row in found} & values.keys():
        row = next(row for row in found if row["input"] == name)
        step = math.copysign(1e-5, row["switch_at"] - row["base"])
        assert (
            plan(**{name: row["switch_at"] - step})
            == plan()
            != plan(**{name: row["switch_at"] + step})
        )


def test_a_large_tree_lists_fifty_and_says_what_was_left_out():
    answer = advice(bushy(3000, random.Random(1)))
    assert len(rows(answer, "switch_points")) == len(rows(answer, "information")) == 50
    assert any("The tree is large" in note for note in answer.notes)


def test_linked_ranges_reach_the_advice():
    project = example("cafe").open()
    answer = Answers(NumberStyle()).answer(project, project.question("card"))
    assert "is only an estimate, but the advice holds" in answer.detail
    assert [source.table for source in answer.basis.sources] == ["Customers", "Habits"]


@pytest.mark.parametrize("title", TEMPLATE_TITLES)
def test_every_template_gives_advice_and_says_it_is_made_up(title):
    answer = advice(template(title))
    assert f"Choose “{answer.values['best']}”" in answer.headline
    assert any("made up" in each for each in answer.basis.assumptions)


def test_untitled_chances_of_one_input_may_be_one_event_and_get_no_number():
    offer = either("", "leaves", 200, 740, ("Goes", "Stays"))
    nothing = either("", "leaves", 0, 800, ("Leaves", "Remains"))
    answer = advice(
        tree(
            choice("", branch("Offer", then=offer), branch("Don't", then=nothing)), {"leaves": 0.3}
        )
    )
    assert set(information(answer).values()) == {None}
    assert "$18 more than “Don't”" in answer.headline
    assert rows(answer, "switch_points")[-1]["input"] == "Don't › Leaves: amount"


def test_an_input_typed_as_a_percentage_is_spoken_of_as_one():
    answer = advice(
        tree(choice("", branch("Deal", "1000 * take up - 43.4"), branch("None")), {"take up": "5%"})
    )
    assert "“take up” falls below 4.34% (now 5%)" in answer.detail


def test_the_best_plan_is_drawn_without_the_options_that_it_passes_over():
    later = choice("", branch("Expand", 9), branch("Hold", 4))
    launch = gamble("", branch("Hit", 0, 0.5, later), branch("Flop", -1, REST))
    answer = advice(tree(choice("", branch("Wait", 1), branch("Launch", 0, None, launch))))
    plan = next(chart for chart in answer.charts if chart.title == "The best plan alone")
    labels = [plan.caption(at).texts[Slot.LABEL] for at in range(1, len(plan.parents))]
    assert labels == ["Launch", "Hit", "Expand", "Flop"]


def test_knowing_one_of_thousands_of_outcomes_is_left_out_with_its_cause():
    count = 1001
    sales = gamble("Sales", *(branch(f"{at}", at, 1 / count) for at in range(count)))
    answer = advice(tree(choice("", branch("Open", then=sales), branch("Wait", 400))))
    assert information(answer) == {"Sales": None}
    assert "“Sales” has too many outcomes" in text_of(answer, "What is worth finding out?")
    foresight = sum(max(at, 400) for at in range(count)) / count
    assert answer.values["perfect_information"] == approx(foresight - 500)


def test_an_input_that_was_typed_over_is_not_listed_as_used():
    nodes = choice("", branch("Offer", -122.0), branch("Wait", "-delay"))
    inputs = (Input("cost", 120.0), Input("days", 9.0), Input("delay", "days * 20"))
    answer = ask(DecideQuestion(nodes=nodes, inputs=inputs), Context())
    assert [row[0] for row in answer.basis.figures[0].rows] == ["days", "delay", "Offer"]
    assert answer.notes[0].startswith("The input “cost” is not used in the tree.")


def test_doing_nothing_is_told_by_what_it_saves():
    nodes = choice("", branch("Offer it", -1.49), branch("Keep prices", 0.0))
    assert ask(DecideQuestion(nodes=nodes), Context()).headline.startswith(
        "Choose “Keep prices”: it leaves you $1.49 better off than “Offer it”."
    )


def test_an_unsure_cost_is_told_first_and_as_a_cost():
    nodes = choice("", branch("All in", -18_000.0), branch("Plus bills", "bills"))
    inputs = (Input("bills", -17_500.0, -20_000.0, -15_000.0),)
    detail = ask(DecideQuestion(nodes=nodes, inputs=inputs), Context()).detail
    assert "unless the cost in “bills” rises above $18,000 (now $17,500, the" in detail
