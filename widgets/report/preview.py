"""The report's pages on screen, one under another."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.progress import Progress
from core.report.model import Report
from widgets.export.pages import Pages
from widgets.export.pdf import DOTS_AN_INCH, page_layout
from widgets.theme import LIGHT, colours

_GAP = 16


class Preview(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.pages: Pages | None = None
        self._paper = QRectF(page_layout().fullRectPixels(DOTS_AN_INCH))
        self._printed = QRectF(page_layout().paintRectPixels(DOTS_AN_INCH))

    def show_report(self, report: Report) -> None:
        self.pages = Pages(report, self._printed.size(), Progress())
        self._make_room()
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.pages is None:
            return
        scale = self._scale()
        step = self._paper.height() * scale + _GAP
        first, last = (int(y // step) for y in (event.rect().top(), event.rect().bottom()))
        with QPainter(self) as painter:
            for page in range(first, min(last + 1, len(self.pages))):
                painter.save()
                painter.translate(
                    (self.width() - self._paper.width() * scale) // 2, _GAP + page * step
                )
                painter.scale(scale, scale)
                painter.setPen(QColor(colours().edge))
                painter.setBrush(QColor(LIGHT.surface))
                painter.drawRect(self._paper)
                painter.translate(self._printed.topLeft())
                self.pages.paint(painter, page)
                painter.restore()

    def _scale(self) -> float:
        return max(0.3, min(1.0, (self.width() - 2 * _GAP) / self._paper.width()))

    def _make_room(self) -> None:
        count = len(self.pages) if self.pages else 0
        self.setMinimumHeight(round(count * (self._paper.height() * self._scale() + _GAP)) + _GAP)
