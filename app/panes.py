"""Moving the keyboard among the main parts of the window."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QApplication, QSplitter, QWidget

from widgets.tab_order import tab_stops

if TYPE_CHECKING:
    from app.window import MainWindow


def go_to_next_pane(window: MainWindow) -> None:
    """The sidebar, any bar across the top, then each side of the page."""
    panes: list[QWidget] = [window.sidebar, window.alert, window.recovery_bar, window.news]
    sides = _sides_of(window.page)
    shown = [each for each in (*panes, *sides) if each.isVisible() and any(tab_stops(each))]
    focus = QApplication.focusWidget()
    holding = (at for at, e in enumerate(shown) if focus and (e is focus or e.isAncestorOf(focus)))
    is_in_header = focus and window.page.isAncestorOf(focus)
    before = sum(each not in sides for each in shown) - 1 if is_in_header else -1
    next(tab_stops(shown[(next(holding, before) + 1) % len(shown)])).setFocus()


def _sides_of(widget: QWidget) -> list[QWidget]:
    split = widget.findChild(QSplitter)
    if not (split and split.isVisible()):
        return [widget]
    sides = filter(None, map(split.widget, range(split.count())))
    return [each for side in sides for each in _sides_of(side)]
