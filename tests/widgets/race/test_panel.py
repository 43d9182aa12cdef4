from dataclasses import replace

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.answer.tree_chart import Slot
from core.decide.inputs import with_input
from core.project.file import open_project, save_project
from core.project.model import Project
from core.race.distances import HALF
from core.race.question import Entry, RaceQuestion
from tests.driving import (
    answering,
    choose,
    click,
    drop,
    file_named,
    settle,
    type_into,
    visible_text,
)
from tests.samples import data_file, table
from widgets.race.pace_tree import pace_tree

GARMIN = (
    "Activity Type,Date,Favorite,Title,Distance,Calories,Time,Avg Run Cadence,Avg Stride Length"
)


@pytest.fixture
def page(qtbot, window):
    window.ask("race")
    settle(qtbot, window)
    return window.page


def dropped(qtbot, window, path):
    drop(window, path)
    qtbot.waitUntil(lambda: bool(window.page.panel.question.table), timeout=30_000)
    settle(qtbot, window)


def garmin_export(folder, stride):
    """Five miles in 42:30 on most days of two months, and one run that is really a ride."""
    rows = [
        f"Running,2026-0{month}-{day:02} 08:00:00,false,Run,5.00,500,00:42:30,170,{stride}"
        for month in (3, 4)
        for day in range(1, 29)
    ]
    rows.append(f"Running,2026-04-20 15:00:00,false,Ride,40.00,900,05:00:00,170,{stride}")
    (path := folder / "Activities.csv").write_text("\n".join([GARMIN, *rows]))
    return path


def test_it_works_with_no_table(qtbot, window, page):
    assert "Give a recent race result" in visible_text(page)
    choose(page.panel.measure, "Miles")
    type_into(page.panel.results.times[0], "1:45")
    type_into(page.panel.weekly, "35")
    settle(qtbot, window)
    assert page.answer.values["seconds"] == pytest.approx(13901.3, abs=0.06)
    assert "Start at 8:50 a mile" in page.view.headline.text()
    choose(page.panel.measure, "Kilometres")
    assert page.panel.weekly.text() == "56.33"


def test_a_dropped_export_and_a_typed_goal_give_a_pace_and_a_tree(qtbot, window, page, tmp_path):
    dropped(qtbot, window, garmin_export(tmp_path, 1.11))
    QTest.keyClicks(QApplication.focusWidget(), "3:30")
    settle(qtbot, window)
    assert "a 12% chance of beating 3:30" in page.view.headline.text()
    assert page.view.headline.text().count("a mile, to finish the marathon in 4:06.") == 1
    chance = page.answer.values["goal_chance"]
    click(page, "Make this a decision tree")
    settle(qtbot, window)
    assert window.page.answer.sections[0].tables[0].headings[1].title == "Start at 8:01 a mile"
    assert min(each.value for each in window.page.answer.linked.values()) == chance


def test_a_unit_is_asked_for_and_a_run_can_be_restored(qtbot, window, page, tmp_path):
    dropped(qtbot, window, garmin_export(tmp_path, "--"))
    assert "kilometres or miles?" in page.view.headline.text()
    choose(page.panel.unit, "Miles")
    settle(qtbot, window)
    before = page.answer.values["weekly_km"]
    click(page, "Left out of the log")
    page.panel.restored.item(0).setCheckState(Qt.CheckState.Checked)
    settle(qtbot, window)
    assert page.answer.values["weekly_km"] - before == pytest.approx(40 * 1.609344 / 8)
    type_into(page.panel.on, "5/1/2026")
    save_project(window.project, tmp_path / "club.weighpoint")
    assert open_project(tmp_path / "club.weighpoint").questions == window.project.questions


def test_a_time_that_nobody_could_run_is_refused_beside_its_field(page):
    type_into(page.panel.goal, "0:03:30")
    assert "too fast for the marathon" in page.panel.fields["goal"].problem
    assert page.panel.question.goal is None


