"""Something worth reading that is no problem, across the top of the window until dismissed."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QHideEvent,
    QKeySequence,
    QShortcut,
)
from PySide6.QtWidgets import QFrame

from widgets.parts import Glyph, button, clear, icon_button, label, row
from widgets.theme import icon

Offer = tuple[str, Callable[[], object]]
"""A button's words, and what it does."""


class NewsBar(QFrame):
    vacated = Signal()
    """It is going while it holds the keyboard, which Qt would pass to the page's title."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "header")
        self.message, self._buttons = label(), row()
        sign, dismiss = (
            Glyph(icon("info", "accent"), 18),
            icon_button("close", "Dismiss", self._dismiss),
        )
        line = row(sign, self.message, self._buttons, dismiss, margins=(18, 7))
        line.setAlignment(sign, Qt.AlignmentFlag.AlignVCenter)
        line.setStretch(1, 1)
        self.setLayout(line)
        self._standing: list[tuple[str, Offer, Callable[[], bool]]] = []
        self._key = ""
        self._first: Callable[[], object] | None = None
        self.hide()

    def give_key(self, key: str, before: Callable[[], object]) -> None:
        """For the first button, which is a long way by Tab from a tree or a table."""

        def press() -> None:
            offered = self._first
            before()
            if self.isVisible() and offered and offered is self._first:
                offered()

        self._key = key
        QShortcut(QKeySequence(key), self).activated.connect(press)

    def show_news(self, message: str, *offers: Offer) -> None:
        self.message.setText(message)
        had_focus = self._holds_the_keyboard()
        clear(self._buttons)
        for at, (text, action) in enumerate(offers):
            self._buttons.addWidget(made := button(text, action, "" if at else "primary"))
            if had_focus and not at:
                made.setFocus()
            if self._key and not at:
                self._buttons.addWidget(label(f"or {self._key}", "quiet", wrap=False))
        self._first = offers[0][1] if offers else None
        self.show()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, message))

    def show_while(self, holds: Callable[[], bool], message: str, offer: Offer) -> None:
        """It outlasts edits, and comes back after other news, until it is dismissed."""
        self._standing.append((message, offer, holds))
        self.show_news(message, offer)

    def withdraw(self) -> None:
        """After an edit, which outdates other news."""
        self._standing = [each for each in self._standing if each[2]()]
        if not self._standing:
            self.hide()
        elif self.message.text() != self._standing[-1][0]:
            self.show_news(*self._standing[-1][:2])

    def hideEvent(self, event: QHideEvent) -> None:
        if self._holds_the_keyboard() and not event.spontaneous():
            self.vacated.emit()

    def _holds_the_keyboard(self) -> bool:
        focus = self.window().focusWidget()
        return bool(focus and self.isAncestorOf(focus))

    def _dismiss(self) -> None:
        self._standing = [each for each in self._standing if each[0] != self.message.text()]
        self.withdraw()
