import re
from html import unescape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.narrow.question import EVERYTHING
from core.project.contrast import contrast
from core.project.marking import with_changes_marked
from core.project.said import Said
from tests.narrowing import narrow
from tests.samples import table


def test_only_the_figures_and_names_that_moved_are_marked():
    assert with_changes_marked(
        "Choose “A & B”: $1,200.50 (60%), by 3:45.", "Choose “A <b>”: $1,300 (60%), by 3:51."
    ) == (
        "Choose <b>“A &amp; B”</b>: <b>$1,200.50</b> (60%), by <b>3:45</b>.",
        "Choose <b>“A &lt;b&gt;”</b>: <b>$1,300</b> (60%), by <b>3:51</b>.",
    )


def test_texts_that_differ_all_through_get_no_marks():
    old, new = "one two three four five six seven eight nine", "1 2 3 4 5 6 7 8 9"
    assert with_changes_marked(old, new) == (old, new)


@given(*[st.text("ab1 <&>“”().,\n", max_size=30)] * 2)
def test_marking_loses_no_text_and_lets_no_markup_through(old, new):
    plain = [re.sub("</?b>", "", each) for each in with_changes_marked(old, new)]
    assert "<" not in "".join(plain)
    assert list(map(unescape, plain)) == [old, new]


def test_the_headings_give_the_size_of_the_data_and_a_long_opening_is_left_out():
    opening = "For this case (Contract: Month-to-month; tenure: 5), the chance is"
    was, now = (
        Said(f"{opening} {chance}.", sizes=(("calls", size), ("survey", "90 cases")))
        for chance, size in (("68%", "40 cases"), ("66%", "55 cases"))
    )
    assert contrast(was, now, "Before").grid == [
        ("Before (40 cases in all)", "Now (55 cases in all)"),
        ("… the chance is <b>68%</b>.", "… the chance is <b>66%</b>."),
    ]


def test_a_note_is_new_only_if_more_than_its_date_has_moved():
    last = "The last run before race day is on {}. This assumes that training goes on."
    short = "The longest run in the last 4 weeks is only 15.5 km."
    was = Said("a", notes=(last.format("1 Dec 2026"),))
    now = Said("b", notes=(last.format("3 Jan 2027"), short))
    assert contrast(was, now, "").new_notes == (short,)
    was, now = (Said("", notes=(f"In “{name}”, left 3 cells blank.",)) for name in ("age", "pay"))
    assert contrast(was, now, "").new_notes == now.notes


@pytest.mark.parametrize(
    ("yes", "told"),
    [
        (11, "Yes” is now over half. The older figure was rough"),
        (60, "Yes” has moved beyond the likely range that"),
    ],
)
def test_a_finding_says_whether_it_has_left_its_range(yes, told):
    # 14 of 30 has a range of about 32% to 62%. Then come 25 of 49, or 74 of 98.
    was, now = (
        Said.by(narrow([table("club\n" + "Yes\n" * some + "No\n" * others)], EVERYTHING))
        for some, others in ((14, 16), (14 + yes, 24))
    )
    assert told in was.against_its_ranges(now)
    assert not was.against_its_ranges(was)


def test_a_leader_that_is_new_is_not_put_down_to_chance():
    was, now = (
        Said.by(
            narrow([table("club,town\n" + f"Yes,{big}\n" * 20 + f"No,{small}\n" * 10)], EVERYTHING)
        )
        for big, small in (("Leeds", "York"), ("Bath", "Hull"))
    )
    assert was.has_turned(now)
    assert not was.against_its_ranges(now)
