import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.numbers.style import NumberStyle
from core.numbers.typed import LARGEST, currency_sign_in, read_chance, read_number

ENGLISH = NumberStyle()
GERMAN = NumberStyle(decimal=",", group=".", currency="€", currency_first=False)
FRENCH = NumberStyle(decimal=",", group="\N{NARROW NO-BREAK SPACE}", currency="€")


@pytest.mark.parametrize(
    ("text", "style", "value"),
    [
        ("1,200", ENGLISH, 1200),
        ("1,200", GERMAN, 1.2),
        ("1.200", GERMAN, 1200),
        ("0,6", ENGLISH, 0.6),
        ("$290,500", ENGLISH, 290_500),
        ("1.234,50 €", ENGLISH, 1234.5),
        ("1 234,5", FRENCH, 1234.5),
        ("12,34,567", ENGLISH, 1_234_567),
        ("−45k", ENGLISH, -45_000),
        ("(45,000)", ENGLISH, -45_000),
        ("1.5 million", ENGLISH, 1_500_000),
        ("60%", ENGLISH, 0.6),
        ("3/5", ENGLISH, 0.6),
        ("1 in 4", ENGLISH, 0.25),
        ("½", ENGLISH, 0.5),
    ],
)
def test_numbers_are_read_as_people_type_them(text, style, value):
    assert read_number(text, style) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "not a number"),
        ("nan", "not a number"),
        ("2 1/3", "not a number"),
        ("1½", "not a number"),
        ("10²", "not a number"),
        ("1,2,3", "not a number"),
        ("1/0", "divides by zero"),
        ("1e400", "too large"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read_number(text, ENGLISH)


def test_a_mark_that_could_group_or_divide_is_asked_about():
    with pytest.raises(InputError, match="could be 1200 or 1,200"):
        read_number("1.200", FRENCH)


@pytest.mark.parametrize(
    ("text", "chance"), [("60", 0.6), ("4.5", 0.045), ("0.6", 0.6), ("1", 1), ("1%", 0.01)]
)
def test_a_chance_may_be_a_bare_percentage(text, chance):
    assert read_chance(text, ENGLISH) == chance


@pytest.mark.parametrize("text", ["101", "1.5", "-1%"])
def test_a_chance_past_its_ends_is_refused(text):
    with pytest.raises(InputError, match="between 0% and 100%"):
        read_chance(text, ENGLISH)


@given(st.floats(-LARGEST, LARGEST), st.sampled_from([ENGLISH, GERMAN, FRENCH]))
def test_a_number_put_in_a_field_reads_back_unchanged(value, style):
    assert read_number(style.exact(value), style) == value


@given(st.integers(-(10**12), 10**12), st.sampled_from([ENGLISH, GERMAN, FRENCH]))
def test_money_as_shown_reads_back(amount, style):
    assert read_number(style.money(amount), style) == amount


@pytest.mark.parametrize(
    ("typed", "chance"),
    [
        ("a quarter", 0.25),
        ("Half", 0.5),
        ("one in five", 0.2),
        ("one time in four", 0.25),
        ("3 times out of 10", 0.3),
        ("two thirds", 2 / 3),
        ("=1.7/2", 0.85),
    ],
)
def test_a_chance_can_be_said_in_words_or_typed_as_in_a_spreadsheet(typed, chance):
    assert read_chance(typed, NumberStyle()) == pytest.approx(chance)


@pytest.mark.parametrize("text", ["70p", "70 c", "70¢", "70 cents"])
def test_small_change_is_hundredths(text):
    assert read_number(text, NumberStyle()) == 0.7


@pytest.mark.parametrize(("text", "sign"), [("-£30k", "£"), ("5 €", "€"), ("70¢", ""), ("5", "")])
def test_a_typed_amount_names_its_currency_but_a_cent_does_not(text, sign):
    assert currency_sign_in(text) == sign
