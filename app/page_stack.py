"""Makes each page when it is first wanted, and keeps it while its table or question lasts."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QStackedWidget

from app.memory import give_back
from widgets.pages.page import Page
from widgets.pages.start import StartPage
from widgets.sidebar import OVERVIEW, START

if TYPE_CHECKING:
    from app.window import MainWindow


class PageStack(QStackedWidget):
    def __init__(self, window: MainWindow) -> None:
        super().__init__()
        self._window = window
        self._pages: dict[str, Page] = {}
        self.currentChanged.connect(give_back)

    def page(self, item_id: str) -> Page:
        if item_id not in self._pages:
            self._pages[item_id] = self._make(item_id)
            self.addWidget(self._pages[item_id])
        return self._pages[item_id]

    def keep_only(self, wanted: Callable[[str], bool]) -> None:
        for item_id in [each for each in self._pages if not wanted(each)]:
            page = self._pages.pop(item_id)
            self.removeWidget(page)
            page.deleteLater()

    def _make(self, item_id: str) -> Page:
        """All but the start page need NumPy and pandas, so they are imported on first use."""
        window = self._window
        if item_id == START:
            return StartPage(window, window.settings.recent, window.files.open_example)
        if table := window.project.table(item_id):
            from widgets.tables.page import TablePage

            return TablePage(window, table)
        if question := window.project.question(item_id):
            from widgets.pages.question import QuestionPage

            return QuestionPage(window, question, window.files.open_example)
        if item_id == OVERVIEW:
            from widgets.pages.overview import OverviewPage

            return OverviewPage(window)
        from widgets.report.page import ReportPage

        return ReportPage(window)
