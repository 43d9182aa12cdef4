import pytest
import xlsxwriter

from app.command_line import run
from tests.samples import data_file


@pytest.fixture
def sales(tmp_path):
    path = tmp_path / "sales.csv"
    path.write_text("March\n\nday;code;takings\n01/02/2024;007;1.234,5\n03/02/2024;008;n/a\n")
    return path


def test_a_doubt_names_the_file_place_and_option(sales, refusal):
    assert refusal("table", sales) == (
        "weighpoint: sales.csv, row 4, column “day”: “01/02/2024” could be 1 February 2024 or "
        "2 January 2024. Choose on the table's page or, on the command line, add "
        "--read-as day-first or --read-as month-first.\n"
    )


def test_a_table_that_could_be_of_two_kinds_names_the_option(tmp_path, capsys):
    (path := tmp_path / "drinks.csv").write_text("type,tea,coffee\ncommuter,2,5\nstudent,4,1")
    assert run(["narrow", str(path), "--about", "type"]) == 0
    assert "How many in that group: add --kind cross-tab." in capsys.readouterr().err
    for settled in ([str(path), "--kind", "cross-tab"], [str(data_file("races"))]):
        assert (run(["table", *settled]), capsys.readouterr().err) == (0, "")


@pytest.mark.parametrize("option", ["day-first", "day=day-first"])
def test_the_option_settles_it(sales, command, option):
    answer = command("table", sales, "--read-as", option)
    assert answer["values"] == {"kind": "records", "rows": 2}
    assert [each["type"] for each in answer["tables"]["columns"]] == ["date", "text", "number"]
    assert answer["tables"]["rows"] == [
        {"day": "2024-02-01", "code": "007", "takings": 1234.5},
        {"day": "2024-02-03", "code": "008", "takings": None},
    ]
    assert answer["notes"][0] == "Skipped 1 row above the headings (row 1): “March”."


def test_a_mistyped_column_is_refused(sales, refusal):
    assert "Did you mean “takings”?" in refusal("table", sales, "--read-as", "taking=text")


def test_a_sheet_can_be_named(tmp_path, command):
    with xlsxwriter.Workbook(tmp_path / "book.xlsx") as book:
        for name in ("One", "Two"):
            book.add_worksheet(name).write_column(0, 0, ["sheet", name])
    answer = command("table", tmp_path / "book.xlsx", "--sheet", "Two")
    assert answer["tables"]["rows"] == [{"sheet": "Two"}]
