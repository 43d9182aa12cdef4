"""Worked examples whose answers were computed independently."""

from dataclasses import replace

import pytest

from core.answer.model import Standing
from core.decide.starting import Action, started_from
from core.narrow.question import NarrowQuestion
from core.numbers.style import NumberStyle
from core.progress import Progress
from core.project.answers import Answers
from core.project.feedback import answer_in_use
from core.project.model import Project
from tests.narrowing import chances, narrow, notes
from tests.samples import bundled, data_file, example, table
from tests.trees import rows

RUNNERS = bundled("total_statistics", "runner_type_statistics")
INJURIES = bundled("xc_injuries_by_part", "xc_injuries_top_diagnoses")
CLINIC = bundled("shares", "by_travel", "by_smoking", "either", "xray", "breath")
CAFE = bundled("cafe_customers", "cafe_habits")
TYPES = [
    "serious & competitive",
    "frequent/fitness",
    "walker/jogger/recreational",
    "obstacle event participant",
]


def near(expected, within=1e-6):
    return pytest.approx(expected, abs=within)


@pytest.mark.parametrize(
    ("given", "expected", "verdict"),
    [
        ((), [0.18, 0.65, 0.16, 0.01], "frequent/fitness"),
        (("Health=Excellent",), [0.363495, 0.504854, 0.124272, 0.007379], None),
        (("health != excellent",), [0.116364, 0.700337, 0.172391, 0.010909], "frequent/fitness"),
    ],
)
def test_runner_types(given, expected, verdict):
    assert chances(RUNNERS, "runner type", *given) == near(dict(zip(TYPES, expected, strict=True)))
    answer = narrow(RUNNERS, "runner type", *given)
    assert answer.values["verdict"] == verdict
    assert answer.headline.startswith("Not enough information") == (verdict is None)
    assert "There is no range" in notes(answer)


@pytest.mark.parametrize("tables", [INJURIES[:1], INJURIES, INJURIES[::-1]])
def test_injuries_by_part(tables):
    assert chances(tables, "part", "gender=female")["lower leg"] == near(0.235, 0.002)
    assert chances(tables, "severe injuries", "gender=female", "part=lower leg")["yes"] == near(
        0.131, 0.002
    )


def test_what_the_commonest_diagnoses_leave_of_a_part_is_its_other():
    expected = {"inflammation": 0.277, "tendinitis": 0.264, "strain": 0.247, "other": 0.213}
    assert chances(INJURIES, "Injury", "gender=female", "part=lower leg") == near(expected, 0.002)
    parts = chances(INJURIES, "part", "gender=female")
    assert (parts["respiratory"], parts["other"]) == near((0.035, 0.073 - 0.035), 0.002)
    assert "disagree" not in notes(narrow(INJURIES, "part"))


@pytest.mark.parametrize(
    "change",
    [lambda line: line[::-1], lambda line: [cell.replace("0.069", "0.035") for cell in line]],
    ids=["columns reversed", "adds up to about 1 by luck"],
)
def test_the_commonest_rows_are_still_read_within_each_gender(change):
    lines = data_file("xc_injuries_top_diagnoses").read_text().splitlines()
    text = "\n".join(",".join(change(line.split(","))) for line in lines)
    found = chances([INJURIES[0], table(text)], "Injury", "gender=female", "part=lower leg")
    assert found["inflammation"] == near(0.277, 0.002)


def test_a_diagnosis_listed_for_only_one_gender_gives_no_verdict_on_gender():
    assert narrow(INJURIES, "gender", "Injury=stress fracture").standing is Standing.UNSURE


def test_injury_rates():
    tables = bundled("xc_injury_rates", "xc_division_shares")
    given = ("gender=female", "name=competition", "injury rates=yes")
    assert chances(tables, "division", *given) == near(
        {"1": 0.486299, "2": 0.203969, "3": 0.309732}
    )
    assert chances(tables, "name")["competition"] == near(0.08, 0.005)


def test_a_finding_that_no_table_connects_is_of_no_use():
    survey = bundled("runner_survey")
    assert (
        chances(survey, "gender")
        == chances(survey, "gender", "age group=25-34")
        == near({"female": 0.63, "male": 0.37})
    )
    assert "no table connects it to “gender”" in notes(narrow(survey, "gender", "age group=25-34"))


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ((), (0.0104, 0.055, 0.45)),
        (("visited asia=yes", "short of breath=yes"), (0.087751, 0.099525, 0.811402)),
        (
            ("smoker=yes", "abnormal x-ray=yes", "short of breath=yes"),
            (0.075266, 0.723714, 0.713706),
        ),
        (("abnormal x-ray=yes@0.8",), (0.030789, 0.162826, 0.464003)),
    ],
)
def test_the_chest_clinic(given, expected):
    found = [
        chances(CLINIC, about, *given)["yes"]
        for about in ("tuberculosis", "lung cancer", "bronchitis")
    ]
    assert found == near(expected)


def test_impossible_findings_are_named_and_innocent_ones_are_not():
    answer = narrow(CLINIC, "bronchitis", "either=no", "smoker=yes", "tuberculosis=yes")
    assert answer.standing is Standing.BAD_INPUT
    assert "impossible together: either is “no” and tuberculosis is “yes”." in answer.headline


