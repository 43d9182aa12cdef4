from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency
from sklearn.tree import DecisionTreeClassifier

from core.answer.model import Standing
from core.drivers.outcome import read_outcome
from core.drivers.question import DriversQuestion
from core.drivers.ranking import rank_records
from core.drivers.splits import Cut
from core.drivers.tool import start, suits
from core.numbers.style import NumberStyle
from core.progress import Progress
from core.project.model import Project
from core.tables.files import load_table
from core.tables.sheet import ColumnType, read_sheet
from tests.core.drivers.records import asked, records, rows_of
from tests.samples import OUTSIDE, bundled, needs_outside, table


@pytest.mark.parametrize("column", [2, 3])
def test_a_group_with_a_blank_figure_is_named(column):
    (groups,) = bundled("video_game_groups")
    answer = asked(replace(groups, grid=groups.grid.with_cells({(3, column): ""})))
    assert "“age: 18-29” is left out, for want of a size or a share." in answer.notes


def test_a_factor_with_no_sizes_at_all_is_named():
    (groups,) = bundled("video_game_groups")
    answer = asked(replace(groups, grid=groups.grid.with_cells({(1, 2): "", (2, 2): ""})))
    assert "“gender: female” and “gender: male” are left out" in " ".join(answer.notes)


def test_a_size_that_rests_on_a_blank_share_is_unknown():
    injuries = table(
        """
        gender,part,percent of sample,severe injuries (%),sample size
        female,thigh,0.5,0.1,200
        female,knee,,0.3,200
        male,thigh,0.4,0.2,100
        male,knee,0.6,0.5,100
        """
    )
    answer = asked(injuries, about="severe injuries")
    assert "“gender: female; part: knee” is left out" in " ".join(answer.notes)
    assert answer.on_offer[0].value == pytest.approx((10 + 8 + 30) / 200)


def test_a_group_summary_gives_the_worked_example():
    answer = asked(*bundled("video_game_groups"))
    found = [
        (f["factor"], f["purity"], f["gain"], f["p_value"]) for f in rows_of(answer, "factors")
    ]
    assert found == [
        (
            name,
            pytest.approx(purity, abs=1e-6),
            pytest.approx(gain, abs=1e-6),
            pytest.approx(p, 0.02),
        )
        for name, purity, gain, p in [
            ("age", 0.600360, 0.021952, 0.000077),
            ("education", 0.508680, 0.008679, 0.074),
            ("gender", 0.503333, 0.001111, 0.41),
        ]
    ]
    assert "81% for “18-29”, against 60% for “30-49”" in answer.headline
    assert "“education” and “gender” could be chance" in answer.detail
    assert all(share in answer.notes[0] for share in ("69.8%", "50.1%", "53.3%"))


@needs_outside
def test_telco_matches_its_reference_with_nothing_chosen():
    telco = load_table(OUTSIDE / "records" / "telco.csv")
    assert start(Project((telco,)), None).about == "Churn"
    factors = rows_of(asked(telco), "factors")
    assert [(each["factor"], round(each["gain"], 6)) for each in factors[:5]] == [
        ("Contract", 0.065579),
        ("OnlineSecurity", 0.047056),
        ("TechSupport", 0.045849),
        ("tenure", 0.041453),
        ("InternetService", 0.040540),
    ]
    assert factors[0]["p_value"] == pytest.approx(5.86e-258, rel=0.01, abs=0)
    assert factors[3]["split"] == "≤ 16.5"
    assert {each["factor"] for each in factors if each["could_be_chance"]} == {
        "gender",
        "PhoneService",
    }
    assert "customerID" not in [each["factor"] for each in factors]


@needs_outside
def test_a_question_put_only_to_steak_eaters_gives_the_answer_away():
    steak = load_table(OUTSIDE / "records" / "steak_survey.csv")
    answer = asked(steak, about="Do you eat steak?")
    assert answer.values["best"] == "Gender"
    assert answer.notes[0].startswith("“How do you like your steak prepared?” gives the answer")


