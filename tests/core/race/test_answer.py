import datetime
import math
import re
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.answer.model import Standing
from core.decide.starting import Action, started_from
from core.numbers.style import NumberStyle
from core.project.answers import Answers, ask
from core.project.context import Context
from core.race.distances import HALF, MILE, Measure
from core.race.question import Entry, RaceQuestion, View
from tests.samples import example, table

RACE_DAY = datetime.date(2026, 4, 19)
TYPED = RaceQuestion(results=(Entry(HALF, 6300),), weekly_km=35 * MILE)
BLEND = 13243.7


def steady_rows(weeks=8):
    """60 km a week at 5:30 a km, whose best run is a half marathon in 1:45:00."""
    rest = (60 - HALF) / 3, (60 * 330 - 6300) / 3
    week = {1: rest, 3: rest, 5: rest, 7: (HALF, 6300)}
    return [
        f"{RACE_DAY - datetime.timedelta(days=7 * back + day)},{km},{seconds}"
        for back in range(weeks)
        for day, (km, seconds) in week.items()
    ]


def from_log(rows, header="date,km,time_s", **fields):
    log = table("\n".join([header, *rows]), "log")
    return ask(RaceQuestion(table=log.id, **{"on": RACE_DAY} | fields), Context((log,)))


def typed(**fields):
    return ask(replace(TYPED, **fields), Context())


def rows_of(answer, name):
    (found,) = (each for each in answer.tables if each.name == name)
    return [dict(zip((h.key for h in found.headings), row, strict=True)) for row in found.rows]


def test_with_nothing_entered_it_says_what_it_needs():
    answer = ask(RaceQuestion(), Context())
    assert answer.standing is Standing.WAITING
    assert "recent race result" in answer.headline


def test_a_typed_result_gives_a_time_a_range_and_riegel_beside_it():
    answer = typed()
    assert answer.headline == "Expect about 3:52 for the marathon. Start at 5:29 a km."
    ends = [answer.values[key] / 13901.3 for key in ("low", "seconds", "high")]
    assert ends == pytest.approx([0.94, 1, 1.09], abs=1e-5)
    assert {row["method"]: round(row["seconds"]) for row in rows_of(answer, "methods")} == {
        "Vickers and Vertosick, one race": 13901,
        "Riegel": 13135,
    }


@pytest.mark.parametrize(
    ("goal", "fallback", "aimed_at", "why"),
    [
        (12_600, None, 13901.3, "at least a 40% chance"),
        (12_600, 14_100, 14_100, "at least a 40% chance"),
        (13_800, None, 13_800, "within reach"),
        (15_000, None, 15_000, "room to aim higher"),
        (16_200, None, 1.09 * 13901.3, "does not set the pace"),
        (12_600, 20_000, 13901.3, "at least a 40% chance"),
    ],
)
def test_goal_pace_is_advised_only_for_a_goal_within_reach(goal, fallback, aimed_at, why):
    answer = typed(goal=goal, fallback=fallback)
    assert answer.values["start_seconds_per_km"] == pytest.approx(aimed_at / 42.195, abs=0.01)
    assert why in answer.sections[1].text


@given(st.sampled_from([5, 10, HALF, 42.195]), st.floats(150, 1190), st.floats(150, 1190))
def test_no_goal_takes_a_start_outside_the_forecasts_range(km, goal_pace, fallback_pace):
    answer = typed(km=km, goal=round(km * goal_pace), fallback=round(km * fallback_pace))
    low, high = answer.values["low"], answer.values["high"] + 1e-6
    assert low <= answer.values["start_seconds_per_km"] * km <= high


@pytest.mark.parametrize(
    ("goal", "ending"),
    [
        (13_200, "chance of beating 3:40, and more risk of a bad fade."),
        (
            13_710,
            "It is a close call: 5:25 a km, for the goal, is almost as good.",
        ),
        (13_755, "It is a close call: 5:29 a km, for 3:52, is almost as good."),
        (13_860, "in 3:51. The forecast is 3:52. The chance of beating 3:51 is 47%."),
    ],
)
def test_a_goal_near_the_least_chance_is_a_close_call_from_either_side(goal, ending):
    answer = typed(goal=goal)
    assert answer.headline.endswith(ending)
    assert answer.advice.is_close == (abs(answer.values["goal_chance"] - 0.4) < 0.048)


