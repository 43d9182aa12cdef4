from dataclasses import replace

import pytest

from core.bands import banded
from core.narrow.gathering import Library
from core.narrow.matching import with_matches
from core.narrow.question import EVERYTHING
from core.narrow.scales import on_the_scale
from core.tables.sheet import read_sheet
from core.tables.table import Provenance
from tests.narrowing import chances, narrow, notes
from tests.samples import bundled, table
from tests.trees import rows

SURVEY = replace(bundled("runner_survey")[0], provenance=Provenance(sample_size=6800))
FORM = table(
    "What is your gender?,How old are you?,Favourite race?,Do you stretch?\n"
    + "Woman,35 to 44,10K,Yes\nMan,25 to 34,Full marathon,No\nMan,55+,Half marathon,No\n" * 10,
    "responses",
)


def matched():
    return with_matches(FORM, Library((SURVEY, FORM)).matches[FORM])


def test_a_forms_own_wording_is_matched_but_a_bare_yes_or_no_is_not():
    found = {each.attribute: dict(each.values) for each in Library((SURVEY, FORM)).matches[FORM]}
    assert found == {
        "gender": {"Woman": "female", "Man": "male"},
        "age group": {"35 to 44": "35-44", "25 to 34": "25-34"},
        "Preferred distance": {"Full marathon": "marathon"},
    }
    assert Library((SURVEY, matched())).matches == {}


def test_records_that_are_not_counted_are_pointed_out():
    assert "“responses” is not counted for “gender”" in narrow([SURVEY, FORM], "gender").notes[0]


def test_matched_records_are_pooled_and_quoted_as_they_are():
    answer = narrow([SURVEY, matched()], "gender", caps=((SURVEY.id, 50),))
    assert rows(answer, "answer")[0]["probability"] == pytest.approx((50 * 0.63 + 10) / 80)
    assert "gives 63% and “responses” gives 33%" in notes(answer)
    assert "age group" not in notes(answer)


def test_a_wide_band_is_shared_among_the_published_ones_inside_it():
    tables = [SURVEY, matched()]
    found = chances(tables, "age group", trusted=tables[1].id)
    # The survey has 17%, 5% and 1% in the three bands, so ten people fall 7, 3 and 0.
    assert "55+" not in found
    assert found["55-64"] / found["65-74"] == pytest.approx(7 / 3)


def test_pooled_estimates_lie_well_inside_their_ranges():
    for row in rows(narrow([SURVEY, matched()], "age group", caps=((SURVEY.id, 50),)), "answer")[
        :4
    ]:
        assert row["low"] + 0.03 < row["probability"] < row["high"] - 0.03


def test_a_list_of_races_is_not_taken_for_people():
    (races,) = bundled("races")
    assert Library((SURVEY, races)).matches == {}
    profile = rows(narrow((SURVEY, races), "gender"), "profile")
    assert {"meet", "field"}.isdisjoint(each["attribute"] for each in profile)


def test_own_records_are_set_beside_the_published_figures():
    answer = narrow((SURVEY, matched()), "gender")
    gaps = {each["attribute"]: each for each in rows(answer, "comparison")}
    assert gaps["gender"]["name"] == "male"
    assert (gaps["gender"]["own"], gaps["gender"]["published"]) == pytest.approx((2 / 3, 0.37))
    text = next(each.text for each in answer.sections if each.title == "How yours differ")
    assert "67% are male (published: 37%)" in text


CLUB = table(
    "Age,Are you in a club?,How many days a week do you run?\n"
    + "24,Yes,3\n25,Yes,4\n17,No,7\n75,Yes,2\n" * 10,
    "responses",
)


def test_a_heading_alone_gives_a_guess_for_figures_and_for_yes_or_no():
    found = Library((SURVEY, CLUB)).matches[CLUB]
    assert [(each.attribute, each.is_guess) for each in found] == [
        ("age group", True),
        ("group involvement: Local running club", True),
        ("time ran per week", True),
    ]
    assert Library((SURVEY, with_matches(CLUB, found[:1], found[1:]))).matches == {}


def test_matched_figures_are_counted_in_the_published_bands():
    own = with_matches(CLUB, Library((SURVEY, CLUB)).matches[CLUB])
    columns = Library((SURVEY, own)).records[own].columns
    assert list(columns["age group"][:4]) == ["18-24", "25-34", "up to 17", ">75"]
    assert list(columns["time ran per week"][:4]) == ["other", *[">= 4 days / week"] * 2, "other"]
    gaps = rows(narrow((SURVEY, own), "gender"), "comparison")
    days = next(each for each in gaps if each["attribute"] == "time ran per week")
    assert (days["name"], days["own"], days["published"]) == ("other", 0.5, pytest.approx(0.44))
    whole = narrow((SURVEY, own), EVERYTHING)
    assert "answer yes to “Are you in a club?”" in whole.headline
    assert next(r for r in rows(whole, "everything") if r["name"] == "Yes")["probability"] == 0.75
    assert "“Age” is taken to ask the same as the published “age group”." in (
        narrow((SURVEY, own), "age group").basis.assumptions
    )
    club = next(each for each in gaps if "club" in each["attribute"])
    assert {club["own"], club["published"]} in ({0.75, 0.34}, {0.25, 1 - 0.34})


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["more than 4"], "other|other|more than 4|more than 4"),
        (["4+"], "other|4+|4+|4+"),
        (["under 5"], "under 5|under 5|other|other"),
        (["2", "3", ">4"], "3|>4|>4|>4"),
        (["1-4", "over 4"], "1-4|1-4|over 4|over 4"),
        (["1-4", "4+"], "1-4|4+|4+|4+"),
        (["< 4", "4-5", "5-9"], "< 4|4-5|5-9|5-9"),
        (["up to 4", "4-9"], "up to 4|4-9|4-9|4-9"),
        (["1-3", "6-9"], "1-3|over 3 and up to 5|over 3 and up to 5|6-9"),
    ],
)
def test_each_whole_number_has_one_published_band(values, expected):
    column = read_sheet(table("n,x\n3,a\n4,a\n5,b\n6,b")).columns[0]
    assert "|".join(banded(column, on_the_scale(column, values))) == expected
