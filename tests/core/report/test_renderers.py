import copy
import csv
import datetime
import io
import json
import math
from dataclasses import replace

import openpyxl
import pytest

from core.answer.estimate import Source
from core.answer.model import Answer, AnswerTable, Basis, Heading, Note, Section
from core.numbers.style import NumberStyle, Unit
from core.report.csv_file import as_csv
from core.report.json_file import as_json
from core.report.model import Part, Report
from core.report.page import as_html
from core.report.text import as_text
from core.report.workbook import as_xlsx

RISKY = ["=SUM(A1)", "+A1", "-A1", "@A1", "<b>bold</b>", "$15,000-$24,999", "Ελλάς Чай 茶"]
SHARES = AnswerTable(
    "answer",
    "Shares",
    (Heading("name", "Name"), Heading("p", "Chance", Unit.CHANCE), Heading("code", "")),
    [("tea", 0.123456, 1), ("jam", math.nan, 2)],
)
ANSWER = Answer(
    "Probably jam.",
    values={"verdict": "jam", "low": math.nan},
    sections=(Section(tables=(SHARES,)),),
    notes=("Few cases.",),
    basis=Basis(sources=(Source("Till", "Our count", sample_size=1200),)),
)


def report(*tables, **changes):
    sections = (Section(tables=tables),) if tables else ANSWER.sections
    return Report.of_answer("Which?", replace(ANSWER, sections=sections, **changes))


def csv_rows(made, separator=","):
    return list(csv.reader(io.StringIO(as_csv(made).decode("utf-8-sig")), delimiter=separator))


def book(made):
    return openpyxl.load_workbook(io.BytesIO(as_xlsx(made)))


def test_text_is_rounded_and_cites_its_sources():
    assert as_text(report()) == (
        "Probably jam.\n\nNote: Few cases.\n\nName  Chance\ntea      12%\njam\n\n"
        "What this rests on\n- Till: Our count. Sample size 1,200.\n"
    )


def test_json_is_unrounded_with_null_for_what_does_not_apply():
    assert json.loads(as_json(report())) == {
        "headline": "Probably jam.",
        "values": {"verdict": "jam", "low": None},
        "tables": {
            "answer": [
                {"name": "tea", "p": 0.123456, "code": 1},
                {"name": "jam", "p": None, "code": 2},
            ]
        },
        "notes": ["Few cases."],
    }


def test_csv_suits_the_users_own_spreadsheet():
    assert csv_rows(report()) == [["Name", "Chance"], ["tea", "0.123456"], ["jam", ""]]
    german = report(style=NumberStyle(decimal=",", group="."))
    assert csv_rows(german, ";")[1] == ["tea", "0,123456"]


def test_a_workbook_holds_real_numbers_dates_and_times():
    headings = (Heading("d", "Day", Unit.DATE), Heading("t", "Time", Unit.DURATION))
    runs = AnswerTable("runs", "", headings, [(datetime.date(2024, 2, 1), 5400.0)])
    values = [cell for row in book(report(SHARES, runs)).active.values for cell in row]
    assert {0.123456, datetime.datetime(2024, 2, 1), datetime.timedelta(hours=1.5)} <= set(values)


def test_a_table_that_is_the_file_stands_alone():
    each = AnswerTable("each", "Rows", (Heading("", "Who"),), [("A",)], is_the_file=True)
    assert csv_rows(report(SHARES, each)) == [["Who"], ["A"]]
    assert list(book(report(SHARES, each))["Rows"].values) == [("Who",), ("A",)]
    assert json.loads(as_json(report(each)))["tables"] == {"each": [{}]}


def test_a_section_can_start_a_page_and_an_empty_one_is_left_out():
    sections = (Section("Runner 1", "Go.", new_page=True), Section("Nothing"))
    page = as_html(Report.of_answer("Pace", Answer("Paces.", sections=sections)), lambda *_: "")
    assert '<h3 style="page-break-before: always">Runner 1' in page
    assert "Nothing" not in page


@pytest.mark.parametrize("text", RISKY)
def test_users_text_stays_text_in_every_format(text):
    table = AnswerTable("t", text, (Heading("k", text),), [(text,), ([text, "x"],)])
    answer = Answer(
        text,
        text,
        sections=(Section(text, text, tables=(table,)),),
        notes=(text,),
        basis=Basis((Source(text, text),), (text,), (text,), text),
    )
    made = Report(text, (Part(text, answer), Part(text, answer)), text, text)
    cells = [
        cell for sheet in book(made) for row in sheet.iter_rows() for cell in row if cell.value
    ]
    assert {cell.data_type for cell in cells} == {"s"}
    assert text in {cell.value for cell in cells}
    written = [cell for row in csv_rows(made) for cell in row if cell]
    assert all(cell[0] not in "=+-@" and text in cell for cell in written)
    assert "<b>" not in as_html(made, lambda *_: "")


def test_the_users_own_note_reaches_text_json_and_the_workbook():
    made = Report("Plan", (Part("Which?", ANSWER, "Ask the bank."),))
    assert "Probably jam.\nAsk the bank." in as_text(made)
    assert json.loads(as_json(made))["answers"][0]["own_note"] == "Ask the bank."
    assert "Ask the bank." in [row[0] for row in book(made).active.values]


def test_a_page_gives_a_notes_fact_without_what_to_click():
    notes = (copy.deepcopy(Note("Tips count.", "Untick them.")),)
    page = as_html(Report.of_answer("Title", Answer("Headline", notes=notes)), lambda *_: "")
    assert "Note: Tips count.</p>" in page
