import pandas as pd
import pytest

from core.decide.starting import Action, Aim, started_from
from tests.driving import choose, click, drop, settle, type_into, visible_text
from tests.samples import OUTSIDE, data_file, example, needs_outside


def test_a_manager_drops_a_file_and_tries_one_member(qtbot, window):
    window.ask("drivers")
    drop(window, data_file("gym_members"))
    settle(qtbot, window)
    settle(qtbot, window)
    page = window.page
    assert page.panel.about.currentText() == "left"
    assert page.view.headline.text().startswith("“plan” matters most")
    choose(page.panel.case.controls["plan"], "monthly")
    type_into(page.panel.case.controls["visits a month"], "2")
    settle(qtbot, window)
    alike = pd.read_csv(data_file("gym_members")).query(
        "plan == 'monthly' and `visits a month` < 4"
    )
    assert page.answer.values["case_chance"] == pytest.approx((alike["left"] == "yes").mean())
    assert page.view.headline.text().startswith("For this case (plan: monthly; visits a month: 2)")
    own = window.page_id
    click(page.panel, "Add other facts…")
    settle(qtbot, window)
    assert window.news.message.text().startswith("The case has moved to this page")
    plan, visits = window.page.panel.cards
    assert (plan.value.currentText(), plan.figure.isVisible()) == ("monthly", False)
    assert (visits.value.currentText(), visits.figure.text()) == ("up to 3", "2")
    assert "visits a month is 2 (up to 3)" in window.page.answer.headline
    type_into(visits.figure, "11")
    settle(qtbot, window)
    assert "visits a month is 11 (over 10)" in window.page.answer.headline
    choose(visits.value, "up to 3")
    assert not visits.figure.text()
    window.go_to(own)
    settle(qtbot, window)
    page = window.page
    assert page.answer.values["case_chance"] is None
    choose(page.panel.case.controls["plan"], "monthly")
    type_into(page.panel.case.controls["visits a month"], "often")
    assert "“often” is not a number" in visible_text(page.panel)
    click(page.panel, "Start again")
    settle(qtbot, window)
    assert page.answer.values["case_chance"] is None


@pytest.mark.parametrize("plan", ["monthly", "yearly", "off-peak"])
@pytest.mark.parametrize("visits", ["2", "9"])
def test_a_case_moved_to_narrow_down_rests_on_the_same_records(qtbot, window, plan, visits):
    window.show_project(example("gym-members").open())
    settle(qtbot, window)
    choose(window.page.panel.case.controls["plan"], plan)
    type_into(window.page.panel.case.controls["visits a month"], visits)
    settle(qtbot, window)
    chance, cases = window.page.answer.values["case_chance"], window.page.answer.walked.counts.sum()
    click(window.page.panel, "Add other facts…")
    settle(qtbot, window)
    assert f"Your records have {cases:.0f} such cases" in window.page.answer.detail
    steadying = 1 / cases if cases < 100 else 1e-12
    assert window.page.answer.estimates[0].value == pytest.approx(chance, abs=steadying)


@needs_outside
def test_a_fact_that_the_tree_will_not_ask_of_this_case_is_marked(qtbot, window):
    window.ask("drivers")
    drop(window, next(OUTSIDE.rglob("telco.csv")))
    settle(qtbot, window)
    settle(qtbot, window)
    controls = window.page.panel.case.controls
    choose(controls["Contract"], "Month-to-month")
    settle(qtbot, window)
    blanks = [controls[name].placeholderText() for name in ("tenure", "MonthlyCharges")]
    assert blanks == ["not known", "not needed"]


def test_columns_can_be_left_out_and_the_table_changed(qtbot, window):
    window.show_project(example("gym-members").open())
    settle(qtbot, window)
    page = window.page
    click(page.panel, "Columns to compare")
    settle(qtbot, window)
    assert not page.panel.columns.ticks["member"].isChecked()
    click(page.panel, "plan")
    settle(qtbot, window)
    assert page.answer.values["best"] == "visits a month"
    choose(page.panel.table, "Video game players")
    settle(qtbot, window)
    assert page.answer.values["best"] == "age"
    assert not page.panel.fields["facts"].isVisible()


def test_a_decision_follows_its_case_to_narrow_down(qtbot, window):
    window.ask("drivers")
    drop(window, data_file("gym_members"))
    settle(qtbot, window)
    settle(qtbot, window)
    choose(window.page.panel.case.controls["plan"], "monthly")
    settle(qtbot, window)
    case = window.page.answer.estimates[0]
    bet = started_from(window.page_id, case, "Offer?", Action("Offer", 10, Aim.PREVENT, 100, 0.5))
    window.edit(window.project.with_question(bet), "add a decision")
    settle(qtbot, window)
    click(window.page.panel, "Add other facts…")
    window.go_to(bet.id)
    settle(qtbot, window)
    rate = pd.read_csv(data_file("gym_members")).query("plan == 'monthly'")["left"].eq("yes").mean()
    ((link, linked),) = window.page.answer.linked.items()
    assert (link.question, linked.lost) == (window.project.questions[-1].id, False)
    assert linked.value == pytest.approx(rate)