@pytest.mark.parametrize("measure", list(Measure))
@pytest.mark.parametrize("km", [5, 10, HALF, 42.195])
def test_a_wristband_has_few_enough_markers_at_the_pace_to_run(km, measure):
    asked = typed(km=km, measure=measure)
    _, band = typed(km=km, measure=measure, view=View.PACE_SHEETS).sections[0].tables
    *markers, finish = (each.title for each in band.headings)
    counts = [HALF / measure.km if e == "Halfway" else int(e.strip("Milekm ")) for e in markers]
    pace = asked.values["start_seconds_per_km"]
    assert finish == "Finish"
    assert 3 <= len(counts) <= 8
    assert band.rows == [pytest.approx([*(n * measure.km * pace for n in counts), km * pace])]


def test_a_chance_that_rounds_to_the_least_is_said_to_be_under_it():
    assert "just under a 40% chance of beating 3:49" in typed(goal=13_740).headline


def test_a_sheet_for_a_soft_goal_gives_its_chance_and_no_talk_of_holding_back():
    sheet = typed(goal=14_400, view=View.PACE_SHEETS)
    assert "The chance of beating 4:00 is" in sheet.detail
    assert "slower than the forecast" not in sheet.detail


def test_short_long_runs_give_one_slower_start_everywhere_unless_overruled():
    rows = [f"{RACE_DAY - datetime.timedelta(days=day)},16,5280" for day in range(1, 57, 2)]
    wary, bold = from_log(rows, least_chance=0.6), from_log(rows, minds_long_runs=False)
    pace, answer = wary.advice.figure_in_words, from_log(rows)
    assert bold.values["start_seconds_per_km"] == pytest.approx(bold.values["seconds"] / 42.195)
    assert answer.advice == wary.advice != bold.advice
    assert answer.headline.endswith(", as recent long runs are short.")
    assert re.findall(r"\d:\d\d a km", answer.headline) == [pace]
    assert from_log(rows, view=View.PACE_SHEETS).headline.startswith(f"Start at {pace}")
    assert "untick" in " ".join(answer.notes)
    assert "may be too fast" in " ".join(bold.notes)


def test_short_long_runs_leave_a_soft_goal_and_a_long_shot_alone():
    rows = [f"{RACE_DAY - datetime.timedelta(days=day)},16,5280" for day in range(1, 57, 2)]
    seconds = round(from_log(rows).values["seconds"])
    for goal, least in ((seconds + 900, 0.4), (seconds - 600, 0.1)):
        answer = from_log(rows, goal=goal, least_chance=least)
        assert answer.advice.figure == goal
        assert "long runs" not in answer.headline


def test_a_logged_marathon_is_noted_until_it_is_said_to_be_a_race_or_not():
    day = RACE_DAY - datetime.timedelta(days=90)
    rows, said = [*steady_rows(), f"{day},42.3,13790"], "The log has a marathon in 3:49:50"
    assert from_log(rows).notes[0].startswith(said)
    for reply in ({"training_marathon": day}, {"results": (Entry(42.195, 13790),)}):
        assert said not in " ".join(from_log(rows, **reply).notes)
    assert from_log(rows, training_marathon=day).values == from_log(rows).values


def test_the_headline_warns_while_a_logged_marathon_could_move_the_pace():
    day = RACE_DAY - datetime.timedelta(days=90)
    rows, warning = [*steady_rows(), f"{day},42.3,15900"], "The pace changes if the marathon on"
    assert warning in from_log(rows).headline
    assert warning not in from_log(rows, training_marathon=day).headline


def test_a_pace_that_moves_for_a_counted_race_is_explained():
    day = RACE_DAY - datetime.timedelta(days=90)
    usual = round(from_log(steady_rows()).values["seconds"])

    def with_and_without(seconds, goal):
        rows = [*steady_rows(), f"{day},42.3,{seconds}"]
        return from_log(rows, goal=goal, results=(Entry(42.195, seconds),)), from_log(
            rows, goal=goal
        )

    raced, unraced = with_and_without(usual, round(usual * 0.981))
    was, now = (f"{each.values['goal_chance']:.0%}" for each in (unraced, raced))
    assert raced.reversal.startswith(
        f"Counting the race moved the start from {unraced.advice.figure_in_words} to "
    )
    assert raced.reversal.endswith(f"the goal’s chance fell from {was} to {now}.")
    assert ", and the forecast from " in with_and_without(usual + 1800, None)[0].reversal
    assert not unraced.reversal
    assert not with_and_without(usual, usual + 300)[0].reversal


