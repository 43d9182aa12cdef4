import re

import pytest

from core.answer.model import Standing
from core.narrow.phrases import share_who
from core.narrow.question import EVERYTHING
from core.narrow.tool import start
from core.project.model import Project
from tests.narrowing import SURVEY, VISITORS, narrow, notes
from tests.samples import bundled, table
from tests.trees import rows


def shares(answer):
    return {(r["attribute"], r["name"]): r["probability"] for r in rows(answer, "everything")}


def test_own_records_are_counted_beside_the_published_figures():
    answer = narrow((SURVEY, *bundled("races"), VISITORS), EVERYTHING, population="my visitors")
    assert re.sub(r"\d+%", "N", answer.headline) == (
        "Among my visitors, an estimated N are male, N are aged under 18 and N have “5K” as "
        "their preferred distance."
    )
    male = answer.charts[0].bars[0]
    assert (shares(answer)["gender", "Male"], male.usual) == pytest.approx((17 / 30, 0.37))
    assert 0.37 < male.value < 17 / 30


def test_what_is_not_published_stays_a_plain_count():
    answer = narrow(
        (SURVEY, table("gender,hat\n" + "Male,cap\nFemale,cap\nMale,none\n" * 8)), EVERYTHING
    )
    assert "67% have “cap”" in answer.headline
    assert "Those for “gender” add “runner_survey” to the 24 rows" in answer.detail
    assert [each["best"] is None for each in rows(answer, "everything")] == [False] * 2 + [True] * 2


def test_findings_pick_out_rows():
    answer = narrow((SURVEY, VISITORS), EVERYTHING, "age group=Under 18", "marital status=married")
    assert shares(answer)["Preferred distance", "5K"] == 0.8
    assert "“marital status” was of no use" in notes(answer)
    assert narrow((SURVEY, VISITORS), EVERYTHING, "age group=65-74").standing is Standing.UNSURE


def test_a_tick_all_question_is_one_topic():
    form = table("club,Why? (tick all that apply)\n" + "a,fun;health\nb,fun\nb,speed;fun\n" * 4)
    assert shares(narrow([form], EVERYTHING))["Why? (tick all that apply)", "health"] == 1 / 3


def test_with_no_records_the_published_tables_answer():
    cafe = bundled("cafe_customers", "cafe_habits")
    found = shares(narrow(cafe, EVERYTHING, "time of visit=morning"))
    assert found["customer type", "commuter"] == pytest.approx(0.72)
    assert shares(narrow([SURVEY], EVERYTHING))["gender", "female"] == pytest.approx(0.63)


def test_ages_run_in_order_and_include_published_groups_that_the_records_lack():
    (ages,) = (c for c in narrow((SURVEY, VISITORS), EVERYTHING).charts if c.title[:3] == "Age")
    assert [bar.label for bar in ages.bars] == [
        "Under 18", "18-24", "25-34", "35-44", "45-54", "55-64", "65-74", ">75",
    ]  # fmt: skip
    assert ages.bars[5].value < ages.bars[5].usual == pytest.approx(0.17, abs=0.005)


def test_a_tie_is_not_given_to_the_first_answer():
    answer = narrow([table("gender,club\n" + "Male,Yes\nFemale,Yes\n" * 15)], EVERYTHING)
    assert "50% are male, 50% are female and" in answer.headline


def test_published_groups_that_the_records_lack_are_named():
    young = table("gender,age group\n" + "Male,18-24\nFemale,25-34\nMale,35-44\nMale,45-54\n" * 8)
    text = narrow((SURVEY, young), EVERYTHING).sections[1].text
    assert "has “55-64”, “65-74” or “>75” for “age group” (published: 23%)" in text


def test_one_of_two_own_tables_does_not_speak_for_all():
    spring, autumn = (
        table("gender,hat\n" + "Male,cap\n" * men + "Female,none\n" * women, name)
        for name, men, women in (("spring", 18, 6), ("autumn", 20, 300))
    )
    answer = narrow((SURVEY, spring, autumn), EVERYTHING)
    assert answer.headline.startswith("In “spring”, 75% are male")
    assert "and not those of “autumn”" in notes(answer)


def test_best_estimates_say_how_the_user_had_the_tables_weighed():
    answer = narrow((SURVEY, VISITORS), EVERYTHING, caps=((SURVEY.id, 2.0),))
    assert "You chose to count “runner_survey” as 2 cases, not 6,800." in answer.basis.assumptions


def test_a_blend_that_tips_a_slim_yes_still_gives_the_share_of_yes():
    survey = table("category,name,probability\nclub,Yes,0.4\nclub,No,0.6", "survey", 30)
    answer = narrow((survey, table("club\n" + "Yes\n" * 16 + "No\n" * 14)), EVERYTHING)
    assert answer.headline == f"Overall, an estimated {28 / 60:.0%} would answer yes to “club”."


@pytest.mark.parametrize(
    ("name", "values", "said"),
    [
        ("Sex", ["F"], "are female"),
        ("What is your gender?", ["Men"], "are male"),
        ("Partner’s gender", ["Male"], "have “Male” as their partner’s gender"),
        ("How old are you?", ["55+"], "are aged 55+"),
        ("Age of car", ["1-3"], "have “1-3” as their age of car"),
        ("Age", ["Rather not say"], "have “Rather not say” as their age"),
        ("InternetService", ["DSL"], "have “DSL” as their InternetService"),
        ("Where do you run", ["Road"], "answer “Road” to “Where do you run”"),
        ("Age", ["Aged 25-34"], "are aged 25-34"),
        ("Your town", ["Leeds"], "have “Leeds” as their town"),
        ("Lives in", ["Leeds"], "answer “Leeds” to “Lives in”"),
        ("Smoker", ["TRUE"], "answer “TRUE” to “Smoker”"),
        ("Children", ["0"], "answer “0” to “Children”"),
        ("Hat", list("abcd"), "each have “a”, “b”, “c” or others as their hat"),
    ],
)
def test_a_share_is_said_as_a_sentence(name, values, said):
    assert share_who("20%", name, values) == f"20% {said}"


def test_asked_from_a_table_with_nothing_to_ask_about_it_starts_on_who_they_are():
    log = table("visitor,page\n" + "".join(f"v{at},p{at}\n" for at in range(40)), "visits")
    assert start(Project((SURVEY, VISITORS, log)), log).about == EVERYTHING
