import subprocess
import sys
from pathlib import Path

from core.project.examples import examples
from core.project.file import save_project

# In a process of its own, because pytest-qt has made this one's application.
_DOUBLE_CLICK_ON_A_MAC = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from app.application import application_for_files, show_window
from app.settings import keep_settings_in

project, settings = sys.argv[1:]
keep_settings_in(settings)
application = application_for_files()

def look():
    if any(each.title().startswith("Caf\\xe9's plan") for each in application.topLevelWindows()):
        application.quit()

timer = QTimer(interval=20, timeout=look)
timer.start()
event = QFileOpenEvent(project)
QTimer.singleShot(0, lambda: application.sendEvent(application, event))
sys.exit(show_window([]))
"""


def test_the_systems_open_file_event_opens_the_project(tmp_path):
    project = tmp_path / "Café's plan.weighpoint"
    save_project(examples()[0].open(), project)
    ended = subprocess.run(
        [sys.executable, "-c", _DOUBLE_CLICK_ON_A_MAC, project, tmp_path],
        cwd=Path(__file__).parents[2],
        timeout=60,
    )
    assert ended.returncode == 0
