from dataclasses import replace

import pytest

from core.decide.question import REST, Input
from core.decide.sketch import branch, choice, gamble
from core.decide.starting import Action, Aim, started_from
from core.numbers.style import NumberStyle
from core.project.answers import Answers
from core.project.feedback import as_decided
from core.project.question import Link
from core.project.said import Said
from tests.samples import example
from tests.trees import tree


@pytest.mark.parametrize(
    ("cost", "turn"), [(40, "20%"), (68, "34%"), (72, "36%"), (100, "50%"), (160, "80%")]
)
def test_the_groups_to_target_are_told_where_a_linked_offer_stops_paying(cost, turn):
    # It saves 800 one time in four, so it pays above a rate of cost / 200.
    project, answers = example("gym-members").open(), Answers(NumberStyle())
    leavers = project.question("leavers")
    rate = answers.answer(project, leavers).on_offer[0]
    offer = Action("Offer", cost, Aim.PREVENT, 800, 0.25)
    project = project.with_question(started_from(leavers.id, rate, "Offer?", offer, 1))
    (section,) = (
        e
        for e in as_decided(answers, project, leavers, None).sections
        if e.title == "The likeliest groups"
    )
    assert f"“Offer” is best where the rate of “left” is above {turn}, and “Don't”" in section.text
    groups = section.tables[0].rows
    for _, _, share, low, high, _, best in groups:
        assert best.startswith("Offer" if share > cost / 200 else "Don't")
        assert best.endswith("(close call)") == (low < cost / 200 < high)
    decision = as_decided(answers, project, project.questions[-1], None)
    for_whom = decision.sections[1]
    assert [row[0] for row in for_whom.tables[0].rows] == [
        row[0] for row in groups if row[2] > cost / 200
    ]
    is_level = cost == 68
    is_apart = is_level or bool(for_whom.tables[0].rows and rate.value < cost / 200)
    assert ("But as a rule for " in decision.headline) == (is_apart and not is_level)
    best = "Offer" if rate.value > cost / 200 else "Don't"
    assert decision.advice.what == ("Don't or Offer" if is_level else best)
    assert (
        decision.headline.startswith("It is a toss-up overall, so either will do: “Don't” is just")
        == is_level
    )
    for text in (section.text, for_whom.text):
        assert (f"The rate overall is {rate.value:.0%}, so" in text) == is_apart
        assert ("a toss-up" in text) == is_level
    for (_, _, gain, call), group in zip(for_whom.tables[0].rows, groups, strict=False):
        assert gain == pytest.approx(200 * group[2] - cost)
        assert (call == "close call") == (call in group[-1])


def offer_costing(cost):
    project, answers = example("gym-members").open(), Answers(NumberStyle())
    rate = answers.answer(project, project.question("leavers")).on_offer[0]
    offer = Action("Offer", cost(200 * rate.value), Aim.PREVENT, 800, 0.25)
    project = project.with_question(started_from("leavers", rate, "Offer?", offer, 1))
    asked = (project.question("leavers"), project.questions[-1])
    return [as_decided(answers, project, each, None) for each in asked]


def test_pennies_either_side_of_breaking_even_give_the_same_advice():
    (_, ahead), (_, behind) = (offer_costing(lambda even, by=by: even + by) for by in (-0.5, 0.5))
    assert ahead.headline.startswith(
        "It is a toss-up overall, so either will do: “Offer” is just $0.50 ahead"
    )
    assert behind.headline.startswith(
        "It is a toss-up overall, so either will do: “Don't” is just $0.50 ahead"
    )
    assert not Said.by(ahead).has_turned(Said.by(behind))
    tied = offer_costing(lambda even: even)[1]
    assert (tied.advice, tied.sections[1].title) == (ahead.advice, "For whom?")
    assert "a trial to measure it would help" in " ".join(each.text for each in ahead.sections)
    assert Said.by(ahead).has_turned(Said.by(offer_costing(lambda even: even / 2)[1]))


