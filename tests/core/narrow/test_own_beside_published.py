"""A results site's 30 responses beside a published survey of 6,800 runners."""

from dataclasses import replace

import numpy as np
import pytest

from core.narrow.gathering import Library
from core.narrow.question import EVERYTHING
from core.tables.table import Provenance
from tests.narrowing import SURVEY, VISITORS, chances, narrow, notes
from tests.samples import table
from tests.trees import rows

approx = pytest.approx

BOTH = (SURVEY, VISITORS)


def people(**counts):
    return table(
        "gender,club\n" + "".join(f"{name},yes\n" * n for name, n in counts.items()), "own"
    )


def by_name(answer):
    return {row["name"]: row for row in rows(answer, "answer")}


def test_a_table_about_other_people_counts_for_little_and_says_so():
    answer = narrow(BOTH, "gender")
    female = by_name(answer)["female"]
    assert female["probability"] == approx((10 + 4 * 0.63 * 0.9) / 34)
    assert female["low"] < 0.25
    assert 0.47 < female["high"] < 0.63
    assert answer.notes[0].endswith("so this goes mostly by your records.")
    assert "counts only as much as 4 of your own rows." in " ".join(answer.basis.assumptions)


def test_it_does_so_without_a_sample_size_too():
    unsized = replace(SURVEY, provenance=Provenance())
    assert chances((unsized, VISITORS), "gender") == approx(chances(BOTH, "gender"), abs=0.01)


def test_what_only_that_table_holds_keeps_its_share_and_widens_its_range():
    married = by_name(narrow(BOTH, "marital status"))["married"]
    assert married["probability"] == approx(0.68 / 1.01)
    assert married["high"] - married["low"] > 0.4


def test_records_that_differ_only_by_chance_are_pooled_by_sample_size():
    answer = narrow((SURVEY, people(female=16, male=14)), "gender")
    assert by_name(answer)["female"]["probability"] == approx((6800 * 0.63 + 16) / 6830)
    assert "goes mostly by your records" not in notes(answer)


def test_a_table_about_the_same_people_is_seldom_discounted():
    published = table("category,name,share\ngender,female,0.63\ngender,male,0.37", "all", 6800)
    females = np.random.default_rng(1).binomial(30, 0.63, 100).tolist()
    samples = (people(female=count, male=30 - count) for count in females)
    assert sum(bool(Library((published, each)).discounts) for each in samples) <= 5


def test_a_grouped_table_is_compared_group_by_group():
    published = table(
        "category,kind,name,share\nbuys,a,yes,0.9\nbuys,a,no,0.1\nbuys,b,yes,0.1\nbuys,b,no,0.9",
        "published",
        5000,
    )
    alike = table("kind,buys\n" + "a,yes\n" * 36 + "a,no\n" * 4 + "b,no\n" * 4, "own")
    opposite = table("kind,buys\n" + "a,no\nb,yes\n" * 20, "own")
    assert not Library((published, alike)).discounts
    assert chances((published, opposite), "buys", "kind=a")["yes"] < 0.1
    assert "“published” gives 90% and “own” gives 0%" in " ".join(
        narrow((published, opposite), "kind", "buys=yes").basis.assumptions
    )


def test_the_users_own_weighing_comes_first():
    assert chances(BOTH, "gender", trusted=SURVEY.id)["female"] == approx(0.63, abs=0.001)
    in_full = narrow(BOTH, "gender", caps=((SURVEY.id, 6800),))
    assert by_name(in_full)["female"]["probability"] == approx(0.63 * 0.9, abs=0.002)
    assert "goes mostly by your records" not in notes(in_full)


@pytest.mark.parametrize("caps", [(), ((SURVEY.id, 50),), ((SURVEY.id, 6800),)])
def test_a_value_that_was_never_offered_rests_on_the_records_alone(caps):
    young = by_name(narrow(BOTH, "age group", caps=caps))["Under 18"]
    assert young["probability"] == approx(1 / 3)
    assert (young["low"], young["high"]) == approx((0.21, 0.48), abs=0.015)


def test_a_group_with_no_case_is_like_everyone_and_says_so():
    assert chances(BOTH, "gender", "age group=65-74") == approx(chances(BOTH, "gender"), abs=0.03)
    assert "no case where age group is “65-74”" in notes(narrow(BOTH, "gender", "age group=65-74"))


def test_tables_are_quoted_as_they_stand():
    answer = narrow(BOTH, "gender", "age group=Under 18", caps=((SURVEY.id, 50),))
    said = " ".join((*answer.notes, *answer.basis.assumptions))
    assert "5k”: “runner_survey” gives 14% and “visitors” gives 60%" in said
    assert "female”: “runner_survey” gives 63% and “visitors” gives 33%" in said
    assert "disagree on “age group: Under 18" not in said
    assert "count “runner_survey” as 50 cases, not 6,800" in said
    assert "only 50" not in said
    assert {each.sample_size for each in answer.basis.sources} == {6800, 30}


