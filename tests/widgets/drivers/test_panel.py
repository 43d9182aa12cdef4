import pandas as pd
import pytest

from tests.driving import choose, click, drop, settle, type_into, visible_text
from tests.samples import data_file, example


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
    known = {each.attribute: each.values for each in window.page.panel.question.findings}
    assert (known["plan"], known["visits a month"][0][:5]) == (("monthly",), "up to")
    assert window.page.answer.headline.startswith("Left? Probably yes")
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
