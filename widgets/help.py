"""The manual, from the pages in `docs`. It opens nothing else, so it needs no network."""

from itertools import product
from typing import Any

from PySide6.QtCore import QByteArray, QSize, Qt, QUrl
from PySide6.QtGui import QColor, QImage, QTextCursor, QTextDocument, QTextTable
from PySide6.QtWidgets import QDialog, QListWidget, QTextBrowser, QWidget

from core.bundle import DOCS
from core.tools import TOOLS
from widgets.parts import row
from widgets.theme import colours

FIRST_PAGE, TABLES_PAGE, REPORT_PAGE = "getting-started", "tables", "reports"

_PAGES = {
    FIRST_PAGE: "Getting started",
    TABLES_PAGE: "Tables",
    **{tool.manual_page: tool.title for tool in TOOLS.values()},
    REPORT_PAGE: "Reports and exports",
    "command-line": "The command line",
}
_PICTURE_WIDTH = 700


class HelpWindow(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Weighpoint help")
        self.contents, self.reader = QListWidget(), _Reader()
        self.contents.setProperty("look", "sidebar")
        self.contents.setAccessibleName("Pages of the manual")
        self.contents.setFixedWidth(190)
        self.contents.addItems(list(_PAGES.values()))
        self.contents.setGridSize(QSize(170, self.fontMetrics().height() + 12))
        self.contents.currentRowChanged.connect(self._follow_contents)
        self.reader.anchorClicked.connect(
            lambda link: self.show_page(link.fileName().removesuffix(".md"))
        )
        self.setLayout(row(self.contents, self.reader, spacing=0))
        self.resize(980, 640)

    def show_page(self, name: str) -> None:
        if (DOCS / f"{name}.md").is_file():
            self.contents.setCurrentRow(list(_PAGES).index(name) if name in _PAGES else -1)
            self.reader.show_markdown((DOCS / f"{name}.md").read_text(encoding="utf-8"))
        if not self.contents.hasFocus():
            self.reader.setFocus()
        self.show()
        self.raise_()
        self.activateWindow()

    def _follow_contents(self, at: int) -> None:
        if at >= 0 and self.contents.hasFocus():
            self.show_page(list(_PAGES)[at])


class _Reader(QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        self.setAccessibleName("The manual")
        self.setFrameShape(QTextBrowser.Shape.NoFrame)
        self.document().setDocumentMargin(22)

    def show_markdown(self, text: str) -> None:
        self.document().setMarkdown(text, QTextDocument.MarkdownFeature.MarkdownDialectGitHub)
        self._space_out()
        self.moveCursor(QTextCursor.MoveOperation.Start)

    def loadResource(self, kind: int, name: QUrl | str) -> Any:
        picture, sharpness = (
            QImage(str(DOCS / "pictures" / QUrl(name).fileName())),
            self.devicePixelRatioF(),
        )
        if picture.isNull():
            return QByteArray()
        picture = picture.scaledToWidth(
            round(_PICTURE_WIDTH * sharpness), Qt.TransformationMode.SmoothTransformation
        )
        picture.setDevicePixelRatio(sharpness)
        return picture

    def _space_out(self) -> None:
        """Qt sets Markdown tight, with bare tables, and takes no style sheet for it."""
        document = self.document()
        for block in map(document.findBlockByNumber, range(document.blockCount())):
            cursor, look = QTextCursor(block), block.blockFormat()
            if not cursor.currentTable():
                look.setTopMargin(18 if look.headingLevel() > 1 else 0)
                look.setBottomMargin(0 if look.nonBreakableLines() else 8)
                look.setNonBreakableLines(False)
                cursor.setBlockFormat(look)
        for table in (
            each for each in document.rootFrame().childFrames() if isinstance(each, QTextTable)
        ):
            frame = table.format()
            frame.setBorder(0)
            frame.setCellPadding(5)
            frame.setTopMargin(8)
            frame.setBottomMargin(10)
            table.setFormat(frame)
            for place in product(range(0, table.rows(), 2), range(table.columns())):
                cell = table.cellAt(*place)
                shade = cell.format()
                shade.setBackground(QColor(colours().window))
                cell.setFormat(shade)
