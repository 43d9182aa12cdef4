"""Six jobs, each from the start page to a finished PDF, on the bundled data."""

import os
import shutil

import pandas as pd
import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from core.decide.sketch import branch, choice
from core.project.model import Project
from tests.driving import (
    answering,
    choose,
    click,
    drop,
    file_named,
    pick,
    settle,
    type_into,
    visible_text,
)
from tests.samples import data_file
from tests.trees import tree

TURNED = "The advice has changed from “Go ahead” to “Don't”."


class User:
    def __init__(self, qtbot, window, folder):
        self.qtbot, self.window, self.folder = qtbot, window, folder

    @property
    def panel(self):
        return self.window.page.panel

    def wait(self):
        for _ in range(2):  # One piece of work can start another.
            settle(self.qtbot, self.window)

    def drop(self, *names):
        drop(self.window, *(shutil.copy(data_file(name), self.folder) for name in names))
        self.wait()

    def click(self, text):
        click(self.window, text)
        self.wait()

    def values(self):
        self.wait()
        return self.window.page.answer.values

    def activate(self, window):
        """With no window manager, nothing else passes the keyboard between windows."""
        self.wait()
        window.activateWindow()
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is window)

    def fill_in(self, *cells):
        dialog = self.window.findChild(QDialog)
        self.activate(dialog)
        for cell in cells:
            for character in cell:
                QTest.keyClicks(QApplication.focusWidget(), character)
            QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        return dialog

    def go(self, item_id):
        sidebar = self.window.sidebar
        spot = sidebar.visualItemRect(sidebar.item_for(item_id)).center()
        QTest.mouseClick(sidebar.viewport(), Qt.MouseButton.LeftButton, pos=spot)
        self.wait()

    def report(self):
        self.go("report")
        (self.folder / "report.pdf").unlink(missing_ok=True)
        with answering(file_named(self.folder / "report.pdf")):
            self.click("Export PDF…")
        return " ".join(
            " ".join(
                page.extract_text() for page in PdfReader(self.folder / "report.pdf").pages
            ).split()
        )


@pytest.fixture
def user(qtbot, window, tmp_path):
    return User(qtbot, window, tmp_path)


def weigh_a_retention_offer(user):
    """It costs 60, and keeps a third of those who would leave, who are worth 800 each."""
    user.drop("gym_members")
    user.click("Narrow down")
    type_into(user.panel.adder, "plan: monthly")
    user.wait()
    user.click("Use in a decision")
    dialog = user.window.findChild(QDialog)
    choose(
        dialog.what,
        next(
            t
            for t in map(dialog.what.itemText, range(dialog.what.count()))
            if t.startswith("left: yes")
        ),
    )
    choose(dialog.action_form.aim, "It may prevent “left: yes”")
    dialog.action_form.cost.setFocus()
    click(user.fill_in("60", "", "800", "1 in 3", "leave"), "Link it")
    user.wait()
    labels = {node.label for node in user.window.project.questions[-1].nodes}
    assert {"Would leave", "Would not leave"} < labels


def leaving_rate(path):
    return (pd.read_csv(path).query("plan == 'monthly'")["left"] == "yes").mean()


def test_a_baker_weighs_a_deal(user):
    user.drop("cafe_sales")
    user.click("Sold together")
    tabs = user.panel.tabs
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(2).center())
    user.wait()
    for each, item in zip(user.panel.pair, ("Coffee", "Croissant"), strict=True):
        type_into(each.item, item)
    type_into(user.panel.discount, "0.30")
    user.wait()
    type_into(user.panel.take_up, "1%")
    user.wait()
    headline = user.window.page.view.headline.text()
    assert "the deal does not pay: you lose" in headline
    assert "If another 1% of" in headline
    user.click("Make this a decision tree")
    assert user.values()["best"] == "Keep prices"
    text = user.report()
    assert (
        text.index("Choose “Keep prices”") < text.index(headline) < text.index("What this rests on")
    )