@given(st.lists(st.tuples(st.integers(0, 9), st.sampled_from("abc")), min_size=4, max_size=40))
def test_a_number_gains_what_scikit_learn_finds_at_its_best_cut(cases):
    numbers, outcomes = zip(*cases, (0, "a"), (5, "b"), (9, "a"), strict=True)
    (factor,) = ranked(records(x=numbers, outcome=outcomes), kept=("x",))
    stump = DecisionTreeClassifier(max_depth=1).fit(np.c_[list(numbers)], outcomes).tree_
    impurities = stump.impurity * stump.n_node_samples / len(numbers)
    assert factor.split.gain == pytest.approx(impurities[0] - impurities[1:].sum(), abs=1e-12)


def test_blanks_are_a_group_of_their_own():
    colours = ["red"] * 40 + ["blue"] * 40 + [""] * 20
    sizes = [1, 2] * 20 + [3, 4] * 20 + [""] * 20
    outcomes = list("y" * 30 + "n" * 10 + "y" * 10 + "n" * 30 + "y" * 12 + "n" * 8)
    counts = [[30, 10], [10, 30], [12, 8]]
    by_name = {f.split.factor: f for f in ranked(records(c=colours, s=sizes, outcome=outcomes))}
    assert by_name["c"].split.counts.tolist() == by_name["s"].split.counts.tolist() == counts
    assert by_name["s"].split.labels(NumberStyle()) == ("up to 2", "over 2", "(blank)")
    assert by_name["c"].p_value == pytest.approx(chi2_contingency(counts).pvalue)


def test_identifiers_and_many_valued_columns_do_not_win():
    random = np.random.default_rng(1)
    outcomes = np.sort(random.integers(0, 2, 600))
    answer = asked(
        records(
            name=[f"Customer {at}" for at in range(600)],
            ticket=range(1, 601),
            customer_id=np.sort(random.choice(10**6, 600, replace=False)),
            street=[f"Street {at}" for at in random.integers(0, 200, 600)],
            plan=np.where(random.random(600) < 0.35 + 0.3 * outcomes, "monthly", "yearly"),
            left=outcomes,
        )
    )
    plan, street = rows_of(answer, "factors")
    assert (plan["factor"], plan["could_be_chance"], street["could_be_chance"]) == (
        "plan",
        False,
        True,
    )
    assert street["gain"] > plan["gain"]
    assert [row["column"] for row in rows_of(answer, "set_aside")] == [
        "name",
        "ticket",
        "customer_id",
    ]


@pytest.mark.parametrize(
    ("cases", "shares"), [(30, [0.5, 0.5]), (400, [0.97, 0.03]), (300, [0.7, 0.2, 0.1])]
)
def test_a_shuffled_outcome_gives_a_finding_at_most_one_run_in_ten(cases, shares):
    random = np.random.default_rng(cases)
    columns = {f"number {at}": random.lognormal(size=cases).round(at) for at in range(4)}
    columns |= {
        f"kind {at}": [f"k{k}" for k in random.zipf(2, cases) % at] for at in (2, 5, 12, 40)
    }
    outcomes = np.repeat(range(len(shares)), np.round(np.multiply(shares, cases)).astype(int))
    *others, about = read_sheet(records(**columns, outcome=outcomes)).columns
    outcome, codes = read_outcome(about, NumberStyle())
    runs = (
        rank_records(others, outcome, random.permutation(codes), DriversQuestion(), Progress())
        for _ in range(200)
    )
    assert sum(run.factors[0].matters for run in runs) <= 20


def test_a_cuts_p_value_errs_a_little_on_the_safe_side_of_shuffling():
    random = np.random.default_rng(5)
    outcomes = (random.random(300) < 0.4 + 0.1 * (np.arange(300) > 150)).astype(int)
    (factor,) = ranked(records(x=np.arange(300) / 7, outcome=outcomes))
    below, rate = np.arange(1, 300), outcomes.mean()
    running = random.permuted(np.tile(outcomes - rate, (4000, 1)), axis=1).cumsum(axis=1)[:, :-1]
    best_gains = (2 * running**2 / (below * (300 - below))).max(axis=1)
    assert 1 <= factor.p_value / np.mean(best_gains >= factor.split.gain) < 2


