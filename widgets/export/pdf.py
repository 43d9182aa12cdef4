"""The report as pages. Qt's text engine flows the HTML, and charts are painted into its gaps."""

from html import escape
from itertools import count

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QPointF, QRectF, QSizeF, QUrl
from PySide6.QtGui import (
    QImage,
    QPagedPaintDevice,
    QPageLayout,
    QPageSize,
    QPainter,
    QPdfWriter,
    QTextBlock,
    QTextBlockFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
)

from core.answer.charts import Chart, Plot
from core.answer.tree_chart import TreeChart, pieces
from core.errors import InputError
from core.numbers.style import NumberStyle
from core.progress import Progress
from core.report.model import Report
from core.report.page import as_html
from widgets.charts.ink import LINE_HEIGHT, RIGHT, Face, Ink, write
from widgets.charts.picture import Picture, picture_of
from widgets.charts.plot import PlotPicture
from widgets.theme import LIGHT

DOTS_AN_INCH = 96

_FOOTER = 36
_CHART_SCALE = 0.9
_LEAST_TREE_SCALE = 0.62
"""Keeps a tree's smallest type at about 6 points."""
_DEEPEST_PIECE, _TALLEST_PIECE = 4, 17
_USUAL_PLOT, _LOWEST_PLOT = 230, 150
_QUESTION_LEVEL, _SECTION_LEVEL, _CAPTION_LEVEL = 2, 3, 4
_SHORT_TABLE = 16
_CELL_PADDING = 6
_GAP = "gap"


def page_layout() -> QPageLayout:
    letter = QLocale().measurementSystem() is QLocale.MeasurementSystem.ImperialUSSystem
    paper = QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4)
    margins = QMarginsF(18, 18, 18, 12)
    return QPageLayout(
        paper, QPageLayout.Orientation.Portrait, margins, QPageLayout.Unit.Millimeter
    )


def as_pdf(report: Report, progress: Progress) -> bytes:
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(report.title)
    writer.setCreator("Weighpoint")
    writer.setResolution(DOTS_AN_INCH)
    writer.setPageLayout(page_layout())
    print_report(report, writer, progress)
    return bytes(buffer.data().data())


def print_report(report: Report, device: QPagedPaintDevice, progress: Progress) -> None:
    scale = device.logicalDpiX() / DOTS_AN_INCH
    pages = Pages(report, QSizeF(device.width(), device.height()) / scale, progress)
    painter = QPainter()
    if not painter.begin(device):
        raise InputError("The printer could not be reached.")
    with painter:
        painter.scale(scale, scale)
        for page in range(len(pages)):
            progress.report(page / len(pages))
            if page:
                device.newPage()
            pages.paint(painter, page)


