import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.project.model import Project
from tests.driving import choose, click, drop, settle, type_into, visible_text
from tests.narrowing import SURVEY, VISITORS
from tests.samples import bundled, data_file, table


def headline(qtbot, window):
    settle(qtbot, window)
    return window.page.view.headline.text()


@pytest.fixture
def ask_of(qtbot, window):
    def start(*tables):
        window.show_project(Project(tables=tables))
        window.ask("narrow")
        settle(qtbot, window)
        return window.page.panel

    return start


def test_an_empty_page_says_what_it_needs_and_answers_once_files_are_dropped(qtbot, window):
    click(window, "Narrow down")
    assert "This needs a table" in visible_text(window.page)
    drop(window, data_file("cafe_customers"), data_file("cafe_habits"))
    assert headline(qtbot, window) == "Choose what you want to know."
    type_into(window.page.panel.about, "type")
    assert (
        headline(qtbot, window)
        == "Overall, customer type is 45% “commuter”, 30% “student” and 25% “family”."
    )


def test_findings_are_added_changed_and_removed_in_any_order(qtbot, window, ask_of):
    panel = ask_of(*bundled("cafe_customers", "cafe_habits"))
    type_into(panel.adder, "takea")
    type_into(panel.adder, "morning")
    assert headline(qtbot, window) == (
        "Customer type is probably “commuter”, given that seating is “takeaway” and "
        "time of visit is “morning”: 91%."
    )
    QTest.mouseClick(panel.cards[0].remove_button, Qt.MouseButton.LeftButton)
    assert headline(qtbot, window).endswith("72%.")
    (card,) = panel.cards
    choose(card.mode, "is not")
    assert "type is 43% “student”" in headline(qtbot, window)  # 0.24 / 0.5625
    choose(card.mode, "is one of")
    settle(qtbot, window)
    click(card, "midday")
    assert "type is 54% “commuter”" in headline(qtbot, window)  # 0.405 / 0.745
    choose(card.mode, "is probably")
    type_into(card.trust, "90%")
    assert headline(qtbot, window).endswith("69%.")  # 0.29025 / 0.421875
    type_into(panel.threshold, "70")
    assert headline(qtbot, window).startswith("Not enough information")
    click(window, "What this rests on")
    assert "cafe_habits" in visible_text(window.page.view)


def test_a_bad_threshold_stays_as_typed_with_its_problem_beside_it(ask_of):
    panel = ask_of(*bundled("cafe_customers"))
    type_into(panel.threshold, "1.4")
    assert (panel.threshold.text(), panel.question.threshold) == ("1.4", 0.6)
    assert "between 0% and 100%" in panel.fields["threshold"].problem


def test_impossible_findings_are_named_beside_the_findings(qtbot, window, ask_of):
    panel = ask_of(*bundled("shares", "by_travel", "by_smoking", "either"))
    type_into(panel.adder, "either: no")
    type_into(panel.adder, "tuberculosis: yes")
    settle(qtbot, window)
    assert "impossible together" in panel.fields["findings"].problem


def test_a_published_table_is_capped_trusted_and_left_out(qtbot, window, ask_of):
    published = table(
        "category,name,probability\ngender,female,0.9\ngender,male,0.1", "published", 900
    )
    own = table("category,name,count\ngender,female,20\ngender,male,80", "own")
    panel = ask_of(published, own)
    assert headline(qtbot, window).endswith("“female”: 83%.")
    click(window, "Tables to use")
    type_into(panel.tables.caps[published.id], "25")
    assert headline(qtbot, window).endswith("“male”: 66%.")
    choose(panel.tables.trusted, "Trust published")
    assert headline(qtbot, window).endswith("“female”: 90%.")
    click(panel.tables, "published")
    assert headline(qtbot, window).endswith("“male”: 80%.")


def test_a_finding_follows_its_band_and_each_row_gets_a_verdict(qtbot, window, ask_of):
    lines = (f"{age},{'yes' if age % 40 < 10 else 'no'}" for age in [*range(39, -1, -1)] * 5)
    panel = ask_of(table("\n".join(["age,stays", *lines]), "members"))
    type_into(panel.adder, "up to")
    click(window, "Bands for numbers")
    type_into(panel.bands.editor.edges[0], "11")
    assert headline(qtbot, window) == "Stays? Probably yes, given that age is “up to 11”: 83%."

    choose(panel.each, "Each row of members")
    assert headline(qtbot, window).endswith("of these 200, given that age is “up to 11”.")


