import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.answer.model import Standing
from core.bands import Bands
from tests.core.fill.asking import asked, people, rows, total
from tests.samples import bundled, data_file, table

(GUESTS,) = bundled("films_and_cocktails")


def test_the_worked_example():
    answer = asked(GUESTS)
    fans = total(answer, "White Russian")
    assert (fans["known"], fans["expected"]) == (83, pytest.approx(103))
    assert (fans["low"], fans["high"]) == pytest.approx((98, 126), abs=2)
    values = answer.values
    assert (values["value_given_clue"], values["clue_given_value"]) == (0.8, 1)
    assert values["both_together"] == 0.16
    words = answer.sections[1].text
    assert "Of the 10 who said “The Big Lebowski”, 8 also said “White Russian”: 80%." in words
    assert "Of all 50, 8 said the two together: 16%." in words
    assert values["unlike_p_value"] == pytest.approx(0.0005, abs=0.00005)
    assert "The 50 who answered both may not be typical: 20%" in answer.notes[0]
    assert [row["probability"] for row in rows(answer, "targets")] == [0.8] * 25
    assert (values["accuracy"], values["guessing_accuracy"]) == (48 / 50, 42 / 50)


def test_the_other_way_round():
    fans = total(asked(GUESTS, about="film"), "The Big Lebowski")
    assert fans["expected"] == pytest.approx(35 + 75 + 425 * 2 / 42)


def test_an_answer_that_none_of_forty_gave_counts_as_half_a_case():
    for name in ("groups", "people"):
        chances = (row["probability"] for row in rows(asked(GUESTS), name))
        assert min(filter(None, chances)) == pytest.approx(0.5 / 40.5)


def test_no_estimate_is_certain():
    guesses = [row for row in rows(asked(GUESTS), "people") if row["status"] == "estimate"]
    assert len(guesses) == 500
    assert all(0 < row["probability"] < 1 for row in guesses)


def split_in_two():
    frame = pd.read_csv(data_file("films_and_cocktails"))
    films = frame[["person", "film"]].dropna()
    drinks = frame[["cocktail", "person"]].dropna()[::-1]
    return table(films.to_csv(index=False), "films"), table(drinks.to_csv(index=False), "drinks")


def test_two_tables_are_joined_unaided_and_give_the_same_totals():
    answer = asked(*split_in_two(), about="cocktail")
    assert answer.values["people"] == 1050
    assert total(answer, "White Russian")["expected"] == pytest.approx(103)
    assert "50 people matched on “person”" in answer.detail


def test_a_join_ignores_case_keeps_everyone_and_reports_disagreement():
    shop = table("email,plan,town\n,basic,Ash\na@x.example,gold,Ash\nb@x.example,gold,Oak", "shop")
    poll = table("Contact,town,likes\nA@X.example ,Oak,yes\nc@x.example,Oak,no", "poll")
    answer = asked(shop, poll, table=shop.id, other=poll.id, other_key="contact", about="likes")
    assert [row[:3] for row in answer.filled.rows] == [
        ("", "basic", "Ash"),
        ("a@x.example", "gold", "Ash"),
        ("b@x.example", "gold", "Oak"),
        ("c@x.example", "", "Oak"),
    ]
    assert "The tables disagree on “town” for 1 person. The answers in shop stand." in answer.notes


def test_a_repeated_key_is_refused_by_its_row():
    one, other = table("id,a\n1,x\n2,y", "one"), table("id,b\n1,p\n2,q\n1,q", "other")
    (problem,) = asked(one, other, table=one.id, other=other.id).problems
    assert problem.message.startswith("other, row 4, column “id”: “1” is also in an earlier row.")


def test_a_table_with_its_own_gaps_is_not_joined_on_mere_serial_numbers():
    stranger = people(height=["tall", "short"] * 20)
    assert asked(GUESTS, stranger, table=GUESTS.id).question.other == ""


@pytest.mark.parametrize(
    ("film", "drink", "why"),
    [
        (["a", "b", "", ""], ["", "", "x", "y"], "no one answered both “drink” and “film”"),
        (["a", "b", "c", ""], ["x", "y", "", ""], "no one with a blank is like anyone"),
    ],
)
def test_with_no_overlap_nothing_is_inferred(film, drink, why):
    answer = asked(people(film=film, drink=drink), about="drink")
    assert answer.standing is Standing.UNSURE
    assert answer.headline.startswith(f"Nothing can be inferred: {why}")
    assert [(row["known"], row["expected"]) for row in rows(answer)] == [(1, None), (1, None)]
    assert not answer.estimates