def test_the_largest_difference_can_be_a_group_that_the_published_table_lacks():
    answer = narrow(BOTH, "age group")
    first = rows(answer, "comparison")[0]
    assert (first["name"], first["own"], first["published"]) == ("Under 18", approx(1 / 3), None)
    text = next(each.text for each in answer.sections if each.title == "How yours differ")
    assert "33% are aged under 18 (a group that the published figures lack)" in text
    assert "gender" not in text


def test_what_the_records_lack_is_not_said_to_come_from_them():
    answer = narrow(BOTH, "marital status")
    assert "That is from “runner_survey”, whose people differ from yours." in answer.headline
    assert "mostly by your records" not in notes(answer)
    assert next(each.folded for each in answer.sections if each.title == "How yours differ")


def test_only_notes_that_bear_on_the_answer_are_given():
    discount, disagreement, few = narrow(BOTH, "gender", "age group=Under 18").notes
    assert "goes mostly by your records" in discount
    assert "“gender: female”" in disagreement
    assert "30" in few
    assert len(narrow(BOTH, "would pay").notes) == 1


def test_a_missing_group_is_mentioned_only_where_it_could_be_the_case():
    kinds = table("category,name,share\nkind,a,0.5\nkind,b,0.3\nkind,c,0.2", "kinds")
    buys = table("category,kind,name,share\nbuys,a,yes,0.5\nbuys,b,yes,0.1", "buys")
    assert "no figures" in notes(narrow((kinds, buys), "buys", "kind=c"))
    assert "no figures" not in notes(narrow((kinds, buys), "buys", "kind=a"))


def test_a_profile_counts_such_cases_and_leaves_out_what_the_findings_do_not_touch():
    answer = narrow(BOTH, "gender", "age group=Under 18")
    profile = {row.pop("attribute"): row for row in rows(answer, "profile")}
    assert profile.keys() == {"Preferred distance", "would pay"}
    assert profile["Preferred distance"] == {"name": "5k", "probability": 0.8, "counted": "8 of 10"}
    assert "no table ties them to what you know" in answer.sections[-1].text
    assert len(rows(narrow(BOTH, "gender"), "profile")) == 3


def test_a_headline_says_whom_it_is_about():
    one = narrow(BOTH, "gender", "age group=18-24", population="My visitors")
    assert "“male” among my visitors, given that age group is “18-24”: " in one.headline
    many = narrow(BOTH, "gender", "age group=Under 18", "Preferred distance=5k", "would pay=No")
    assert ", given what is known: " in many.headline
    assert "age group is “Under 18”" in many.detail
    assert "given" not in narrow(BOTH, "gender", "marital status=married").headline


@pytest.mark.parametrize("about", ["gender", "would pay"])
def test_a_value_that_the_trusted_table_lacks_leaves_the_range_wide_open(about):
    answer = narrow(BOTH, about, "age group=Under 18", trusted=SURVEY.id)
    assert "“runner_survey” has no “Under 18”, so it cannot say" in notes(answer)
    first = rows(answer, "answer")[0]
    assert first["low"] < 0.05 < 0.95 < first["high"]


def test_shares_that_are_scaled_to_a_whole_say_so():
    shares = table("question,answer,share\ncolour,red,84%\ncolour,blue,20%")
    assert (
        "The shares of “colour” add up to 104%" in narrow([shares], "colour").basis.assumptions[0]
    )


def test_rows_that_leave_the_question_blank_are_owned_up_to():
    visitors = table("pages,team\n1,Harlow\n2,\n2,\n1,Ashford", "visitors")
    assert "“team” is blank in 50% of the rows" in notes(narrow([visitors], "team"))


def test_everything_at_once_gives_the_same_best_estimate_as_asking_about_one_thing():
    top, whole = rows(narrow(BOTH, "gender"), "answer")[0], narrow(BOTH, EVERYTHING)
    same, bar = rows(whole, "everything")[0], whole.charts[0].bars[0]
    alone = approx([top["probability"], top["low"], top["high"]])
    assert [same["best"], same["best_low"], same["best_high"]] == alone
    assert [bar.value, bar.low, bar.high] == alone
    assert f"{top['probability']:.0%} are male" in whole.headline
    assert same["probability"] == approx(17 / 30)
    assert whole.sections[0].shown[1].rows[0][1:] == approx(
        (17 / 30, 0.37, bar.value, bar.low, bar.high)
    )
