"""The menu bar, and the sidebar's menus."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenu

from app.panes import go_to_next_pane
from core.tools import TOOLS
from widgets.about import AboutDialog
from widgets.parts import pop_up_menu, verbatim
from widgets.sidebar import ADD_QUESTION, ADD_TABLE, FIXED_PAGES, OVERVIEW, REPORT, START
from widgets.theme import apply_theme, icon

if TYPE_CHECKING:
    from app.window import MainWindow
    from widgets.pages.overview import OverviewPage

_Keys = QKeySequence.StandardKey
_APPEARANCES = {"": "Follow the &system", "light": "&Light", "dark": "&Dark"}


def add_menu_bar(window: MainWindow) -> None:
    bar = window.menuBar()
    _fill_file_menu(bar.addMenu("&File"), window)
    _fill_edit_menu(bar.addMenu("&Edit"), window)
    _fill_question_menu(bar.addMenu("&Ask"), window)
    _fill_view_menu(bar.addMenu("&View"), window)
    help_menu = bar.addMenu("&Help")
    _add(help_menu, "&Help with this page", window.show_help, "F1")
    about = _add(help_menu, "&About Weighpoint", lambda: AboutDialog(window).open())
    about.setMenuRole(QAction.MenuRole.AboutRole)


def show_sidebar_menu(window: MainWindow, item_id: str, corner: QPoint) -> None:
    menu = pop_up_menu(window)
    if item_id == ADD_TABLE:
        _add(menu, "From a &file…", window.choose_files)
        _add(menu, "&Type or paste one", window.add_blank_table)
    elif item_id == ADD_QUESTION:
        _fill_question_menu(menu, window)
    else:
        _add(menu, "&Rename", partial(_rename, window, item_id))
        _add(menu, "Make a &copy", partial(window.duplicate, item_id))
        _add(menu, "&Delete", partial(window.remove, item_id))
    menu.popup(corner)


def _fill_file_menu(menu: QMenu, window: MainWindow) -> None:
    files = window.files
    _add(menu, "&New project", files.new, _Keys.New)
    _add(menu, "&Open a project, table or tree…", files.choose, _Keys.Open)
    recent = menu.addMenu("Open &recent")
    menu.aboutToShow.connect(partial(_fill_recent, recent, window))
    _add(menu, "&Type or paste a table", window.add_blank_table, "Ctrl+T")
    menu.addSeparator()
    _add(menu, "&Save", files.save, _Keys.Save)
    _add(menu, "Save &as…", files.save_as, "Ctrl+Shift+S")
    _add(menu, "&Export the report as PDF…", partial(_export_pdf, window), "Ctrl+Shift+E")
    _add(menu, "&Print the report…", partial(_print_report, window), _Keys.Print)
    menu.addSeparator()
    _add(menu, "&Quit", window.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)


def _rename(window: MainWindow, item_id: str) -> None:
    window.go_to(item_id)
    window.page.start_renaming()


def _change_currency(window: MainWindow) -> None:
    window.go_to(OVERVIEW)
    cast("OverviewPage", window.page).offer_the_currency()


def _export_pdf(window: MainWindow) -> None:
    window.go_to(REPORT)
    if window.project.questions:
        window.page.export_pdf()


def _print_report(window: MainWindow) -> None:
    window.go_to(REPORT)
    window.page.print_out()


def _fill_recent(menu: QMenu, window: MainWindow) -> None:
    menu.clear()
    for path in window.settings.recent():
        _add(menu, verbatim(path.stem), partial(window.open_files, [path]))
    menu.setEnabled(not menu.isEmpty())


def _fill_edit_menu(menu: QMenu, window: MainWindow) -> None:
    history = window.document.history
    menu.aboutToShow.connect(window.finish_typing)  # It is what Undo should undo.
    undo, redo = history.createUndoAction(menu, "&Undo"), history.createRedoAction(menu, "&Redo")
    undo.setShortcuts(_Keys.Undo)
    either = [
        *QKeySequence.keyBindings(_Keys.Redo),
        QKeySequence("Ctrl+Y"),
        QKeySequence("Ctrl+Shift+Z"),
    ]
    redo.setShortcuts(list({keys.toString(): keys for keys in either}.values()))
    menu.addActions([undo, redo])
    menu.addSeparator()
    of_page = [
        _add(menu, "Make a &copy of this page", lambda: window.duplicate(window.page_id)),
        _add(menu, "&Delete this page", lambda: window.remove(window.page_id)),
    ]
    menu.addSeparator()
    _add(menu, "C&hange the currency", partial(_change_currency, window))

    def enable() -> None:
        for action in of_page:
            action.setEnabled(window.page_id not in FIXED_PAGES)

    menu.aboutToShow.connect(enable)


def _fill_question_menu(menu: QMenu, window: MainWindow) -> None:
    for tool in TOOLS.values():
        _add(menu, f"{tool.title}: {tool.asks}", partial(window.ask, tool.key)).setIcon(
            icon(tool.key)
        )


def _fill_view_menu(menu: QMenu, window: MainWindow) -> None:
    _add(menu, "Start &page", partial(window.go_to, START), "Alt+Home")
    _add(menu, "&Overview", partial(window.go_to, OVERVIEW))
    _add(menu, "&Report", partial(window.go_to, REPORT), "Ctrl+R")
    _add(menu, "&Go to the next part of the window", partial(go_to_next_pane, window), "F6")
    menu.addSeparator()
    group = QActionGroup(menu)
    for appearance, text in _APPEARANCES.items():
        action = group.addAction(_add(menu, text, partial(_set_appearance, window, appearance)))
        action.setCheckable(True)
        action.setChecked(appearance == window.settings.appearance)


def _set_appearance(window: MainWindow, appearance: str) -> None:
    window.settings.appearance = appearance
    apply_theme(appearance)


def _add(
    menu: QMenu, text: str, action: Callable[[], object], keys: QKeySequence.StandardKey | str = ""
) -> QAction:
    made = menu.addAction(text)
    made.setShortcut(QKeySequence(keys))
    made.triggered.connect(lambda: action())
    return made
