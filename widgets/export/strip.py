"""The report as one long strip, laid out by Qt's text engine, and the bands it may be cut into.

Qt can break pages itself, but it strands headings, halves rows and cannot resize a chart.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from html import escape
from itertools import pairwise

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QPainter, QTextBlock, QTextCursor, QTextDocument, QTextFormat, QTextTable

from core.answer.charts import Chart
from core.numbers.style import NumberStyle
from core.progress import Progress
from core.report.breaks import Band, Break
from core.report.model import Report
from core.report.page import as_html
from widgets.charts.ink import Face, Ink
from widgets.export.paper_charts import PaperChart, on_paper
from widgets.theme import LIGHT

_ANSWER_LEVEL = 2
_CAPTION_LEVEL = 4
_LINES_KEPT_WHOLE, _ROW_LINES_KEPT_WHOLE = 8, 20
_SHORT_TABLE, _TINY_TABLE, _ROWS_KEPT_TOGETHER = 16, 10, 3
_RULE = 1
"""The thickness of the line under a row."""


@dataclass(frozen=True, kw_only=True)
class Piece(Band):
    top: float
    """Its place in the strip."""
    header_top: float = 0
    chart: PaperChart | None = None
    level: int = 0
    """Of a heading."""
    is_prose: bool = False


class Strip:
    def __init__(self, report: Report, body: QSizeF, progress: Progress) -> None:
        self._body, self._progress = body, progress
        self.charts: list[PaperChart] = []
        self._document = document = QTextDocument()
        document.setDefaultFont(Face(13).font)
        document.setUseDesignMetrics(True)
        document.setDocumentMargin(0)
        document.setHtml(as_html(report, self._mark_chart))
        document.setTextWidth(body.width())
        document.size()  # Qt lays out lazily, and a block has no lines until it has.
        self.pieces = list(_tied(self._pieces()))

    def paint(self, painter: QPainter, top: float, height: float) -> None:
        """Draws that much of the strip at the painter's origin."""
        painter.save()
        painter.translate(0, -top)
        self._document.drawContents(painter, QRectF(0, top, self._body.width(), height))
        painter.restore()

    def _mark_chart(self, chart: Chart, style: NumberStyle) -> str:
        width, height = self._body.width(), self._body.height()
        parts = on_paper(chart, Ink(LIGHT, style), width, height, self._progress)
        self.charts += parts
        titles = ["", *(f"<h4>{escape(part.title)}</h4>" for part in parts[1:])]
        return "".join(f'{title}<p><img src="" width="1" height="1"></p>' for title in titles)

    def _pieces(self) -> Iterator[Piece]:
        block, charts, margin = self._document.begin(), iter(self.charts), 0.0
        while block.isValid():
            self._progress.report()
            if table := QTextCursor(block).currentTable():
                look: QTextFormat = table.format()
                first, *rest = self._rows(table)
                above, below = table.format().topMargin(), table.format().bottomMargin()
                block = table.lastCursorPosition().block()
            elif block.text():
                look = block.blockFormat()
                first, *rest = self._paragraph(block, charts)
                above, below = block.blockFormat().topMargin(), block.blockFormat().bottomMargin()
            else:
                block = block.next()
                continue
            if look.intProperty(QTextFormat.Property.PageBreakPolicy):
                first = replace(first, before=Break.ALWAYS)
            yield replace(first, space=max(margin, above))
            yield from rest
            block, margin = block.next(), below

    def _paragraph(self, block: QTextBlock, charts: Iterator[PaperChart]) -> list[Piece]:
        box = self._box(block)
        if any(run.format.isImageFormat() for run in block.textFormats()):
            chart = next(charts)
            piece = Piece(top=box.top(), height=chart.height, chart=chart)
            return [replace(piece, shrink=chart.shrink, stretch=chart.stretch)]
        level = block.blockFormat().headingLevel()
        before = Break.WELCOME if 0 < level < _CAPTION_LEVEL else Break.FINE
        whole = Piece(
            top=box.top(), height=box.height(), before=before, level=level, is_prose=not level
        )
        return self._by_lines(whole, block, _LINES_KEPT_WHOLE)

    def _rows(self, table: QTextTable) -> Iterator[Piece]:
        count, tops, tallest = table.rows(), [], []
        for row in range(count):
            cells = [table.cellAt(row, at) for at in range(table.columns())]
            blocks = [cell.firstCursorPosition().block() for cell in cells]
            padding = cells[0].format().toTableCellFormat().topPadding()
            tops.append(self._box(blocks[0]).top() - padding)
            tallest.append(max(blocks, key=lambda block: block.layout().lineCount()))
        tops.append(self._box(tallest[-1]).bottom() + padding + _RULE)
        header = tops[1] - tops[0]
        repeated = header if header < self._body.height() / 4 else 0
        for row, (top, bottom) in enumerate(pairwise(tops)):
            piece = Piece(top=top, height=bottom - top)
            if row:
                before = _break_in_table(row - 1, count - row)
                piece = replace(piece, before=before, header=repeated, header_top=tops[0])
            yield from self._by_lines(piece, tallest[row], _ROW_LINES_KEPT_WHOLE)

    def _by_lines(self, whole: Piece, block: QTextBlock, kept_whole: int) -> list[Piece]:
        lines = block.layout()
        if lines.lineCount() <= kept_whole:
            return [whole]
        top = self._box(block).top()
        inner = (top + lines.lineAt(at).y() for at in range(2, lines.lineCount() - 1))
        edges = pairwise([whole.top, *inner, whole.top + whole.height])
        first, *rest = (replace(whole, top=top, height=bottom - top) for top, bottom in edges)
        return [first, *(replace(each, before=Break.AWKWARD) for each in rest)]

    def _box(self, block: QTextBlock) -> QRectF:
        return self._document.documentLayout().blockBoundingRect(block)


def _break_in_table(above: int, below: int) -> Break:
    if min(above, below) < _ROWS_KEPT_TOGETHER or above + below <= _TINY_TABLE:
        return Break.UGLY
    return Break.POOR if above + below <= _SHORT_TABLE else Break.FINE


def _tied(pieces: Iterator[Piece]) -> Iterator[Piece]:
    """A heading stays with what it heads, and its opening words with their first chart or table."""
    after_heading, after_chart, opening = False, False, Break.WELCOME
    after_answer_heading = after_headline = False
    for piece in pieces:
        if piece.before is not Break.ALWAYS:
            is_major = 0 < piece.level < _CAPTION_LEVEL
            tie = Break.UGLY if after_heading else Break.WELCOME if is_major else opening
            if after_headline and piece.is_prose:
                tie = Break.UGLY
            if after_chart and not (piece.level or piece.is_prose):  # The table behind a chart.
                tie = Break.AWKWARD
            piece = replace(piece, before=max(piece.before, tie, key=lambda each: each.value))
        yield piece
        after_heading = bool(piece.level)
        after_headline, after_answer_heading = after_answer_heading, piece.level == _ANSWER_LEVEL
        if 0 < piece.level < _CAPTION_LEVEL:
            opening = Break.POOR
        elif not piece.is_prose:
            opening = Break.WELCOME
        after_chart = bool(piece.chart)