def test_a_held_back_headline_gives_its_margin_on_the_forecast():
    answer = typed(goal=13_200, least_chance=0.75)
    margin = round(answer.values["start_seconds_per_km"]) - round(answer.values["seconds"] / 42.195)
    assert f"That is {margin} seconds a km slower than the forecast of 3:52," in answer.headline


def test_a_goal_that_rounds_to_the_advised_time_is_not_set_against_it():
    answer = typed(goal=14_100, least_chance=0.6)
    assert answer.headline.startswith("Start at 5:35 a km, to finish the marathon in 3:55.")
    assert "faster" not in answer.headline
    assert "The goal needs" not in answer.sections[1].text


def test_a_soft_goals_start_is_not_put_down_to_a_fade():
    assert "fade" not in typed(goal=16_200).headline


def test_a_pace_sheet_has_the_coachs_line_and_only_the_cautions_that_concern_its_runner():
    rows = [f"{RACE_DAY - datetime.timedelta(days=day)},16,5280" for day in range(21, 77, 2)]
    sheet = from_log(rows, view=View.PACE_SHEETS, message="Drink at every station.")
    assert sheet.sections[0].text == "Drink at every station."
    assert any(each.startswith("The last logged run") for each in from_log(rows).notes)
    assert [each[:15] for each in sheet.notes] == ["The longest run"]


def test_splits_in_miles_reach_the_goal_at_even_pace():
    splits = rows_of(typed(goal=12_600, measure=Measure.MILES), "splits")
    times = {row["marker"]: row["goal"] for row in splits}
    assert (times["Mile 1"], times["Halfway"], times["Finish"]) == pytest.approx(
        (12_600 / 26.21876, 6300, 12_600)
    )


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"weekly_km": None}, "assumes 60 km"),
        ({"weekly_km": 5}, "covered only weeks of 16 to 194 km"),
        ({"results": (Entry(MILE, 400),)}, "results from 5 km"),
        ({"results": (Entry(HALF, 12_600),)}, "2:20 to 6:25"),
        ({"results": (Entry(HALF, 6300), Entry(10, 3600))}, "too unlike"),
    ],
)
def test_it_says_where_a_model_is_stretched(fields, said):
    assert said in " ".join(typed(**fields).notes)
    assert typed().notes == ()


@pytest.mark.parametrize(
    "fields", [{"goal": 210.0}, {"results": (Entry(HALF, 0),)}, {"weekly_km": -1}, {"km": 0}]
)
def test_a_slip_is_shown_at_its_field(fields):
    assert [problem.place for problem in typed(**fields).problems] == list(fields)


def test_a_log_gives_the_blend():
    answer = from_log(steady_rows())
    assert (answer.values["method"], answer.values["seconds"]) == (
        "Blend",
        pytest.approx(BLEND, abs=0.06),
    )
    assert [row["km"] for row in rows_of(answer, "weeks")] == pytest.approx([60] * 8)
    assert "2:47 to 3:36" in answer.notes[0]


def test_a_race_result_counts_before_the_log_and_takes_its_weekly_distance():
    answer = from_log(steady_rows(), results=(Entry(HALF, 6300),))
    assert answer.values["seconds"] == pytest.approx(13834.5, abs=0.06)


@settings(max_examples=20)
@given(st.lists(st.tuples(st.integers(0, 90), st.floats(1, 60), st.floats(100, 700)), max_size=4))
def test_nothing_on_or_after_race_day_changes_the_forecast(later):
    rows = [
        f"{RACE_DAY + datetime.timedelta(days=day)},{km:.2f},{km * pace:.0f}"
        for day, km, pace in later
    ]
    assert from_log(steady_rows() + rows).values["seconds"] == pytest.approx(BLEND, abs=0.06)


def test_a_race_that_strava_dates_the_evening_before_is_not_training():
    header = "Id,Date,Name,Type,Note,Elapsed Time,Distance,File,Elapsed Time,Moving Time,Distance"
    runs = [row.split(",") for row in steady_rows()] + [("2026-04-18 21:00:00", 42.3, 9000)]
    rows = [
        f"1,{day},A,Run,,{time},{km},a,{time},{time},{float(km) * 1000:.1f}"
        for day, km, time in runs
    ]
    assert from_log(rows, header).values["seconds"] == pytest.approx(BLEND, abs=0.1)


