import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.numbers.style import NumberStyle, Unit
from widgets.charts.scale import Scale


def day(text):
    return (datetime.date.fromisoformat(text) - datetime.date(1970, 1, 1)).days


def labels(low, high, unit, most=5, log=False):
    return [text for _, text in Scale(low, high, unit, NumberStyle(), log).ticks(most)]


@pytest.mark.parametrize(
    ("low", "high", "unit", "expected"),
    [
        (0, 1, Unit.CHANCE, "0%|20%|40%|60%|80%|100%"),
        (-45_000, 150_000, Unit.MONEY, "$0|$50k|$100k|$150k"),
        (0.001, 0.0045, Unit.MONEY, "$0.001|$0.002|$0.003|$0.004"),
        (1200, 1202, Unit.MONEY, "$1,200|$1,200.50|$1,201|$1,201.50|$1,202"),
        (1913, 1999, Unit.TEXT, "1920|1940|1960|1980"),
        (2026, 2028, Unit.TEXT, "2026|2027|2028"),
        (0, 2, Unit.COUNT, "0|1|2"),
        (215, 262, Unit.DURATION, "3:40|3:50|4:00|4:10|4:20"),
        (day("2024-11-20"), day("2025-03-10"), Unit.DATE, "Dec 2024|Jan 2025|Feb 2025|Mar 2025"),
        (day("2021-06-01"), day("2025-03-10"), Unit.DATE, "2022|2023|2024|2025"),
        (day("2025-06-01"), day("2025-06-28"), Unit.DATE, "2 Jun|9 Jun|16 Jun|23 Jun"),
        (day("2025-06-04"), day("2025-06-04"), Unit.DATE, "3 Jun|4 Jun|5 Jun"),
    ],
)
def test_ticks_are_round_in_their_own_unit(low, high, unit, expected):
    assert labels(low, high, unit) == expected.split("|")


def test_a_log_axis_gives_each_tenfold_step_the_same_room():
    scale = Scale(1, 1000, Unit.NUMBER, NumberStyle(), log=True)
    assert [scale.place(each) for each in (1, 10, 100)] == pytest.approx([0, 1 / 3, 2 / 3])
    assert labels(0.7, 1500, Unit.NUMBER, log=True) == ["1", "10", "100", "1,000"]
    assert labels(1.5, 60, Unit.NUMBER, log=True) == ["2", "5", "10", "20", "50"]


@given(
    st.floats(-1e6, 1e6),
    st.floats(0.01, 1e6),
    st.sampled_from([Unit.NUMBER, Unit.MONEY, Unit.COUNT, Unit.DURATION, Unit.TEXT]),
    st.booleans(),
)
def test_ticks_lie_on_the_axis_and_no_two_read_alike(low, width, unit, log):
    scale = Scale(low, low + width, unit, NumberStyle(), log and unit is Unit.NUMBER)
    ticks = scale.ticks(6)
    assert all(-1e-6 <= scale.place(value) <= 1 + 1e-6 for value, _ in ticks)
    assert len({text for _, text in ticks}) == len(ticks) <= 7


@pytest.mark.parametrize(("low", "high"), [(-481, 0), (0, 41), (0, 0.049)])
def test_a_short_axis_still_has_two_ticks(low, high):
    assert len(Scale(low, high, Unit.MONEY, NumberStyle()).ticks(1)) == 2
