from dataclasses import replace

import pytest

from core.decide.question import REST, Input
from core.decide.sketch import branch, choice, gamble
from core.decide.starting import Action, Aim, started_from
from core.numbers.style import NumberStyle
from core.project.answers import Answers
from core.project.feedback import as_decided
from core.project.question import Link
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
        if e.title == "Whom to target"
    )
    assert f"“Offer” is best where the rate is above {turn}, and “Don't” elsewhere." in section.text
    groups = section.tables[0].rows
    for _, _, share, low, high, _, best in groups:
        assert best.startswith("Offer" if share > cost / 200 else "Don't")
        assert best.endswith("(close call)") == (low < cost / 200 < high)
    decision = as_decided(answers, project, project.questions[-1], None)
    for_whom = decision.sections[1]
    assert [row[0] for row in for_whom.tables[0].rows] == [
        row[0] for row in groups if row[2] > cost / 200
    ]
    is_under = for_whom.tables[0].rows and rate.value < cost / 200
    assert ("“Offer” is best for " in decision.headline) == bool(is_under)
    assert decision.advice.what == ("Offer" if rate.value > cost / 200 or cost == 68 else "Don't")
    assert decision.headline.endswith("so go by the group.") == (cost == 68)
    for text in (section.text, for_whom.text):
        assert (f"The rate overall is {rate.value:.0%}, so" in text) == bool(is_under)
        assert ("either choice will do" in text) == (cost == 68)
    for (_, _, gain, call), group in zip(for_whom.tables[0].rows, groups, strict=False):
        assert gain == pytest.approx(200 * group[2] - cost)
        assert (call == "close call") == (call in group[-1])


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
