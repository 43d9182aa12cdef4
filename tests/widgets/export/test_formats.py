import json
import random
import re
import zipfile
from base64 import b64decode
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from PySide6.QtGui import QGuiApplication, QImage

from core.answer.tree_chart import Slot, pieces
from core.decide.diagram import Diagram
from core.decide.sketch import branch, choice
from core.errors import InputError
from core.numbers.style import NumberStyle
from core.progress import Progress
from core.project.answers import Answers
from core.project.file import save_project
from core.report.model import Report, project_report
from tests.driving import answering, click, file_named, pick, settle
from tests.samples import example
from tests.trees import advice, bushy, chain, rolled_back, three_businesses, tree
from widgets.export.formats import write_report


@pytest.fixture
def export(qapp, tmp_path):
    def write(report, suffix):
        write_report(report, path := tmp_path / f"report{suffix}", Progress())
        return path

    return write


def pdf_text(path):
    return " ".join(" ".join(page.extract_text() for page in PdfReader(path).pages).split())


def test_the_pdf_has_advice_first_then_the_tree_then_sources(export):
    report = project_report(example("cafe").open(), "The café", Answers(NumberStyle()))
    text = pdf_text(export(report, ".pdf"))
    order = [
        "Choose “Offer a card”",
        "The decision tree",
        "Doesn't join",
        "What this rests on",
        "Invented",
    ]
    places = [text.index(each) for each in order]
    assert places == sorted(places)
    assert "Page 1 of" in text


def test_users_text_stays_text_in_every_picture_and_page(export):
    label = "<b>$15,000-$24,999</b> & Ελλάδα"
    report = Report.of_answer(
        "<i>Title</i>", advice(tree(choice("", branch(label, 5), branch("B", 1))))
    )
    assert label in pdf_text(export(report, ".pdf"))
    assert "<b>$15" in "".join(ElementTree.parse(export(report, ".svg")).getroot().itertext())
    page = export(report, ".html").read_text(encoding="utf-8")
    assert "<b>" not in page
    assert "<i>" not in page
    assert all(source.startswith("data:") for source in re.findall(r'(?:src|href)="([^"]*)"', page))


def test_control_characters_and_half_characters_leave_every_file_valid(export):
    label = "a\x00\x0b\x1b\uffff\ud800z"
    question = tree(choice("", branch(label, 5), branch("B", 1)), unit=label)
    report = Report.of_answer(label, advice(question))
    with zipfile.ZipFile(export(report, ".xlsx")) as workbook:
        parts = [workbook.read(name) for name in workbook.namelist()]
    page = export(report, ".html").read_text(encoding="utf-8")
    parts += [
        export(report, ".svg").read_bytes(),
        *map(b64decode, re.findall(r"base64,([^\"]*)", page)),
    ]
    assert all(ElementTree.fromstring(part) is not None for part in parts)
    shown = "a\ufffd \ufffd\ufffd\ufffdz"
    assert json.loads(export(report, ".json").read_bytes())["values"]["best"] == shown
    assert shown in export(report, ".csv").read_text(encoding="utf-8")


def test_a_label_as_long_as_a_book_does_not_make_one(export):
    label = "W" * 40_000
    report = Report.of_answer(label, advice(tree(choice("", branch(label, 5), branch("B", 1)))))
    assert len(PdfReader(export(report, ".pdf")).pages) < 10


def test_a_png_is_sharp_and_not_blank(export):
    image = QImage(str(export(Report.of_answer("", advice(three_businesses())), ".png")))
    assert image.width() > 1000
    assert len({image.pixel(x, image.height() // 2) for x in range(image.width())}) > 3


@pytest.mark.parametrize(
    "question",
    [bushy(400, random.Random(2)), bushy(60, random.Random(2), 59), chain(30)],
    ids=["bushy", "wide", "deep"],
)
def test_a_large_tree_is_cut_into_parts_that_hold_every_branch(question):
    chart = Diagram(rolled_back(question)).chart
    parts = list(pieces(chart, levels=3, rows=20))
    drawn = [
        part.caption(at).texts[Slot.LABEL] for part in parts for at in range(1, len(part.parents))
    ]
    assert sorted(drawn) == sorted(node.label for node in question.nodes[1:])
    assert all(sum(not each for each in part.children) <= 20 for part in parts)


def test_a_tree_too_large_for_one_picture_says_so(export):
    answer = advice(bushy(1500, random.Random(2)))
    with pytest.raises(InputError, match="SVG or PDF"):
        export(Report.of_answer("", answer), ".png")


def test_an_answer_is_exported_and_copied_from_its_page(qtbot, window, tmp_path):
    window.show_project(example("three-businesses").open())
    settle(qtbot, window)
    click(window, "Export")
    with answering(file_named(tmp_path / "advice")):
        pick("PDF")
    settle(qtbot, window)
    assert "$250,560" in pdf_text(tmp_path / "advice.pdf")
    click(window, "Copy")
    pick("Picture: The decision tree")
    assert QGuiApplication.clipboard().image().width() > 1000


def test_the_report_command_writes_by_extension(qapp, tmp_path, command, refusal):
    save_project(example("cafe").open(), project := tmp_path / "cafe.weighpoint")
    result = command("report", project, "-o", tmp_path / "cafe.pdf")
    assert [each["title"] for each in result["answers"]] == ["Offer a card?", "Who is this?"]
    assert "$3.37" in pdf_text(tmp_path / "cafe.pdf")
    assert "must end in .pdf" in refusal("report", project, "-o", tmp_path / "cafe.doc")
    assert "could not be written" in refusal("report", project, "-o", tmp_path / "no" / "cafe.csv")
