"""One set of facts, laid out as different people would, must give one answer."""

import pytest

from tests.samples import data_file

SALES = ["bread milk", "bread jam milk", "milk", "bread jam", "eggs milk bread", "eggs jam"]
GOODS = ["bread", "milk", "jam", "eggs"]
MEETS = {"Opener": "Ash Brook Cedar", "Lakeside": "Ash Dun", "Relays": "Ash Brook East Fair"}
TEAMS = ["Ash", "Brook", "Cedar", "Dun", "East", "Fair"]


@pytest.fixture
def file(tmp_path):
    def write(*lines, name="f.csv"):
        (tmp_path / name).write_text("\n".join(lines) + "\n", "utf-8")
        return tmp_path / name

    return write


def by_sale(cells):
    return [",".join(map(str, cells(n, sale.split()))) for n, sale in enumerate(SALES)]


def padded(items):
    return [*items, "", ""][:3]


@pytest.mark.parametrize(
    "lines",
    [
        by_sale(lambda n, items: [*padded(items), 100 + n]),
        by_sale(lambda n, items: [*padded(items), "checked"]),
        by_sale(lambda n, items: [f"£{n // 2}.25", *items]),
        by_sale(lambda n, items: padded(items)[::-1]),
        by_sale(lambda n, items: ['"' + ",".join(items) + '"']),
        ["Sales in March", *by_sale(lambda n, items: items)],
        ["Item,Item,Item", *by_sale(lambda n, items: items)],
        ["sale,items", *by_sale(lambda n, items: [n, *items])],
        ["sale,first,second,third", *by_sale(lambda n, items: [n, *items])],
        [
            f"sale,{','.join(GOODS)},Total",
            *by_sale(lambda n, items: [n, *(int(each in items) for each in GOODS), len(items)]),
        ],
        [",".join(GOODS), *by_sale(lambda n, sale: [int(x in sale) for x in GOODS]), "4,4,3,2"],
        [
            "date,receipt,item",
            *(f"2024-01-0{n // 3 + 1},{n % 3},{x}" for n, s in enumerate(SALES) for x in s.split()),
        ],
    ],
)
def test_sales(command, file, lines):
    values = command("baskets", file(*lines), "--support", "0.1")["values"]
    # By hand: 4 items, 6 pairs and 2 triples.
    assert (values["baskets"], values["items"], values["itemsets"]) == (6, 4, 12)


def test_the_worked_example_at_the_edge_of_its_threshold(command, file):
    values = command("baskets", file(*["A,B"] * 7, *["C"] * 18), "--support", "0.28")["values"]
    assert (values["baskets"], values["itemsets"]) == (25, 4)


@pytest.mark.parametrize(
    "lines",
    [
        [f"{meet},{team}" for meet, teams in MEETS.items() for team in teams.split()],
        ["meet,teams", *(f'{m},"{teams.replace(" ", chr(10))}"' for m, teams in MEETS.items())],
        ["meet,teams", *(f'{m},"{teams.replace(" ", ",")}"' for m, teams in MEETS.items())],
        [
            ",".join(["team", *MEETS]),
            *(",".join([t, *("x" * (t in each) for each in MEETS.values())]) for t in TEAMS),
        ],
        [
            ",".join(["meet", *TEAMS]),
            *(",".join([m, *("01"[t in teams] for t in TEAMS)]) for m, teams in MEETS.items()),
        ],
    ],
)
def test_lists(command, file, lines):
    found = command("shortlist", file(*lines), "--seen", *MEETS, "--threshold", "0.5")
    counts = {row["name"]: row["count"] for row in found["tables"]["answer"]}
    assert counts == {"Ash": 3, "Brook": 2}


@pytest.mark.parametrize(
    ("headings", "first", "second"),
    [
        ("Run (km),Time taken", "10,50:00", "12.5,1:05:00"),
        ("Km run,Time (min:sec)", "10,50:00", "12.5,65:00"),
        ("km,Hours,Minutes", "10,0,50", "12.5,1,5"),
        ("Distance planned (km),Distance run (km),Time", "12,10,50:00", "12,12.5,1:05:00"),
        ("Distance,Unit,Time", "10000,m,50:00", "12.5,km,1:05:00"),
    ],
)
def test_training_logs(command, file, headings, first, second):
    log = file(f"Date,{headings}", f"2024-01-15,{first}", f"2024-01-17,{second}")
    values = command("race", log, "--summary")["values"]
    assert (values["runs"], values["km"], values["run_seconds"]) == (2, 22.5, 6900)


