"""The report as numbered pages, for the preview, the PDF and the printer alike."""

import math
from collections.abc import Iterable
from dataclasses import replace

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter

from core.progress import Progress
from core.report.breaks import paginate
from core.report.model import Report
from widgets.charts.ink import LINE_HEIGHT, RIGHT, Face, write
from widgets.export.strip import Piece, Strip
from widgets.theme import LIGHT

_FOOTER = 36


class Pages:
    def __init__(self, report: Report, paper: QSizeF, progress: Progress) -> None:
        self._title, self._paper = report.title, paper
        body = QSizeF(paper.width(), paper.height() - _FOOTER)
        self.strip = Strip(report, body, progress)
        self._leaves = paginate(self.strip.pieces, body.height())

    def __len__(self) -> int:
        return len(self._leaves)

    def paint(self, painter: QPainter, page: int) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._paint_body(painter, page)
        width, face = self._paper.width(), Face(11)
        footer = QRectF(0, self._paper.height() - LINE_HEIGHT, width, LINE_HEIGHT)
        write(painter, footer.adjusted(0, 0, -width / 4, 0), self._title, face, LIGHT.quiet)
        write(painter, footer, f"Page {page + 1} of {len(self)}", face, LIGHT.quiet, RIGHT)

    def _paint_body(self, painter: QPainter, page: int) -> None:
        leaf = self._leaves[page]
        first = self.strip.pieces[leaf.bands.start]
        if first.header:
            self.strip.paint(painter, first.header_top, first.header)
        y = first.header - first.space_at(leaf.fit)
        for piece in _joined(map(self.strip.pieces.__getitem__, leaf.bands)):
            space, height = piece.space_at(leaf.fit), piece.height_at(leaf.fit)
            painter.save()
            painter.translate(0, y + space)
            if piece.chart:
                piece.chart.paint(painter, height)
            else:
                self.strip.paint(painter, piece.top, height)
            painter.restore()
            y += space + height


def _joined(pieces: Iterable[Piece]) -> list[Piece]:
    """Qt draws the lines beside a clipped one too, which a search of the PDF would find."""
    joined: list[Piece] = []
    for piece in pieces:
        last = joined[-1] if joined else None
        is_text = last and not (last.chart or piece.chart or piece.space)
        if last and is_text and math.isclose(last.top + last.height, piece.top):
            joined[-1] = replace(last, height=last.height + piece.height)
        else:
            joined.append(piece)
    return joined
