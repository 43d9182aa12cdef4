import csv
import io
import itertools
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from core.bands import Bands
from core.narrow.gathering import Library
from core.report.csv_file import as_csv
from core.report.model import Report
from core.tables.table import Reading
from tests.narrowing import chances, narrow, notes
from tests.samples import OUTSIDE, bundled, needs_outside, table
from tests.trees import rows

approx = pytest.approx


def as_table(frame, name="records"):
    return table(frame.to_csv(index=False), name)


@pytest.fixture(scope="module")
def members():
    """Leaving depends on the plan and on age, which are independent once it is known."""
    generator = np.random.default_rng(7)
    left = generator.random(4000) < 0.3
    plan = np.where(generator.random(4000) < np.where(left, 0.8, 0.3), "monthly", "yearly")
    frame = pd.DataFrame(
        {
            "member": [f"M{at}" for at in range(4000)],
            "plan": plan,
            "billing": np.char.add(plan, " bill"),
            "age": generator.integers(18, np.where(left, 50, 70)),
            "class": generator.choice(["yoga", "spin"], 4000),
            "left": np.where(left, "yes", "no"),
        }
    )
    frame.loc[generator.random(4000) < np.where(left, 0.5, 0.1), "class"] = ""
    return frame


@pytest.mark.parametrize(
    ("column", "value"), [("plan", "monthly"), ("billing", "yearly bill"), ("class", "spin")]
)
def test_one_finding_gives_the_plain_count(members, column, value):
    counted = members[members[column] == value]["left"].value_counts(normalize=True).to_dict()
    assert chances([as_table(members)], "left", f"{column}={value}") == approx(counted, abs=1e-9)


def test_a_zero_elsewhere_leaves_a_plain_count_as_it_stands():
    records = bundled("films_and_cocktails")
    assert chances(records, "cocktail", "film=The Big Lebowski")["White Russian"] == approx(8 / 10)
    assert chances(records, "cocktail", "film=another film")["White Russian"] == approx(0.5 / 40.5)


def test_a_column_that_repeats_another_is_not_counted_twice(members):
    records = [as_table(members)]
    once = chances(records, "left", "plan=monthly")["yes"]
    assert chances(records, "left", "plan=monthly", "billing=monthly bill")["yes"] == approx(
        once, abs=0.005
    )
    answer = narrow(records, "left", "plan=monthly")
    useful = {row["attribute"]: row["bits"] for row in rows(answer, "next_questions")}
    assert useful.get("billing", 0) < 0.001 < useful["age"]
    assert (
        next(row for row in rows(answer, "profile") if row["attribute"] == "billing")["probability"]
        > 0.99
    )


def test_numbers_fall_into_bands_that_can_be_changed(members):
    bands = (Bands("age", (30.0,), ("young", "older")),)
    counted = (members[members["age"] <= 30]["left"] == "yes").mean()
    for value in ("young", "30"):
        assert chances([as_table(members)], "left", f"age={value}", bands=bands)["yes"] == approx(
            counted
        )


def test_independent_findings_both_count(members):
    both = members[(members["age"] <= 30) & (members["plan"] == "monthly")]
    found = chances(
        [as_table(members)], "left", "age=25", "plan=monthly", bands=(Bands("age", (30.0,)),)
    )
    assert found["yes"] == approx((both["left"] == "yes").mean(), abs=0.03)


def test_identifiers_are_not_offered(members):
    assert list(Library((as_table(members),)).values) == [
        "plan",
        "billing",
        "age",
        "class",
        "left",
    ]


def test_the_users_names_apply_to_records(members):
    reading = Reading(
        attribute_names=(("plan", "contract"),), value_names=(("plan", "monthly", "short"),)
    )
    renamed = replace(as_table(members), reading=reading)
    assert chances([renamed], "left", "contract=short") == chances(
        [as_table(members)], "left", "plan=monthly"
    )


def test_each_row_matches_asking_one_at_a_time_and_exports_with_its_columns(members):
    records, cases = (
        as_table(members),
        table("who,plan,age,class\n=A1,monthly,22,spin\nB,,61,\nC,weekly,,", "cases"),
    )
    answer = narrow([records, cases], "left", each=cases.id, left_out=(cases.id,))
    singly = [("plan=monthly", "age=22", "class=spin"), ("age=61",), ()]
    assert [row["yes"] for row in rows(answer, "each")] == approx(
        [chances([records], "left", *each)["yes"] for each in singly]
    )
    assert "No table knows “plan: weekly”" in notes(answer)
    header, first, *_ = csv.reader(
        io.StringIO(as_csv(Report.of_answer("", answer)).decode("utf-8-sig"))
    )
    assert (header[0], header[-4:], first[-4:]) == (
        "Verdict",
        ["who", "plan", "age", "class"],
        ["'=A1", "monthly", "22", "spin"],
    )