def test_a_column_that_restates_the_outcome_is_pointed_out_and_can_be_kept():
    left = ["yes", "no", "no"] * 20
    members = records(
        status=[{"yes": "gone", "no": "here"}[x] for x in left], kind="ab" * 30, left=left
    )
    answer = asked(members)
    assert answer.standing is Standing.UNSURE
    assert "“status” gives the answer away" in answer.notes[0]
    assert asked(members, kept=("status",)).values["best"] == "status"


def test_an_amount_as_the_outcome_is_split_at_its_middle():
    spend = [at + 0.5 for at in range(100)]
    answer = asked(records(day=["week"] * 40 + ["weekend"] * 60, spend=spend), about="spend")
    assert "“spend: over 49.5” is 83% for “weekend”, against 0% for “week”" in answer.headline


@pytest.mark.parametrize(
    ("below", "above", "edge"), [(16, 17, 16), (197.4, 203, 200), (0.31, 0.32, 0.31), (-3, 2, 0)]
)
def test_a_cut_is_said_with_a_round_number(below, above, edge):
    assert Cut(below, above, ColumnType.NUMBER).edge == edge


@pytest.mark.parametrize(
    ("about", "message"),
    [("same", "nothing to explain"), ("name", "30 different values"), ("nmae", "Did you mean")],
)
def test_an_unusable_outcome_is_refused_beside_its_field(about, message):
    answer = asked(records(name=[f"n{at}" for at in range(30)], same="x" * 30), about=about)
    assert [(p.place, message in p.message) for p in answer.problems] == [("about", True)]


def test_it_is_offered_only_where_there_is_an_outcome():
    assert all(map(suits, bundled("gym_members", "video_game_groups")))
    assert not any(map(suits, [*bundled("cafe_customers", "sports_shop_sales"), table("a,b")]))


def ranked(cases, **fields):
    *others, about = read_sheet(cases).columns
    outcome, codes = read_outcome(about, NumberStyle())
    return rank_records(others, outcome, codes, DriversQuestion(**fields), Progress()).factors


def test_a_stray_word_among_figures_counts_as_a_blank_and_is_pointed_out():
    answer = asked(records(km=["about 3", *(at / 4 for at in range(59))], outcome="ab" * 30))
    assert "Row 2 holds “about 3”" in answer.notes[0]
    assert rows_of(answer, "groups")[-1]["group"] == "(blank)"


@given(
    st.lists(
        st.tuples(
            st.sampled_from(["", "0", "-1", "2.5", "1e30", "n/a"]),
            st.sampled_from(["", "a", "A ", "b", "(blank)"]),
            st.sampled_from(["", "2025-01-01", "2025-03-01 10:00", "2025-03-01 11:00"]),
            st.sampled_from(["", "yes", "no", "maybe"]),
        ),
        min_size=1,
        max_size=30,
    )
)
def test_every_factors_groups_add_up_to_the_cases(rows):
    columns = dict(zip(("x", "kind", "day", "outcome"), zip(*rows, strict=True), strict=True))
    answer = asked(records(**columns), about="outcome")
    for factor in [] if answer.problems else answer.study.ranking.factors:
        assert factor.split.counts.sum() == answer.values["cases"]
        assert 0 <= factor.p_value <= 1


def test_a_group_that_is_just_another_factors_is_not_the_one_compared():
    leaving = {"no,no line": (10, 190), "yes,yes": (60, 140), "yes,no": (70, 130)}
    rows = "".join(f"{k},yes\n" * a + f"{k},no\n" * b for k, (a, b) in leaving.items())
    answer = asked(table(f"line,tv,left\n{rows}"), about="left", value="yes")
    found = {each["factor"]: each["finding"] for each in rows_of(answer, "factors")}
    assert found["tv"] == "35% for “no”, against 30% for “yes”, leaving out “no line”"
    assert found["line"].endswith("against 5% for “no”")