def test_a_manager_asks_who_leaves_and_whether_an_offer_pays(user):
    weigh_a_retention_offer(user)
    leaving = leaving_rate(data_file("gym_members"))
    assert user.values()["value"] == pytest.approx(-leaving * 2 / 3 * 800 - 60)
    gain = f"${leaving * 800 / 3 - 60:.2f} better off than “Don't”"
    assert gain in user.window.page.view.headline.text()
    assert "for each case, given that plan is “monthly”" in user.window.page.view.headline.text()
    user.go(user.window.project.tables[0].id)
    user.click("What matters")
    assert user.values()["best"] == "plan"
    text = user.report()
    assert "Choose “Go ahead”" in text
    assert f"“how often it works” falls below {60 / (800 * leaving):.0%} (now 33%)" in text
    assert "“plan” matters most" in text


def test_a_results_site_learns_who_its_visitors_are(user):
    own = user.folder / "responses.csv"
    own.write_text("Gender,Club member\n" + "Female,Yes\n" * 12 + "Male,No\n" * 18)
    user.drop("runner_survey", "races", "meets", "visits")
    user.click("Shortlist")
    assert user.values()["visitors"] == 3
    user.go("start")
    drop(user.window, own)
    user.wait()
    user.click("Narrow down")
    user.click("What do visitors look at?")
    assert user.values()["visitors"] == 3
    user.go(user.window.project.questions[-1].id)
    type_into(user.panel.about, "gender")
    user.click("Tables to use")
    type_into(user.panel.tables.caps[user.window.project.tables[0].id], "50")
    user.wait()
    assert user.window.page.answer.estimates[0].value == pytest.approx((50 * 0.63 + 12) / 80)
    assert "The tables disagree" in user.report()


def test_a_coach_chooses_a_starting_pace(user):
    header = "Activity Type,Date,Favorite,Title,Distance,Time,Avg Run Cadence,Avg Stride Length\n"
    runs = (
        f"Running,2026-0{month}-{day:02} 08:00:00,false,Run,8.57,00:47:08,170,1.07\n"
        for month in (2, 3, 4)
        for day in range(1, 29)
    )
    (export := user.folder / "Activities.csv").write_text(header + "".join(runs))
    drop(user.window, export)
    user.wait()
    user.click("Race predictor")
    QTest.keyClicks(QApplication.focusWidget(), "3:45")
    assert 0 < user.values()["goal_chance"] < 1
    headline = user.window.page.view.headline.text()
    assert "Start at" in headline
    user.click("Make this a decision tree")
    assert user.values()["best"]
    assert headline in user.report()


def test_someone_with_no_data_chooses_between_two_leases(user):
    user.click("Decide")
    click(user.window, "Start from…")
    pick("A list of options")
    high = ("High street", "Strong", "60%", "200k", "", "Weak", "", "-120k")
    click(user.fill_in(*high, "Side street", "", "", "50k"), "Make the tree")
    assert user.values()["value"] == pytest.approx(72_000)
    # 200p − 120(1 − p) = 50 at p = 17/32.
    assert "falls below 53% (now 60%); then “Side street” is better" in user.report()
    user.go(user.window.project.questions[0].id)
    user.panel.state.select(len(user.panel.question.nodes) - 1)
    type_into(user.panel.branch.controls["payoff"], "90k")
    user.wait()
    turned = "The advice has changed from “High street” to “Side street”."
    assert turned in visible_text(user.window.page.view)
    assert turned in user.report()


def test_an_edit_after_the_first_save_is_told_as_a_change(user):
    nodes = choice("", branch("High street", 72.0), branch("Side street", 50.0))
    user.window.show_project(Project().with_question(tree(nodes)))
    with answering(file_named(user.folder / "leases.weighpoint")):
        user.window.files.save()
    user.wait()
    user.panel.state.select(2)
    type_into(user.panel.branch.controls["payoff"], "90")
    user.wait()
    assert "changed from “High street” to “Side street”" in visible_text(user.window.page)


