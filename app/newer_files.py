"""On opening a project, says which of its tables' files have changed since they were read."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from app.table_updates import reload_table
from core.names import counted, listed, quoted
from core.progress import Progress
from core.tables.table import Table
from core.tables.updating import is_out_of_date

if TYPE_CHECKING:
    from app.window import MainWindow


def look_for_newer_files(window: MainWindow, saved: Path) -> None:
    """Only files that this user has loaded before are looked at."""
    known = [each for each in window.project.tables if window.settings.has_read(Path(each.origin))]

    def look(progress: Progress) -> list[str]:
        return [table.id for table in known if is_out_of_date(table, saved, progress)]

    def unchanged(ids: list[str]) -> list[Table]:
        """Those that have not been reloaded, edited or deleted meanwhile."""
        grids = {table.id: table.grid for table in known if table.id in ids}
        return [table for table in window.project.tables if table.grid is grids.get(table.id)]

    def reload(ids: list[str]) -> None:
        said: dict[str, str] = {}
        for table in filter(None, map(window.project.table, ids)):
            reload_table(window, table, table.reading, said)

    def tell(ids: list[str]) -> None:
        if names := [quoted(table.name) for table in unchanged(ids)]:
            files = counted(len(names), "file behind {} has", "files behind {} have")
            window.news.show_while(
                lambda: len(unchanged(ids)) == len(names),
                f"The {files.format(listed(names))} changed. Answers still use the old figures.",
                ("Use the new figures", partial(reload, ids)),
            )

    if known:
        window.run("newer files", "Looking for newer figures", look, tell)
