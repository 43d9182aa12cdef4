import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from tests.driving import answering, click, file_named, pick, settle
from tests.samples import example
from widgets.forms.text_fields import NumberField


@pytest.fixture
def cafe(qtbot, window):
    window.show_project(example("cafe").open(), name="Café")
    settle(qtbot, window)
    return window


def test_a_table_is_renamed_from_the_sidebar(qtbot, cafe):
    cafe.sidebar.menu_wanted.emit("habits", QPoint())
    pick("Rename")
    qtbot.waitUntil(lambda: QApplication.focusWidget() is cafe.page.name)
    QTest.keyClicks(QApplication.focusWidget(), "Ways")
    assert cafe.project.table("habits").name == "Ways"


def test_deleting_a_source_names_what_rested_on_it_and_can_be_undone(cafe):
    cafe.sidebar.menu_wanted.emit("who", QPoint())
    pick("Delete")
    assert "“Offer a card?”" in cafe.news.message.text()
    click(cafe.news, "Undo")
    assert cafe.project.question("who")


def test_exporting_from_a_tables_page_exports_the_report(qtbot, cafe, tmp_path):
    cafe.go_to("habits")
    keys = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
    with answering(file_named(tmp_path / "report.pdf")):
        QTest.keyClick(cafe, Qt.Key.Key_E, keys)
    settle(qtbot, cafe)
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")


def test_a_tree_deleted_in_mid_word_stays_deleted_and_undo_has_the_word(qtbot, cafe):
    tree = next(each for each in cafe.project.questions if each.tool == "decide")
    cafe.go_to(tree.id)
    cafe.activateWindow()
    settle(qtbot, cafe)
    cafe.page.panel.canvas.edit(first_text="Half")
    cafe.remove(tree.id)
    assert cafe.project.question(tree.id) is None
    cafe.document.history.undo()
    assert cafe.project.question(tree.id).nodes[0].name == "Half"


@pytest.mark.parametrize("has_money", [True, False])
def test_the_edit_menu_leads_to_the_currency(qtbot, cafe, has_money):
    if not has_money:
        (decision,) = (each for each in cafe.project.questions if each.tool == "decide")
        cafe.edit(cafe.project.without(decision.id), "delete")
    cafe.go_to("overview")
    settle(qtbot, cafe)
    assert cafe.page.currency.isVisible() == has_money
    edit = next(each.menu() for each in cafe.menuBar().actions() if each.text() == "&Edit")
    next(each for each in edit.actions() if "currency" in each.text()).trigger()
    qtbot.waitUntil(lambda: QApplication.focusWidget() is cafe.page.currency)
    QTest.keyClicks(QApplication.focusWidget(), "kr")
    assert cafe.project.currency == "kr"


def type_pounds(qtbot, field):
    field.window().activateWindow()
    qtbot.waitUntil(field.window().isActiveWindow)
    field.setFocus()
    field.selectAll()
    field.insert("£2.80")
    QTest.keyClick(field, Qt.Key.Key_Tab)


def test_a_new_project_takes_the_currency_that_is_typed_even_in_a_dialog(qtbot, cafe):
    cafe.go_to("who")
    settle(qtbot, cafe)
    click(cafe, "Use in a decision")
    dialog = cafe.findChild(QDialog)
    type_pounds(qtbot, dialog.findChild(NumberField))
    qtbot.waitUntil(lambda: cafe.project.currency == "£")
    dialog.reject()


def test_a_saved_project_is_offered_the_currency_that_is_typed(qtbot, window, tmp_path):
    window.show_project(example("cafe-sales").open(), tmp_path / "sales.weighpoint")
    settle(qtbot, window)
    fields = window.page.findChildren(NumberField)
    type_pounds(qtbot, next(each for each in fields if "rice" in each.accessibleName()))
    settle(qtbot, window)
    assert window.project.currency == "$"
    click(window.news, "Show it in £")
    assert (window.project.currency, window.news.isVisible()) == ("£", False)
