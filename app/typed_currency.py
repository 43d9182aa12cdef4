"""An amount typed in pounds must not quietly come back in dollars."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from core.errors import InputError
from core.numbers.typed import currency_sign_in, read_number

if TYPE_CHECKING:
    from app.window import MainWindow


class TypedCurrency(QObject):
    """A new project takes the first sign that is typed. Any other is asked first."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self._offered: set[tuple[int, str]] = set()
        if isinstance(application := QApplication.instance(), QApplication):
            application.focusChanged.connect(self._look_at)

    def _look_at(self, left: QWidget | None) -> None:
        window = self._window
        if not (isinstance(left, QLineEdit) and left.isModified()):
            return
        owner = left.window().parentWidget() or left  # A dialog is a window of its own.
        if owner.window() is not window:
            return
        sign = currency_sign_in(left.text())
        opening = window.document.opening
        if sign in window.project.currency or (opening, sign) in self._offered:
            return
        try:
            read_number(left.text(), window.number_style)
        except InputError:
            return
        self._offered.add((opening, sign))
        usual = window.project.currency
        if window.document.path is None and usual == window.document.blank().currency:
            QTimer.singleShot(0, self, partial(self._adopt, sign))  # Once the amount itself is in.
            return
        window.news.show_while(
            lambda: (window.document.opening, window.project.currency) == (opening, usual),
            f"You typed {sign}, but this project shows money in {usual or 'no currency'}.",
            (f"Show it in {sign}", partial(self._adopt, sign)),
        )

    def _adopt(self, sign: str) -> None:
        self._window.edit(replace(self._window.project, currency=sign), "change the currency")
        self._window.tell(f"Money is now shown in {sign}. Undo changes it back.")
