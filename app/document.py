"""The open project, its file, and its history."""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from core.names import UNTITLED
from core.numbers.style import NumberStyle
from core.project.model import Project

if TYPE_CHECKING:
    from core.project.answers import Answers

_STEPS_KEPT = 500
_TYPING = 1


class Document(QObject):
    changed = Signal()
    revisited = Signal(str)
    """Undo or redo changed something on this page."""

    def __init__(self, parent: QObject, style: NumberStyle) -> None:
        super().__init__(parent)
        self._style = style
        self.history = QUndoStack(self)
        self.history.setUndoLimit(_STEPS_KEPT)
        self.project = self.blank()
        self._saved: Project | None = self.project
        self.opening = 0
        """Counts the projects opened, so that work begun for one is not applied to the next."""
        self.path: Path | None = None
        self._unsaved_name = ""
        self.as_opened: Project | None = None

    @property
    def name(self) -> str:
        return self.path.stem if self.path else self._unsaved_name or UNTITLED

    @property
    def number_style(self) -> NumberStyle:
        return replace(self._style, currency=self.project.currency)

    @property
    def has_unsaved_work(self) -> bool:
        return self.project is not self._saved

    @cached_property
    def answers(self) -> Answers:
        from core.project.answers import Answers  # It brings in pandas, which start-up avoids.

        return Answers(self._style)

    def blank(self) -> Project:
        return Project(currency=self._style.currency)

    def start_over(self, project: Project, path: Path | None = None, name: str = "") -> None:
        self.project = self._saved = project
        self.path, self._unsaved_name = path, name
        self.as_opened = project if path else None
        self.opening += 1
        self.history.clear()
        self.changed.emit()

    def mark_saved(self, project: Project, path: Path) -> None:
        self._saved, self.path = project, path
        self.mark_sent_out(project)
        self.changed.emit()

    def mark_sent_out(self, project: Project) -> None:
        """A new project's own changes are measured from when it is first saved or exported."""
        self.as_opened = self.as_opened or project

    def mark_unsaved(self) -> None:
        self._saved = None
        self.changed.emit()

    def edit(self, project: Project, description: str, page: str, typing: bool = False) -> None:
        before = self.project
        if project == before:
            return
        if project.last_values or project.links():
            removes = len(project.questions + project.tables) < len(
                before.questions + before.tables
            )
            project = self.answers.remembering(project, before, wait=removes)
        self.history.push(_Swap(self, project, description, page, typing))

    def swap(self, project: Project, page: str | None) -> None:
        self.project = project
        self.changed.emit()
        if page:
            self.revisited.emit(page)


class _Swap(QUndoCommand):
    """The only undo command that there is."""

    def __init__(
        self, document: Document, after: Project, description: str, page: str, typing: bool
    ) -> None:
        super().__init__(description)
        self._document = document
        self._before, self._after = document.project, after
        self._page, self._typing = page, typing
        self._is_new = True

    def id(self) -> int:
        return _TYPING if self._typing else -1

    def mergeWith(self, other: QUndoCommand) -> bool:
        if not isinstance(other, _Swap) or (other.text(), other._page) != (self.text(), self._page):
            return False
        self._after = other._after
        vars(other).clear()  # PySide never frees a merged command, nor so the projects it holds.
        return True

    def redo(self) -> None:
        self._document.swap(self._after, None if self._is_new else self._page)
        self._is_new = False

    def undo(self) -> None:
        self._document.swap(self._before, self._page)
