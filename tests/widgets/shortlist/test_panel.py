import pytest

from core.narrow.question import Finding
from core.tables.sheet import read_sheet
from tests.driving import choose, click, drop, settle, type_into, visible_text
from tests.samples import data_file


def start_with(qtbot, window, *names):
    window.ask("shortlist")
    question = window.project.questions[0].id
    drop(window, *map(data_file, names))
    settle(qtbot, window)
    window.go_to(question)
    settle(qtbot, window)
    return window.page


def test_a_coach_ticks_meets_and_finds_the_team(qtbot, window):
    page = start_with(qtbot, window, "meets")
    for meet in ("Spring Opener", "Lakeside Invitational", "Conference Championships"):
        click(page.panel, meet)
    type_into(page.panel.threshold, "100%")
    settle(qtbot, window)
    assert page.view.headline.text() == "“Ashford” is in all 3."
    assert [row[0] for row in page.answer.tables[0].rows] == ["Ashford"]
    assert page.use_button.isEnabled()


def test_a_site_profiles_a_visitor_and_hands_the_leaning_on(qtbot, window):
    page = start_with(qtbot, window, "runner_survey", "visits", "meets", "races")
    assert page.answer.values["visitors"] == 3
    type_into(page.panel.visitor, "A")
    settle(qtbot, window)
    assert "“women” (4 of 4)" in page.view.headline.text()
    click(page.panel, "Bands for numbers")
    type_into(page.panel.bands.editor.edges[0], "800")
    settle(qtbot, window)
    assert "“sprint” (4 of 4)" in page.view.headline.text()
    click(page.panel, "Hand a leaning to Narrow down")
    settle(qtbot, window)
    handover = page.panel.handover
    choose(handover.leaning, "distance (m): sprint (4 of 4)")
    assert "No table says “sprint”" in visible_text(handover)
    assert not handover.hand_button.isEnabled()
    choose(handover.leaning, "field: women (4 of 4)")
    click(handover, "Hand it over")
    settle(qtbot, window)
    question = window.page.panel.question
    assert question.title == "Who is visitor A?"
    assert question.findings == (Finding("gender", ("female",), trust=0.83),)
    female = 0.63 * 0.83 / (0.63 * 0.83 + 0.37 * 0.17)
    assert window.page.answer.estimates[0].value == pytest.approx(female, abs=0.001)


def test_the_visitors_become_a_table_for_other_tools(qtbot, window):
    click(start_with(qtbot, window, "races", "visits").panel, "Use the visitors in other tools")
    settle(qtbot, window)
    sheet = read_sheet(window.project.tables[-1])
    assert list(sheet.column("favourite field").text) == ["women", "", "men"]
    assert list(sheet.column("favourite meet").text) == ["", "", "Conference Championships"]


def test_keeping_the_visitors_again_makes_no_second_table(qtbot, window):
    question = start_with(qtbot, window, "races", "visits").panel.question.id
    for _ in range(2):
        window.go_to(question)
        settle(qtbot, window)
        click(window.page.panel, "Use the visitors in other tools")
    assert [each.name for each in window.project.tables] == ["races", "visits", "Visitors"]
