"""Says which of a project's files have changed since its tables were read from them."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer

from core.names import counted, listed, quoted
from core.progress import Progress

if TYPE_CHECKING:  # Tables bring in NumPy, which the start page does without.
    from app.window import MainWindow
    from core.tables.table import Table

_JOB, _EVERY_MS = "newer files", 2000

Stamps = dict[str, tuple[float, int]]
"""By table id, when its file was last written, and its size."""


class NewerFiles:
    def __init__(self, window: MainWindow) -> None:
        self._window = window
        self._stamps: Stamps = {}
        # A watcher would hold each file's folder open, so that no drive could be ejected.
        self.timer = QTimer(window, interval=_EVERY_MS)
        self.timer.timeout.connect(self._look_again)
        self.timer.start()

    def look_since(self, saved: Path) -> None:
        """On opening a project. A size that no file has makes each one worth a closer look."""
        written = saved.stat().st_mtime
        self._stamps = {table.id: (written, -1) for table in self._window.project.tables}
        self._look()

    def _look_again(self) -> None:
        if self._window.isActiveWindow() and _JOB not in self._window.work.jobs:
            self._look()

    def _look(self) -> None:
        """Only files that this user has loaded before are looked at."""
        window = self._window
        if known := [t for t in window.project.tables if window.settings.has_read(Path(t.origin))]:
            work = partial(_changed, known, dict(self._stamps))
            window.run(_JOB, "Looking for newer figures", work, self._tell)

    def _tell(self, found: tuple[list[Table], Stamps]) -> None:
        changed, self._stamps = found
        if tables := self._as_they_were(changed):
            names = listed(quoted(table.name) for table in tables)
            files = counted(len(tables), "file behind {} has", "files behind {} have")
            self._window.news.show_while(
                lambda: len(self._as_they_were(tables)) == len(tables),
                f"The {files.format(names)} changed. Answers still use the old figures.",
                ("Use the new figures", partial(self._reload, tables)),
            )

    def _as_they_were(self, tables: list[Table]) -> list[Table]:
        """Those that have not been reloaded, edited or deleted meanwhile."""
        grids = {table.id: table.grid for table in tables}
        return [each for each in self._window.project.tables if each.grid is grids.get(each.id)]

    def _reload(self, tables: list[Table]) -> None:
        from app.table_updates import reload_table

        said: dict[str, str] = {}
        for table in self._as_they_were(tables):
            reload_table(self._window, table, table.reading, said)


def _changed(tables: list[Table], before: Stamps, progress: Progress) -> tuple[list[Table], Stamps]:
    from core.tables.updating import is_out_of_date

    changed, stamps = [], dict(before)
    for table in tables:
        with suppress(OSError):
            status = Path(table.origin).stat()
            now = stamps[table.id] = status.st_mtime, status.st_size
            was = before.get(table.id, now)
            if was != now and is_out_of_date(table, was[0], progress):
                changed.append(table)
    return changed, stamps
