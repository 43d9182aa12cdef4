"""The one way to work in the background. Work gets a snapshot, and stale results are dropped."""

import builtins
import importlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, QThreadPool, QTimer, Signal
from PySide6.QtWidgets import QAbstractButton, QApplication

from app.memory import share_one_heap
from core.errors import InputError
from core.progress import CancelledError, Progress
from widgets.workspace import PAGE_WORK

_THREADS, _MOMENT = 4, 30


@dataclass(eq=False)
class Job:
    key: str
    description: str
    work: Callable[[Progress], Any]
    done: Callable[[Any], object]
    stopped: Callable[[], object] | None = None
    """Called instead of `done` if the work fails or the user cancels it."""
    progress: Progress = field(default_factory=Progress)


class Work(QObject):
    changed = Signal()
    refused = Signal(str)
    _finished = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        # PySide swaps its hook for `__feature__` in and out around every import. When two threads
        # import at once, that can break pydantic's, and no project opens. We use no such feature.
        builtins.__import__ = importlib.__import__
        share_one_heap()
        self.jobs: dict[str, Job] = {}
        self._is_over = False
        self._pool = QThreadPool(self, maxThreadCount=_THREADS)
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self, job: Job) -> None:
        # A dying pool waits for its threads, and they for Python's lock, which it holds.
        if self._is_over:
            return
        if earlier := self.jobs.get(job.key):
            earlier.progress.cancel()
        self.jobs[job.key] = job
        self._pool.start(lambda: self._perform(job))
        self.changed.emit()

    def drop(self, key: str) -> None:
        """Nobody is waiting for this any longer."""
        if job := self.jobs.pop(key, None):
            job.progress.cancel()
            self.changed.emit()

    def cancel_all(self) -> None:
        for job in list(self.jobs.values()):
            self.drop(job.key)
            if job.stopped:
                job.stopped()

    def shut_down(self) -> None:
        self._is_over = True
        for key in list(self.jobs):
            self.drop(key)
        self._pool.waitForDone()

    def _perform(self, job: Job) -> None:
        try:
            job.progress.report()
            outcome = job.work(job.progress)
        except CancelledError:
            return
        except Exception as error:
            outcome = error
        self._finished.emit(job, outcome)

    def _deliver(self, job: Job, outcome: object) -> None:
        if self.jobs.get(job.key) is not job:
            return
        # A result may replace a button that is down, or the page or project under a dialog.
        if _is_mid_click() or (job.key != PAGE_WORK and QApplication.activeModalWidget()):
            QTimer.singleShot(_MOMENT, self, partial(self._deliver, job, outcome))
            return
        del self.jobs[job.key]
        self.changed.emit()
        if not isinstance(outcome, Exception):
            job.done(outcome)
            return
        if job.stopped:
            job.stopped()
        if not isinstance(outcome, InputError):
            raise outcome
        self.refused.emit(str(outcome))


def _is_mid_click() -> bool:
    widgets = QApplication.allWidgets() if QApplication.mouseButtons() else []
    return any(isinstance(each, QAbstractButton) and each.isDown() for each in widgets)
