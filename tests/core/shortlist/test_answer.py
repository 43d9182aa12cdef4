from dataclasses import replace
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.answer.model import Standing
from core.bands import Bands
from core.project.answers import ask
from core.project.context import Context
from core.shortlist.question import Shape, ShortlistQuestion
from tests.samples import bundled, table

FOUR = ("Spring Opener", "Lakeside Invitational", "County Relays", "Conference Championships")
SITE = bundled("races", "meets", "visits")


def asked(tables, wanted=(), **fields):
    return ask(ShortlistQuestion(**fields), Context(tuple(tables), wanted=frozenset(wanted)))


def rows(answer, name="answer"):
    (found,) = (each for each in answer.tables if each.name == name)
    keys = [heading.key for heading in found.headings]
    return [dict(zip(keys, row, strict=True)) for row in found.rows]


def counts(answer):
    return {row["name"]: row["count"] for row in rows(answer)}


def entries(lists):
    lines = [f"{name},{member}" for name, members in lists.items() for member in members]
    return table("\n".join(["meet,team", *lines]))


def test_no_team_is_in_all_four_and_one_is_in_three():
    meets = bundled("meets")
    assert counts(asked(meets, seen=FOUR, threshold=1)) == {}
    answer = asked(meets, seen=FOUR, threshold=0.75)
    assert counts(answer) == {"Ashford": 3}
    assert answer.headline == "No name is in all 4. “Ashford” comes closest: 3 of 4."


def test_two_of_three_reaches_a_threshold_of_67_percent():
    assert "Ashford" in counts(asked(bundled("meets"), seen=FOUR[:3], threshold=0.67))


@pytest.mark.parametrize(
    "text",
    [
        "meet,team\nX,Ash\nX,Oak\nX,ash \nY,Elm\nY,ASH\nZ,Oak\nZ,Elm\nZ,Fir",
        "team,meet\nAsh,X\nOak,X\nElm,Y\nAsh,Y\nOak,Z\nElm,Z\nFir,Z",
        "meet,team\nX,Ash\n,Oak\nY,Elm\n,Ash\nZ,Oak\n,Elm\n,Fir",
        "X,Y,Z\nAsh,Elm,Oak\nOak,Ash,Elm\n,,Fir",
        "Z,X,Y\nOak,Ash,Elm\nElm,Oak,Ash\nFir,,",
        "X,Ash,Oak\nY,Elm,Ash\nZ,Oak,Elm,Fir",
        "Z,Oak,Elm,Fir\nX,Ash,Oak\nY,Elm,Ash",
        "meet,team 1,team 2,team 3\nX,Ash,Oak,\nY,Elm,Ash,\nZ,Oak,Elm,Fir",
        'meet,teams\nX,"Ash; Oak"\nY,"Elm; Ash"\nZ,"Oak; Elm; Fir"',
        'meet,teams\nX,"Ash, Oak"\nY,"Elm, Ash"\nZ,"Oak, Elm, Fir"',
    ],
)
def test_every_layout_gives_the_same_shortlist(text):
    lists = [table(text)]
    assert sorted(asked(lists).study.lists.names) == ["X", "Y", "Z"]
    assert counts(asked(lists, seen=("x", "Y"))) == {"Ash": 2, "Oak": 1, "Elm": 1}


def test_a_surname_first_is_one_name():
    races = table('race,runner\nX,"Ash, Jo"\nX,"Oak, Jo"\nY,"Ash, Jo"\nY,"Elm, Al"')
    assert asked([races], seen=("X", "Y")).headline == "“Ash, Jo” is in both."


def test_results_are_ranked_by_runner_and_not_by_place():
    races = table(
        "place,runner,club,race\n1,Runner 1,Ash,X\n2,Runner 2,Oak,X\n"
        "1,Runner 3,Ash,Y\n2,Runner 1,Ash,Y\n1,Runner 4,Oak,Z"
    )
    assert asked([races], seen=("X", "Y")).headline == "“Runner 1” is in both."
    assert counts(asked([races], seen=("X", "Y"), about="club")) == {"Ash": 2, "Oak": 1}


def test_teams_seen_give_the_meets_that_they_share():
    answer = asked(bundled("meets"), seen=("Ashford", "Cedar Hill"), threshold=1)
    assert set(counts(answer)) == {"Spring Opener", "Lakeside Invitational"}