def test_the_cafe():
    morning = rows(narrow(CAFE, "customer type", "time of visit=morning"), "answer")
    assert [row["probability"] for row in morning] == near([0.72, 0.142857, 0.137143])
    assert (morning[0]["low"], morning[0]["high"]) == near((0.66, 0.77), 0.005)
    both = narrow(CAFE, "customer type", "time of visit=morning", "seating=takeaway")
    assert [row["probability"] for row in rows(both, "answer")] == near(
        [0.906859, 0.050804, 0.042337]
    )
    assert (both.headline, both.detail) == (
        "Customer type is probably “commuter”, given that time of visit is “morning” and "
        "seating is “takeaway”: 91%.",
        "The chance of “commuter” is likely between 87% and 93%.",
    )
    assert "taken to be unrelated" in notes(both)
    why = next(section.text for section in both.sections if section.title == "Why")
    assert [count in why for count in ("450", "720", "907")] == [True] * 3


def test_what_to_ask_a_cafe_customer_next():
    answer = narrow(CAFE, "customer type")
    ranked = [(row["attribute"], row["bits"]) for row in rows(answer, "next_questions")[:3]]
    assert ranked == [
        ("seating", near(0.301544)),
        ("time of visit", near(0.188370)),
        ("order", near(0.173317)),
    ]
    morning = next(row for row in rows(answer, "reverse") if row["reply"] == "morning")
    assert morning["chance of commuter"] == near(0.72)
    profile = {
        row["attribute"]: (row["name"], row["probability"]) for row in rows(answer, "profile")
    }
    assert profile["joins loyalty scheme"] == ("no", near(0.625))


def test_a_column_that_differs_only_by_luck_is_not_worth_asking_about():
    counts = {"old,f": (52, 48), "old,m": (48, 52), "new,f": (82, 18), "new,m": (78, 22)}
    cells = "".join(f"{k},yes\n" * yes + f"{k},no\n" * no for k, (yes, no) in counts.items())
    who = NarrowQuestion(about="leaves")
    project = Project((table(f"tenure,sex,leaves\n{cells}"),), (who,))
    answers = Answers(NumberStyle())
    leaves = next(e for e in answers.answer(project, who).estimates if e.label.endswith("yes"))
    tie = started_from(who.id, leaves, "Bet?", Action(cost=65, stake=100))
    answer = answer_in_use(answers, project.with_question(tie), who, Progress())
    worth = {row["attribute"]: row["value"] for row in rows(answer, "worth_asking")}
    assert worth == {"tenure": near(0.5 * (80 - 65)), "sex": 0}
    assert [row["attribute"] for row in rows(answer, "next_questions")] == ["tenure"]
    assert "The differences by “sex” could be chance." in " ".join(s.text for s in answer.sections)


def test_where_the_answer_feeds_a_decision_questions_are_worth_money():
    project = example("cafe").open()
    who = replace(project.question("who"), findings=())
    answer = answer_in_use(Answers(NumberStyle()), project.with_question(who), who, Progress())
    worth = [(row["attribute"], row["value"]) for row in rows(answer, "worth_asking")]
    assert worth == [
        ("seating", near(0.53175)),
        ("order", near(0.246)),
        ("time of visit", near(0.23625)),
    ]


def test_the_command_gives_the_documented_fields(command, tmp_path):
    files = [data_file(name) for name in ("cafe_customers", "cafe_habits")]
    result = command(
        "narrow",
        *files,
        "--about",
        "Customer Type",
        "--given",
        "time of visit=morning|midday",
        "--threshold",
        "0.5",
    )
    assert result["values"]["verdict"] == "commuter"
    assert list(result["tables"]["answer"][0]) == ["name", "probability", "low", "high"]
    assert list(result["tables"]["next_questions"][0]) == ["attribute", "bits"]
    (cases := tmp_path / "cases.csv").write_text(
        "id,Time of visit,seating\n7,MORNING,takeaway\n8,,\n9,morning,\n"
    )
    each = command("narrow", *files, "--about", "customer type", "--each", cases)["tables"]["each"]
    assert list(each[0]) == ["row", "verdict", "commuter", "student", "family"]
    assert [(row["verdict"], row["commuter"]) for row in each] == [
        ("commuter", near(0.906859)),
        (None, near(0.45)),
        ("commuter", near(0.72)),
    ]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--about", "customer tipe"], "Did you mean “customer type”?"),
        (["--about", "order", "--given", "seating=floor"], "Choose from “takeaway”, “sits in”"),
        (["--about", "order", "--given", "seating"], "attribute=value"),
        (["--about", "order", "--given", "seating=takeaway@1.4"], "between 0% and 100%"),
        (["--about", "order", "--trust", "nobody"], "no table called “nobody”"),
    ],
)
def test_the_command_names_what_is_wrong(refusal, options, cause):
    assert cause in refusal("narrow", data_file("cafe_habits"), *options)


def test_a_probability_over_one_is_refused_with_its_file_row_and_column(refusal, tmp_path):
    (path := tmp_path / "shares.csv").write_text(
        "category,name,probability\nsize,big,1.4\nsize,small,0.3\n"
    )
    assert "shares.csv, row 2, column “probability”: “1.4”" in refusal(
        "narrow", path, "--about", "size"
    )
