"""Starting Qt."""

import os
import sys
from importlib import import_module
from pathlib import Path

from PySide6.QtCore import QEvent, QStandardPaths, QThreadPool, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from app.mishaps import Mishaps
from app.recovery import Recovery
from app.window import MainWindow
from core import VERSION
from core.bundle import RESOURCES

_PRELOAD_AFTER_MS = 150
_TITLE_BAR = 30
"""Roughly. Its true height is not known until the window is on screen."""


class _Application(QApplication):
    files_opened = Signal(list)

    def event(self, event: QEvent) -> bool:
        """macOS hands over a double-clicked file as an event, not as an argument."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.files_opened.emit([Path(event.file())])
            return True
        return super().event(event)


def show_window(files: list[Path]) -> int:
    application = _application([])
    window = MainWindow()
    own = Path(
        QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    )
    Mishaps(window, own / "weighpoint.log")
    Recovery(window, own / "unsaved").offer()
    if window.height() + _TITLE_BAR > window.screen().availableSize().height():
        window.showMaximized()
    else:
        window.show()
    window.open_files(files)
    if isinstance(application, _Application):
        application.files_opened.connect(window.open_files)
    QTimer.singleShot(_PRELOAD_AFTER_MS, lambda: QThreadPool.globalInstance().start(_preload))
    return application.exec()


def application_for_files() -> QApplication:
    """For painting into files, with or without a screen."""
    # Elsewhere there is always a desktop, and only its own platform plug-in finds the fonts.
    screenless = sys.platform == "linux" and not os.environ.get("QT_QPA_PLATFORM")
    return _application(["-platform", "offscreen"] if screenless else [])


def _application(qt_arguments: list[str]) -> QApplication:
    if isinstance(running := QApplication.instance(), QApplication):
        return running
    application = _Application(["weighpoint", *qt_arguments])
    application.setOrganizationName("Weighpoint")
    application.setApplicationName("Weighpoint")
    application.setApplicationVersion(VERSION)
    application.setDesktopFileName("weighpoint")
    application.setWindowIcon(QIcon(str(RESOURCES / "icons" / "weighpoint.svg")))
    application.setStyle("Fusion")
    return application


def _preload() -> None:
    """NumPy and pandas load while the user reads the start page."""
    import_module("core.project.answers")
