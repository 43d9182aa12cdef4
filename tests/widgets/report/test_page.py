from zipfile import ZipFile

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrinter

from tests.driving import answering, choose, click, file_named, pick, settle, type_into
from tests.samples import example
from widgets.sidebar import REPORT


@pytest.fixture
def page(qtbot, window):
    window.show_project(example("cafe").open(), name="The café")
    window.go_to(REPORT)
    settle(qtbot, window)
    return window.page


def text_of(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_the_report_has_the_chosen_sections_in_the_chosen_order_with_notes(
    qtbot, window, page, tmp_path
):
    type_into(page.texts["title"], "Loyalty cards")
    type_into(page.texts["author"], "The owner")
    type_into(page.contents.note, "Try it for a month.")
    choose(page.length, "Full: every chart and table")
    settle(qtbot, window)
    tree = page.contents.tree
    (risk,) = tree.findItems(
        "How much risk", Qt.MatchFlag.MatchStartsWith | Qt.MatchFlag.MatchRecursive
    )
    risk.setCheckState(0, Qt.CheckState.Unchecked)
    settle(qtbot, window)
    click(page, "Move down")
    settle(qtbot, window)
    with answering(file_named(tmp_path / "cards.pdf")):
        click(page, "Export PDF…")
    settle(qtbot, window)
    text = text_of(tmp_path / "cards.pdf")
    order = [
        text.index(each)
        for each in (
            "Loyalty cards",
            "The owner",
            "Who is this?",
            "Choose “",
            "Try it for a month.",
        )
    ]
    assert order == sorted(order)
    assert "How much risk" not in text
    assert f"Page 1 of {len(page.preview.pages)}" in text


def test_a_report_starts_short_with_the_findings_their_ranges_and_sources(
    qtbot, window, page, tmp_path
):
    def exported(name):
        with answering(file_named(tmp_path / name)):
            click(page, "Export PDF…")
        settle(qtbot, window)
        return text_of(tmp_path / name)

    short, pages = exported("short.pdf"), len(page.preview.pages)
    choose(page.length, "Full: every chart and table")
    settle(qtbot, window)
    full = exported("full.pdf")
    for finding in (
        "What would change my mind?",
        "Where the advice turns",
        "you would gain $2.88 a case",
        "46% to 58%",
        "Invented",
    ):
        assert finding in short
    for detail in (
        "The options as one figure changes",
        "A profile of everything",
        "The arithmetic",
    ):
        assert detail in full
        assert detail not in short
    assert 2 * pages <= len(page.preview.pages)


def test_a_short_report_leaves_nothing_out_of_a_workbook(qtbot, window, page, tmp_path):
    click(page, "Other formats")
    with answering(file_named(tmp_path / "cafe.xlsx")):
        pick("Excel")
    settle(qtbot, window)
    with ZipFile(tmp_path / "cafe.xlsx") as workbook:
        assert any(b"average could move" in workbook.read(name) for name in workbook.namelist())


def test_a_question_can_be_left_out(qtbot, window, page):
    before = len(page.preview.pages)
    page.contents.tree.topLevelItem(0).setCheckState(0, Qt.CheckState.Unchecked)
    qtbot.waitUntil(lambda: window.project.report.left_out == ("card",))
    settle(qtbot, window)
    assert len(page.preview.pages) < before


def test_the_report_prints(qtbot, window, page, tmp_path):
    def to_a_file(dialog):
        dialog.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        dialog.done(1)

    with answering(to_a_file):
        click(page, "Print…")
    settle(qtbot, window)
    assert len(PdfReader(tmp_path / "printed.pdf").pages) == len(page.preview.pages)
    assert "$3.37" in text_of(tmp_path / "printed.pdf")
