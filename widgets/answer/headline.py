"""A headline's opening in large type, and what must be read with it."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from core.answer.sentences import lead_and_rest
from core.numbers.style import unbroken
from widgets.parts import column, label, say


class Headline(QWidget):
    def __init__(self, long: int) -> None:
        """An opening of more than `long` characters is set smaller."""
        super().__init__()
        self._long = long
        self._lead, self._rest = label(look="headline"), label(look="strong")
        for each in (self._lead, self._rest):
            each.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(column(self._lead, self._rest, spacing=4))

    def text(self) -> str:
        return f"{self._lead.text()} {self._rest.text()}".strip()

    def show_text(self, headline: str) -> None:
        lead, rest = lead_and_rest(headline)
        self._lead.setText(unbroken(lead))
        self._lead.setProperty("look", "heading" if len(lead) > self._long else "headline")
        self.style().polish(self._lead)
        say(self._rest, unbroken(rest))
