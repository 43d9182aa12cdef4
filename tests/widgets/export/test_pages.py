import io
import random
import re
from dataclasses import replace

import numpy as np
import pytest
from pypdf import PdfReader
from PySide6.QtCore import QSizeF
from PySide6.QtGui import QImage, QPainter

from core.answer.model import Answer, AnswerTable, Heading, Section
from core.numbers.style import NumberStyle
from core.progress import Progress
from core.project.answers import Answers
from core.report.model import Report, project_report
from tests.samples import example
from tests.trees import advice, bushy
from widgets.export.pages import Pages
from widgets.export.pdf import as_pdf

A4 = QSizeF(658, 1009)


def texts(report):
    pages = PdfReader(io.BytesIO(as_pdf(report, Progress()))).pages
    return [" ".join(each.extract_text().split()) for each in pages]


def share_filled(pages, page):
    """How far down the last ink above the footer is."""
    image = QImage(A4.toSize(), QImage.Format.Format_RGB32)
    image.fill("white")
    with QPainter(image) as painter:
        pages.paint(painter, page)
    body = np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1)[:-30]
    return np.flatnonzero((body < 250).any(axis=1)).max() / len(body)


@pytest.mark.parametrize("name", ["bakery-loaves", "everyday-odds", "cafe", "three-businesses"])
def test_no_page_but_the_last_is_a_third_blank(qapp, name):
    report = project_report(example(name).open(), name, Answers(NumberStyle()))
    pages = Pages(replace(report, is_short=False), A4, Progress())
    assert min(share_filled(pages, page) for page in range(len(pages) - 1)) > 0.7


def test_every_word_is_printed_once_and_a_long_table_repeats_its_headings(qapp):
    def table(name, count):
        rows = [(f"{name}{at}",) for at in range(count)]
        return AnswerTable(name, "", (Heading("text", f"Head{name}"),), rows)

    sections = [
        each
        for name, count in (("a", 5), ("b", 120), ("c", 17))
        for each in (Section(tables=(table(name, count),)), Section(text=f"after{count}"))
    ]
    pages = texts(Report.of_answer("Title", Answer("", sections=tuple(sections))))
    words = re.findall(r"\b(?:[abc]|after)\d+", " ".join(pages))
    assert len(words) == len(set(words)) == 5 + 120 + 17 + 3
    assert all(("Headb" in page) == bool(re.search(r"\bb\d", page)) for page in pages)


def test_a_note_longer_than_a_page_is_printed_whole(qapp):
    words = [f"w{at}" for at in range(3000)]
    pages = texts(Report("Title", (), introduction=" ".join(words)))
    assert len(pages) > 2
    printed = re.findall(r"w\d+", " ".join(pages))
    assert set(printed) == set(words)
    assert len(printed) < 1.05 * len(words)  # Qt repeats, unseen, the lines beside a page break.


def test_a_section_can_start_a_page(qapp):
    sections = (Section("First", "One."), Section("Second", "Two.", new_page=True))
    first, second = texts(Report.of_answer("Title", Answer("", sections=sections)))
    assert "One." in first
    assert second.startswith("Second Two.")


def test_each_question_shares_a_page_with_its_chart(qapp):
    report = project_report(example("everyday-odds").open(), "Odds", Answers(NumberStyle()))
    pages = texts(report)
    for part in report.parts:
        page = next(each for each in pages if part.answer.detail[:40] in each)
        assert part.answer.charts[0].title in page[page.index(part.answer.detail[:40]) :]


def test_a_large_tree_stays_legible_on_paper(qapp):
    answer = advice(bushy(400, random.Random(2)))
    alone = replace(answer, sections=answer.sections[:1])
    pages = Pages(Report.of_answer("Large", alone), A4, Progress())
    assert len(pages) > 3
    assert min(chart.scale for chart in pages.strip.charts) >= 0.6


def test_no_row_of_a_long_table_is_split_between_pages(qapp):
    lengths = random.Random(1).choices(range(70), k=80)
    rows = [(f"start{at} {'word ' * length}end{at}",) for at, length in enumerate(lengths)]
    table = AnswerTable("long", "", (Heading("text", "Text"),), rows)
    report = Report.of_answer("Long", Answer("", sections=(Section(tables=(table,)),)))
    pages = texts(report)
    assert len(pages) > 3
    for page in pages:
        assert re.findall(r"start(\d+)", page) == re.findall(r"end(\d+)", page)


def test_a_heading_keeps_its_distance_from_a_table_that_ends_in_a_blank(qapp):
    headings = Heading("name", "Name"), Heading("team", "Team")
    table = AnswerTable("rows", "", headings, [("first", ""), ("last", "")])
    sections = (Section("Before", tables=(table,)), Section("After", "Words."))
    report = Report.of_answer("Title", Answer("Headline", sections=sections))
    heights = {}
    PdfReader(io.BytesIO(as_pdf(report, Progress()))).pages[0].extract_text(
        visitor_text=lambda text, cm, tm, *_: heights.setdefault(
            text.strip(), tm[5] * cm[3] + cm[5]
        )
    )
    assert heights["last"] - heights["After"] > 1.5 * (heights["first"] - heights["last"])
