"""Qt tabs through controls in the order of their making, and many are made after the page is."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QLayout,
    QScrollArea,
    QSplitter,
    QStackedWidget,
    QTabWidget,
    QWidget,
)


def order_tabs(page: QWidget) -> None:
    """Makes Tab follow the layout. What is hidden now has its place for when it is shown."""
    for first, second in pairwise(tab_stops(page, hidden_too=True)):
        QWidget.setTabOrder(first, second)


def leave(grid: QWidget, forwards: bool = True) -> None:
    """For the next control, whatever Tab does inside it."""
    QWidget.focusNextPrevChild(grid, forwards)


@contextmanager
def keeping_focus(holder: QWidget, otherwise: QWidget | None = None) -> Iterator[None]:
    """While its contents are made anew. The keyboard goes back to a button of the same name."""
    focus = holder.window().focusWidget()
    is_inside = focus and focus is not holder and holder.isAncestorOf(focus)
    name = focus.text() if isinstance(focus, QAbstractButton) else None
    yield
    if is_inside and focus and not focus.isVisibleTo(holder):
        buttons = (
            each for each in holder.findChildren(QAbstractButton) if each.isVisibleTo(holder)
        )
        if target := next((each for each in buttons if each.text() == name), otherwise):
            target.setFocus()


def bring_into_view(widget: QWidget | None) -> None:
    """Qt scrolls to the keyboard only when that moves within one scrolling area."""
    if widget:
        for area in _areas_around(widget):
            area.ensureWidgetVisible(widget)


def bring_cell_into_view(view: QAbstractItemView) -> None:
    """Of a table that is shown whole, so that it is the page that must scroll."""
    cell = view.visualRect(view.currentIndex())
    for area in _areas_around(view):
        if content := area.widget():
            place = view.viewport().mapTo(content, cell.center())
            area.ensureVisible(0, place.y(), 0, 2 * cell.height())


def _areas_around(widget: QWidget) -> Iterator[QScrollArea]:
    holder = widget.parentWidget()
    while holder:
        if isinstance(holder, QScrollArea):
            yield holder
        holder = holder.parentWidget()


def tab_stops(widget: QWidget, hidden_too: bool = False) -> Iterator[QWidget]:
    """In reading order."""
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    for part in _parts(widget):
        if part and (hidden_too or (part.isEnabled() and not part.isHidden())):
            yield from tab_stops(part, hidden_too)


def _parts(widget: QWidget) -> list[QWidget | None]:
    if isinstance(widget, QScrollArea):
        return [widget.widget()]
    if isinstance(widget, QSplitter):
        return [widget.widget(at) for at in range(widget.count())]
    if isinstance(widget, QTabWidget | QStackedWidget):
        return [widget.currentWidget()]
    return list(_laid_out(layout)) if (layout := widget.layout()) else []


def _laid_out(layout: QLayout) -> Iterator[QWidget | None]:
    for item in filter(None, map(layout.itemAt, range(layout.count()))):
        yield from _laid_out(inner) if (inner := item.layout()) else [item.widget()]