def test_a_log_added_elsewhere_is_left_alone(qtbot, window, page):
    window.go_to("start")
    window.open_files([data_file("running_club_log")])
    settle(qtbot, window)
    window.go_to(page.panel.question.id)
    settle(qtbot, window)
    assert page.panel.question.table == ""


def test_a_sheet_has_its_runners_name_and_no_faster_pace(qtbot, window, page, tmp_path):
    type_into(page.panel.results.times[0], "1:40")
    type_into(page.panel.goal, "3:30")
    type_into(page.panel.name, "Sam")
    settle(qtbot, window)
    with answering(file_named(tmp_path / "sheet.pdf")):
        click(page, "Export a pace sheet as PDF…")
    settle(qtbot, window)
    text = " ".join(PdfReader(tmp_path / "sheet.pdf").pages[0].extract_text().split())
    assert "Pace sheet for Sam" in text
    assert "Run this" in text
    assert "4:59" not in text


def test_each_runner_gets_a_page_of_their_own(qtbot, window, page, tmp_path):
    dropped(qtbot, window, data_file("running_club_log"))
    choose(page.panel.measure, "Miles")
    settle(qtbot, window)
    with answering(file_named(tmp_path / "sheets.pdf")):
        click(page, "Export each runner’s pace sheet as PDF…")
    settle(qtbot, window)
    pages = [
        " ".join(each.extract_text().split()) for each in PdfReader(tmp_path / "sheets.pdf").pages
    ]
    assert len(pages) == 12
    assert all(
        f"Runner {at} Start at" in text and "Finish" in text for at, text in enumerate(pages, 1)
    )


def test_one_runners_result_does_not_pass_to_the_next(qtbot, window, page):
    type_into(page.panel.results.times[0], "1:30")
    drop(window, data_file("running_club_races"), data_file("running_club_log"))
    qtbot.waitUntil(lambda: bool(page.panel.question.past), timeout=30_000)
    settle(qtbot, window)
    assert "which runner" in page.panel.fields["runner"].problem
    choose(page.panel.past, "No table")
    choose(page.panel.runner, "Runner 8")
    settle(qtbot, window)
    assert "1:30:00 for the half" in page.answer.detail
    choose(page.panel.runner, "Runner 4")
    settle(qtbot, window)
    assert (page.answer.values["method"], page.panel.results.times[0].text()) == ("Blend", "")


def test_each_race_keeps_its_own_goals(qtbot, window, page):
    panel = page.panel
    type_into(panel.results.times[0], "1:41")
    type_into(panel.goal, "3:40")
    type_into(panel.fallback, "3:45")
    choose(panel.race, "Half marathon")
    settle(qtbot, window)
    assert (panel.goal.text(), panel.fallback.text()) == ("", "")
    assert page.answer.headline == "Expect about 1:41 for the half marathon. Start at 4:47 a km."
    type_into(panel.goal, "1:40")
    choose(panel.race, "Marathon")
    assert (panel.question.goal, panel.question.fallback) == (13_200, 13_500)
    choose(panel.race, "Half marathon")
    assert (panel.question.goal, panel.question.fallback) == (6000, None)


def test_the_pace_tree_on_the_canvas_follows_a_new_goal(qtbot, window, page):
    race_id = window.page_id
    type_into(page.panel.results.times[0], "1:40")
    type_into(page.panel.fallback, "3:45")
    for goal in ("3:30", "3:40"):
        window.go_to(race_id)
        type_into(window.page.panel.goal, goal)
        settle(qtbot, window)
        click(window.page, "Make this a decision tree")
        settle(qtbot, window)
        assert window.page.panel.canvas.tree.caption(2).texts[Slot.LABEL] == f"Beats {goal}"
    assert len(window.project.questions) == 2
    assert window.page.answer.values["best"] == "Start at 5:13 a km"
    assert window.page.panel.tree_actions.find("beats 3:40")
    name = window.page.panel.branch.controls["label"]
    assert name.text() == "Beats 3:40"
    name.setFocus()
    name.end(False)
    qtbot.keyClicks(name, ", not 13:40")
    window.go_to(race_id)
    type_into(window.page.panel.goal, "3:35")
    click(window.page, "Make this a decision tree")
    settle(qtbot, window)
    assert window.page.panel.canvas.tree.caption(2).texts[Slot.LABEL] == "Beats 3:35, not 13:40"


