"""Ten thousand random steps in the window:  python -m tests.benchmarks.random_use [STEPS] [SEED]"""

import collections
import gc
import resource
import sys
import tempfile
import traceback
from pathlib import Path

from PySide6.QtWidgets import QApplication

from tests.benchmarks.on_screen import open_window
from tests.benchmarks.timing import show
from tests.random_use import RandomUser

GROWTH_ALLOWED, PEAK_ALLOWED = 1.15, 1000
ROOM = 4 << 30
"""A runaway then raises an error that says where it was, and spares the machine."""


def resident_megabytes():
    gc.collect()
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 / 1e6


def main(steps=10_000, seed=1):
    resource.setrlimit(resource.RLIMIT_DATA, (ROOM, ROOM))
    faults = collections.Counter()
    sys.excepthook = lambda kind, error, trace: faults.update(
        ["".join(traceback.format_exception(error, limit=-4))]
    )
    window, memory = open_window(), []
    with tempfile.TemporaryDirectory() as folder:
        user = RandomUser(window, Path(folder), seed)
        for step in range(1, steps + 1):
            try:
                user.step()
            except Exception as error:
                sys.excepthook(type(error), error, None)
            if step % (steps // 10) == 0:
                user.settle()
                memory.append(resident_megabytes())
                state = f"{memory[-1]:.0f} MB, {len(QApplication.allWidgets())} widgets"
                print(f"{step:>6} steps: {state}, {faults.total()} faults", flush=True)
        window.work.shut_down()
    for fault, count in faults.items():
        print(f"{count} times:\n{fault}")
    show("Exceptions and lost edits", str(faults.total()), "none", not faults)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6
    show("Memory at any moment", f"{peak:.0f} MB", f"under {PEAK_ALLOWED} MB", peak < PEAK_ALLOWED)
    growth = max(memory[5:]) / max(memory[:5])
    show(
        "Most memory in the second half, over the first",
        f"{growth:.2f}",
        f"at most {GROWTH_ALLOWED}",
        growth <= GROWTH_ALLOWED,
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
