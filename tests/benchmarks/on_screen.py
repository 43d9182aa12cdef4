"""The real window, for benchmarks of what the user waits for."""

import tempfile

from PySide6.QtCore import QCoreApplication, QEventLoop

from app.application import application_for_files
from app.settings import keep_settings_in
from app.window import MainWindow

_SETTINGS = tempfile.TemporaryDirectory()


def open_window():
    keep_settings_in(_SETTINGS.name)
    application_for_files()
    window = MainWindow()
    window.resize(1366, 768)
    window.show()
    return window


def until_shown(window):
    while window.work.jobs:
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QCoreApplication.processEvents()
    window.repaint()