def test_a_higher_threshold_gives_fewer_verdicts_and_more_right(members):
    records = as_table(members)
    answer = narrow([records], "left", each=records.id)
    trade = rows(answer, "thresholds")
    untied = np.mean([abs(row["yes"] - 0.5) > 1e-9 for row in rows(answer, "each")])
    assert trade[0]["given"] == pytest.approx(untied)
    assert untied > 0.95 > trade[-1]["given"]
    assert trade[0]["right"] < trade[-1]["right"]


@needs_outside
def test_telco_churn_stays_calibrated_with_every_column():
    telco = pd.read_csv(OUTSIDE / "records" / "telco.csv", dtype=str, keep_default_na=False)
    held = telco.iloc[4::5]
    learnt, cases = as_table(telco.drop(held.index)), as_table(held.drop(columns="Churn"), "cases")
    found = rows(narrow([learnt, cases], "Churn", each=cases.id, left_out=(cases.id,)), "each")
    assert (
        -np.mean([np.log(row[truth]) for row, truth in zip(found, held["Churn"], strict=True)])
        <= 0.46
    )


@needs_outside
def test_telcos_true_shares_lie_inside_the_bounds_of_its_separate_tables():
    telco = pd.read_csv(OUTSIDE / "records" / "telco.csv")
    columns = ["Contract", "InternetService", "Partner"]
    counts = [
        telco.groupby(["Churn", name]).size().rename("count").reset_index() for name in columns
    ]
    tables = [
        as_table(each.rename(columns={name: "name"}).assign(category=name), name)
        for name, each in zip(columns, counts, strict=True)
    ]
    for names in (*itertools.combinations(columns, 2), columns):
        for values, group in telco.groupby(list(names)):
            answer = narrow(tables, "Churn", *map("=".join, zip(names, values, strict=True)))
            low, high = answer.values["bounds"]
            assert (
                low - 1e-9
                <= (group["Churn"] == rows(answer, "answer")[0]["name"]).mean()
                <= high + 1e-9
            )


@pytest.fixture(scope="module")
def either_but_not_both():
    """Neither column says anything alone."""
    generator = np.random.default_rng(3)
    a, b = generator.random((2, 2000)) < 0.5
    left = generator.random(2000) < np.where(a ^ b, 0.9, 0.1)
    words = {"a": a, "b": b, "left": left}
    return pd.DataFrame({name: np.where(each, "yes", "no") for name, each in words.items()})


def test_hundreds_of_matching_records_give_nearly_their_plain_share(either_but_not_both):
    frame = either_but_not_both
    same = frame.query("a == 'yes' and b == 'no'")["left"] == "yes"
    answer = narrow([as_table(frame)], "left", "a=yes", "b=no")
    assert answer.estimates[0].value == approx(same.mean(), abs=0.03)
    assert answer.estimates[0].low < same.mean() < answer.estimates[0].high
    assert f"Your records have {len(same)} such cases, with “yes” in {same.sum()}." in answer.detail


@pytest.fixture(scope="module")
def three_of_a_kind():
    """Each column is a noisy copy of one hidden thing, so together they say little more."""
    generator = np.random.default_rng(5)
    hidden = generator.random(6000) < 0.4
    words = {name: hidden ^ (generator.random(6000) < 0.1) for name in "abc"}
    words["left"] = generator.random(6000) < np.where(hidden, 0.6, 0.15)
    return pd.DataFrame({name: np.where(each, "yes", "no") for name, each in words.items()})


@pytest.mark.parametrize(
    "published",
    [
        ["a,share\nyes,42%\nno,58%"],
        [f"{name},share\nyes,42%\nno,58%" for name in "abc"],
        ["a,share\nyes,10%\nno,90%"],
        ["region,a,share\nnorth,yes,42%\nnorth,no,58%\nsouth,yes,42%\nsouth,no,58%"],
    ],
)
def test_a_table_that_is_silent_on_the_outcome_leaves_a_case_alone(three_of_a_kind, published):
    same = three_of_a_kind.query("a == b == c == 'yes'")["left"] == "yes"
    others = [table(text, f"published {at}", 1000) for at, text in enumerate(published)]
    found = chances([as_table(three_of_a_kind), *others], "left", "a=yes", "b=yes", "c=yes")
    assert found["yes"] == approx(same.mean(), abs=0.01)


