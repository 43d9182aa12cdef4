from dataclasses import replace

import pytest

from core.errors import InputError
from core.statistics.layout import layout_of
from core.statistics.reading import statements_of
from core.tables.table import Kind, Reading, Role
from tests.samples import bundled, table

KINDS = {
    Kind.SHARES: "cafe_customers total_statistics xc_division_shares shares",
    Kind.GROUPED_SHARES: "cafe_habits runner_type_statistics breath by_smoking "
    "by_travel either xray",
    Kind.SURVEY: "runner_survey",
    Kind.BREAKDOWN: "xc_injuries_by_part xc_injuries_top_diagnoses",
    Kind.GROUP_SUMMARY: "video_game_groups",
    Kind.RATES: "xc_injury_rates",
    Kind.RECORDS: "films_and_cocktails meets races visits mile_records north_america_ages",
    Kind.LISTS: "sports_shop_sales",
}
DRINKS = "type \\ drink,tea,coffee\ncommuter,20,60\nstudent,15,5"


def said(given):
    """{(about, given): {group: ({value: share}, size)}}, with each tuple joined."""
    return {
        ("+".join(each.about), "+".join(each.given)): {
            "+".join(key): ({"+".join(k): round(v, 9) for k, v in group.shares.items()}, group.size)
            for key, group in each.groups.items()
        }
        for each in statements_of(table(given) if isinstance(given, str) else given)
    }


@pytest.mark.parametrize(
    ("name", "kind"), [(name, kind) for kind, names in KINDS.items() for name in names.split()]
)
def test_each_bundled_table_is_recognised(name, kind):
    assert layout_of(*bundled(name)).kind is kind


@pytest.mark.parametrize(
    "text",
    [
        "category,name,probability\npet,cat,0.25\npet,dog,0.75",
        "Question;Answer;Share\npet;cat;0,25\npet;dog;0,75",
        "question,answer,percent\npet,cat,25\n,dog,75",
        "pet,share\ncat,25%\ndog,75%\nTotal,100%",
        "question,answer,share,code\npet,cat,0.25,a\npet,dog,0.75,b",
    ],
)
def test_shares_in_any_wording(text):
    assert said(text) == {("pet", ""): {"": ({"cat": 0.25, "dog": 0.75}, None)}}


def test_a_total_that_is_more_than_the_sum_gives_the_size():
    assert said("pet,count\ncat,10\ndog,20\nTotal,40")["pet", ""] == {
        "": ({"cat": 0.25, "dog": 0.5}, 40)
    }


def test_a_spreadsheets_sum_of_the_whole_column_is_set_aside():
    text = "category,name,probability\npet,cat,0.5\npet,dog,0.5\nage,old,0.4\nage,young,0.6"
    assert said(text + "\nTotal,,2") == said(text)


def test_shares_over_the_whole_are_tick_all_answers():
    assert said("pet,share\ncat,0.6\ndog,0.7")["pet: dog", ""] == {
        "": ({"yes": 0.7, "no": 0.3}, None)
    }


def test_totals_among_statistics_stay_and_give_missing_shares():
    assert len(layout_of(*bundled("xc_injuries_by_part")).sheet) == 28
    rates = "setting,rate per 1000\npractice,6.52\ncompetition,9.5\ntotal,6.75"
    assert said(rates)["setting", ""][""][0]["competition"] == pytest.approx(0.23 / 2.98)


def test_a_breakdowns_groups_are_found_in_any_column_order():
    forwards = "sex,part,share\nf,knee,0.4\nf,foot,0.6\nm,knee,0.9\nm,foot,0.1"
    backwards = "\n".join(",".join(line.split(",")[::-1]) for line in forwards.split("\n"))
    assert said(backwards) == said(forwards)
    assert said(forwards)["part", "sex"]["m"] == ({"knee": 0.9, "foot": 0.1}, None)