def test_a_name_in_nearly_every_list_means_little_and_suggests_nothing():
    lists = {f"Meet {at}": ["Host", f"Team {at % 4}"] for at in range(12)}
    answer = asked([entries(lists)], seen=("Meet 1", "Meet 5"))
    assert [(row["name"], row["verdict"] == "means little") for row in rows(answer)] == [
        ("Team 1", False),
        ("Host", True),
    ]
    assert "“Host” is in nearly every list (12 of 12), so a match means little" in answer.notes[0]
    assert [row["name"] for row in rows(answer, "suggestions")] == ["Meet 9"]
    assert [each.value for each in answer.leanings] == ["Team 1"]


def test_a_big_meet_does_not_outscore_the_likely_teams_meet():
    lists = {f"Seen {at}": ["Ash", f"One {at}", f"Two {at}"] for at in range(3)}
    lists |= {"Big": [f"{kind} {at}" for kind in ("One", "Two") for at in range(3)]}
    lists |= {"Small": ["Ash"], "Far": ["Oak"], "Farther": ["Oak"]}
    answer = asked([entries(lists)], seen=("Seen 0", "Seen 1", "Seen 2"))
    assert [row["name"] for row in rows(answer, "suggestions")] == ["Small", "Big"]


def test_a_visitor_is_profiled_over_every_column_with_nothing_chosen():
    answer = asked(SITE, visitor="a")
    profile = {row["attribute"]: (row["name"], row["count"]) for row in rows(answer, "profile")}
    assert profile["field"] == ("women", 4)
    assert profile["kind"] == ("championship", 3)
    assert profile["distance (m)"] == ("sprint", 3)
    assert profile["team"][1] == 3  # By way of each race's meet.
    # Championships are 7 of the 9 races, so 3 of 4 is no leaning.
    assert [(each.value, each.trust) for each in answer.leanings] == [
        ("women", pytest.approx(5 / 6)),
        ("sprint", pytest.approx(4 / 6)),
    ]
    assert rows(answer, "suggestions")[0]["name"] == "Men's 400 m"


def test_bands_can_be_changed():
    bands = Bands("distance (m)", (200,), ("short", "long"))
    answer = asked(SITE, visitor="A", about="distance (m)", bands=(bands,))
    assert counts(answer) == {"short": 2, "long": 2}


def test_a_blank_distance_is_a_field_event_only_if_its_name_says_so():
    races = table("race,distance (m)\nDash,100\nMile,1609\nMystery run,")
    assert counts(asked([races], seen=("Mile", "Mystery run"))) == {"distance": 1}


def test_every_visitor_gets_a_row_that_agrees_with_their_own_answer():
    each = rows(asked(SITE), "visitors")
    assert [row["distance (m)"] for row in each] == ["sprint", "distance", "field event"]
    assert [row["field"] for row in each] == ["women", None, "men"]
    for row in each:
        alone = rows(asked(SITE, visitor=row["visitor"]), "suggestions")
        assert row["suggestions"] == [one["name"] for one in alone[:3]]


@pytest.mark.parametrize("start_from", [None, 0, 2])
def test_the_log_and_its_pages_are_found_among_a_sites_other_tables(start_from):
    responses = table("visitor,field,race\nA,women,white\nB,men,asian\nC,men,black", "responses")
    tables = (*SITE, *bundled("runner_survey"), responses)
    chosen = asked(tables, table="" if start_from is None else SITE[start_from].id).study.question
    assert (chosen.table, chosen.log) == (SITE[0].id, SITE[2].id)
    assert (chosen.visitor_column, chosen.page_column) == ("visitor", "race")


def test_a_log_may_name_pages_by_number_and_hold_strays_and_repeats():
    races = table("id,race,sex\n11,Dash,women\n12,Mile,women\n13,Hurdles,men\n14,Relay,women")
    log = table(
        "when,user_id,race_id\n2026-05-01,7,11\n2026-05-01,7,11\n2026-05-02,7,12\n"
        "2026-05-02,7,99\n2026-05-03,,13",
        "log",
    )
    answer = asked([races, log], visitor="7")
    assert counts(answer) == {"women": 2}
    assert [row["name"] for row in rows(answer, "suggestions")] == ["Relay"]
    assert "Left out: 1 row of log, as typed lacks “99”." in answer.notes
    assert "Left out: 1 row of log with no visitor." in answer.notes


def test_a_log_may_describe_its_own_pages():
    log = table(
        "visitor,page,sex,device\nA,Dash,women,phone\nA,Mile,women,phone\n"
        "B,Dash,women,laptop\nB,Hurdles,men,laptop"
    )
    assert [(row["visitor"], row["sex"]) for row in rows(asked([log]), "visitors")] == [
        ("A", "women"),
        ("B", None),
    ]