def test_a_small_overlap_and_people_with_no_clue_are_pointed_out():
    answer = asked(people(film=[*"aabb", "a", ""], drink=[*"xxyx", "", ""]), about="drink")
    assert total(answer, "x")["expected"] == pytest.approx(3 + 1 + 3 / 4)
    assert answer.notes[0].startswith("Only 4 people answered both")
    assert "For 1 of the 2 blanks there is nothing to go by" in answer.notes[1]


def test_numbers_are_filled_and_gone_by_in_bands():
    ages = [*range(20, 60), 25, 55]
    spend = [f"${5 if age <= 40 else 50}.{age}" for age in ages[:40]] + ["", ""]
    bands = (Bands("age", (40,)), Bands("spend", (10,), ("little", "much")))
    answer = asked(people(age=ages, spend=spend), bands=bands)
    assert total(answer, "little")["expected"] == pytest.approx(22)
    assert [row[2] for row in answer.filled.rows[-3:]] == [
        "$50.59",
        "little (estimate, 98%)",  # 21 of 21.5
        "much (estimate, 97%)",  # 19 of 19.5
    ]


def test_every_column_agrees_with_each_by_itself():
    expected = {row["name"]: row["expected"] for row in rows(asked(GUESTS, every_column=True))}
    assert expected["White Russian"] == pytest.approx(103)
    assert expected["The Big Lebowski"] == pytest.approx(35 + 75 + 425 * 2 / 42)


def test_linked_shares_vary_together_and_stay_live():
    answer = asked(GUESTS)
    by_key = {each.key: each for each in answer.estimates}
    draws = [by_key[outcome.chance].draw(50) for outcome in answer.spreads[0].outcomes]
    assert sum(draws) == pytest.approx(1)
    (key,) = (each.key for each in answer.estimates if each.value == 0.8)
    later = asked(GUESTS, value="another cocktail", wanted=[key])
    assert [each.value for each in later.estimates if each.key == key] == [0.8]


@pytest.mark.parametrize(
    ("fields", "place", "words"),
    [
        ({"about": "coctail"}, "about", "Did you mean “cocktail”?"),
        ({"about": "person"}, "about", "1,050 different answers"),
        ({"about": "film", "using": ("film",)}, "using", "from itself"),
        ({"value": "tea"}, "value", "no answer called “tea”"),
    ],
)
def test_bad_input_is_named_beside_its_field(fields, place, words):
    (problem,) = asked(GUESTS, **fields).problems
    assert problem.place == place
    assert words in problem.message


def test_a_blank_table_waits():
    assert asked(table("person,first question,second question")).standing is Standing.WAITING


def cells(*names):
    return st.sampled_from(["", *names])


@settings(max_examples=30)
@given(st.lists(st.tuples(cells("a", "b"), cells("p", "q", "r"), cells("x", " X", "y", "z"))))
def test_known_answers_never_change_and_everyone_is_counted_once(lines):
    lines = [("a", "p", "x"), ("a", "p", ""), *lines]
    one, two, answers = zip(*lines, strict=True)
    answer = asked(people(one=one, two=two, said=answers), about="said", using=("one", "two"))
    assert sum(row["expected"] for row in rows(answer)) == pytest.approx(len(lines))
    for row in rows(answer):
        assert row["known"] <= row["low"] <= row["expected"] <= row["high"]
        assert row["high"] <= row["known"] + answers.count("") + 1e-9
    for line, filled in zip(lines, answer.filled.rows, strict=True):
        assert filled[1:3] == line[:2]
        assert filled[3] == line[2] if line[2] else "(estimate, " in filled[3]


@given(st.lists(st.tuples(st.sampled_from("abc"), cells("x", "y", "z"))))
def test_one_column_gives_the_plain_count(lines):
    lines = [("a", "x"), ("b", "y"), ("c", "x"), ("a", ""), *lines]
    clue, said = zip(*lines, strict=True)
    expected = said.count("x")
    for group in "abc":
        own = [answer for each, answer in lines if each == group]
        expected += own.count("") * own.count("x") / (len(own) - own.count(""))
    answer = asked(people(clue=clue, said=said), about="said")
    assert total(answer, "x")["expected"] == pytest.approx(expected)
