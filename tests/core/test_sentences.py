import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.answer.sentences import lead_and_rest

REST = "It breaks even at 3.6%, or 30 takers a month. That is guessing that 5% add toast."


def test_a_long_headline_leads_with_enough_to_be_an_answer():
    lead = "It is a close call. Choose “High St. West”: it is worth $5 on average."
    assert lead_and_rest(f"{lead} {REST}") == (lead, REST)
    assert lead_and_rest(REST) == (REST, "")


@pytest.mark.parametrize(
    "lead",
    [
        "If another 5% of Cheeseburger buyers add Dr. Pepper, the deal pays.",
        "Choose “Bold”: it is worth $240 on average. But your ranges lean against it.",
    ],
)
def test_the_lead_keeps_a_whole_name_and_what_contradicts_it(lead):
    assert lead_and_rest(f"{lead} {REST}") == (lead, REST)


@given(st.lists(st.sampled_from(["It pays.", "“St. John’s”", "Choose", "5%.", "a"]), max_size=40))
def test_no_word_is_lost_between_the_lead_and_the_rest(words):
    assert " ".join(lead_and_rest(" ".join(words))).split() == " ".join(words).split()