@pytest.mark.parametrize(
    "text",
    [
        DRINKS,
        "type / drink,tea,coffee,Total\ncommuter,20,60,80\nstudent,15,5,20\nTotal,35,65,100",
        "Count of id,drink,\ntype,tea,coffee\ncommuter,20,60\nstudent,15,5",
    ],
)
def test_a_cross_tab_gives_the_rows_shares_and_the_columns_within_them(text):
    assert said(text) == {
        ("type", ""): {"": ({"commuter": 0.8, "student": 0.2}, 100)},
        ("drink", "type"): {
            "commuter": ({"tea": 0.25, "coffee": 0.75}, 80),
            "student": ({"tea": 0.75, "coffee": 0.25}, 20),
        },
    }


def test_excels_pivot_table_whose_zeros_are_blank():
    text = """Count of id,Column Labels,,
        Row Labels,tea,coffee,Grand Total
        commuter,,6,6
        student,3,1,4
        Grand Total,3,7,10"""
    assert said(text)["column of typed", "row of typed"]["commuter"] == ({"tea": 0, "coffee": 1}, 6)


def test_a_cross_tab_may_have_a_scale_down_its_side():
    found = said("rating,men,women\n1,10,10\n2,20,10\n3,20,30")
    assert found["column of typed", "rating"]["3"] == ({"men": 0.4, "women": 0.6}, 50)


def test_a_cross_tab_of_percentages_has_no_sizes():
    across = said("type \\ drink,tea,coffee\ncommuter,25%,75%\nstudent,90%,10%")
    assert across["drink", "type"]["student"] == ({"tea": 0.9, "coffee": 0.1}, None)
    down = said("type \\ drink,tea,coffee\ncommuter,25%,60%\nstudent,75%,40%")
    assert down["type", "drink"]["tea"] == ({"commuter": 0.25, "student": 0.75}, None)


@pytest.mark.parametrize(
    "text",
    [
        "runner,age,km\nA,31,40\nB,45,60",
        "item,price,qty\ntea,2,40\njam,4,12",
        "year,north,south\n2020,12,15\n2021,14,19",
        "response,food,service\n1,8,9\n2,7,6\n3,9,10",
        "rating,tea,jam\n4,12,15\n2,14,19\n5,9,7",
    ],
)
def test_records_with_several_figures_are_no_cross_tab(text):
    assert layout_of(table(text)).kind is Kind.RECORDS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("pet,share\ncat,0.5\ndog,lots", "row 3, column “share”: “lots” is not a number"),
        ("pet,share\ncat,0.5\ndog,-0.1", "“-0.1” is negative"),
        ("pet,share\ncat,0.5\ncat,0.4", "row 2 gives another figure"),
        (DRINKS.replace("15", ""), "row 3, column “tea”: this is blank"),
        ("a \\ b,x,y,Total\np,5,5,4\nq,1,1,2", "adds up to 10"),
    ],
)
def test_a_bad_figure_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        said(text)


def test_the_cited_sample_size_comes_from_a_column_or_from_counts():
    def cited(given):
        return {each.source.sample_size for each in statements_of(given)}

    assert cited(*bundled("cafe_habits")) == {180 + 120 + 100}
    assert cited(table(DRINKS)) == {100}
    assert cited(table(DRINKS, sample_size=50)) == {50}
    assert cited(table("question,answer,share,n\na,x,1,40\nb,y,1,")) == {None}


def test_kinds_roles_and_names_can_be_corrected():
    given = table("pet,weight,votes\ncat,1.5,10\nkitten,0.5,10\ndog,9,20")
    reading = Reading(
        kind=Kind.SHARES,
        roles=(("weight", Role.IGNORED), ("votes", Role.COUNT)),
        attribute_names=(("pet", "animal"),),
        value_names=(("pet", "kitten", "cat"),),
    )
    assert said(replace(given, reading=reading)) == {
        ("animal", ""): {"": ({"cat": 0.5, "dog": 0.5}, 40)}
    }


def test_records_misread_as_shares_are_refused_and_do_not_fill_the_memory():
    rows = (f"group {at},answer {at},90%\ngroup {at},other {at},80%" for at in range(400))
    sparse = table("\n".join(["group,answer,share", *rows]))
    with pytest.raises(InputError, match=r"800 answers .* 400 groups"):
        statements_of(replace(sparse, reading=Reading(kind=Kind.GROUPED_SHARES)))
