"""Qt tabs through controls in the order of their making, and many are made after the page is."""

from collections.abc import Iterator
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QLayout, QRadioButton, QScrollArea, QSplitter, QTabWidget, QWidget


def order_tabs(page: QWidget) -> None:
    """Makes Tab follow the layout. What is hidden now has its place for when it is shown."""
    for first, second in pairwise(tab_stops(page, hidden_too=True)):
        QWidget.setTabOrder(first, second)


def leave(grid: QWidget) -> None:
    """For the next control, whatever Tab does inside it."""
    QWidget.focusNextPrevChild(grid, True)


def leave_on_escape(grid: QWidget) -> None:
    """Tab moves among its cells, so Escape is the way out, as it is from a tree."""
    key = QShortcut(Qt.Key.Key_Escape, grid, context=Qt.ShortcutContext.WidgetShortcut)
    key.activated.connect(lambda: leave(grid))


def tab_stops(widget: QWidget, hidden_too: bool = False) -> Iterator[QWidget]:
    """In reading order."""
    is_passed_over = isinstance(widget, QRadioButton) and not widget.isChecked()
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not is_passed_over:
        yield widget
    for part in _parts(widget):
        if part and (hidden_too or not part.isHidden()):
            yield from tab_stops(part, hidden_too)


def _parts(widget: QWidget) -> list[QWidget | None]:
    if isinstance(widget, QScrollArea):
        return [widget.widget()]
    if isinstance(widget, QSplitter):
        return [widget.widget(at) for at in range(widget.count())]
    if isinstance(widget, QTabWidget):
        return [widget.currentWidget()]
    return list(_laid_out(layout)) if (layout := widget.layout()) else []


def _laid_out(layout: QLayout) -> Iterator[QWidget | None]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        yield from _laid_out(inner) if (inner := item.layout()) else [item.widget()]
