"""The window by keyboard alone."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QTableView, QTabWidget

from core.decide.question import Input
from core.decide.sketch import branch, choice
from core.project.model import Project
from tests.driving import click, keys, settle
from tests.samples import example, table
from tests.trees import tree
from widgets.decide.inputs_tab import InputsTab
from widgets.help import HelpWindow
from widgets.parts import Fold

Key = Qt.Key


@pytest.fixture
def cafe(qtbot, window):
    window.show_project(example("cafe-sales").open())
    settle(qtbot, window)
    return window


def focus():
    return QApplication.focusWidget()


def test_enter_goes_down_to_where_the_tabs_began(qtbot, window):
    window.add_blank_table()
    window.page.view.setCurrentIndex(window.page.cells.index(0, 0))
    for row in (("Year", "Sales"), ("2021", "10"), ("2022", "12")):
        keys(row[0], Key.Key_Tab, row[1], Key.Key_Return)
    keys(Key.Key_Up, Key.Key_Up, Key.Key_Right, "11", Key.Key_Return, "13", Key.Key_Return)
    grid = window.project.tables[0].grid
    assert [[grid.cell(row, at) for at in (0, 1)] for row in range(3)] == [
        ["Year", "Sales"],
        ["2021", "11"],
        ["2022", "13"],
    ]


def test_shift_tab_goes_back_along_a_row_and_then_out_of_the_table(window):
    window.add_blank_table()
    view = window.page.view
    view.setCurrentIndex(window.page.cells.index(2, 1))
    QTest.keyClick(focus(), Key.Key_Backtab, Qt.KeyboardModifier.ShiftModifier)
    assert (focus(), view.currentIndex()) == (view, window.page.cells.index(2, 0))
    QTest.keyClick(focus(), Key.Key_Backtab, Qt.KeyboardModifier.ShiftModifier)
    assert focus() is not view


def test_a_reading_that_ends_while_a_cell_is_typed_in_leaves_the_typing(qtbot, window):
    window.show_project(Project().with_table(table("a,b\n1,0\n2,0")))
    settle(qtbot, window)
    window.page.view.setCurrentIndex(window.page.cells.index(1, 0))
    keys("7", Key.Key_Tab, "123")
    settle(qtbot, window)
    keys("456", Key.Key_Return)
    assert window.project.tables[0].grid.cell(1, 1) == "123456"


def test_a_refused_input_keeps_the_keyboard_on_its_cell(qtbot, window):
    question = tree(choice("", branch("A", "a"), branch("B", "b")))
    question = replace(question, inputs=(Input("a", 1.0), Input("b", 2.0)))
    window.show_project(Project().with_question(question))
    panel = window.page.panel
    panel.tabs.setCurrentWidget(panel.inputs)
    panel.inputs.view.setFocus()
    panel.inputs.view.setCurrentIndex(panel.inputs.view.model().index(0, 2))
    keys("1o", Key.Key_Return, "0", Key.Key_Return)
    assert [each.low for each in panel.question.inputs] == [0, None]


def test_a_bar_that_goes_leaves_the_keyboard_in_the_page_and_not_its_title(cafe):
    cafe.news.show_news("A file has changed.")
    cafe.sidebar.setFocus()
    keys(Key.Key_Tab, Key.Key_Space)
    assert cafe.page.panel.isAncestorOf(focus())


def test_a_bars_button_comes_between_the_sidebar_and_the_page(cafe):
    cafe.news.show_news("A file has changed.", ("Use it", lambda: None))
    QApplication.processEvents()
    cafe.sidebar.setFocus()
    keys(Key.Key_Tab)
    assert focus().text() == "Use it"


def test_f5_takes_up_a_bars_offer_from_anywhere(cafe):
    taken = []
    for each in ("Old", "New"):
        cafe.news.show_news("Something is newer.", (each, lambda each=each: taken.append(each)))
    cafe.recovery_bar.show_news("Work was found.", ("Restore", lambda: taken.append("work")))
    QApplication.processEvents()
    keys(Key.Key_F5)
    assert taken == ["New"]


def test_f5_keeps_what_is_being_typed_in_its_own_cell(window):
    window.add_blank_table()
    window.page.view.setCurrentIndex(window.page.cells.index(0, 0))
    keys("777")
    seen = []
    window.news.show_while(lambda: True, "Newer.", ("Use it", lambda: seen.append(window.project)))
    keys(Key.Key_F5)
    assert seen[0].tables[0].grid.cell(0, 0) == "777"


def test_f6_goes_round_the_parts_of_the_window(cafe):
    cafe.sidebar.setFocus()
    for part in (cafe.page.panel, cafe.page.view):
        QTest.keyClick(cafe, Key.Key_F6)
        assert part.isAncestorOf(focus())
    QTest.keyClick(cafe, Key.Key_F6)
    assert focus() is cafe.sidebar
    keys(Key.Key_Return)
    assert cafe.page.isAncestorOf(focus())


def test_f6_goes_on_from_the_header_to_the_inputs(cafe):
    cafe.page.export_button.setFocus()
    QTest.keyClick(cafe, Key.Key_F6)
    assert cafe.page.panel.isAncestorOf(focus())


def test_enter_on_the_help_button_opens_a_page_that_is_ready_to_scroll(cafe):
    cafe.page.use_button.setFocus()
    keys(Key.Key_Backtab, Key.Key_Return)
    manual = cafe.findChild(HelpWindow)
    assert manual.focusWidget() is manual.reader


def test_the_page_follows_the_keyboard_down_an_answers_table(cafe):
    view = cafe.page.view.findChildren(QTableView)[1]
    view.setFocus()
    keys(*[Key.Key_Down] * view.model().rowCount())
    cell = view.visualRect(view.currentIndex())
    assert view.currentIndex().row() == view.model().rowCount() - 1
    assert view.viewport().visibleRegion().contains(cell.center())
    keys(Key.Key_Tab)
    assert not view.selectedIndexes()
    keys(Key.Key_Backtab, (Key.Key_C, Qt.KeyboardModifier.ControlModifier))
    assert QApplication.clipboard().text() == view.currentIndex().data()


def test_tab_leaves_a_grid_after_its_last_cell(qtbot, window):
    window.show_project(Project(questions=(tree(choice("", branch("A", 1.0), branch("B"))),)))
    window.go_to(window.project.questions[0].id)
    settle(qtbot, window)
    inputs = window.page.findChild(InputsTab)
    window.page.findChild(QTabWidget).setCurrentWidget(inputs)
    inputs.view.setFocus()
    keys(*[Key.Key_Tab] * 3)
    assert (focus(), inputs.view.currentIndex().column()) == (inputs.view, 3)
    keys(Key.Key_Tab)
    assert focus() is not inputs.view
    inputs.view.setFocus()
    keys(Key.Key_F2, Key.Key_Tab)
    assert not inputs.view.isAncestorOf(focus())
    inputs.view.setFocus()
    keys(Key.Key_Home, Key.Key_F2, Key.Key_Backtab)
    assert not inputs.view.isAncestorOf(focus())


def test_the_export_menu_offers_the_tools_own_export_first(qtbot, window):
    window.show_project(example("running-club").open())
    settle(qtbot, window)
    click(window.page, "Export")
    assert QApplication.activePopupWidget().actions()[0].text() == "Export a pace sheet as PDF…"
    QApplication.activePopupWidget().close()


def test_the_report_opens_with_its_preview_ready_to_scroll(qtbot, cafe):
    cafe.go_to("report")
    settle(qtbot, cafe)
    keys(Key.Key_PageDown)
    assert cafe.page.preview.y() < 0
    keys(Key.Key_Home)
    assert cafe.page.preview.y() == 0


def test_what_the_keyboard_reaches_or_opens_is_brought_into_view(qtbot, cafe):
    cafe.sidebar.setFocus()
    keys(Key.Key_Backtab)
    fold, before = focus().parentWidget(), focus().mapTo(cafe, QPoint()).y()
    assert isinstance(fold, Fold)
    assert before < cafe.height()
    keys(Key.Key_Space)
    settle(qtbot, cafe)
    assert 0 < focus().mapTo(cafe, QPoint()).y() < before - 100


def test_down_goes_to_the_card_below(window):
    window.page.setFocus()
    keys(Key.Key_Tab, Key.Key_Down)
    assert focus().accessibleName() == "What matters"


def test_a_population_that_is_typed_in_is_offered_to_its_question(qtbot, window):
    window.show_project(example("shop-survey").open())
    question = window.project.question(window.page_id)
    click(window.page, "Type them in")
    click(window.news, accept := f"Match “{question.title}” on these")
    assert window.alert.isVisible()
    window.page.setFocus()
    for name, share in (("centre", "55%"), ("outskirts", "45%")):
        keys("neighbourhood", Key.Key_Tab, name, Key.Key_Tab, share, Key.Key_Return)
        settle(qtbot, window)
    click(window.news, accept)
    _, match = window.project.question(question.id).matches
    assert (match.attribute, match.column) == ("neighbourhood", "neighbourhood")
    assert match.table == window.project.tables[-1].id
    assert (window.page_id, window.news.isVisible()) == (question.id, False)
