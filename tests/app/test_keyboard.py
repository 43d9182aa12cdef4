"""The window by keyboard alone."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.driving import click, keys, settle
from tests.samples import example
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
        settle(qtbot, window)
    keys(Key.Key_Up, Key.Key_Up, Key.Key_Right, "11", Key.Key_Return)
    settle(qtbot, window)
    keys("13", Key.Key_Return)
    settle(qtbot, window)
    grid = window.project.tables[0].grid
    assert [[grid.cell(row, at) for at in (0, 1)] for row in range(3)] == [
        ["Year", "Sales"],
        ["2021", "11"],
        ["2022", "13"],
    ]


def test_a_bars_button_comes_between_the_sidebar_and_the_page(cafe):
    cafe.news.show_news("A file has changed.", ("Use it", lambda: None))
    QApplication.processEvents()
    cafe.sidebar.setFocus()
    keys(Key.Key_Tab)
    assert focus().text() == "Use it"


def test_f6_goes_round_the_parts_of_the_window(cafe):
    cafe.sidebar.setFocus()
    for part in (cafe.page.panel, cafe.page.view):
        QTest.keyClick(cafe, Key.Key_F6)
        assert part.isAncestorOf(focus())
    QTest.keyClick(cafe, Key.Key_F6)
    assert focus() is cafe.sidebar
    keys(Key.Key_Return)
    assert cafe.page.isAncestorOf(focus())


def test_the_report_opens_with_its_preview_ready_to_scroll(qtbot, cafe):
    cafe.go_to("report")
    settle(qtbot, cafe)
    keys(Key.Key_PageDown)
    assert cafe.page.preview.y() < 0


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
    window.page.panel.change("stop matching", matches=())
    click(window.page, "Type them in")
    for name, share in (("centre", "55%"), ("outskirts", "45%")):
        keys("neighbourhood", Key.Key_Tab, name, Key.Key_Tab, share, Key.Key_Return)
        settle(qtbot, window)
    click(window.news, f"Match “{question.title}” on these")
    (match,) = window.project.question(question.id).matches
    assert (match.attribute, match.column) == ("neighbourhood", "neighbourhood")
    assert not window.news.isVisible()
