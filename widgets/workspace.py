"""What a page may ask of the window that holds it."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar

from core.numbers.style import NumberStyle
from core.progress import Progress
from core.project.model import Project

if TYPE_CHECKING:
    from core.project.answers import Answers
    from core.report.model import Report
    from core.tables.table import Reading, Table

Result = TypeVar("Result")

PAGE_WORK = "answer"
"""The key of the work that fills the page in view. It changes nothing else."""


class Workspace(Protocol):
    @property
    def project(self) -> Project: ...

    @property
    def as_opened(self) -> Project | None:
        """The project as its file held it or, if it is new, as it was first saved or exported."""

    @property
    def name(self) -> str:
        """The project's, as in the title bar."""

    @property
    def answers(self) -> Answers: ...

    @property
    def number_style(self) -> NumberStyle: ...

    def edit(self, project: Project, description: str, typing: bool = False) -> None:
        """The one road for every change. A run of typing in one field is undone as one step."""

    def run(
        self,
        key: str,
        description: str,
        work: Callable[[Progress], Result],
        done: Callable[[Result], object],
        stopped: Callable[[], object] | None = None,
    ) -> None:
        """Works in the background. Newer work under the same key replaces it."""

    def go_to(self, item_id: str) -> None: ...

    def tell(self, message: str) -> None:
        """A passing word that something is done."""

    def explain(self, message: str) -> None:
        """Of something done that might be missed. It stays until the next edit."""

    def complain(self, message: str) -> None:
        """A problem that belongs to no field. It stays until dismissed."""

    def offer(
        self,
        message: str,
        action: str,
        mend: Callable[[Project], Project | None],
        then: Callable[[], object] | None = None,
    ) -> None:
        """Points out a likely slip, with a button that mends it. It stays while there is a mend."""

    def ask(self, tool: str, table: Table | None = None) -> None:
        """Starts a new question."""

    def show_help(self) -> None:
        """Opens the manual at the page for what is in view."""

    def choose_files(self) -> None: ...

    def open_files(self, paths: list[Path]) -> None: ...

    def add_blank_table(self, header: tuple[str, ...] = ()) -> None: ...

    def reload_table(self, table: Table, reading: Reading) -> None:
        """Reads its file again, in this way, and says what changed."""

    def extend_table(self, table: Table) -> None:
        """Asks for a newer export, and adds its rows."""

    def export(self, name: str, suffix: str, report: Callable[[Progress], Report]) -> None:
        """Asks where to save, then writes the report there in the background."""