def test_a_marathon_in_the_log_is_offered_as_a_result_and_then_predicts_itself(qtbot, window):
    runs = [f"2026-10-{day:02},Running,10,1:00:00" for day in range(1, 29)]
    runs += ["2026-10-29,Treadmill Running,8,0:35:00", "2026-10-31,Running,42.27,3:49:50"]
    log = table("\n".join(["date,type,distance (km),time", *runs]))
    window.show_project(Project(tables=(log,)))
    window.ask("race", log)
    settle(qtbot, window)
    assert "3:49:50 outdoors" in window.page.answer.detail
    click(window.page, "Ignore treadmills for the best run")
    settle(qtbot, window)
    answer = window.page.answer
    assert "8 km in 35:00 on a treadmill" in answer.detail
    promised = next(note.fact for note in answer.notes if "treadmill" in note).split()[-1]
    click(window.page, "Ignore treadmills for the best run")
    settle(qtbot, window)
    assert window.page.answer.headline.startswith(f"Expect about {promised.rstrip('.')} ")
    assert "3:49:50 outdoors" in visible_text(window.page)
    assert "on a treadmill" not in visible_text(window.page)
    assert answer.notes[0].startswith("The log has a marathon in 3:49:50")
    assert "With the best run outdoors" in answer.notes[1]
    unraced, raced = window.page.answer.values, window.page.panel.raced
    choose(raced, "Yes, count it as a result")
    settle(qtbot, window)
    assert window.page.answer.values["seconds"] == pytest.approx(3 * 3600 + 49 * 60 + 50)
    choose(raced, "No, it was training")
    settle(qtbot, window)
    assert (raced.isVisible(), raced.value, window.page.answer.values) == (True, False, unraced)
    assert "The log has a marathon" not in visible_text(window.page)


def test_the_coach_says_what_matters_and_the_start_follows(qtbot, window, page):
    panel = page.panel
    type_into(panel.results.times[0], "1:40")
    type_into(panel.goal, "3:30")
    type_into(panel.fallback, "3:45")

    def start():
        settle(qtbot, window)
        return page.answer.advice.figure

    assert start() == 13_500
    choose(panel.wish, "Not fading. The time is a bonus")
    assert start() > 13_500
    choose(panel.wish, "I will set the odds myself")
    type_into(panel.least_chance, "40%")
    assert (start(), panel.least_chance.isVisible()) == (13_500, True)
    choose(panel.wish, "Beating the goal, even at long odds")
    assert (start(), panel.least_chance.isVisible()) == (12_600, False)
    click(page, "Make this a decision tree")
    settle(qtbot, window)
    assert window.page.answer.values["best"] == "Start at 4:59 a km"
    assert window.page.answer.detail.startswith(
        "This follows the forecast, where beating the goal matters"
    )


def test_the_forecast_says_when_the_trees_own_score_overrules_it(qtbot, window):
    race = RaceQuestion(results=(Entry(HALF, 6000),), goal=12_600, fallback=13_500)
    tree = pace_tree(Project(), race)
    bold = with_input(tree, 0, replace(tree.inputs[0], value=5.0))
    window.show_project(Project(questions=(race, bold)))
    window.go_to(race.id)
    settle(qtbot, window)
    assert "Start at 4:59 a km" in window.page.answer.headline
    assert "have the last word" in visible_text(window.page.panel)
