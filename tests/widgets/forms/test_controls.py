import datetime

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.numbers.style import NumberStyle, Unit
from tests.driving import choose, type_into
from widgets.forms.controls import Choice, Search, Tick
from widgets.forms.field import Field
from widgets.forms.text_fields import DateField, DurationField, NumberField


@pytest.fixture
def shown(qtbot):
    """Shows a control in a field, and gives the field and the values that the control sends."""

    def show(control):
        field, sent = Field("Caption", control), []
        control.changed.connect(sent.append)
        qtbot.addWidget(field)
        field.show()
        return field, sent

    return show


def test_half_a_number_is_no_mistake_until_typing_ends(shown):
    field, sent = shown(control := NumberField(NumberStyle))
    type_into(control, "-", then=None)
    assert field.problem == ""
    QTest.keyClick(control, Qt.Key.Key_Return)
    assert "not a number" in field.problem
    assert (control.text(), sent) == ("-", [])
    type_into(control, "-45k")
    assert (field.problem, sent[-1]) == ("", -45_000)


def test_a_chance_shows_as_a_percentage_and_showing_sends_nothing(shown):
    _, sent = shown(control := NumberField(NumberStyle, Unit.CHANCE))
    control.show_value(0.07)
    assert (control.text(), sent) == ("7%", [])


def test_a_count_must_be_whole(shown):
    field, _ = shown(control := NumberField(NumberStyle, Unit.COUNT))
    type_into(control, "2.5")
    assert "whole number" in field.problem


def test_a_time_is_spelled_out_as_it_was_taken(shown):
    _, sent = shown(control := DurationField())
    control.usual = 14_000
    type_into(control, "3:30")
    assert (control.text(), sent[-1]) == ("3:30:00", 12_600)
    type_into(control, "")
    assert sent[-1] is None


def test_a_mistyped_time_stays_beside_its_problem(shown):
    field, _ = shown(control := DurationField())
    type_into(control, "3:75")
    assert control.text() == "3:75"
    assert "not a time" in field.problem


def test_a_date_is_sent_once_and_in_the_users_order(shown):
    _, sent = shown(control := DateField(lambda: NumberStyle(date_pattern="%d/%m/%Y")))
    assert control.placeholderText() == "dd/mm/yyyy"
    type_into(control, "5/4/2027")
    assert sent == [datetime.date(2027, 4, 5)]
    control.show_value(datetime.date(2026, 10, 1))
    assert control.text() == "1 Oct 2026"
    assert control.read(control.text()) == datetime.date(2026, 10, 1)


def test_undo_in_a_search_box_is_left_to_the_project(shown):
    field, _ = shown(Search())
    keys = QKeySequence(QKeySequence.StandardKey.Undo)[0]
    event = QKeyEvent(QEvent.Type.ShortcutOverride, keys.key(), keys.keyboardModifiers())
    event.ignore()
    QApplication.sendEvent(field.control, event)
    assert not event.isAccepted()


def test_a_tick_sends_only_the_users_clicks(shown):
    _, sent = shown(control := Tick("Fish & chips"))
    control.show_value(True)
    control.click()
    assert sent == [False]


def test_a_choice_keeps_its_value_when_its_options_change(shown):
    _, sent = shown(control := Choice([(1, "One"), (2, "Two")]))
    choose(control, "Two")
    control.offer([(2, "Two"), (3, "Three")])
    assert (control.currentText(), sent) == ("Two", [2])


def test_enter_takes_the_first_match_of_a_search(shown):
    _, sent = shown(control := Search("Search"))
    control.offer_names(["Flat white", "Espresso", "White tea"])
    type_into(control, "press")
    assert sent == ["Espresso"]


def test_bad_text_leaves_the_value_as_it_was_before_the_typing(shown):
    field, sent = shown(control := NumberField(NumberStyle, Unit.CHANCE))
    control.show_value(0.6)
    type_into(control, "1.4")
    assert (sent, control.text(), bool(field.problem)) == ([1, 0.6], "1.4", True)
    type_into(control, "30%")
    type_into(control, "1.4")
    assert sent[-1] == 0.3


def test_a_search_finds_words_in_any_order(shown):
    _, sent = shown(control := Search())
    control.offer_names(["Partner: Yes", "Phone: No", "Partner: No"])
    type_into(control, "no partner")
    assert sent == ["Partner: No"]


def test_a_search_takes_the_entry_with_the_fewest_other_words(shown):
    _, sent = shown(search := Search())
    search.offer_names(["months: over 30 and up to 45", "months: over 45"])
    type_into(search, "months over 45")
    assert sent == ["months: over 45"]


@pytest.mark.parametrize("key", [Qt.Key.Key_PageDown, Qt.Key.Key_PageUp])
def test_paging_leaves_a_closed_list_as_it_is(shown, key):
    _, sent = shown(control := Choice(enumerate("abc")))
    control.show_value(1)
    QTest.keyClick(control, key)
    assert (control.value, sent) == (1, [])
