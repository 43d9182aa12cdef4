from dataclasses import replace
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.decide import trial
from core.decide.clipping import clip, pasted
from core.decide.figures import Figures
from core.decide.inputs import with_input
from core.decide.question import DecideQuestion
from core.decide.trial import Trial, with_trial
from core.numbers.style import NumberStyle
from core.project.answers import Answers
from core.project.contrast import contrast
from core.project.feedback import as_decided
from core.project.model import Earlier, Project
from core.project.said import Said
from core.race.distances import HALF, MARATHON, Measure
from core.race.question import LONG_SHOT, SAFE_BET, WITHIN_REACH, Entry, RaceQuestion, View
from core.report.model import project_report
from tests.trees import rows
from widgets.race.pace_tree import pace_tree

ANSWERS = Answers(NumberStyle())


def weighed(half=6050, **fields):
    question = RaceQuestion(results=(Entry(HALF, half),), weekly_km=60, **fields)
    project = Project().with_question(question)
    tree = pace_tree(project, question)
    return project.with_question(tree), question, tree


def with_figures(tree, *values):
    for at, value in enumerate(values):
        tree = with_input(tree, at, replace(tree.inputs[at], value=value, low=None, high=None))
    return tree


def labels(answer):
    return [row[0] for row in answer.tables[0].rows]


def chances(answer):
    return sorted(each.value for each in answer.linked.values() if each.course)


paces = st.none() | st.floats(230, 420)


@given(st.sampled_from([5, 10, HALF, MARATHON]), paces, paces, st.floats(0.1, 0.9))
def test_one_tree_chooses_the_forecasts_pace_whatever_that_becomes(km, pace, other, least):
    project, question, tree = weighed(goal=12_600, fallback=13_500)
    goal, fallback = (each and round(km * each) for each in (pace, other))
    question = replace(question, km=km, goal=goal, fallback=fallback, least_chance=least)
    project = project.with_question(question)
    forecast, answer = (ANSWERS.answer(project, each) for each in (question, tree))
    assert answer.advice.figure == forecast.advice.figure
    assert forecast.headline.split("Start at ")[1][:9] in answer.values["best"]
    assert "forecast" not in answer.headline
    assert max(chances(answer)) < 0.95


def test_a_finish_scores_the_same_after_either_start():
    project, _, tree = weighed(goal=12_600, fallback=13_500)
    answer = ANSWERS.answer(project, tree)
    fast, slow = chances(answer)
    points = 100 * 0.4 / (0.4 + (slow - 0.4) / 2)
    worths = [row[1] for row in answer.tables[0].rows]
    steady = points * (1 - (1 - slow) / 2)
    assert worths == pytest.approx([steady, 100 * fast + points * (1 - fast) / 2], rel=1e-5)
    assert answer.headline == f"Start at 5:20 a km, for a {slow:.0%} chance of beating 3:45."
    (odds,) = answer.sections[0].tables
    assert [each.title for each in odds.headings] == labels(answer)
    assert odds.rows[0] == (f"Beats 3:45: {slow:.0%}", f"Beats 3:30: {fast:.0%}")
    assert "3:30, the goal, against 3:45, the fallback" in answer.detail
    # Only the faster time's chance turns it, and where the forecast's own rule does.
    (turn,) = (row for row in rows(answer, "switch_points") if row["input"].startswith("Beats"))
    assert (turn["input"], turn["switch_at"]) == ("Beats 3:30", pytest.approx(0.4, abs=1e-3))


@pytest.mark.parametrize(("change", "pace"), [(-0.01, "4:59"), (0.01, "5:20")])
def test_the_least_chance_turns_the_forecast_its_sheet_and_its_tree_together(change, pace):
    project, question, tree = weighed(5850, goal=12_600, fallback=13_500)
    question = replace(question, least_chance=chances(ANSWERS.answer(project, tree))[0] + change)
    project = project.with_question(question)
    for each in (question, replace(question, view=View.PACE_SHEETS), tree):
        assert f"Start at {pace}" in ANSWERS.answer(project, each).headline


