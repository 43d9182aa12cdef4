import pytest

from core.decide.formula.entry import range_in, read_amount, read_input
from core.decide.question import Input
from core.decide.ranges import with_own_range
from core.numbers.style import NumberStyle


@pytest.mark.parametrize(
    ("typed", "ends"),
    [
        ("45000-55000", (45_000, 55_000)),
        ("$45,000 – $55,000", (45_000, 55_000)),
        ("45k to 55k", (45_000, 55_000)),
        ("45,000 to 55,000", (45_000, 55_000)),
        ("45-55k", (45_000, 55_000)),
        ("500-2k", (500, 2000)),
        ("Between 45,000 and 55,000", (45_000, 55_000)),
        ("-45k to -55k", (-55_000, -45_000)),
        ("-5000 to 10000", (-5000, 10_000)),
        ("55000-45000", None),
        ("=45000-55000", None),
        ("-45000-55000", None),
        ("2*3-50", None),
        ("1-60%", None),
        ("1e-5", None),
        ("rent and rates", None),
        ("price-5", None),
    ],
)
def test_a_range_is_told_from_a_formula(typed, ends):
    assert range_in(read_amount(typed, NumberStyle())) == ends


@pytest.mark.parametrize("typed", ["40-60%", "40% to 60%", "0.4-0.6", "40-60"])
def test_a_chance_can_be_a_range(typed):
    assert range_in(read_amount(typed, NumberStyle(), True)) == (0.4, 0.6)


def test_a_range_with_decimal_commas():
    assert range_in(read_amount("1,5-2.500", NumberStyle(decimal=",", group="."))) == (1.5, 2500)


def test_an_input_takes_a_range_as_its_low_and_high():
    typed = Input("rate", read_input("2-6%", NumberStyle()))
    assert with_own_range(typed) == Input("rate", "4%", 0.02, 0.06)
