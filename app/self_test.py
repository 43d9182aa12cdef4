"""Opens every example in the window and exports it in every format: the check on a frozen build."""

import pkgutil
import sys
import tempfile
import traceback
from importlib import import_module
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QCoreApplication, QEventLoop, QSettings

from app.application import application_for_files
from app.settings import keep_settings_in
from app.window import MainWindow
from core.answer.model import Standing
from core.bundle import DOCS
from core.progress import Progress
from core.project.examples import Example, examples
from core.project.file import open_project, save_project
from core.report.model import project_report
from core.tables.files import load_table
from widgets.about import LICENCES
from widgets.export.formats import FORMATS, write_report
from widgets.sidebar import REPORT


def self_test() -> int:
    failures: list[str] = []

    def record(
        kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        failures.append("".join(traceback.format_exception(error)))

    sys.excepthook, usual_hook = record, sys.excepthook
    with tempfile.TemporaryDirectory(prefix="Weighpoint café ") as folder:
        keep_settings_in(folder)
        application_for_files()
        failures += _missing_parts()
        window = MainWindow()
        window.work.refused.connect(failures.append)
        window.show()
        for example in examples():
            try:
                failures += _check(window, example, Path(folder))
            except Exception:
                failures.append(traceback.format_exc())
            print(f"Checked {example.title}")
        window.close()
        QSettings().sync()  # Left until later, it would make the folder again.
    sys.excepthook = usual_hook
    print("\n".join(failures) or "All is well.")
    return 1 if failures else 0


def _missing_parts() -> list[str]:
    """Imports every module, as the examples do not reach them all."""
    missing = [] if examples() else ["No examples were found."]
    if not (DOCS / "decide.md").is_file():
        missing.append("The help pages were not found.")
    if getattr(sys, "frozen", False) and not any(LICENCES.glob("Qt *")):
        missing.append("Qt's licence was not found.")
    for package in ("app.commands", "core", "widgets"):
        for module in pkgutil.walk_packages(import_module(package).__path__, f"{package}."):
            try:
                import_module(module.name)
            except ImportError as error:
                missing.append(f"{module.name} could not be loaded: {error}")
    return missing


def _check(window: MainWindow, example: Example, folder: Path) -> list[str]:
    project = example.open()
    window.show_project(project, name=example.title)
    for item_id in [*(q.id for q in project.questions), *(t.id for t in project.tables), REPORT]:
        window.go_to(item_id)
        while window.work.jobs:
            QCoreApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        window.grab()
    report = project_report(project, example.title, window.answers)
    exports = [folder / f"report{suffix}" for suffix in FORMATS]
    for path in exports:
        write_report(report, path, Progress())
    save_project(project, folder / "saved.weighpoint")
    failures = [
        f"{example.title}: {part.title}: {part.answer.headline}"
        for part in report.parts
        if part.answer.standing in (Standing.BAD_INPUT, Standing.WAITING)
    ]
    failures += [
        f"{example.title}: {path.name} is empty." for path in exports if not path.stat().st_size
    ]
    load_table(folder / "report.xlsx")  # No example is a workbook, and its reader must be tried.
    if open_project(folder / "saved.weighpoint") != project:
        failures.append(f"{example.title} changed on being saved and opened.")
    return failures
