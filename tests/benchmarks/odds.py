"""From a keystroke to the painted answer in Trend and Odds, and large counts beside SciPy."""

import itertools
import time
from dataclasses import replace

from PySide6.QtCore import QEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from scipy import stats

from core.odds.question import OddsQuestion
from core.project.answers import ask
from core.project.context import Context
from tests.benchmarks.on_screen import open_window
from tests.benchmarks.timing import seconds, show
from tests.samples import example
from widgets.pages.question import QuestionPage


def settle(window):
    QApplication.processEvents()
    while window.work.jobs:
        time.sleep(0.001)
        QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    window.repaint()


def keystroke(window, question):
    window.go_to(question.id)
    settle(window)
    page = next(each for each in window.findChildren(QuestionPage) if each.isVisible())
    fields = page.panel.fields
    if fields["target"].isVisible():
        field = fields["target"].control
    elif fields["voters"].isVisible():
        field = fields["more_votes"].control
    else:
        field = page.panel.cards["other"].controls["mean"]
    digits = iter("1234579")

    def press():
        field.selectAll()
        QTest.keyClicks(field, next(digits))
        settle(window)

    taken = seconds(press, 7, time.process_time)
    show(f"A keystroke in “{question.title}”", f"{1000 * taken:.0f} ms", "100 ms", taken < 0.1)


def main():
    window = open_window()
    for stem in ("everyday-odds", "bakery-loaves", "mile-record"):
        project = example(stem).open()
        window.show_project(project, name=stem)
        for question in project.questions:
            keystroke(window, question)
    window.work.shut_down()
    question, extra = OddsQuestion(chance=0.3, seen=500, target=310_000), itertools.count()
    ours = seconds(
        lambda: ask(replace(question, tries=1e6 - next(extra)), Context()), 3, time.process_time
    )
    peer = stats.betabinom(1_000_000, 150.5, 350.5)
    theirs = seconds(lambda: peer.sf(309_999), 3, time.process_time)
    show(
        "A million tries at an uncertain rate, the whole answer",
        f"{1000 * ours:.0f} ms",
        "100 ms",
        ours < 0.1,
    )
    show("  scipy.stats, the chance alone", f"{1000 * theirs:.0f} ms")
    gap = abs(ask(replace(question, tries=1e6), Context()).values["chance"] - peer.sf(309_999))
    show("  difference in the chance", f"{gap:.1e}", "1e-6", gap < 1e-6)


if __name__ == "__main__":
    main()