def test_a_linked_share_stays_live_when_it_falls_to_nothing():
    meets = bundled("meets")
    key = asked(meets, seen=FOUR).estimates[0].key
    later = asked(meets, [key], seen=("Hill Classic",))
    assert [each.value for each in later.estimates if each.key == key] == [0]


def test_a_spreads_chances_add_up_to_one_in_every_draw():
    answer = asked(SITE)
    by_key = {each.key: each for each in answer.estimates}
    assert answer.spreads
    for spread in answer.spreads:
        total = sum(by_key[outcome.chance].draw(20) for outcome in spread.outcomes)
        assert total == pytest.approx(1)


@pytest.mark.parametrize(
    ("fields", "place", "words"),
    [
        ({"seen": ("Spring Openr",)}, "seen", "Did you mean “Spring Opener”?"),
        ({"seen": FOUR, "about": "colour"}, "about", "no column called “colour”"),
        ({"seen": FOUR, "threshold": 1.5}, "threshold", "between 0% and 100%"),
        ({"table": "gone"}, "table", "is gone"),
    ],
)
def test_bad_input_is_named_beside_its_field(fields, place, words):
    (problem,) = asked(bundled("meets"), **fields).problems
    assert problem.place == place
    assert words in problem.message


def test_a_blank_table_waits_for_rows():
    blank = table("list,name")
    assert asked([blank], table=blank.id).standing is Standing.WAITING


@given(st.lists(st.sets(st.sampled_from("abcdef"), min_size=1), min_size=2, max_size=7), st.data())
def test_counts_and_luck_match_brute_force(members, data):
    lists = {f"Meet {at}": [f"Team {n}" for n in sorted(each)] for at, each in enumerate(members)}
    seen = data.draw(st.lists(st.sampled_from(list(lists)), min_size=1, unique=True))
    question = ShortlistQuestion(seen=tuple(seen), shape=Shape.ENTRIES, about="team")
    context = Context((entries(lists),))
    answer = ask(question, context)
    assert set(counts(answer)) == {name for each in seen for name in lists[each]}
    picks = list(combinations(lists.values(), len(seen)))
    for row in rows(answer):
        assert row["count"] == sum(row["name"] in lists[each] for each in seen)
        as_good = [sum(row["name"] in each for each in pick) >= row["count"] for pick in picks]
        assert row["by_chance"] == pytest.approx(sum(as_good) / len(picks))
    assert not {row["name"] for row in rows(answer, "suggestions")} & set(seen)
    assert rows(ask(replace(question, seen=tuple(seen[::-1] * 2)), context)) == rows(answer)


def test_what_every_page_has_is_kept_out_of_the_headline():
    races = table("race,sex,surface\nDash,women,track\nMile,women,track\nRelay,men,track")
    answer = asked([races], seen=("Dash", "Mile"))
    assert answer.headline == "These are mostly “women” (2 of 2)."
    assert "“track” is in nearly every list" in answer.notes[0]


def test_a_whole_log_names_its_bands_and_gives_one_count_one_range():
    answer = asked(SITE, table=SITE[0].id, log=SITE[2].id)
    assert answer.headline.startswith("Visitors are split evenly between “sprint”")
    assert "sprint (up to 400)" in [bar.label for bar in answer.charts[0].bars]
    (ends,) = {(row["low"], row["high"]) for row in rows(answer, "groups") if row["count"] == 1}
    assert ends == pytest.approx((0.062, 0.764), abs=0.001)
    by_key = {each.key: each for each in answer.estimates}
    for spread in answer.spreads:
        assert sum(by_key[each.chance].draw(5) for each in spread.outcomes) == pytest.approx(1)


def test_a_log_chosen_beside_the_wrong_table_finds_its_own_pages():
    races, meets, visits = SITE
    answer = asked(SITE, table=meets.id, log=visits.id)
    assert answer.study.question.table == races.id
    assert answer.headline == asked(SITE).headline


@pytest.mark.parametrize("header", ["Gender?,Favourite race?,Club?,Age?", "gender,shoe,club,age"])
def test_a_survey_is_not_taken_for_lists_unasked(header):
    survey = table(f"{header}\n" + "Woman,red,Yes,young\nMan,blue,No,old\n" * 9)
    answer = asked([survey])
    assert answer.standing is Standing.WAITING
    assert "visit log" in answer.headline
