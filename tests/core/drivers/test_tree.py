import math

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.stats import beta
from sklearn.tree import DecisionTreeClassifier

from core.answer.tree_chart import Slot
from core.drivers.question import Fact
from core.drivers.tree import least_leaf
from core.tables.files import load_table
from tests.core.drivers.records import asked, records, rows_of
from tests.samples import OUTSIDE, bundled, data_file, needs_outside

(GYM,) = bundled("gym_members")
MEMBERS = pd.read_csv(data_file("gym_members"))


def test_the_tree_parts_the_rows_as_scikit_learn_does():
    tree = asked(GYM).study.tree
    cells = pd.get_dummies(MEMBERS.drop(columns=["member", "left"]))
    peer = DecisionTreeClassifier(max_depth=tree.depth, min_samples_leaf=least_leaf(len(cells)))
    leaves = peer.fit(cells, MEMBERS["left"]).apply(cells)
    ours = {frozenset(node.rows) for node in tree.root.descendants() if not node.ask}
    assert len(ours) > 3
    assert ours == {frozenset(np.flatnonzero(leaves == leaf)) for leaf in set(leaves)}


def test_cross_validation_finds_the_true_depth_and_accuracy():
    random = np.random.default_rng(2)
    a, b, noise = random.random((3, 3000)).round(3)
    outcome = ((a > 0.4) & (b > 0.5)) ^ (random.random(3000) < 0.1)
    values = asked(records(a=a, b=b, noise=noise, outcome=outcome.astype(int))).values
    assert values["depth"] == 2
    assert values["accuracy"] == pytest.approx(0.9, abs=0.02)
    assert values["guessing_accuracy"] == pytest.approx(1 - outcome.mean())


def test_noise_grows_no_tree_and_no_segments():
    random = np.random.default_rng(3)
    answer = asked(records(a=random.random(500), outcome=random.integers(0, 2, 500)))
    assert (answer.values["depth"], rows_of(answer, "segments")) == (0, [])
    assert answer.headline.startswith("Not enough information")


def test_blanks_follow_the_branch_that_they_are_like():
    numbers = [1, 2, 3, 4, ""] * 40
    outcome = [int((x in (3, 4, "")) != (at % 11 == 0)) for at, x in enumerate(numbers)]
    answer = asked(records(x=numbers, outcome=outcome))
    assert [(s["segment"], s["cases"]) for s in rows_of(answer, "segments")] == [
        ("x: over 2 or blank", 120)
    ]


def test_a_case_gets_the_rate_of_the_members_like_it():
    answer = asked(GYM, facts=(Fact("Plan", "MONTHLY"),))
    left = MEMBERS[MEMBERS["plan"] == "monthly"]["left"] == "yes"
    case = answer.estimates[0]
    assert case.value == answer.values["case_chance"] == pytest.approx(left.mean())
    ends = beta(left.sum() + 0.5, (~left).sum() + 0.5).interval(0.9)
    assert (case.low, case.high) == pytest.approx(ends)
    assert np.quantile(case.draw(4000), [0.05, 0.95]) == pytest.approx(ends, abs=0.005)
    assert "Find out “visits a month” next" in answer.detail
    chart = answer.charts[0]
    marked = [chart.caption(at) for at in range(len(chart.parents)) if chart.caption(at).strong]
    assert [each.texts.get(Slot.LABEL) for each in marked] == [None, "monthly"]


def test_a_later_question_counts_while_the_first_is_unanswered():
    answer = asked(GYM, facts=(Fact("visits a month", "0", 0),))
    assert answer.values["case_chance"] > answer.values["rate"] + 0.15
    assert "Find out “plan” next" in answer.detail


