"""A large button with an icon, a title and a line of explanation."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy

from widgets.parts import STRETCH, Glyph, column, label, row
from widgets.tab_order import bring_into_view
from widgets.theme import icon

_LEAST_WIDTH, _USUAL_WIDTH = 150, 260


class Card(QPushButton):
    def __init__(self, glyph: str, title: str, text: str, action: Callable[[], object]) -> None:
        super().__init__(autoDefault=True)
        self.setProperty("look", "card")
        self.setAccessibleName(title)
        self.setAccessibleDescription(text)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        words = column(label(title, "strong"), label(text, "quiet"), STRETCH, spacing=2)
        self._layout = row(Glyph(icon(glyph, "accent"), 24), words, spacing=12, margins=(14, 11))
        self._layout.setStretch(1, 1)
        self.setLayout(self._layout)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.clicked.connect(lambda: action())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down go by where the cards stand, and not by their order."""
        way = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()))
        if way and (nearest := self._nearest(way)):
            nearest.setFocus()
            bring_into_view(nearest)
        else:
            super().keyPressEvent(event)

    def _nearest(self, way: int) -> "Card | None":
        here = self.mapToGlobal(QPoint())
        others = (each for each in self.window().findChildren(Card) if each.isVisible())
        gaps = {each: each.mapToGlobal(QPoint()) - here for each in others}
        beyond = (each for each, gap in gaps.items() if way * gap.y() > 0)
        return min(beyond, key=lambda e: (abs(gaps[e].y()), abs(gaps[e].x())), default=None)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(_LEAST_WIDTH, self._layout.heightForWidth(max(self.width(), _USUAL_WIDTH)))
