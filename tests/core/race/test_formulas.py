import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.race import formulas
from core.race.distances import HALF, MARATHON, MILE, race_in
from core.race.finish import Finish, Scatter
from core.race.forecast import Method, Runner, forecast, with_other_training
from core.race.question import Result
from core.race.runs import Runs, training_before

A_HALF, A_10K = Result(HALF, 6300), Result(10, 2820)
WEEKLY = 35 * MILE


@pytest.mark.parametrize(
    ("seconds", "published"),
    [
        (formulas.riegel(A_HALF, MARATHON), 13135.1),
        (formulas.vickers_one(A_HALF, WEEKLY), 13901.3),
        (formulas.vickers_two(A_10K, A_HALF, WEEKLY), 13937.0),
        (formulas.tanda(60, 330), 12678.1),
        (formulas.blend(60, 330, A_HALF), 13243.7),
    ],
)
def test_formulas_give_their_worked_values(seconds, published):
    assert seconds == pytest.approx(published, abs=0.06)


def test_training_paces_match_daniels_tables():
    assert formulas.vdot(A_HALF) == pytest.approx(42.635, abs=0.001)
    assert formulas.pace_at(0.88 * 50) == pytest.approx(255, abs=1)
    assert formulas.pace_at(0.975 * 50) == pytest.approx(235, abs=1)


@pytest.mark.parametrize(
    ("results", "method", "seconds"),
    [
        ((A_HALF,), Method.VICKERS_ONE, 13901.3),
        ((A_HALF, A_10K), Method.VICKERS_TWO, 13937.0),
        ((Result(5, 1400), A_10K, A_HALF), Method.VICKERS_TWO, 13937.0),
        ((Result(HALF, 6900), A_HALF), Method.VICKERS_ONE, 13901.3),
        ((Result(10, 3600), A_HALF), Method.VICKERS_ONE, 13901.3),
    ],
    ids=["one", "two", "the longest two", "the better of a pair", "a 10 km slower than the half"],
)
def test_the_model_suits_the_results(results, method, seconds):
    made = forecast(Runner(results=results, weekly_km=WEEKLY))
    assert (made.method, made.finish.seconds) == (method, pytest.approx(seconds, abs=0.06))


def test_a_shorter_race_is_scaled_from_the_nearest_result():
    made = forecast(Runner(results=(A_HALF, A_10K)), 5)
    assert made.finish.seconds == pytest.approx(2820 * 0.5**1.06)


def test_what_if_gives_the_formula_at_the_other_distance():
    made = forecast(Runner(results=(A_HALF,), weekly_km=80))
    assert with_other_training(made, WEEKLY) == pytest.approx(13901.3, abs=0.06)


@given(st.floats(1000, 30_000), st.floats(0.02, 0.2), st.floats(0.02, 0.2), st.floats(0.01, 0.99))
def test_chances_agree_with_the_range(seconds, faster, slower, chance):
    finish = Finish(seconds, Scatter(faster, slower, 100))
    chances = [finish.chance_of_beating(each) for each in (finish.low, seconds, finish.high)]
    assert chances == pytest.approx([0.1, 0.5, 0.9])
    assert finish.chance_of_beating(finish.time_beaten_with(chance)) == pytest.approx(chance)
    assert 0 < finish.chance_of_beating(seconds / 9) < finish.chance_of_beating(seconds * 9) < 1


def test_drawn_times_beat_a_goal_as_often_as_is_said():
    finish = Finish(13_000, Scatter(0.06, 0.09, 137))
    share = np.mean(finish.draw_times(40_000) < 12_600)
    assert share == pytest.approx(finish.chance_of_beating(12_600), abs=0.01)
    assert np.all(finish.draw_chances(12_600, 500) < finish.draw_chances(13_200, 500))


@pytest.mark.parametrize(
    ("text", "km"),
    [
        ("Half Marathon", HALF),
        ("21.1k", HALF),
        ("13.1 miles", HALF),
        ("time_10mile_s", 10 * MILE),
        ("5K PB", 5),
        ("10,000 m", 10),
        ("Maratón", MARATHON),
        ("Full name", None),
        ("weekly_km", None),
    ],
)
def test_races_are_known_by_their_usual_names(text, km):
    assert race_in(text) == km


def test_a_longer_result_moves_smoothly_from_the_published_model_to_itself():
    assert formulas.from_a_long_race(A_HALF, WEEKLY) == pytest.approx(13901.3, abs=0.06)
    given = forecast(Runner(results=(Result(MARATHON, 13790), A_HALF), weekly_km=45))
    assert (given.method, given.finish.seconds) == (Method.LONG_RACE, pytest.approx(13790))
    assert with_other_training(given, 70) < 13790


def test_an_ultra_does_not_overrule_a_half():
    given = forecast(Runner(results=(A_HALF, Result(100, 12 * 3600)), weekly_km=WEEKLY))
    assert given.finish.seconds == pytest.approx(13901.3, abs=0.06)


def test_a_half_marathon_on_no_long_runs_is_undertrained():
    def runner(longest):
        days, km = np.arange(0.0, 56, 2), np.r_[longest, np.full(27, 5.0)]
        runs = Runs(days, km, 330 * km, np.zeros(28), np.zeros(28, bool))
        return Runner(training=training_before(runs, None, HALF))

    assert [forecast(runner(km), HALF).is_undertrained for km in (9, 14)] == [True, False]
