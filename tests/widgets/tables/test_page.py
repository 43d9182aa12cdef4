import gc
import sys
import weakref
from dataclasses import replace

import pytest
import xlsxwriter
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLabel, QLineEdit

from core.project.file import open_project, save_project
from core.project.model import Project
from core.tables.sheet import read_sheet, source_of
from core.tables.table import Kind, ReadAs
from tests.driving import answering, choose, click, file_named, settle, type_into, visible_text
from tests.samples import table
from widgets.pages.card import Card

SALES = "March\n\nday,item,qty\n01/02/2024,tea,1\n03/02/2024,jam,2\n"


@pytest.fixture
def load(qtbot, window, tmp_path):
    def opened(content, name="sales.csv"):
        if content is not None:
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        window.open_files([tmp_path / name])
        settle(qtbot, window)
        return window.page

    return opened


def paste(page, text, row=0, column=0):
    QGuiApplication.clipboard().setText(text)
    page.view.setFocus()
    page.view.setCurrentIndex(page.cells.index(row, column))
    QTest.keyClick(page.view, Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)


def test_a_doubt_is_asked_with_both_readings_and_the_answer_can_be_undone(qtbot, window, load):
    page = load(SALES)
    assert "what does “01/02/2024” mean?" in visible_text(page)
    assert "Skipped 1 row above the headings" in visible_text(page)
    click(page, "2 January 2024")
    settle(qtbot, window)
    assert read_sheet(page.table).column("day").numbers[0] == 19724
    assert not page.doubts.isVisible()
    window.document.history.undo()
    settle(qtbot, window)
    assert page.doubts.isVisible()


@pytest.mark.parametrize(
    ("text", "answer", "kind"),
    [
        ("type,tea,coffee\ncommuter,2,5\nstudent,4,1", "How many in that group", Kind.CROSS_TAB),
        ("floor,men,women\n1,12,9\n2,20,14\n3,31,40", "A score or an amount", Kind.RECORDS),
        ("jam,cake\nnuts\nbread,rice\ncola", "Items, like the other rows", Kind.LISTS),
    ],
)
def test_a_table_that_could_be_of_two_kinds_is_asked_about(qtbot, window, load, text, answer, kind):
    page = load(text)
    click(page, answer)
    settle(qtbot, window)
    assert (page.kind.value, page.doubts.isVisible()) == (kind, False)


def test_items_parted_by_spaces_are_told_the_way_out(qtbot, window, load):
    page = load("tea cake\ntea jam bun\ncake\nbun tea\n")
    assert "choose “Spaces”" in visible_text(page)
    click(page, "How the rows are read")
    choose(page.file_choices.separator, "Spaces")
    settle(qtbot, window)
    assert "4 lists of items" in visible_text(window.page)


def test_columns_and_rows_can_be_corrected(qtbot, window, load):
    page = load(SALES)
    click(page, "How each column is read")
    page.view.setCurrentIndex(page.cells.index(3, 2))
    choose(page.column_choices.way, "Text, just as written")
    assert page.table.reading.columns == (("qty", ReadAs.TEXT),)
    click(page, "How the rows are read")
    type_into(page.file_choices.header_row, "4")
    settle(qtbot, window)
    assert read_sheet(page.table).names == ["01/02/2024", "tea", "1"]


def test_another_alphabet_can_be_chosen(qtbot, window, load):
    page = load("item,n\ncafé,1\n".encode("mac_roman"))
    choose(page.file_choices.encoding, "Western European, from a Mac")
    settle(qtbot, window)
    assert page.table.grid.cell(1, 0) == "café"