@settings(max_examples=25)
@given(st.integers(0, len(MEMBERS) - 1))
def test_a_member_walks_to_the_end_that_holds_their_row(row):
    facts = tuple(
        Fact(name, cell)
        if isinstance(cell, str)
        else Fact(name, "(blank)")
        if pd.isna(cell)
        else Fact(name, str(cell), cell)
        for name, cell in MEMBERS.iloc[row].items()
    )
    answer = asked(GYM, facts=facts)
    (end,) = (n for n in answer.study.tree.root.descendants() if not n.ask and row in n.rows)
    assert answer.walked.nodes[-1] is end
    alike = MEMBERS.iloc[end.rows].query(f"plan == '{MEMBERS['plan'][row]}'")
    for bands in answer.walked.bands:
        band = pd.cut(MEMBERS[bands.column], [-math.inf, *bands.edges, math.inf])
        if bands.column in (ask.column.name for ask, _ in answer.walked.replies[len(end.path) :]):
            alike = alike[band[alike.index] == band[row]]
    assert answer.values["case_chance"] == (alike["left"] == "yes").mean()


def test_a_value_that_the_table_lacks_is_refused():
    (problem,) = asked(GYM, facts=(Fact("plan", "montly"),)).problems
    assert (problem.place, "Did you mean “monthly”" in problem.message) == ("facts", True)


def test_a_linked_rate_stays_live_when_another_is_on_view():
    linked = next(each for each in asked(GYM).estimates if each.label.endswith("for plan: yearly"))
    assert linked.key not in [each.key for each in asked(GYM, value="no").estimates]
    kept = {each.key: each for each in asked(GYM, wanted=[linked.key], value="no").estimates}
    assert kept[linked.key].value == (MEMBERS.query("plan == 'yearly'")["left"] == "yes").mean()


def test_the_outcomes_of_a_spread_add_up_in_every_draw():
    answer = asked(GYM, about="plan")
    by_key = {each.key: each for each in answer.estimates}
    draws = [by_key[outcome.chance].draw(50) for outcome in answer.spreads[0].outcomes]
    assert len(draws) == 3
    assert np.sum(draws, axis=0) == pytest.approx(1)


def test_a_case_keeps_the_overall_finding_and_names_a_fact_that_did_not_count():
    facts = (Fact("plan", "monthly"), Fact("heard of us by", "advert"))
    answer = asked(GYM, facts=facts)
    assert "In general, “plan” matters most" in answer.headline
    assert answer.notes[0].startswith("This does not count “heard of us by”")
    assert answer.estimates[0].label == "left for this case (plan: monthly)"
    assert answer.headline.startswith("For this case (plan: monthly), the chance of")


def small_sample(seed, cases=150):
    random = np.random.default_rng(seed)
    monthly = random.random(cases) < 0.4
    return records(
        plan=np.where(monthly, "monthly", "yearly"),
        age=random.integers(18, 70, cases),
        left=np.where(random.random(cases) < np.where(monthly, 0.68, 0.31), "yes", "no"),
    )


@pytest.mark.parametrize("seed", range(12))
def test_a_factor_that_matters_in_a_small_sample_starts_the_tree(seed):
    answer = asked(small_sample(seed), about="left")
    assert answer.values["best"] == answer.study.tree.columns[0].name == "plan"


def test_a_tree_says_why_it_asks_about_a_factor_that_could_be_chance():
    a, b = np.arange(400) % 2, np.arange(400) // 2 % 2
    hits = np.arange(400) // 4 < np.choose(2 * a + b, [0, 40, 100, 60])
    answer = asked(records(a=a, b=b, outcome=hits.astype(int)), about="outcome")
    assert answer.study.ranking.matter == ["a"]
    assert any("“b” could be chance over all cases, but helps" in s.text for s in answer.sections)


@needs_outside
def test_a_caller_in_the_first_month_is_not_lumped_with_those_in_the_fifteenth():
    path = OUTSIDE / "records" / "telco.csv"
    names = {"Contract": "Month-to-month", "InternetService": "Fiber optic"}
    facts = (*(Fact(*pair) for pair in names.items()), Fact("tenure", "1", 1.0))
    frame = pd.read_csv(path)
    alike = frame[(frame[list(names)] == pd.Series(names)).all(axis=1)].query("tenure <= 2")
    chance = asked(load_table(path), about="Churn", facts=facts).values["case_chance"]
    assert chance == (alike["Churn"] == "Yes").mean()
