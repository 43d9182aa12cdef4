"""A result that arrives while the user is typing or clicking takes nothing from them."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.project.model import Project
from tests.driving import choose, click, keys, settle, type_into
from tests.samples import example, table
from widgets.decide.items_dialog import ItemsDialog
from widgets.decide.link_picker import pick_link
from widgets.parts import Fold

Key, LEFT = Qt.Key, Qt.MouseButton.LeftButton


def opened(qtbot, window, project, page=""):
    window.show_project(project)
    window.go_to(page)
    settle(qtbot, window)
    for fold in getattr(window.page, "panel", window.page).findChildren(Fold):
        fold.header.setChecked(True)
    QApplication.processEvents()
    return window.page


def pets(qtbot, window):
    shares = table("pet,share\ncat,0.3\ndog,0.3\nhound,0.2\nfish,0.2\n")
    page = opened(qtbot, window, Project().with_table(shares))
    page.names.tree.expandAll()
    return page


def start_renaming(page, at, text):
    tree = page.names.tree
    tree.setFocus()
    tree.setCurrentItem(item := tree.topLevelItem(0).child(at))
    tree.editItem(item)
    keys(text)


def test_a_bands_top_that_is_out_of_order_so_far(qtbot, window):
    editor = opened(qtbot, window, example("results-site").open(), "visitor").panel.bands.editor
    type_into(editor.edges[0], "3000", then=None)
    settle(qtbot, window)
    keys(Key.Key_Return)
    settle(qtbot, window)
    assert [each.text() for each in editor.edges] == ["1600", "3000"]


def test_how_sure_a_leaning_is(qtbot, window):
    panel = opened(qtbot, window, example("results-site").open(), "visitor").panel
    type_into(panel.bands.editor.names[1], "middling", then=None)
    type_into(trust := panel.handover.trust, "55%", then=None)
    settle(qtbot, window)
    assert (trust.text(), trust.hasFocus()) == ("55%", True)
    assert panel.handover.hand_button.isEnabled()


def test_half_a_search(qtbot, window):
    panel = opened(qtbot, window, example("gym-members").open(), "leavers").panel
    choose(panel.value, "no")
    type_into(panel.closer, "vi", then=None)
    settle(qtbot, window)
    QTest.keyClicks(panel.closer, "sit")
    assert panel.closer.currentText() == "visit"


def test_a_click_on_a_heading_that_finishes_an_edit_of_the_tree(qtbot, window):
    page = opened(qtbot, window, example("three-businesses").open())
    page.panel.canvas.setFocus()
    page.panel.state.select(1)
    keys("Stall")
    header = page.view.findChild(Fold).header
    place, title = header.mapTo(window, header.rect().center()), header.text()
    QTest.mousePress(window.windowHandle(), LEFT, pos=place)
    qtbot.wait(400)
    QTest.mouseRelease(window.windowHandle(), LEFT, pos=place)
    settle(qtbot, window)
    focus = QApplication.focusWidget()
    assert page.panel.question.nodes[1].label == "Stall"
    assert (focus is header, focus.text(), focus.isChecked()) == (False, title, True)


def test_two_quick_corrections_to_how_a_table_is_read(qtbot, window):
    page = opened(qtbot, window, Project().with_table(table("a,b\n1,2\n3,4\n5,6\n")))
    for name in "ab":
        choose(page.column_choices.which, name)
        choose(page.column_choices.way, "Text, just as written")
    assert [name for name, _ in page.table.reading.columns] == ["a", "b"]


def test_a_renaming_that_follows_an_edit_of_a_cell(qtbot, window):
    page = pets(qtbot, window)
    page.view.setFocus()
    page.view.setCurrentIndex(page.cells.index(4, 0))
    keys("carp", Key.Key_Return)
    start_renaming(page, 0, "kit")
    settle(qtbot, window)
    keys("ten")
    page.finish_typing()
    settle(qtbot, window)
    values = page.names.tree.topLevelItem(0)
    assert [values.child(at).text(0) for at in (0, 3)] == ["kitten", "carp"]


def test_two_quick_moves_in_the_report(qtbot, window):
    page = opened(qtbot, window, example("everyday-odds").open(), "report")
    click(page, "Move down")
    click(page, "Move down")
    assert window.project.report.order.index(window.project.questions[0].id) == 2


def test_a_project_that_finishes_opening_waits_for_an_open_dialog(qtbot, window):
    panel = opened(qtbot, window, example("three-businesses").open()).panel
    window.files.open_example(example("cafe"))
    panel.state.select(1)
    dialog = ItemsDialog(panel.canvas, panel.state)
    dialog.open()
    qtbot.wait(500)
    assert dialog.isVisible()
    dialog.reject()
    settle(qtbot, window)
    assert window.name == example("cafe").title


@pytest.mark.parametrize("meanwhile", ["another branch", "another page", "nothing"])
def test_a_late_list_of_links_opens_only_for_the_branch_that_asked(qtbot, window, meanwhile):
    project = example("cafe").open()
    tree = next(each for each in project.questions if each.tool == "decide")
    panel = opened(qtbot, window, project, tree.id).panel
    panel.state.select(2)
    pick_link(panel, panel.state)
    if meanwhile == "another branch":
        panel.state.select(3)
    elif meanwhile == "another page":
        window.go_to("overview")
    qtbot.waitUntil(lambda: "links" not in window.work.jobs)
    picker = QApplication.activeModalWidget()
    assert bool(picker) == (meanwhile == "nothing")
    if picker:
        picker.reject()