def test_another_sheet_can_be_chosen(qtbot, window, load, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        for name in ("One", "Two"):
            book.add_worksheet(name).write_column(0, 0, ["sheet", name])
    page = load(None, "book.xlsx")
    choose(page.sheet, "Two")
    settle(qtbot, window)
    assert (page.table.grid.cell(1, 0), page.sheet.currentText()) == ("Two", "Two")


def test_reload_carries_new_figures_to_the_questions(qtbot, window, load, tmp_path):
    page = load("pet,share\ncat,0.3\ndog,0.7\n")
    click(page, "Narrow down")
    settle(qtbot, window)
    question = window.page_id
    window.go_to(page.table.id)
    (tmp_path / "sales.csv").write_text("pet,share\ncat,0.9\ndog,0.1\n")
    click(page, "Reload")
    settle(qtbot, window)
    assert visible_text(window.news).startswith("Reloaded sales.csv: 2 rows changed.")
    answer = window.answers.answer(window.project, window.project.question(question))
    assert answer.values["verdict"] == "cat"


def test_a_newer_export_is_added_and_reload_asks_before_losing_it(qtbot, window, load, tmp_path):
    page = load(SALES)
    (tmp_path / "april.csv").write_text("day,item,qty\n03/02/2024,jam,2\n05/02/2024,tea,3\n")
    with answering(file_named(tmp_path / "april.csv")):
        click(page, "Add a newer export…")
    settle(qtbot, window)
    assert "Added 1 new row" in visible_text(window.news)
    with answering(lambda dialog: click(dialog, "Cancel")):
        click(page, "Reload")
    assert list(read_sheet(page.table).column("qty").numbers) == [1, 2, 3]


def test_a_strangers_project_reads_no_other_file_unasked(qtbot, window, load, tmp_path):
    (private := tmp_path / "private.csv").write_text("pin\n1234\n")
    theirs = replace(table("a,b\n1,2"), origin=str(private))
    save_project(Project((theirs,)), tmp_path / "theirs.weighpoint")
    opened, prompts = [], []
    sys.addaudithook(
        lambda event, details: (
            event == "open" and "private.csv" in str(details[0]) and opened.append(event)
        )
    )
    page = load(None, "theirs.weighpoint")
    with answering(lambda dialog: (prompts.append(dialog.text()), click(dialog, "Cancel"))):
        click(page, "Reload")
    settle(qtbot, window)
    assert (opened, str(private) in prompts[0]) == ([], True)


def test_a_pasted_block_is_read_and_its_problem_is_marked(qtbot, window):
    window.add_blank_table()
    paste(page := window.page, "Pets\t\r\n\t\r\npet\tshare\r\ncat, big\t0,4\r\ndog\tlots\r\n")
    settle(qtbot, window)
    assert "“lots” is not a number" in page.cells.index(4, 1).data(Qt.ItemDataRole.ToolTipRole)
    paste(page, "0,6", 4, 1)
    settle(qtbot, window)
    assert "The overall shares of “pet”." in visible_text(page)
    assert read_sheet(page.table).column("share").numbers.tolist() == [0.4, 0.6]


def test_a_pasted_column_keeps_its_commas_and_cut_takes_it_back(load):
    page = load(SALES)
    paste(page, "Lee, Ann\nLi, Bo\n", 3, 1)
    assert page.table.grid.row(4) == ["03/02/2024", "Li, Bo", "2"]
    QTest.keyClick(page.view, Qt.Key.Key_Up)
    page.view.selectColumn(1)
    QTest.keyClick(page.view, Qt.Key.Key_X, Qt.KeyboardModifier.ControlModifier)
    assert "item\nLee, Ann\nLi, Bo" in QGuiApplication.clipboard().text()
    assert page.table.grid.row(4) == ["03/02/2024", "", "2"]


def test_a_name_still_being_typed_is_saved(qtbot, window, load, tmp_path):
    page = load("pet,share\ncat,0.3\ndog,0.7\n")
    click(page, "Rename or merge")
    page.names.tree.setCurrentItem(item := page.names.tree.topLevelItem(0))
    page.names.tree.editItem(item)
    QTest.keyClicks(page.names.tree.findChild(QLineEdit), "animal")
    with answering(file_named(tmp_path / "p.weighpoint")):
        window.files.save()
    settle(qtbot, window)
    saved = open_project(tmp_path / "p.weighpoint").tables[0]
    assert saved.reading.attribute_names == (("pet", "animal"),)


def test_markup_in_a_table_stays_text(load):
    page = load("<b>Title</b>\n\n<i>day</i>,n\n01/02/2024,1\n03/04/2024,2\n")
    marked = [each for each in page.findChildren(QLabel) if "<" in each.text()]
    assert len(marked) > 1
    assert {each.textFormat() for each in marked} == {Qt.TextFormat.PlainText}


def test_a_file_that_changes_while_its_project_is_open_is_offered(qtbot, window, load, tmp_path):
    load("pet,share\ncat,0.3\ndog,0.7\n")
    window.activateWindow()
    qtbot.waitUntil(window.isActiveWindow)

    def look():
        window.newer_files.timer.timeout.emit()
        settle(qtbot, window)

    look()
    assert not window.news.isVisible()
    (tmp_path / "sales.csv").write_text("pet,share\ncat,0.95\ndog,0.05\n")
    look()
    click(window.news, "Use the new figures")
    settle(qtbot, window)
    assert window.project.tables[0].grid.cell(1, 1) == "0.95"
    look()
    assert "has changed. Answers" not in window.news.message.text()


def test_opening_a_project_offers_the_figures_of_a_file_that_changed(qtbot, window, load, tmp_path):
    load("pet,share\ncat,0.3\ndog,0.7\n")
    with answering(file_named(tmp_path / "p.weighpoint")):
        window.files.save()
    settle(qtbot, window)
    load(None, "p.weighpoint")
    assert not window.news.isVisible()
    (tmp_path / "sales.csv").write_text("pet,share\ncat,0.9\ndog,0.1\n")
    load(None, "p.weighpoint")
    click(window.news, "Use the new figures")
    settle(qtbot, window)
    assert window.project.tables[0].grid.cell(1, 1) == "0.9"
    assert source_of(window.project.tables[0]).citation == "From the file sales.csv"


def test_a_time_of_day_is_called_one(load):
    page = load("sold,took\n09:58:11,0:35:15\n16:05:34,1:02:00\n")
    headings = [page.cells.headerData(at, Qt.Orientation.Horizontal) for at in (0, 1)]
    assert headings == ["A · time of day", "B · duration"]


def test_a_closed_projects_cells_are_let_go(qtbot, window, load):
    page = weakref.ref(load(SALES))
    window.show_project(Project())
    qtbot.waitUntil(lambda: gc.collect() is not None and page() is None)


def test_a_training_log_is_offered_to_the_race_predictor_first(load):
    runs = "".join(f"2026-03-{day:02},{5 + day % 3},0:40:00\n" for day in range(1, 29))
    cards = load(f"date,distance (km),time\n{runs}").findChildren(Card)
    assert next(each for each in cards if each.isVisible()).accessibleName() == "Race predictor"
