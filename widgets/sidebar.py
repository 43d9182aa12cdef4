"""The list of everything in the project, down the left of the window."""

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from core.project.model import Project
from core.tools import TOOLS
from widgets.parts import tip
from widgets.theme import LIGHT, icon

START, OVERVIEW, REPORT = FIXED_PAGES = "start", "overview", "report"
ADD_TABLE, ADD_QUESTION = "add table", "add question"

_ID = Qt.ItemDataRole.UserRole
_ADDERS = (ADD_TABLE, ADD_QUESTION)


class Sidebar(QListWidget):
    chosen = Signal(str)
    menu_wanted = Signal(str, QPoint)
    """For one of the two rows that add something, or for a table or question."""
    removal_wanted = Signal(str)
    page_wanted = Signal()
    """The keyboard should move to the page in view."""

    def __init__(self) -> None:
        super().__init__()
        self.setProperty("look", "sidebar")
        self.setAccessibleName("The project's tables and questions")
        self.setIconSize(QSize(18, 18))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._rows: list[tuple[str, str, str]] = []
        self._shown = START
        self.currentItemChanged.connect(self._follow)
        self.itemClicked.connect(self._activate)
        self.customContextMenuRequested.connect(self._offer_menu)

    def show_project(self, project: Project, shown: str) -> None:
        rows = [
            (START, "Start", "home"),
            ("", "DATA", ""),
            *((table.id, table.name or "Table", "table") for table in project.tables),
            (ADD_TABLE, "Add a table", "plus"),
            ("", "QUESTIONS", ""),
            *((q.id, q.title or TOOLS[q.tool].title, q.tool) for q in project.questions),
            (ADD_QUESTION, "New question", "plus"),
            ("", "REPORT", ""),
            (OVERVIEW, "Overview", "overview"),
            (REPORT, "Preview and export", "report"),
        ]
        self._shown = shown
        self.blockSignals(True)
        if rows != self._rows:
            self._rows = rows
            self.clear()
            for each in rows:
                self.addItem(self._item(*each))
        self.setCurrentItem(self.item_for(shown))
        self.blockSignals(False)

    def item_for(self, item_id: str) -> QListWidgetItem:
        return self.item([each[0] for each in self._rows].index(item_id))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        item = self.currentItem()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            if item.data(_ID) not in _ADDERS:
                self.page_wanted.emit()
            self._activate(item)
        elif event.matches(QKeySequence.StandardKey.Delete) and _is_removable(item):
            self.removal_wanted.emit(item.data(_ID))
        else:
            super().keyPressEvent(event)

    def _item(self, item_id: str, text: str, glyph: str) -> QListWidgetItem:
        item = QListWidgetItem(text)
        item.setData(_ID, item_id)
        if item_id:
            item.setIcon(icon(glyph, "accent" if item_id in _ADDERS else "quiet"))
            item.setToolTip(tip(text))
            return item
        font = QFont()
        font.setPointSizeF(font.pointSizeF() * 0.85)
        font.setWeight(QFont.Weight.DemiBold)
        item.setFont(font)
        item.setForeground(QColor(LIGHT.faint).darker(112))  # legible in both themes
        item.setFlags(Qt.ItemFlag.NoItemFlags)
        item.setTextAlignment(Qt.AlignmentFlag.AlignBottom | Qt.AlignmentFlag.AlignLeft)
        item.setSizeHint(QSize(0, 38))
        return item

    def _follow(self, item: QListWidgetItem | None) -> None:
        if item and item.data(_ID) and item.data(_ID) not in _ADDERS:
            self.chosen.emit(item.data(_ID))

    def _activate(self, item: QListWidgetItem) -> None:
        if (item_id := item.data(_ID)) in _ADDERS:
            corner = self.viewport().mapToGlobal(self.visualItemRect(item).bottomLeft())
            self.setCurrentItem(self.item_for(self._shown))
            self.menu_wanted.emit(item_id, corner)

    def _offer_menu(self, point: QPoint) -> None:
        if (item := self.itemAt(point)) and _is_removable(item):
            self.menu_wanted.emit(item.data(_ID), self.viewport().mapToGlobal(point))


def _is_removable(item: QListWidgetItem) -> bool:
    return item.data(_ID) not in ("", *FIXED_PAGES, *_ADDERS)
