"""Opening, saving and the unsaved prompt, through the real window."""

import errno
import os
import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from app.prompts import file_name
from core.decide.question import DecideQuestion
from core.project import file as project_file
from core.project.file import open_project, save_project
from core.project.model import Project
from tests.driving import answering, click, drop, file_named, settle, visible_text
from tests.samples import data_file, table


def pressing(text):
    return lambda dialog: click(dialog, text)


@pytest.fixture
def path(tmp_path):
    save_project(Project((table("pet,share\ncat,0.4\ndog,0.6"),)), tmp_path / "pets.weighpoint")
    return tmp_path / "pets.weighpoint"


@pytest.fixture
def edited(qtbot, window, path):
    window.open_files([path])
    settle(qtbot, window)
    window.edit(replace(window.project, currency="€"), "change the currency")
    return window


def test_a_saved_project_is_on_the_start_page_and_opens_from_it(qtbot, window, tmp_path):
    drop(window, data_file("cafe_habits"))
    settle(qtbot, window)
    project = window.project
    assert window.isWindowModified()
    with answering(file_named(tmp_path / "plan v1.2")):
        QTest.keyClick(window, Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    settle(qtbot, window)
    assert (window.name, window.isWindowModified()) == ("plan v1.2", False)
    window.files.new()
    settle(qtbot, window)
    assert window.project.tables == ()
    click(window, "plan v1.2")
    settle(qtbot, window)
    assert window.project == project


def test_a_project_is_named_after_its_question_and_reopens_where_it_was_saved(
    qtbot, window, tmp_path
):
    first, second = (DecideQuestion(title=each) for each in ("Move or stay?", "Hire?"))
    window.show_project(Project(questions=(first, second)))
    window.go_to(second.id)
    offered = []

    def keep_the_name(dialog):
        offered.append(dialog.findChild(QLineEdit, "fileNameEdit").text())
        file_named(tmp_path / offered[0])(dialog)

    with answering(keep_the_name):
        window.files.save()
    settle(qtbot, window)
    assert offered == ["Move or stay.weighpoint"]
    window.files.new()
    window.open_files([tmp_path / offered[0]])
    settle(qtbot, window)
    assert window.page_id == second.id


def test_one_bad_file_does_not_hold_back_the_others(qtbot, window, tmp_path):
    window.open_files([tmp_path / "gone.csv", data_file("meets")])
    settle(qtbot, window)
    assert [each.name for each in window.project.tables] == ["meets"]
    assert "gone.csv could not be opened" in visible_text(window.alert)


@pytest.mark.parametrize(
    ("choice", "stays", "currency"),
    [("Cancel", True, "$"), ("&Don't save", False, "$"), ("&Save", False, "€")],
)
def test_unsaved_work_is_asked_about_before_closing(qtbot, edited, path, choice, stays, currency):
    with answering(pressing(choice)):
        edited.close()
    settle(qtbot, edited)
    assert (edited.isVisible(), open_project(path).currency) == (stays, currency)


def test_a_cell_still_being_typed_is_saved(qtbot, edited, path):
    view = edited.page.view
    view.setCurrentIndex(view.model().index(1, 0))
    QTest.keyClick(view, "o")
    QTest.keyClicks(view.findChild(QLineEdit), "wl")
    edited.files.save()
    settle(qtbot, edited)
    assert open_project(path).tables[0].grid.cell(1, 0) == "owl"


def test_a_failed_save_keeps_the_work_and_the_window(qtbot, edited, path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "")

    monkeypatch.setattr(os, "fsync", full)
    with answering(pressing("&Save")):
        edited.close()
    settle(qtbot, edited)
    assert "the disk is full" in visible_text(edited.alert)
    assert (edited.isWindowModified(), edited.project.currency) == (True, "€")
    assert open_project(path).currency == "$"


@pytest.mark.parametrize(("choice", "on_disk"), [("Cancel", "£"), ("&Replace it with mine", "€")])
def test_someone_elses_change_is_not_overwritten_unasked(qtbot, edited, path, choice, on_disk):
    save_project(Project(currency="£"), path)
    with answering(pressing(choice)):
        edited.files.save()
        settle(qtbot, edited)
    assert open_project(path).currency == on_disk


def test_both_versions_can_be_kept(qtbot, edited, path):
    save_project(Project(currency="£"), path)
    mine = path.with_stem("mine")
    with answering(pressing("Save mine &as…"), file_named(mine)):
        edited.files.save()
        settle(qtbot, edited)
    assert (open_project(path).currency, open_project(mine).currency) == ("£", "€")


def test_saving_twice_is_no_conflict(qtbot, edited, path):
    for currency in "£¥":
        edited.edit(replace(edited.project, currency=currency), "change the currency")
        edited.files.save()
    settle(qtbot, edited)
    assert (open_project(path).currency, edited.isWindowModified()) == ("¥", False)


def test_a_save_that_ends_late_does_not_name_the_next_project(qtbot, edited):
    edited.files.save()
    edited.show_project(Project())
    settle(qtbot, edited)
    assert edited.document.path is None


def test_edits_made_while_another_project_opens_are_asked_about(qtbot, window, path, monkeypatch):
    typed = threading.Event()
    monkeypatch.setattr(project_file, "open_project", lambda _: typed.wait(10) and Project())
    window.open_files([path])
    window.add_blank_table(("mine",))
    with answering(pressing("Cancel")):
        typed.set()
        settle(qtbot, window)
    assert len(window.project.tables) == 1


def test_a_damaged_project_leaves_the_open_one_alone(qtbot, window, path):
    path.write_bytes(path.read_bytes()[:100])
    window.open_files([path])
    settle(qtbot, window)
    assert "pets.weighpoint is damaged" in visible_text(window.alert)
    assert (window.document.path, window.settings.recent()) == (None, [])


def test_suggested_names_suit_every_system():
    assert [file_name(name, ".pdf") for name in ("Who? A/B", "con", "")] == [
        "Who AB.pdf",
        "My con.pdf",
        "Untitled.pdf",
    ]