def test_a_time_written_with_a_point_is_not_taken_for_a_decimal(refusal, file):
    squad = file("Name,Half,Weekly km", "Runner 1,1.45,50", "Runner 2,1.30,70")
    assert "row 2, column “Half”: “1.45” could be read two ways" in refusal(
        "race", "--squad", squad
    )


def test_a_blank_row_among_bare_answers_is_a_case_and_keeps_the_rows_in_step(command, file):
    tables = map(data_file, ("cafe_customers", "cafe_habits"))
    cases = file("seating,time of visit", ",", ",morning")
    each = command("narrow", *tables, "--about", "customer type", "--each", cases)["tables"]["each"]
    assert [(row["row"], round(row["commuter"], 6)) for row in each] == [(1, 0.45), (2, 0.72)]


def test_figures_that_may_be_counts_are_not_silently_ignored(command, file):
    notes = command("narrow", file("pet,spotted", "cat,10", "dog,30"), "--about", "pet")["notes"]
    assert "head them “count” or “share”" in notes[0]


@pytest.fixture
def survey(file):
    """Row 9 has "TBC" for both its age and its stars."""
    rows = [f"{20 + n % 47},{n % 5 + 1},{'yes' if n % 5 > 2 else 'no'}" for n in range(100)]
    rows[7], rows[8] = "TBC,TBC,no", "30,4,"
    return file("age,stars,bought", *rows)


@pytest.mark.parametrize(
    "arguments",
    [
        "narrow --about bought --given age=60",
        "narrow --about stars",
        "fill --about bought --using stars",
        "drivers --about stars",
    ],
)
def test_a_stray_cell_that_counts_as_an_answer_is_named(command, survey, arguments):
    name, *options = arguments.split()
    notes = " ".join(command(name, survey, *options)["notes"])
    assert "except for “TBC” in row 9" in notes


def test_a_stray_cell_does_not_turn_a_scale_into_names(command, survey):
    found = command("drivers", survey, "--about", "bought", "--keep", "stars")
    assert found["tables"]["factors"][0]["split"] == "≤ 3.5"
    assert "Row 9 holds “TBC”" in " ".join(found["notes"])


def test_a_stray_cell_is_named_where_figures_are_needed(command, refusal, file, survey):
    assert "row 9, column “age”: “TBC”" in refusal("drivers", survey, "--about", "age")
    options = (survey, "--mean", "bought", "--to")
    ages = file("age,share", "18-39,0.5", "40+,0.5", name="town.csv")
    assert "no share for “TBC”" in " ".join(command("reweight", *options, ages)["notes"])
    ages = file("age,census", "18-39,500", "40-59,TBC", "60+,200", name="town.csv")
    assert "town.csv, row 3, column “census”: “TBC”" in refusal("reweight", *options, ages)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("narrow --about age --threshold 1.5", "--threshold: “1.5” is not between"),
        ("narrow", "required: --about"),
        ("trend --x age --y stars --shape cubic", "--shape: choose from line"),
        ("trend --x age --y stars --at 2027-04-25", "--at, for “age”"),
        ("fill --about age --fill-down nope", "f.csv: There is no column called “nope”"),
        ("table --header-row -1", "--header-row: give a row's number"),
        ("tabel", "Did you mean “table”?"),
    ],
)
def test_a_wrong_option_gets_one_line_that_names_it(refusal, survey, arguments, cause):
    name, *options = arguments.split()
    message = refusal(name, survey, *options)
    assert cause in message
    assert message.count("\n") == 1


@pytest.mark.parametrize("name", ["narrow", "fill", "drivers"])
def test_headings_alone_are_bad_input(refusal, file, name):
    assert "f.csv: there are headings, but no rows" in refusal(name, file("a,b"), "--about", "a")
