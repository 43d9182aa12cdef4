from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from core.answer.tree_chart import Slot
from core.decide.question import Goal, Input
from core.decide.sketch import branch, choice
from core.odds.question import Amount, Form, Known, OddsQuestion
from core.project.model import Project
from tests.driving import choose, click, settle, type_into, visible_text
from tests.trees import tree
from widgets.pages.question import QuestionPage

BILL = OddsQuestion(form=Form.AMOUNT, amount=Amount("Bill", mean=200.0, spread=50.0), money=True)


def use_in_a_decision(qtbot, window, *questions):
    window.show_project(Project(questions=questions))
    settle(qtbot, window)
    click(window, "Use in a decision")
    return window.findChild(QDialog)


def options(qtbot, window, dialog):
    click(dialog, "Link it")
    settle(qtbot, window)
    page = next(each for each in window.findChildren(QuestionPage) if each.isVisible())
    return {row[0]: row[1] for row in page.answer.tables[0].rows}


@pytest.mark.parametrize("what", ["Bill ($200)", "Bill: low, middle or high, as 3 branches"])
def test_a_bill_is_not_taken_for_a_gain(qtbot, window, what):
    dialog = use_in_a_decision(qtbot, window, BILL)
    choose(dialog.what, what)
    choose(dialog.worth_form.direction, "Money that I pay out")
    assert options(qtbot, window, dialog) == pytest.approx({"Don't": 0, "Go ahead": -200})


def test_a_count_is_asked_what_each_one_is_worth(qtbot, window):
    sales = OddsQuestion(tries=20.0, chance=0.3, known=Known.EXACTLY)
    dialog = use_in_a_decision(qtbot, window, sales)
    type_into(dialog.worth_form.each, "2.5", then=None)
    assert options(qtbot, window, dialog)["Go ahead"] == pytest.approx(15)


def test_in_a_tree_of_costs_paying_out_adds_to_the_cost(qtbot, window):
    costs = tree(choice("", branch("Mend"), branch("Replace", 500)), goal=Goal.COST)
    dialog = use_in_a_decision(qtbot, window, BILL, costs)
    assert dialog.worth_form.direction.currentText() == "Money that I pay out"
    assert options(qtbot, window, dialog)["Mend"] == pytest.approx(200)


def test_the_second_measure_of_a_tree_of_costs_is_asked_for_as_a_cost(qtbot, window):
    gains = tree(choice("", branch("A", 1), branch("B", 2)))
    window.show_project(Project(questions=(replace(gains, goal=Goal.COST),)))
    settle(qtbot, window)
    panel = window.findChild(QuestionPage).panel
    panel.tabs.setCurrentIndex(2)
    assert "Each one" not in visible_text(panel)
    type_into(panel.goal.controls["second_measure"], "hours")
    assert "Each one costs this much" in visible_text(panel)
    choose(panel.goal.controls["goal"], "More is better")
    assert "Each one adds this much" in visible_text(panel)


def test_a_new_decision_must_be_told_how_the_chance_bears_on_it_and_follows_its_name(qtbot, window):
    odds = OddsQuestion(tries=2.0, chance=0.5, known=Known.EXACTLY, target=1.0)
    dialog = use_in_a_decision(qtbot, window, odds)
    click(dialog, "Link it")
    assert "Choose what that is meant to do" in visible_text(dialog)
    assert len(window.project.questions) == 1
    choose(dialog.action_form.aim, dialog.action_form.aim.itemText(0))
    type_into(dialog.action_form.stake, "900", then=None)
    type_into(dialog.action_form.works, "1 in 3", then=None)
    assert options(qtbot, window, dialog) == pytest.approx({"Go ahead": -450, "Don't": -675})
    window.edit(window.project.with_question(replace(odds, target=2.0)), "")
    settle(qtbot, window)
    assert "at least 2" in window.page.panel.canvas.tree.text(1, Slot.NAME).lower()


def test_a_range_typed_as_an_amount_becomes_an_input(qtbot, window):
    window.show_project(Project(questions=(tree(choice("", branch("Go"), branch("Stay", 0))),)))
    settle(qtbot, window)
    panel = window.page.panel
    panel.state.select(1)
    type_into(panel.branch.controls["payoff"], "45000-55000")
    panel.state.select(2)
    panel.canvas.edit(Slot.AMOUNT)
    type_into(panel.canvas.editor, "10 to 20k")
    settle(qtbot, window)
    assert panel.question.inputs == (
        Input("Go amount", 50_000, 45_000, 55_000),
        Input("Stay amount", 15_000, 10_000, 20_000),
    )
    assert panel.state.figures.payoffs == [0, 50_000, 15_000]


def test_a_linked_input_shows_its_sources_range(qtbot, window):
    sales = OddsQuestion(tries=20.0, chance=0.3, known=Known.EXACTLY)
    dialog = use_in_a_decision(qtbot, window, sales)
    type_into(dialog.worth_form.each, "2.5", then=None)
    options(qtbot, window, dialog)
    model = window.page.panel.inputs.view.model()
    assert [model.index(0, at).data() for at in (1, 2, 3)] == ["6", "3", "9"]
    assert not model.index(0, 2).flags() & Qt.ItemFlag.ItemIsEditable


@pytest.mark.parametrize("typed", ["30000 to 45000 - 12000", "($30k to 45k) - 12,000"])
def test_a_range_of_takings_less_the_rent_keeps_both(qtbot, window, typed):
    window.show_project(Project(questions=(tree(choice("", branch("Go"), branch("Stay", 0))),)))
    panel = window.page.panel
    panel.state.select(1)
    type_into(panel.branch.controls["payoff"], typed)
    settle(qtbot, window)
    assert panel.question.inputs == (Input("Go amount", 37_500, 30_000, 45_000),)
    assert window.page.answer.values["value"] == 25_500