class Pages:
    def __init__(self, report: Report, paper: QSizeF, progress: Progress) -> None:
        self._title = report.title
        self._progress = progress
        self._body = QSizeF(paper.width(), paper.height() - _FOOTER)
        self._pictures: list[tuple[Picture, float]] = []
        self._plots: dict[int, tuple[Plot, Ink]] = {}
        self._document = document = QTextDocument()
        document.setDefaultFont(Face(13).font)
        document.setUseDesignMetrics(True)
        document.setDocumentMargin(0)
        gap = QImage(1, 1, QImage.Format.Format_RGB32)
        gap.fill(LIGHT.surface)
        document.setHtml(as_html(report, self._leave_gap))
        document.addResource(QTextDocument.ResourceType.ImageResource, QUrl(_GAP), gap)
        self._hand_margins_on()
        document.setPageSize(self._body)
        self._keep_together()
        gaps = (block for block in self._blocks() if _is_gap(block))
        self._corners = [self._corner(block) for block in gaps]

    def __len__(self) -> int:
        return self._document.pageCount()

    @property
    def smallest_scale(self) -> float:
        """How far the most shrunken chart is from its size on screen."""
        return min((scale for _, scale in self._pictures), default=1.0)

    def paint(self, painter: QPainter, page: int) -> None:
        window = QRectF(QPointF(0, page * self._body.height()), self._body)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.save()
        painter.translate(-window.topLeft())
        self._document.drawContents(painter, window)
        for corner, (picture, scale) in zip(self._corners, self._pictures, strict=True):
            if window.top() <= corner.y() + 1 < window.bottom():
                painter.save()
                painter.translate(corner)
                painter.scale(scale, scale)
                picture.paint(painter)
                painter.restore()
        painter.restore()
        width, face = self._body.width(), Face(11)
        footer = QRectF(0, self._body.height() + _FOOTER - LINE_HEIGHT, width, LINE_HEIGHT)
        write(painter, footer.adjusted(0, 0, -width / 4, 0), self._title, face, LIGHT.quiet)
        write(painter, footer, f"Page {page + 1} of {len(self)}", face, LIGHT.quiet, RIGHT)

    def _leave_gap(self, chart: Chart, style: NumberStyle) -> str:
        ink, markup = Ink(LIGHT, style), ""
        if isinstance(chart, Plot):
            self._plots[len(self._pictures)] = chart, ink
        for at, (title, picture) in enumerate(self._fitted(chart, ink)):
            scale = self._scale(picture)
            self._pictures.append((picture, scale))
            size = (picture.size * scale).toSize()
            markup += f"<h4>{escape(title)}</h4>" if at else ""
            markup += f'<p><img src="{_GAP}" width="{size.width()}" height="{size.height()}"></p>'
        return markup

    def _fitted(self, chart: Chart, ink: Ink) -> list[tuple[str, Picture]]:
        """A tree that would be too small to read is cut into parts, as few as will do."""
        width = self._body.width() / _CHART_SCALE
        if isinstance(chart, Plot):
            return [(chart.title, PlotPicture(chart, ink, width, _USUAL_PLOT))]
        whole = picture_of(chart, ink, width)
        fitted = [(chart.title, whole)]
        if isinstance(chart, TreeChart):
            for levels in range(_DEEPEST_PIECE, 0, -1):
                if all(self._scale(picture) >= _LEAST_TREE_SCALE for _, picture in fitted):
                    break
                self._progress.report()
                parts = pieces(chart, levels, _TALLEST_PIECE - _DEEPEST_PIECE + levels)
                fitted = [(part.title, picture_of(part, ink, width)) for part in parts]
        return fitted

    def _scale(self, picture: Picture) -> float:
        across = (self._body.width() - 1) / picture.size.width()
        return min(_CHART_SCALE, across, (self._body.height() - 100) / picture.size.height())

    def _keep_together(self) -> None:
        """A heading stays with what it heads, and a short table stays on one page."""
        headings: list[QTextBlock] = []
        opening, gaps = None, count()
        for block in self._blocks():
            if level := block.blockFormat().headingLevel():
                opening = (
                    block
                    if level == _QUESTION_LEVEL
                    else opening
                    if level == _CAPTION_LEVEL
                    else None
                )
            if _is_gap(block):
                self._place_chart(block, next(gaps), opening)
                opening = None
            # The sentence between a section's heading and its chart goes with them.
            leads_in = headings and block.next().blockFormat().headingLevel() == _CAPTION_LEVEL
            table = QTextCursor(block).currentTable()
            if level or (leads_in and _is_section(headings[-1])):
                headings.append(block)
            elif table and block == table.firstCursorPosition().block():
                self._keep_table(table, headings)
                headings = []
            elif block.text():
                if headings and self._page(headings[0]) != self._page(block):
                    self._start_page_at(headings[0])
                headings = []

    def _place_chart(self, gap: QTextBlock, at: int, opening: QTextBlock | None) -> None:
        """A plot is made lower to fit its page. Failing that, a question starts with its chart."""
        layout, height = self._document.documentLayout(), self._body.height()
        is_pushed = self._page(gap) != self._page(gap.previous())
        picture, scale = self._pictures[at]
        room = -layout.blockBoundingRect(gap.previous()).bottom() % height - 2 * _CELL_PADDING
        lower = _USUAL_PLOT + room / scale - picture.size.height()
        if is_pushed and at in self._plots and _LOWEST_PLOT <= lower < _USUAL_PLOT:
            picture = PlotPicture(*self._plots[at], picture.size.width(), lower)
            self._pictures[at] = picture, scale
            cursor = QTextCursor(gap)
            cursor.movePosition(cursor.MoveOperation.EndOfBlock, cursor.MoveMode.KeepAnchor)
            look = cursor.charFormat().toImageFormat()
            look.setHeight(round(picture.size.height() * scale))
            cursor.setCharFormat(look)
        elif opening and 0 < self._page(gap) * height - self._corner(opening).y() - 1 < height / 2:
            self._start_page_at(opening)

    def _keep_table(self, table: QTextTable, headings: list[QTextBlock]) -> None:
        def page_of(row: int) -> int:
            return self._page(table.cellAt(row, 0).firstCursorPosition().block())

        look = table.format()
        look.setHeaderRowCount(0)
        table.setFormat(look)
        is_short = table.rows() <= _SHORT_TABLE
        start = self._page(headings[0]) if headings else page_of(0)
        if start != page_of(table.rows() - 1 if is_short else 2):
            if headings:
                self._start_page_at(headings[0])
            else:
                look.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
                table.setFormat(look)
        if page_of(0) != page_of(table.rows() - 1):
            look.setHeaderRowCount(1)
            table.setFormat(look)
            self._keep_rows_whole(table)

    def _hand_margins_on(self) -> None:
        """A table's own margin can go over the foot of a page, and Qt then repeats its header."""
        frames = self._document.rootFrame().childFrames()
        for table in (each for each in frames if isinstance(each, QTextTable)):
            look = table.frameFormat()
            margin = look.bottomMargin()
            look.setBottomMargin(0)
            table.setFrameFormat(look)
            cursor = QTextCursor(table.lastCursorPosition().block().next())
            if cursor.block().text():
                # Qt ignores a margin right after a table. An empty block there has no height.
                cursor.insertBlock()
                cursor.movePosition(cursor.MoveOperation.PreviousBlock)
                cursor.setBlockFormat(QTextBlockFormat())
            if cursor.movePosition(cursor.MoveOperation.NextBlock) and not cursor.currentTable():
                following = cursor.blockFormat()
                following.setTopMargin(max(following.topMargin(), margin))
                cursor.setBlockFormat(following)

    def _keep_rows_whole(self, table: QTextTable) -> None:
        """Qt has no setting for this, so the row before grows until the page is full."""
        layout, height = self._document.documentLayout(), self._body.height()
        for row in range(2, table.rows()):
            cells = [table.cellAt(row, at) for at in range(table.columns())]
            blocks = [cell.firstCursorPosition().block() for cell in cells]
            top = min(self._corner(block).y() for block in blocks)
            bottom = max(layout.blockBoundingRect(block).bottom() for block in blocks)
            room = -top % height
            if room < bottom - top - 1 < height:
                self._progress.report()
                for cell in (table.cellAt(row - 1, at) for at in range(table.columns())):
                    look = cell.format().toTableCellFormat()
                    look.setBottomPadding(look.bottomPadding() + room - _CELL_PADDING)
                    cell.setFormat(look)

    def _start_page_at(self, block: QTextBlock) -> None:
        self._progress.report()
        look = block.blockFormat()
        look.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
        QTextCursor(block).setBlockFormat(look)

    def _blocks(self) -> list[QTextBlock]:
        return [self._document.findBlockByNumber(at) for at in range(self._document.blockCount())]

    def _corner(self, block: QTextBlock) -> QPointF:
        """Of its first line, which a page break may have pushed below the block's own corner."""
        layout = self._document.documentLayout()
        layout.documentSize()  # Qt lays out lazily, and a block has no lines until it has.
        corner, lines = layout.blockBoundingRect(block).topLeft(), block.layout()
        return corner + lines.lineAt(0).position() if lines.lineCount() else corner

    def _page(self, block: QTextBlock) -> int:
        return int((self._corner(block).y() + 1) // self._body.height())


def _is_section(block: QTextBlock) -> bool:
    return block.blockFormat().headingLevel() == _SECTION_LEVEL


def _is_gap(block: QTextBlock) -> bool:
    return any(run.format.isImageFormat() for run in block.textFormats())