def test_a_tree_whose_own_figures_overrule_the_forecast_sets_the_one_pace():
    project, _, tree = weighed(goal=12_600, fallback=13_500)
    bold = with_input(tree, 0, replace(tree.inputs[0], value=5.0))
    answer = ANSWERS.answer(project.with_question(bold), bold)
    assert answer.headline.startswith("Start at 4:59 a km, for ")
    for decision, pace in ((tree, "5:20"), (bold, "4:59")):
        told = project_report(project.with_question(decision), "", ANSWERS).parts[0].answer
        assert f"Start at {pace} a km" in told.headline
        (splits,) = (each for each in told.tables if each.name == "splits")
        assert splits.headings[2].title == f"Run this: {pace} a km"
    assert Said.by(ANSWERS.answer(project, tree)).has_turned(Said.by(answer))


@given(paces, paces)
def test_caring_more_about_a_fade_never_gives_a_faster_start(pace, other):
    goal, fallback = (each and round(MARATHON * each) for each in (pace, other))
    starts = [
        ANSWERS.answer(*weighed(goal=goal, fallback=fallback, least_chance=least)[:2]).advice.figure
        for least in (LONG_SHOT, WITHIN_REACH, SAFE_BET)
    ]
    assert starts == sorted(starts)


def test_the_forecast_gives_the_trees_risk_of_a_fade_at_each_pace():
    project, question, tree = weighed(goal=12_600, fallback=13_500)
    fast, slow = ((1 - each) / 2 for each in chances(ANSWERS.answer(project, tree)))
    said = ANSWERS.answer(project, question).sections[1].text
    assert f"wall, is {slow:.0%} at 5:20 a km and {fast:.0%} at 4:59 a km." in said


def test_a_second_or_two_a_km_is_the_same_advice():
    before, after = (ANSWERS.answer(*weighed(half)[::2]) for half in (6050, 6090))
    assert before.values["best"] != after.values["best"]
    assert not Said.by(before).has_turned(Said.by(after))
    paces = (each.values["best"].removeprefix("Start at ") for each in (before, after))
    verdict = contrast(Said.by(before), Said.by(after), "").verdict
    assert verdict == "The advice has moved a little, from {} to {}.".format(*paces)


def test_a_close_call_never_asks_a_coach_to_narrow_ranges():
    project, question, tree = weighed(goal=13_500)
    question = replace(question, results=(Entry(MARATHON, 13_760),))
    headline = ANSWERS.answer(project.with_question(question), tree).headline
    assert headline.endswith("“Start at 5:20 a km” is almost as good.")


def test_two_goals_with_one_pace_are_told_apart():
    project, _, tree = weighed(goal=13_200, fallback=13_205)
    assert len(set(labels(ANSWERS.answer(project, tree)))) == 2


def test_the_labels_follow_the_unit_and_outlast_the_forecast():
    project, question, tree = weighed(goal=12_600, fallback=13_500, measure=Measure.MILES)
    alone = ANSWERS.remembering(project.without(question.id), project, wait=True)
    assert labels(ANSWERS.answer(alone, tree)) == ["Start at 8:35 a mile", "Start at 8:01 a mile"]


@pytest.mark.parametrize(("at", "label"), [(1, "Beats 3:30"), (6, "Beats 3:45")])
def test_a_branch_pasted_into_another_project_keeps_its_words(at, label):
    project, _, tree = weighed(goal=12_600, fallback=13_500)
    content = clip(Figures(tree, ANSWERS.answer(project, tree).linked, NumberStyle()), at)
    _, edit = pasted(Project(), DecideQuestion(), 0, content)
    assert label in [node.label for node in edit.nodes]


def test_two_runners_branches_in_one_tree_keep_their_own_paces():
    project, _, tree = weighed(goal=12_600, fallback=13_500)
    _, other, theirs = weighed(7800, goal=16_200, fallback=18_000)
    project = project.with_question(other).with_question(theirs)
    content = clip(Figures(theirs, ANSWERS.answer(project, theirs).linked, NumberStyle()), 5)
    tree, edit = pasted(project, tree, 0, content)
    tree = replace(tree, nodes=edit.nodes)
    answer = ANSWERS.answer(project.with_question(tree), tree)
    assert sorted(label[9:13] for label in labels(answer)) == ["4:59", "5:20", "7:07"]