def test_walks_glitches_duplicates_and_old_runs_stay_out():
    extra = ["2026-04-01,8,6000", "2026-04-02,6,900", "2026-02-21,21,4000", steady_rows()[0]]
    answer = from_log(steady_rows() + extra)
    assert answer.values["seconds"] == pytest.approx(BLEND, abs=0.06)
    assert "Set aside as a duplicate: 1 run" in " ".join(answer.notes)


@pytest.mark.parametrize(
    ("rows", "on", "said"),
    [
        (steady_rows(), RACE_DAY + datetime.timedelta(days=30), "fitness holds"),
        (steady_rows(3), RACE_DAY, "12 runs in 3 weeks"),
    ],
)
def test_weeks_that_the_log_does_not_reach_are_not_weeks_of_rest(rows, on, said):
    answer = from_log(rows, on=on)
    assert answer.values["seconds"] == pytest.approx(BLEND, abs=0.06)
    assert said in " ".join(answer.notes)


def test_thin_weeks_are_pointed_out_but_race_week_is_not():
    rows = steady_rows()
    assert "incomplete" not in " ".join(from_log(rows[:1] + rows[4:]).notes)
    assert "under 3 runs in the week from 2026-04-05" in from_log(rows[:4] + rows[6:]).notes[0]


@pytest.mark.parametrize("year", [2020, 2030])
def test_a_race_day_far_from_the_log_is_refused(year):
    answer = from_log(steady_rows(), on=RACE_DAY.replace(year=year))
    assert answer.problems[0].place == "on"
    assert "from 2026-02-22 to 2026-04-18" in answer.headline


def test_a_few_short_runs_are_not_passed_off_as_enough():
    answer = from_log(["2026-04-10,3,1000", "2026-04-12,4,1300"])
    assert (answer.standing, answer.values["method"]) == (Standing.UNSURE, "Tanda")


def test_what_if_follows_the_formulas_and_speaks_of_similar_runners():
    answer = from_log(steady_rows(), what_if_km=35 * MILE, what_if_pace=300)
    tanda = 42.195 * (17.1 + 140 * math.exp(-0.0053 * 35 * MILE) + 0.55 * 300)
    assert rows_of(answer, "what_if")[1]["seconds"] == pytest.approx(
        math.sqrt(tanda * 13901.3), abs=0.1
    )
    assert answer.sections[1].text.startswith("Similar runners who ran 56.3 km a week at 5:00")


def test_a_squad_keeps_a_row_for_a_runner_with_no_result_and_a_page_for_the_others():
    sheet = table("name,half,weekly miles\nA,1:45:00,35\nB,,20\nC,1:30:00,50")
    question = RaceQuestion(table=sheet.id, goal=12_600)
    answer = ask(question, Context((sheet,)))
    times = [row["seconds"] for row in rows_of(answer, "runners")]
    assert times[:2] == [pytest.approx(13901.3, abs=0.06), None]
    assert "no result: B" in answer.notes[0]
    sheets = ask(replace(question, view=View.PACE_SHEETS), Context((sheet,))).sections
    assert [(each.title, each.new_page) for each in sheets] == [("A", False), ("C", True)]


def test_a_link_to_a_goal_keeps_its_time_while_the_pace_tree_moves_on():
    project, answers = example("running-club").open(), Answers(NumberStyle())
    forecast, tree = project.question("forecast"), project.question("pace")
    assert answers.answer(project, tree).values["best"] == "Start at 5:13 a km"
    goal = answers.answer(project, forecast).on_offer[0]
    bet = started_from("forecast", goal, "Bet?", Action(stake=10))
    fitter = replace(forecast, results=(Entry(HALF, 5600),), goal=12_480, fallback=None)
    project = project.with_question(bet).with_question(fitter)
    assert answers.answer(project, tree).values["best"] == "Start at 4:56 a km"
    (linked,) = answers.answer(project, bet).linked.values()
    assert (linked.label, linked.lost) == ("Beats 3:30", False)
    assert linked.value > goal.value


def test_a_sheets_results_from_race_day_on_are_not_used():
    sheet = table("""
        runner,date,race,time,weekly miles
        A,2026-03-15,half,1:45:00,35
        A,2026-04-19,marathon,3:10:00,35
    """)
    answer = ask(RaceQuestion(table=sheet.id, on=RACE_DAY), Context((sheet,)))
    assert answer.values["seconds"] == pytest.approx(13901.3, abs=0.06)