def test_a_month_later_newer_data_shows_which_advice_changed(user):
    weigh_a_retention_offer(user)
    user.activate(user.window)
    with answering(file_named(saved := user.folder / "offer.weighpoint")):
        QTest.keyClick(user.window, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    user.wait()
    user.window.files.new()
    user.wait()
    members = pd.read_csv(path := user.folder / "gym_members.csv")
    members.assign(left=members["left"].where(members.index % 4 == 0, "no")).to_csv(
        path, index=False
    )
    assert leaving_rate(path) * 800 / 3 < 60

    user.click(saved.stem)
    user.go(user.window.project.tables[0].id)
    user.click("Reload")
    assert "The advice has changed for" in user.window.news.message.text()
    user.click("See what changed")
    overview = visible_text(user.window.page)
    assert "Choose “Don't”" in overview
    assert "With the older data\nNow\nThe answer\nChoose “Go ahead”" in overview
    report = user.report()
    assert "Choose “Don't”" in report
    assert TURNED + " With the older data Now The answer Choose “Go ahead”" in report

    user.window.files.save()
    user.wait()
    user.window.files.new()
    user.wait()
    user.click(saved.stem)
    assert TURNED + " With the older data Now The answer Choose “Go ahead”" in user.report()


def test_a_month_later_two_files_and_the_users_own_change_are_all_reported(user):
    weigh_a_retention_offer(user)
    decision = user.window.page_id
    user.activate(user.window)
    user.drop("cafe_sales")
    with answering(file_named(saved := user.folder / "offer.weighpoint")):
        QTest.keyClick(user.window, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    user.wait()
    user.window.files.new()
    user.wait()
    for name in ("gym_members.csv", "cafe_sales.csv"):
        pd.read_csv(user.folder / name).iloc[:-50].to_csv(user.folder / name, index=False)
        os.utime(user.folder / name, (later := saved.stat().st_mtime + 60, later))
    user.click(saved.stem)

    user.go(decision)
    user.panel.state.select(1)
    type_into(user.panel.branch.controls["payoff"], "-300")
    user.wait()
    said = TURNED
    assert said in visible_text(user.window.page)
    user.go("overview")
    assert said in visible_text(user.window.page)
    assert said in user.report()
    user.go(decision)
    with answering(file_named(alone := user.folder / "alone.pdf")):
        user.click("Export")
        pick("PDF")
        user.wait()
    assert said in " ".join(PdfReader(alone).pages[0].extract_text().split())
    before = user.window.page.answer.headline.partition(" The amounts are for")[0]
    user.click("Use the new figures")
    for part in ("gym_members.csv", "cafe_sales.csv", "The advice is the same."):
        assert part in user.window.news.message.text()
    user.go("overview")
    assert f"\nThe answer\n{before}" in visible_text(user.window.page)


def test_a_month_later_the_coachs_pace_tree_has_followed_the_forecast(user):
    def log(time):
        runs = (f"2026-0{m}-{day:02},16,{time}\n" for m in (2, 3) for day in range(1, 29, 2))
        (path := user.folder / "log.csv").write_text("date,distance (km),time\n" + "".join(runs))
        return path

    drop(user.window, log("1:22:00"))
    user.wait()
    user.click("Race predictor")
    user.click("Make this a decision tree")
    before = user.values()["best"]
    log("1:30:00")
    user.go(user.window.project.tables[0].id)
    user.click("Reload")
    assert "The advice is the same" not in user.report()
    user.go(user.window.project.questions[0].id)
    forecast = user.window.page.answer.headline
    user.go(user.window.project.questions[1].id)
    assert user.values()["best"] in forecast
    assert f"has changed from {before.removeprefix('Start at ')} to " in user.report()
