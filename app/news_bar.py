"""Something worth reading that is no problem, across the top of the window until dismissed."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QFrame

from widgets.parts import Glyph, button, clear, icon_button, label, row
from widgets.theme import icon


class NewsBar(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "header")
        self.message, self._buttons = label(), row()
        sign, dismiss = (
            Glyph(icon("info", "accent"), 18),
            icon_button("close", "Dismiss", self.hide),
        )
        line = row(sign, self.message, self._buttons, dismiss, margins=(18, 7))
        line.setAlignment(sign, Qt.AlignmentFlag.AlignVCenter)
        line.setStretch(1, 1)
        self.setLayout(line)
        self._is_lasting = False
        self.hide()

    def show_news(
        self, message: str, *offers: tuple[str, Callable[[], object]], is_lasting: bool = False
    ) -> None:
        self._is_lasting = is_lasting
        self.message.setText(message)
        clear(self._buttons)
        for at, (text, action) in enumerate(offers):
            self._buttons.addWidget(button(text, action, "" if at else "primary"))
        self.show()
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, message))

    def withdraw(self) -> None:
        """After an edit, which outdates most news."""
        if not self._is_lasting:
            self.hide()
