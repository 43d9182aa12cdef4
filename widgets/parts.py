"""The small pieces that pages are made of. Users' text is always shown as plain text."""

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QIcon, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from widgets.theme import icon

STRETCH = None
"""Among a row's or column's items, takes up the spare room."""

Item = QWidget | QLayout | None


def label(text: str = "", look: str = "", wrap: bool = True) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("look", look)
    if wrap:
        made.setMinimumWidth(1)  # or one long word would widen the page
    return made


def say(target: QLabel, text: str) -> None:
    """Shows the label only while it has something to say."""
    target.setText(text)
    target.setVisible(bool(text))


def tip(text: str) -> str:
    """Qt reads markup in tooltips, so text is escaped."""
    return f"<qt>{'<br>'.join(escape(text).splitlines())}</qt>" if text else ""


def verbatim(text: str) -> str:
    """For buttons, menus and tabs, where `&` would mark a shortcut."""
    return text.replace("&", "&&")


def button(
    text: str, action: Callable[[], object] | None = None, look: str = "", glyph: str = ""
) -> QPushButton:
    made = QPushButton(verbatim(text), autoDefault=True)  # so that Enter presses it too
    made.setProperty("look", look)
    if glyph:
        made.setIcon(icon(glyph, {"primary": "on_accent", "flat": "accent"}.get(look, "quiet")))
    if action:
        made.clicked.connect(lambda: action())
    return made


class _IconButton(QToolButton):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


def icon_button(glyph: str, name: str, action: Callable[[], object] | None = None) -> QToolButton:
    made = _IconButton()
    made.setIcon(icon(glyph))
    made.setAccessibleName(name)
    made.setToolTip(tip(name))
    if action:
        made.clicked.connect(lambda: action())
    return made


def row(*items: Item, spacing: int = 8, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margins)


def column(*items: Item, spacing: int = 8, margins: tuple[int, int] = (0, 0)) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins)


def halves(left: QWidget, right: QWidget) -> QBoxLayout:
    both = row()
    for each in (left, right):
        both.addWidget(each, 1, Qt.AlignmentFlag.AlignTop)
    return both


def framed(layout: QLayout, look: str = "") -> QFrame:
    frame = QFrame()
    frame.setProperty("look", look)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea(widgetResizable=True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def readable(content: QWidget, name: str) -> QScrollArea:
    """An area that the keyboard can reach, and scroll."""
    area = scrolling(content)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    area.setProperty("look", "readable")
    area.setAccessibleName(name)
    bar = area.verticalScrollBar()
    for keys, action in (
        (["Home", "Ctrl+Home"], bar.SliderAction.SliderToMinimum),
        (["End", "Ctrl+End"], bar.SliderAction.SliderToMaximum),
    ):
        shortcut = QShortcut(area)
        shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        shortcut.setKeys(list(map(QKeySequence, keys)))
        shortcut.activated.connect(partial(bar.triggerAction, action))
    return area


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def pop_up_menu(parent: QWidget) -> QMenu:
    """For showing once."""
    menu = QMenu(parent)
    menu.aboutToHide.connect(menu.deleteLater)
    return menu


def under(widget: QWidget) -> QPoint:
    return widget.mapToGlobal(widget.rect().bottomLeft())


def notice(*parts: str | QWidget | QLayout, glyph: str = "info") -> QFrame:
    """Several share one box, since a stack of boxes reads as an alarm."""
    words = column(*(label(e) if isinstance(e, str) else e for e in parts), spacing=6)
    line = row(Glyph(icon(glyph, "caution"), 16), words, margins=(10, 7))
    line.setStretch(1, 1)
    return framed(line, "notice")


class Glyph(QWidget):
    """An icon by itself, level with the first line of whatever is beside it."""

    def __init__(self, picture: QIcon, side: int) -> None:
        super().__init__()
        self._icon = picture
        self.setFixedWidth(side)
        self.setMinimumHeight(side)

    def sizeHint(self) -> QSize:
        return QSize(self.width(), self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._icon.paint(painter, 0, 0, self.width(), self.width())


class Fold(QWidget):
    """A title that shows its contents when clicked. Given a function, it makes them only then."""

    def __init__(
        self, title: str, contents: QWidget | Callable[[], QWidget], is_open: bool = False
    ) -> None:
        super().__init__()
        self._contents = contents
        self.header = button(title, look="flat", glyph="folded")
        self.header.setCheckable(True)
        self.header.toggled.connect(self._show_contents)
        self._layout = column(self.header, spacing=6)
        self.setLayout(self._layout)
        if isinstance(contents, QWidget):  # With no parent, it would outlive its page.
            self._layout.addWidget(contents)
            contents.hide()
        self.header.setChecked(is_open)

    def _show_contents(self, is_open: bool) -> None:
        self.header.setIcon(icon("unfolded" if is_open else "folded", "accent"))
        if not isinstance(self._contents, QWidget):
            self._contents = self._contents()
            self._layout.addWidget(self._contents)
        self._contents.setVisible(is_open)


def _filled(
    layout: QBoxLayout, items: tuple[Item, ...], spacing: int, margins: tuple[int, int]
) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins, *margins)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)
    return layout
