from dataclasses import replace

import pytest

from core.decide.inputs import with_input
from core.decide.question import DecideQuestion
from core.decide.sketch import branch, choice
from core.numbers.style import NumberStyle
from core.project.answers import Answers
from core.project.model import Project
from core.race.answers.wording import Wording
from core.race.distances import HALF, Measure
from core.race.question import Entry, RaceQuestion
from widgets.race.pace_tree import pace_tree, pace_trees

ANSWERS, SAY = Answers(NumberStyle()), Wording(NumberStyle(), Measure.KM)


@pytest.mark.parametrize("fallback", [None, 225])
@pytest.mark.parametrize("goal", [None, 195, 212, 214, 216, 220, 225, 260])
def test_the_tree_begins_by_choosing_the_pace_that_the_forecast_advises(goal, fallback):
    question = RaceQuestion(
        results=(Entry(HALF, 5910),),
        weekly_km=66,
        goal=goal and 60 * goal,
        fallback=fallback and 60 * fallback,
    )
    answers, project = Answers(NumberStyle()), Project().with_question(question)
    forecast = answers.answer(project, question)
    tree = pace_tree(question, *forecast.rivals, Wording(NumberStyle(), Measure.KM))
    answer = answers.answer(project.with_question(tree), tree)
    assert "forecast" not in answer.headline
    assert "moved on" not in answer.headline
    best = answer.values["best"]
    assert forecast.headline.split("Start at ")[1].rstrip(".").partition(",")[0] in best


def weighed(**fields):
    question = RaceQuestion(results=(Entry(HALF, 6050),), weekly_km=60, **fields)
    project = Project().with_question(question)
    tree = pace_tree(question, *ANSWERS.answer(project, question).rivals, SAY)
    return project.with_question(tree), question, tree


def test_a_finish_scores_the_same_after_either_start():
    project, _, tree = weighed(goal=12_600, fallback=13_500)
    points = {each.name: each.value for each in tree.inputs}
    scores = {
        (node.label, points.get(node.payoff, node.payoff)) for node in tree.nodes if node.chance
    }
    assert scores == {("Under 3:30", 100), ("3:30 to 3:45", 60), ("Over 3:45", 0)}
    answer = ANSWERS.answer(project, tree)
    fast, slow = sorted(each.value for each in answer.linked.values())
    worths = [row[1] for row in answer.tables[0].rows]
    assert worths == pytest.approx([60 * slow, 100 * fast + 60 * (slow - fast) / 2])
    assert answer.headline.startswith(
        f"Choose “Start at 5:20 a km”: the odds are {slow:.0%} “3:30 to 3:45” and {1 - slow:.0%} "
    )
    assert answer.detail.startswith(f"With “Start at 4:59 a km” the odds are {fast:.0%} “Under")
    assert f"against {60 * slow:.0f}\N{NO-BREAK SPACE}points" in answer.detail


def test_a_tree_for_an_earlier_goal_says_so_in_its_headline():
    project, question, tree = weighed(goal=12_600, fallback=13_500)
    assert "forecast" not in ANSWERS.answer(project, tree).headline
    project = project.with_question(replace(question, goal=13_320))
    answer = ANSWERS.answer(project, tree)
    assert answer.headline.endswith(
        "The forecast has moved on from 3:30. The forecast alone would start at 5:16 a km."
    )
    assert answer.notes[0].endswith("Press “Update the pace tree” on the forecast’s page.")


def test_a_tree_whose_points_overrule_the_forecast_says_so():
    project, _, tree = weighed(goal=12_600, fallback=13_500)
    bold = with_input(tree, 0, replace(tree.inputs[0], value=5.0))
    headline = ANSWERS.answer(project.with_question(bold), bold).headline
    assert headline.startswith("Choose “Start at 4:59 a km”")
    assert "”. The forecast alone would start at 5:20 a km." in headline


def test_two_goals_with_one_pace_are_told_apart():
    _, _, tree = weighed(goal=13_200, fallback=13_205)
    assert len({node.label for node in tree.nodes if node.depth == 1}) == 2


def test_an_update_keeps_points_that_were_typed_on_the_tree():
    project, question, tree = weighed(goal=12_600, fallback=13_500)
    nodes = tuple(replace(n, payoff=120.0) if n.payoff == 100 else n for n in tree.nodes)
    question = replace(question, goal=12_900)
    project = project.with_question(replace(tree, nodes=nodes)).with_question(question)
    _, new = pace_trees(project, question, ANSWERS.answer(project, question))
    assert (new.id, new.nodes[2].label, new.nodes[2].payoff) == (tree.id, "Under 3:35", 120)


def test_other_trees_that_use_a_chance_are_told_nothing_of_paces():
    project, question, tree = weighed(goal=12_600, fallback=13_500)
    nodes = choice("", branch("Enter", tree.nodes[2].chance), branch("Stay home", 0))
    other = DecideQuestion(nodes=nodes)
    project = project.with_question(other).with_question(replace(question, goal=13_320))
    assert "moved on" not in ANSWERS.answer(project, other).headline