@pytest.mark.parametrize("count", [2, 12])
@pytest.mark.parametrize("with_blanks", [False, True])
def test_records_in_several_files_give_what_they_give_in_one(three_of_a_kind, count, with_blanks):
    frame = three_of_a_kind[:1200].assign(id=range(1200))
    if with_blanks:
        frame.loc[(frame["left"] == "yes") & (frame.index % 5 < 3), ["a", "b", "c"]] = None
    same = frame.query("a == b == c == 'yes'")["left"] == "yes"
    files = [table(frame[at::count].to_csv(index=False), f"part {at}") for at in range(count)]
    found = chances(files, "left", "a=yes", "b=yes", "c=yes")
    assert found["yes"] == approx(same.mean(), abs=0.02)


def test_two_files_of_records_put_a_number_in_the_same_bands():
    def ages(name, youngest):
        rows = (f"{youngest + 7 * at % 40},{'yes' if at % 3 else 'no'}" for at in range(120))
        return table("\n".join(["age,left", *rows]), name)

    shares = chances([ages("young", 8), ages("old", 41)], "age")
    assert list(shares.values()) == approx([0.25] * 4, abs=0.1)


@needs_outside
def test_the_telco_caller_leaves_as_often_as_a_filter_shows():
    frame = pd.read_csv(OUTSIDE / "records" / "telco.csv")
    known = {
        "Contract": "Month-to-month",
        "InternetService": "Fiber optic",
        "PaymentMethod": "Electronic check",
    }
    same = frame[(frame[list(known)] == pd.Series(known)).all(axis=1)]["Churn"] == "Yes"
    found = chances([as_table(frame)], "Churn", *(f"{k}={v}" for k, v in known.items()))
    assert found["Yes"] == approx(same.mean(), abs=0.003)


def noise(seed, rows, columns):
    generator = np.random.default_rng(seed)
    frame = pd.DataFrame({f"x{at}": generator.random(rows) < 0.4 for at in range(columns)})
    return frame.assign(left=generator.random(rows) < 0.3).replace({True: "yes", False: "no"})


def test_ranges_allow_for_how_few_records_match():
    findings = [f"x{at}=yes" for at in range(5)]
    answers = (narrow([as_table(noise(seed, 3000, 5))], "left", *findings) for seed in range(30))
    assert sum(each.estimates[0].low < 0.3 < each.estimates[0].high for each in answers) >= 24


def test_no_row_learns_its_outcome_from_itself():
    frame = noise(1, 3000, 11)
    records = as_table(frame)
    found = pd.Series(
        [row["yes"] for row in rows(narrow([records], "left", each=records.id), "each")]
    )
    leavers, stayers = (found[frame["left"] == each].mean() for each in ("yes", "no"))
    assert leavers - stayers < 0.01  # Matching itself, a row would move by about 1 in 32.


def test_a_row_gets_what_its_findings_would_beside_published_tables(three_of_a_kind):
    published = [
        table("a,share\nyes,10%\nno,90%", "overall", 1000),
        table(
            "region,b,share\nnorth,yes,30%\nnorth,no,70%\nsouth,yes,60%\nsouth,no,40%", "by", 500
        ),
    ]
    tables = [as_table(three_of_a_kind), *published]
    cases = table("who,a,b,c\np,yes,no,yes\nq,yes,,\nr,,yes,\ns,,no,no", "cases")
    answer = narrow([*tables, cases], "left", each=cases.id, left_out=(cases.id,))
    findings = (["a=yes", "b=no", "c=yes"], ["a=yes"], ["b=yes"], ["b=no", "c=no"])
    alone = [chances(tables, "left", *each)["yes"] for each in findings]
    assert [row["yes"] for row in rows(answer, "each")] == approx(alone)


def test_a_case_like_none_in_the_records_says_so():
    records = table("a,b,left\n" + "p,x,yes\np,x,no\nq,y,no\nq,y,yes\nq,y,no\n" * 20)
    assert "Your records have no such case" in narrow([records], "left", "a=p", "b=y").detail
