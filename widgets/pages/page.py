"""What all pages have in common."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from widgets.help import FIRST_PAGE
from widgets.parts import Glyph, Item, framed, row
from widgets.tab_order import tab_stops
from widgets.theme import icon
from widgets.workspace import Workspace

if TYPE_CHECKING:  # It brings in NumPy, which the start page does without.
    from core.tables.table import Table


class Page(QWidget):
    manual_page = FIRST_PAGE
    """What Help opens at."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self.workspace = workspace

    def focusInEvent(self, event: QFocusEvent) -> None:
        """With a focus proxy, Tab would skip all that comes before."""
        if first := self.first_control():
            first.setFocus()

    def first_control(self) -> QWidget | None:
        """Where the keyboard starts."""
        return next(tab_stops(self), None)

    def refresh(self) -> None:
        """Match the project. Called on coming into view, and after every change while in view."""

    def finish_typing(self) -> None:
        """Turn whatever an open editor holds into an edit."""

    def adopt(self, tables: Sequence[Table]) -> None:
        """Files that are opened or dropped while a question is in view are meant for it."""

    def start_renaming(self) -> None:
        for field in self.findChildren(QLineEdit):
            if field.property("look") == "title":
                field.setFocus()
                field.selectAll()

    def export_pdf(self) -> None:
        """For the File menu, which turns to the report first."""

    def print_out(self) -> None:
        """For the File menu, which turns to the report first."""


def header(glyph: str, title: QWidget, *rest: Item) -> QFrame:
    bar = row(Glyph(icon(glyph, "accent"), 22), title, *rest, margins=(18, 9))
    bar.setStretchFactor(title, 1)
    if first := bar.itemAt(0):
        first.setAlignment(Qt.AlignmentFlag.AlignVCenter)
    return framed(bar, "header")
