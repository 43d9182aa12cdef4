"""Makes the manual's pictures from the examples:  python -m docs.make_pictures"""

import tempfile

from PySide6.QtCore import QCoreApplication, QEventLoop, QLocale, QSettings
from PySide6.QtGui import QImage

from app.application import application_for_files
from app.settings import keep_settings_in
from app.window import MainWindow
from core.bundle import DOCS
from core.project.examples import examples
from core.tools import TOOLS
from widgets.sidebar import REPORT
from widgets.theme import apply_theme

FAVOURITES = {"decide": "three-businesses", "narrow": "cafe"}


def save(window: MainWindow, name: str) -> None:
    while window.work.jobs:
        QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    for _ in range(3):  # Layouts settle one level at a time.
        QCoreApplication.processEvents()
    picture: QImage = window.grab().toImage()
    picture.save(str(DOCS / "pictures" / f"{name}.png"))


def make_pictures() -> None:
    QLocale.setDefault(QLocale("en_US"))
    application_for_files()
    window = MainWindow()
    apply_theme("light")
    window.resize(1366, 768)
    window.show()
    save(window, "start")
    by_name = {example.path.stem: example for example in examples()}
    for key, tool in TOOLS.items():
        own = next(example for example in by_name.values() if example.tool == key)
        example = by_name[FAVOURITES[key]] if key in FAVOURITES else own
        window.show_project(example.open(), name=example.title, tool=key)
        save(window, tool.manual_page)
    window.show_project(by_name["cafe"].open(), name=by_name["cafe"].title)
    window.go_to(REPORT)
    save(window, "report")
    window.go_to("habits")
    save(window, "tables")
    window.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as settings:
        keep_settings_in(settings)
        make_pictures()
        QSettings().sync()