def test_the_groups_are_told_how_well_the_offer_must_work_to_pay():
    source, decision = offer_costing(lambda even: 80)
    paying = [each for each in source.estimates[0].groups if each.rate > 0.4]
    leavers, cases = sum(e.rate * e.cases for e in paying), sum(e.cases for e in paying)
    least = 80 / (800 * leavers / cases)
    assert f"“how often it works” falls below {least:.0%} (now 25%)" in decision.sections[1].text
    assert f"gains {decision.style.money(200 * leavers / cases - 80)} a case." in decision.headline


@pytest.mark.parametrize(("cost", "best"), [(20, "Offer"), (190, "Don't")])
def test_a_group_that_is_new_to_the_targets_is_told_its_best_choice(cost, best):
    now = Said.by(offer_costing(lambda even: cost)[0])
    was = replace(now, lists=tuple((title, names[:-1]) for title, names in now.lists))
    said = was.relisted(now)["The likeliest groups"]
    assert said.endswith(f"For that group, the best choice is “{best}”.")


def test_no_part_of_a_toss_up_backs_one_option_against_its_headline():
    _, decision = offer_costing(lambda even: even + 0.5)
    assert "“Don't” stays best" not in " ".join(
        [decision.detail, *(e.text for e in decision.sections)]
    )
    assert [bar.strong for bar in decision.charts[1].bars] == [True, True]
    assert "The tree tips to “Offer” if “how often it works” is above 25.2%" in decision.detail
    assert "If you want one rule for 2 groups, choose “Offer”" in decision.detail
    assert "how often it works" not in decision.sections[1].text


def test_a_tie_is_a_turn_only_where_the_rate_parts_the_options_both_ways():
    project, answers = example("gym-members").open(), Answers(NumberStyle())
    rate = answers.answer(project, project.question("leavers")).on_offer[0]

    def turns(*options):
        made = tree(choice("", *options, branch("Don't", 0.0)))
        return list(answers.answer(project.with_question(made), made).turning_points.values())

    def offer(cost):
        saved = branch("Saved", 200.0, Link("leavers", rate.key))
        return branch("Offer", -cost, then=gamble("", saved, branch("Not", 0.0, REST)))

    assert not turns(branch("Wait", then=choice("", offer(100), branch("Drop", 0.0))))
    (turn,) = turns(offer(200 * rate.value), branch("Close", -500.0))
    assert (turn.at, turn.below, turn.above) == (rate.value, "Don't", "Offer")


def test_two_rates_from_one_question_give_no_choice_for_its_groups():
    project, answers = example("gym-members").open(), Answers(NumberStyle())
    offered = answers.answer(project, project.question("leavers")).on_offer
    monthly, yearly = (
        next(e for e in offered if e.label.endswith(f"plan: {plan}"))
        for plan in ("monthly", "yearly")
    )

    def option(name, cost, rate):
        leaves = branch("Leaves", -800.0, Link("leavers", rate.key))
        return branch(name, cost, then=gamble("", leaves, branch("Stays", chance=REST)))

    plans = tree(choice("", option("Keep", None, monthly), option("Move", -150.0, yearly)))
    assert not answers.answer(project.with_question(plans), plans).turning_points


def test_a_rate_that_only_enters_a_sum_makes_no_tree_one_for_each_case():
    project, answers = example("gym-members").open(), Answers(NumberStyle())
    rate = answers.answer(project, project.question("leavers")).on_offer[0]
    works = gamble("Works?", branch("Yes", "100000 * r", 0.5), branch("No", 0.0, REST))
    campaign = tree(choice("", branch("Campaign", -20_000.0, then=works), branch("Don't")))
    campaign = replace(campaign, inputs=(Input("r", Link("leavers", rate.key)),))
    sections = as_decided(answers, project.with_question(campaign), campaign, None).sections
    assert not any(each.title == "For whom?" or " a case" in each.text for each in sections)