def test_other_words_in_braces_stay_as_typed():
    project, _, tree = weighed(goal=12_600, fallback=13_500)
    nodes = list(tree.nodes)
    nodes[1] = replace(nodes[1], label="{0} {all out} for {faster time}")
    tree = replace(tree, nodes=tuple(nodes))
    assert "{0} {all out} for 3:30" in labels(ANSWERS.answer(project.with_question(tree), tree))


def test_the_slower_time_never_outscores_the_faster():
    project, _, tree = weighed(goal=12_900, fallback=13_320, least_chance=0.9)
    figures = Figures(tree, ANSWERS.answer(project, tree).linked, NumberStyle())
    assert max(figures.payoffs) == 100


def test_of_two_goals_out_of_reach_the_nearer_is_weighed():
    project, _, tree = weighed(goal=12_000, fallback=12_900)
    assert "3:35, the fallback, against 3:43, the forecast" in ANSWERS.answer(project, tree).detail


def test_a_pace_sheet_gives_the_pace_that_was_decided():
    project, question, tree = weighed(goal=12_600, fallback=13_500)
    bold = with_input(tree, 0, replace(tree.inputs[0], value=5.0))
    project, shown = project.with_question(bold), replace(question, view=View.PACE_SHEETS)
    sheet = as_decided(ANSWERS, project, question, None, shown)
    assert sheet.headline == "Start at 4:59 a km, to finish the marathon in 3:30."
    assert sheet.tables[0].rows[-1][2] == 12_600
    fast, _ = chances(ANSWERS.answer(project, bold))
    assert f"{(1 - fast) / 2:.0%} for “Fades badly”. With “Start at 5:20 a km”" in sheet.detail


def test_a_score_that_agrees_with_the_chances_is_the_one_reason_given():
    project, question, tree = weighed(goal=12_600, fallback=13_500)
    wary = with_input(tree, 0, replace(tree.inputs[0], value=95.0))
    unscored, scored = (
        as_decided(ANSWERS, project.with_question(each), question, None).sections[1].text
        for each in (tree, wary)
    )
    assert "at least a 40% chance" in unscored
    assert "It gives up a faster time, for less risk of a bad fade." in scored
    assert "40%" not in scored


def test_news_of_newer_runs_outlasts_an_edit_but_not_another_race():
    project, question, _ = weighed(goal=12_600)
    news = Earlier(question.id, Said("Expect about 3:50."), date(2026, 5, 1), ("log",))
    project = replace(project, earlier=(news,))
    edited = project.with_question(replace(question, prefers_outdoors=False))
    assert edited.earlier == (replace(news, is_edited=True),)
    assert not project.with_question(replace(question, km=HALF)).earlier


def test_the_forecast_has_one_chance_on_its_chart_and_in_the_tree():
    project, _, tree = weighed(6065, goal=12_600)
    assert chances(ANSWERS.answer(project, tree))[1] == pytest.approx(0.5)


def test_a_sheet_says_when_to_ease_off_only_if_it_has_a_slower_column():
    for goal, is_told in ((13_270, True), (14_000, False)):
        project, question, _ = weighed(goal=goal)
        sheet = ANSWERS.answer(project, replace(question, view=View.PACE_SHEETS))
        assert ("drop to a slower column" in sheet.sections[0].text) == is_told


def test_a_tree_that_waits_for_a_survey_settles_no_pace():
    project, question, tree = weighed(goal=12_600, fallback=13_500)
    tree = with_figures(tree, 25.0)
    figures = Figures(tree, ANSWERS.answer(project.with_question(tree), tree).linked, NumberStyle())
    surveyed = with_trial(figures, trial.testable(figures)[0], Trial("Survey", 0, [0.9] * 3))
    assert not as_decided(ANSWERS, project.with_question(surveyed), question, None).is_decided


def test_a_tied_tree_overrules_nothing():
    project, question, tree = weighed(goal=12_600, fallback=13_500)
    project = project.with_question(with_figures(tree, 100.0, "0%"))
    assert "Start at 5:20" in as_decided(ANSWERS, project, question, None).headline


def test_a_goal_is_not_weighed_against_a_forecast_that_is_all_but_the_same():
    project, _, tree = weighed(goal=13_320)
    assert chances(ANSWERS.answer(project, tree))[1] == pytest.approx(0.75)
