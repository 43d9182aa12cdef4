import builtins
import importlib
import threading

from core.errors import InputError
from tests.driving import click, settle, visible_text


def test_newer_work_replaces_older_work_under_its_key(qtbot, window):
    results, release = [], threading.Event()
    window.run("sum", "Adding", lambda _: release.wait(10) and "stale", results.append)
    window.run("sum", "Adding", lambda _: "fresh", results.append)
    release.set()
    settle(qtbot, window)
    window.work.shut_down()
    settle(qtbot, window)
    assert results == ["fresh"]


def test_long_work_shows_progress_and_can_be_cancelled(qtbot, window):
    events, never = [], threading.Event()

    def endless(progress):
        while not never.wait(0.01):
            progress.report(0.5)

    window.run("long", "Counting", endless, events.append, lambda: events.append("stopped"))
    qtbot.waitUntil(lambda: "Counting…" in visible_text(window.strip))
    click(window.strip, "Cancel")
    assert (events, window.work.jobs, window.strip.isVisible()) == (["stopped"], {}, False)


def test_bad_input_in_the_background_becomes_a_message(qtbot, window):
    def refuse(_):
        raise InputError("<b>Row 3</b> is wrong.")

    window.run("bad", "Reading", refuse, print)
    settle(qtbot, window)
    assert visible_text(window.alert) == "<b>Row 3</b> is wrong."


def test_workers_import_without_pysides_hook(window):
    assert builtins.__import__ is importlib.__import__


def test_an_edit_that_ends_as_the_window_goes_starts_no_work(window):
    window.work.shut_down()
    window.run("late", "Too late", lambda _: 1, print)
    assert not window.work.jobs