def test_one_click_matches_a_forms_wording_to_a_published_table(qtbot, window, ask_of):
    form = table(
        "What is your gender?,Club\n" + "Woman,Yes\nMan,No\nMan,Yes\nMan,No\n" * 5, "responses"
    )
    panel = ask_of(*bundled("runner_survey"), form)
    type_into(panel.about, "gender")
    assert headline(qtbot, window).endswith("“female”: 63%.")
    click(panel, "Treat ticked ones as the same")
    said = "it adds “runner_survey” to your records, which give 75% “male”."
    assert "“male”: 72%. " in headline(qtbot, window)
    assert headline(qtbot, window).endswith(said)  # 15 of 20, and 37% of 2 cases
    assert not panel.match_offer.isVisible()


def test_a_match_can_be_declined(qtbot, window, ask_of):
    form = table("Which are you?\n" + "Woman\nMan\n" * 10, "responses")
    panel = ask_of(*bundled("runner_survey"), form)
    click(panel, "Use the published figures alone")
    type_into(panel.about, "gender")
    assert headline(qtbot, window).endswith("“female”: 63%.")
    assert not panel.match_offer.isVisible()


def test_own_records_beside_a_survey_start_on_everything_at_once(qtbot, window, ask_of):
    panel = ask_of(SURVEY, VISITORS)
    assert panel.question.title == "Who are they?"
    type_into(panel.about, "gender")
    click(panel, "Who are they? See everything at once")
    assert "% are male" in headline(qtbot, window)
    assert (panel.question.title, panel.about.currentText()) == (
        "Who are they?",
        "Everything at once",
    )


def test_a_finding_picked_with_the_mouse_leaves_the_box_empty(qtbot, window, ask_of):
    panel = ask_of(*bundled("cafe_customers", "cafe_habits"))
    type_into(panel.adder, "morn", then=None)
    matches = panel.adder.completer().popup()
    spot = matches.visualRect(matches.model().index(0, 0)).center()
    QTest.mouseClick(matches.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    settle(qtbot, window)
    assert [each.values for each in panel.question.findings] == [("morning",)]
    assert not panel.adder.currentText()


@pytest.fixture
def half_chosen(qtbot, window):
    window.show_project(Project(tables=bundled("gym_members")))
    window.ask("narrow")
    settle(qtbot, window)
    type_into(window.page.panel.about, "left")
    type_into(window.page.panel.adder, "plan")
    return window.page.panel


def test_typing_only_a_columns_name_does_not_pick_its_value(half_chosen):
    assert not half_chosen.question.findings
    QTest.keyClick(half_chosen.adder.completer().popup(), Qt.Key.Key_Return)
    assert [each.attribute for each in half_chosen.question.findings] == ["plan"]


def test_leaving_the_box_does_not_pick_the_highlighted_value(half_chosen):
    adder = half_chosen.adder
    adder.completer().popup().hide()
    QApplication.sendEvent(adder, QFocusEvent(QEvent.Type.FocusOut, Qt.MouseFocusReason))
    assert (half_chosen.question.findings, adder.currentText()) == ((), "")


@pytest.mark.parametrize("typed", ["months: up to", "months: 1", "Months 1", "months is 1"])
def test_a_typed_figure_is_counted_among_close_ones_where_records_are_many(qtbot, window, typed):
    months = [1 + at % 60 for at in range(3000)]
    left = [month <= 4 and at % 7 > 0 for at, month in enumerate(months)]
    rows = (f"{month},{'yes' if each else 'no'}" for month, each in zip(months, left, strict=True))
    window.show_project(Project(tables=(table("\n".join(["months,left", *rows])),)))
    window.ask("narrow")
    settle(qtbot, window)
    panel = window.page.panel
    type_into(panel.about, "left")
    type_into(panel.adder, typed)
    if "1" not in typed:
        type_into(panel.cards[0].figure, "1")
    assert panel.adder.currentText() == ""
    assert "months is 1 (up to 5)" in headline(qtbot, window)
    close = [each for month, each in zip(months, left, strict=True) if month <= 5]
    assert window.page.answer.estimates[0].value == pytest.approx(sum(close) / len(close), abs=0.02)
    assert panel.cards[0].figure.text() == "1"


def test_a_table_with_a_bad_cell_is_reported_and_leaves_the_panel_working(qtbot, window, ask_of):
    text = data_file("runner_survey").read_text(encoding="utf-8").replace("0.63", "oops", 1)
    panel = ask_of(table(text, "bad"), VISITORS)
    assert "oops" in visible_text(window.page)
    assert not panel.visits.isVisible()
