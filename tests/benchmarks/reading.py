"""A sales file of a million rows: loading beside pandas, scrolling, saving, and editing a tree."""

import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from core.progress import CancelledError, Progress
from core.project.file import open_project, save_project
from core.project.model import Project
from core.statistics.layout import layout_of
from core.tables.files import load_table
from tests.benchmarks.timing import seconds, show

ROWS = 1_000_000


def write_sales(path, rows):
    """Invented: a row for each item sold, and about two and a half items to a sale."""
    random = np.random.default_rng(3)
    sale = np.cumsum(random.random(rows) < 0.4)
    when = pd.Timestamp("2023-01-01") + pd.to_timedelta(sale * 150, "s")
    item = random.zipf(1.3, rows) % 800
    pd.DataFrame(
        {
            "Date": when.strftime("%d/%m/%Y"),
            "Time": when.strftime("%H:%M:%S"),
            "Transaction": sale + 100_000,
            "Item": np.char.add("Café item ", item.astype(str)),
            "Category": np.char.add("Category ", (item % 12).astype(str)),
            "Qty": random.integers(1, 5, rows),
            "Price": np.round(1.5 + item * 0.37 % 30, 2),
            "Customer": np.char.add("C", (sale * 7919 % 20_000).astype(str)),
        }
    ).to_csv(path, index=False)


def load(reader, path):
    """Run in a process of its own, so that nothing is cached and its peak memory is its own."""

    def peak():
        status = Path("/proc/self/status")
        if status.exists():  # Linux passes the other figure on from the parent process.
            return int(status.read_text().split("VmHWM:")[1].split()[0]) / 1e3
        return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6

    before, start = peak(), time.process_time()
    pd.read_csv(path) if reader == "pandas" else layout_of(load_table(Path(path)))
    print(time.process_time() - start, peak() - before)


def measured(reader, path):
    command = [sys.executable, "-m", __spec__.name, reader, path]
    runs = [subprocess.check_output(command, text=True).split() for _ in range(3)]
    return np.array(runs, float).min(axis=0)


def loading(large, small):
    (ours, our_memory), (theirs, their_memory) = measured("ours", large), measured("pandas", large)
    tenth = measured("ours", small)[0]
    show(f"Load and type {large.stat().st_size / 1e6:.0f} MB, CPU time", f"{ours:.2f} s")
    show(
        "  pandas.read_csv",
        f"{theirs:.2f} s",
        f"{ours / theirs:.1f}×, at most 3",
        ours <= 3 * theirs,
    )
    show("Peak memory above start-up", f"{our_memory:.0f} MB")
    ratio = our_memory / their_memory
    show("  pandas.read_csv", f"{their_memory:.0f} MB", f"{ratio:.1f}×, at most 3", ratio <= 3)
    show("Ten times the rows", f"{ours / tenth:.1f}×", "about 10", ours / tenth < 14)


def cancelling(path):
    class Impatient(Progress):
        def report(self, fraction=None):
            moments.append(time.process_time())
            if fraction and fraction > 0.5:
                raise CancelledError

    moments = [time.process_time()]
    try:
        load_table(path, Impatient())
    except CancelledError:
        show("Longest wait for Cancel to be heard", f"{1000 * np.diff(moments).max():.0f} ms")


def in_the_window(table, folder):
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    from PySide6.QtCore import QCoreApplication

    from app.recovery import Recovery
    from tests.benchmarks.on_screen import open_window, until_shown
    from tests.samples import example

    def scroll():
        bar = window.page.view.verticalScrollBar()
        bar.setValue(bar.value() + 9973)
        window.page.view.viewport().repaint()

    def edit():
        tree = window.project.questions[0]
        last = replace(tree.nodes[-1], payoff=-float(window.document.history.count() + 1))
        window.edit(window.project.with_question(replace(tree, nodes=(*tree.nodes[:-1], last))), "")
        QCoreApplication.processEvents()

    window = open_window()
    Recovery(window, folder / "unsaved")
    alone = example("three-businesses").open()
    for what, project in (("alone", alone), ("beside a million rows", alone.with_table(table))):
        window.show_project(project)
        until_shown(window)
        took = seconds(edit, 21, time.thread_time)
        show(f"Edit a tree, {what}", f"{1000 * took:.0f} ms", "under 100 ms", took < 0.1)
    window.go_to(table.id)
    until_shown(window)
    took = seconds(scroll, 50, time.thread_time)
    show("Scroll to new rows and paint them", f"{1000 * took:.0f} ms", "under 33 ms", took < 0.033)
    took = seconds(lambda: (window.page.view.selectColumn(2), window.grab()), 1, time.thread_time)
    show("Select a whole column", f"{1000 * took:.0f} ms", "under 200 ms", took < 0.2)
    window.show_project(Project())
    window.close()


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large, small, saved = (folder / each for each in ("l.csv", "s.csv", "p.weighpoint"))
        write_sales(large, ROWS)
        write_sales(small, ROWS // 10)
        loading(large, small)
        cancelling(large)
        table = load_table(large)
        took = seconds(lambda: save_project(Project((table,)), saved), 1, time.process_time)
        show(f"Save it in a project, of {saved.stat().st_size / 1e6:.0f} MB", f"{took:.2f} s")
        show(
            "Open that project",
            f"{seconds(lambda: open_project(saved), 1, time.process_time):.2f} s",
        )
        in_the_window(table, folder)


if __name__ == "__main__":
    load(*sys.argv[1:]) if sys.argv[1:] else main()