def test_a_best_run_that_looks_like_a_ride_is_pointed_out():
    assert "far faster" in from_log([*steady_rows(), "2026-04-01,20,3600"]).notes[0]


@pytest.mark.parametrize(("km", "is_told"), [(16, True), (22, False)])
def test_a_marathon_log_whose_long_runs_are_short_says_so(km, is_told):
    rows = [f"{RACE_DAY - datetime.timedelta(days=day)},10,3300" for day in range(2, 57, 2)]
    answer = from_log([*rows, f"{RACE_DAY - datetime.timedelta(days=9)},{km},{km * 330}"])
    assert any(f"weeks is only {km}" in each for each in answer.notes) == is_told
    assert all(("weeks is only" in each.warning) == is_told for each in answer.estimates)


def test_a_log_with_no_long_run_gets_a_careful_start_and_says_why():
    rows = [f"{RACE_DAY - datetime.timedelta(days=day)},6,1980" for day in range(1, 57, 2)]
    usual = from_log(rows).values["seconds"]
    answer = from_log(rows, goal=usual)
    assert answer.standing is Standing.UNSURE
    assert answer.notes[0].startswith("The longest run is only 6")
    assert answer.values["start_seconds_per_km"] * 42.195 > 1.03 * usual
    assert from_log(rows, goal=2.5 * usual).values["start_seconds_per_km"] * 42.195 < 1.3 * usual


@pytest.mark.parametrize(
    ("weekly", "part"), [(None, "give only the weekly distance"), (45, "are not counted")]
)
def test_beside_a_half_it_says_what_the_log_adds_and_would_give_alone(weekly, part):
    answer = from_log(steady_rows(), results=(Entry(HALF, 330 * HALF),), weekly_km=weekly)
    alone = from_log(steady_rows(), weekly_km=weekly).headline.split()[2]
    assert f"the log’s runs {part}. By themselves, up to 2026-" in answer.notes[0]
    assert f"they point to {alone}." in answer.notes[0]
    assert any("weeks count" in each for each in answer.basis.assumptions) == (not weekly)
    assert ("replace the race with a newer one" in answer.unmoved_by_data) == bool(weekly)


@pytest.mark.parametrize("last", [3 * 3600, 4 * 3600, 5 * 3600])
def test_a_marathon_result_and_a_full_log_count_equally(last):
    alone = from_log(steady_rows()).values["seconds"]
    answer = from_log(steady_rows(), results=(Entry(42.195, last),))
    assert answer.values["seconds"] == pytest.approx((alone * last) ** 0.5)
    assert "from the training, which by itself points to 3:41" in answer.detail
    assert not answer.unmoved_by_data
    times = rows_of(answer, "distances")
    paces = [row["seconds"] / row["km"] for row in sorted(times, key=lambda row: row["km"])]
    assert paces == sorted(paces)


def test_a_short_log_does_not_move_a_marathon_result():
    answer = from_log(steady_rows()[:8], results=(Entry(42.195, 14_400),))
    assert answer.headline.startswith(
        "Expect about 4:00 for the marathon. Start at 5:41 a km. The forecast goes by the race"
    )
    assert "replace the race with a newer one" in answer.unmoved_by_data
    assert [each.table for each in answer.estimates[0].sources] == ["Recent races"]


def test_beside_a_slow_marathon_the_log_still_speaks_for_shorter_races():
    answer = from_log(steady_rows(), results=(Entry(42.195, 14_400),))
    half = next(row for row in rows_of(answer, "distances") if row["km"] == HALF)
    assert half["seconds"] == pytest.approx(6300)


def test_days_still_to_come_before_a_race_are_no_days_of_rest():
    today = datetime.date.today()
    rows = [f"{today - datetime.timedelta(days=day)},10,3300" for day in range(70)]
    soon = from_log(rows, on=today + datetime.timedelta(days=6))
    assert soon.values["weekly_km"] == pytest.approx(70)


def test_a_light_race_week_is_told_apart_from_the_training_before_it():
    assert from_log(steady_rows()).given["the weekly distance"] == "60 km"
    # Race week keeps one short run of its four.
    weekly = from_log([steady_rows()[0], *steady_rows()[4:]]).given["the weekly distance"]
    assert weekly.startswith(f"{(7 * 60 + (60 - HALF) / 3) / 8:.1f} km (60 km without race week")
