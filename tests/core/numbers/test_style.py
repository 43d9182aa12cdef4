import datetime
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.answer.model import AnswerTable, Heading
from core.numbers.style import NumberStyle, Unit

ENGLISH = NumberStyle()
GERMAN = NumberStyle(",", ".", "€", currency_first=False, date_pattern="%d.%m.%Y")


@pytest.mark.parametrize(
    ("value", "unit", "text"),
    [
        (250_560, Unit.MONEY, "$250,560"),
        (-1.383, Unit.MONEY, "−$1.38"),
        (12, Unit.MONEY, "$12"),
        (0.906859, Unit.CHANCE, "91%"),
        (0.004, Unit.CHANCE, "0.4%"),
        (1e-9, Unit.CHANCE, "under 0.1%"),
        (1, Unit.CHANCE, "100%"),
        (34.610088, Unit.NUMBER, "34.6"),
        (12345.6, Unit.NUMBER, "12,346"),
        (100.0, Unit.NUMBER, "100"),
        (-0.2, Unit.COUNT, "0"),
        (13135.1, Unit.DURATION, "3:38:55"),
        (3599.6, Unit.DURATION, "1:00:00"),
        (-75, Unit.DURATION, "−1:15"),
        (-0.2, Unit.DURATION, "0:00"),
        (None, Unit.NUMBER, ""),
        (math.nan, Unit.MONEY, ""),
        (True, Unit.TEXT, "yes"),
        (["a", "b"], Unit.TEXT, "a, b"),
    ],
)
def test_values_are_rounded_for_reading(value, unit, text):
    assert ENGLISH.show(value, unit) == text


def test_the_locale_sets_marks_currency_and_dates():
    assert GERMAN.money(1234.5) == "1.234\N{NO-BREAK SPACE}€"
    assert GERMAN.number(0.125) == "0,125"
    assert GERMAN.show(datetime.date(2027, 4, 5), Unit.DATE) == "5 Apr 2027"
    assert (
        NumberStyle(date_pattern="%m/%d/%Y").show(datetime.date(2027, 4, 5), Unit.DATE)
        == "Apr 5, 2027"
    )


@given(st.floats(0, 1, exclude_min=True, exclude_max=True))
def test_only_what_is_impossible_or_certain_reads_so(chance):
    assert ENGLISH.chance(chance) not in ("0%", "0.0%", "100%", "100.0%")


@pytest.mark.parametrize(("chance", "text"), [(1 / 3, "1/3"), (0.125, "12.5%"), (0.3333, "33.33%")])
def test_a_chance_is_shown_in_its_field_as_it_would_be_typed(chance, text):
    assert NumberStyle().typed(chance, Unit.CHANCE) == text


def test_two_ways_to_the_same_half_round_alike():
    assert NumberStyle().chance(0.435 - 1e-15) == NumberStyle().chance(0.435 + 1e-15) == "44%"


def test_points_are_not_given_to_the_hundredth():
    style = NumberStyle(currency="points", currency_first=False)
    shown = [style.money(each).split()[0] for each in (38.09, 2.345, 12.5, 100, 0, -13.99)]
    assert shown == ["38", "2.3", "12.5", "100", "0", "−14"]


def test_a_whole_number_keeps_a_decimal_only_in_a_column_that_has_them():
    headings = (Heading("km", "km", Unit.NUMBER), Heading("runs", "Runs", Unit.NUMBER))
    table, style = AnswerTable("", "", headings, [(43.4, 5.0), (45.0, 6.0)]), NumberStyle()
    assert list(map(table.spelling(0, style), (43.4, 45.0, 120.0, None))) == [
        "43.4",
        "45.0",
        "120",
        "",
    ]
    assert table.spelling(1, style)(6.0) == "6"
    finer = AnswerTable("", "", headings[:1], [(1.73,), (1.5,)]).spelling(0, style)
    assert list(map(finer, (1.5, 2.0, 12.0, 0.125))) == ["1.50", "2.00", "12.0", "0.125"]
